#include "flinch/detail/features.hpp"

#include "link/actions.hpp"
#include "persist/members.hpp"
#include "persist/savable.hpp"
#include "program/playback/lone_batch.hpp"
#include "runtime/instance.hpp"
#include "runtime/playback/playback.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/rounds.hpp"

// offline/features.cpp says which programs need each.
namespace flinch::detail {

void add_actions(Features& features) {
  features.link_actions = link_actions;
  features.drop_absent_phases = drop_absent_phases;
  features.construct_data = construct_data;
  features.destroy_data = destroy_data;
  features.copy_data = copy_data;
  features.list_unsavable_data = list_unsavable_data;
}

void add_deferral(Features& features) { features.requests = &request_code; }

void add_instant_states(Features& features) { features.run_instant_rounds = run_instant_rounds; }

void add_plane_blends(Features& features) { features.weigh_plane = one_lane::weigh_plane; }

void add_playback(Features& features) { features.show_step = show_step; }

}  // namespace flinch::detail
