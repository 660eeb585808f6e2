#include "offline/features.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace flinch::detail {
namespace {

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
  std::vector<NamedFeature> features;
  if (!program.actions.empty()) features.push_back({"add_actions", add_actions});
  if (!program.deferred.empty()) features.push_back({"add_deferral", add_deferral});
  if (program.instant_count != 0) features.push_back({"add_instant_states", add_instant_states});
  if (std::ranges::any_of(program.motions, is_on_plane))
    features.push_back({"add_plane_blends", add_plane_blends});
  if (!program.players.empty()) features.push_back({"add_playback", add_playback});
  return features;
}

std::span<const MakeStage> all_stage_makers() { return stage_makers; }

}  // namespace flinch::detail
