#include "offline/features.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace flinch::detail {
namespace {

bool has_fields(const BehaviourRecord& use) { return !use.fields->is_null(); }

bool has_history(const Transition& transition) { return transition.history != model::History::none; }

bool has_stack(const LayerRecord& layer) { return layer.stack_capacity != 0; }

bool has_update(const StateRecord& state) { return !state.run.empty(); }

bool is_on_plane(const MotionNode& motion) {
  using enum MotionNode::Kind;
  return motion.kind == cartesian || motion.kind == polar || motion.kind == directional;
}

constexpr auto stage_makers = []<unsigned... Kind>(std::integer_sequence<unsigned, Kind...>) {
  return std::array<MakeStage, sizeof...(Kind)>{make_stage<Kind>...};
}
(std::make_integer_sequence<unsigned, static_cast<unsigned>(StageRecord::Kind::count)>{});

}  // namespace

std::vector<NamedFeature> features_needed(const Program& program) {
  using std::ranges::any_of;
  std::vector<NamedFeature> features;
  const auto add_if = [&](bool is_needed, NamedFeature feature) {
    if (is_needed) features.push_back(feature);
  };
  add_if(!program.actions.empty(), {"add_actions", add_actions});
  add_if(!program.deferred.empty(), {"add_deferral", add_deferral});
  add_if(any_of(program.behaviour_records, has_fields), {"add_fields", add_fields});
  add_if(any_of(program.transitions, has_history), {"add_history", add_history});
  add_if(program.instant_count != 0, {"add_instant_states", add_instant_states});
  add_if(any_of(program.layers, &LayerRecord::has_locks), {"add_locks", add_locks});
  add_if(any_of(program.motions, is_on_plane), {"add_plane_blends", add_plane_blends});
  add_if(!program.players.empty(), {"add_playback", add_playback});
  add_if(program.reaction_banks.size() > 1, {"add_several_banks", add_several_banks});
  add_if(any_of(program.layers, has_stack) || any_of(program.transitions, &Transition::touches_stack),
         {"add_stacks", add_stacks});
  add_if(any_of(program.states, has_update), {"add_updates", add_updates});
  add_if(any_of(program.transitions, &Transition::is_weighted),
         {"add_weighted_targets", add_weighted_targets});
  return features;
}

std::span<const MakeStage> all_stage_makers() { return stage_makers; }

}  // namespace flinch::detail
