#include "flinch/detail/features.hpp"

#include "link/actions.hpp"
#include "persist/members.hpp"
#include "persist/savable.hpp"
#include "program/playback/lone_batch.hpp"
#include "runtime/instance.hpp"
#include "runtime/playback/playback.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/plan.hpp"
#include "runtime/tick/reactions.hpp"
#include "runtime/tick/rounds.hpp"
#include "runtime/tick/update.hpp"

// offline/features.cpp says which programs need each.
namespace flinch::detail {
namespace {

template <auto Method>
constexpr auto calling = []<class Object, class... Arguments>(Object& object, Arguments... arguments) {
  return (object.*Method)(arguments...);
};

}  // namespace

void add_actions(Features& features) {
  features.link_actions = link_actions;
  features.drop_absent_phases = drop_absent_phases;
  features.construct_data = construct_data;
  features.destroy_data = destroy_data;
  features.copy_data = copy_data;
  features.list_unsavable_data = list_unsavable_data;
}

void add_deferral(Features& features) { features.requests = &request_code; }

void add_fields(Features& features) { features.refuse_fields = refuse_fields; }

void add_history(Features& features) { features.recall = calling<&Features::EntryPlanner::recall>; }

void add_instant_states(Features& features) { features.run_instant_rounds = run_instant_rounds; }

void add_locks(Features& features) {
  features.check_locks = calling<&Features::Chooser::check_locks>;
  features.is_locked_out = is_locked_out;
}

void add_plane_blends(Features& features) { features.weigh_plane = one_lane::weigh_plane; }

void add_playback(Features& features) { features.show_step = show_step; }

void add_several_banks(Features& features) { features.react_in_earlier_banks = react_in_earlier_banks; }

void add_stacks(Features& features) {
  features.check_stack = calling<&Features::Chooser::check_stack>;
  features.route_pop = calling<&Features::Chooser::route_pop>;
  features.push = calling<&Planner::push>;
  features.resume = calling<&Features::EntryPlanner::resume>;
}

void add_updates(Features& features) {
  features.link_updates = link_updates;
  features.update_state = update_state;
}

void add_weighted_targets(Features& features) { features.weigh = calling<&Features::Chooser::weigh>; }

}  // namespace flinch::detail
