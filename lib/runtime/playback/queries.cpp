// What the game asks of an agent's playback.

#include "flinch/agent.hpp"
#include "flinch/definition.hpp"
#include "runtime/agent_view.hpp"
#include "runtime/call.hpp"
#include "runtime/instance.hpp"
#include "runtime/playback/lone_batch.hpp"

namespace flinch {
namespace detail {
namespace {

/// An agent of a crowd, as `AgentView` is for a controller.
struct HostedView {
  [[nodiscard]] std::uint32_t number(const Operand& parameter) const {
    return static_cast<std::uint32_t>(host.read(parameter.value));
  }
  [[nodiscard]] Bits read(std::uint32_t parameter) const { return host.read(parameter); }
  [[nodiscard]] PlayerView player(const PlayerRecord& record) const { return host.player(record); }

  const Host& host;
};

/// None if the layer has no player.
FLINCH_INLINE std::optional<ShownLayer> find_shown(Instance& agent, const StateId& layer) {
  const Program& program = program_of(agent);
  const Found found = find_or_fault(agent, layer);
  if (!found || program.players.empty() || program.state_plays[found.index].player == no_index)
    return std::nullopt;
  return ShownLayer{program, static_cast<StateIndex>(found.index)};
}

const PlayerRecord* find_player(Instance& agent, const StateId& layer) {
  const std::optional<ShownLayer> shown = find_shown(agent, layer);
  return shown ? &shown->player : nullptr;
}

PlayerView player_of(Instance& agent, const PlayerRecord& record) {
  return agent.hosted ? host_of(agent).player(record) : AgentView{agent}.player(record);
}

template <class View>
FLINCH_INLINE LayerSamples list_samples(Instance& agent, const View& view, const ShownLayer& shown,
                                        std::span<Sample> room, std::int64_t ahead) {
  using Lone = one_lane::LoneBatch<View>;
  const Program& program = program_of(agent);
  const PlayerView player = view.player(shown.player);
  const float active = player.fading().weight(ahead);
  std::size_t count = 0;
  bool mirrors = false;
  const auto take = [&](const one_lane::LeafSamples<Lone>& leaf, one_lane::Places /*places*/) {
    if (count < room.size())
      room[count] = {&leaf.clip,
                     leaf.times[0],
                     leaf.weights[0],
                     one_lane::frame_at(leaf.clip, leaf.times[0]),
                     leaf.previous_times[0],
                     leaf.loops[0],
                     leaf.mirrored != mirrors};
    ++count;
  };
  for (std::size_t rank = 0, showing = player.showing(); rank < showing; ++rank) {
    const StatePlay& play = program.state_plays[player.playhead(rank).state];
    const std::uint32_t motion = shown.motion(player.playhead(rank).state);
    mirrors =
        (play.mirror.kind == Operand::Kind::literal ? play.mirror.value : view.read(play.mirror.value)) != 0;
    if (motion != no_index)
      one_lane::sample_batch(program, Lone{view, player, rank}, play, motion,
                             {rank == 0 ? active : one_lane::outgoing_weight(player.playhead(rank), active)},
                             ahead, true, take);
  }
  if (count > room.size()) fault(agent, Status::out_of_range, Concern::state(shown.player.root));
  const LayerLook& look = shown.look();
  return {room.first(std::min(count, room.size())),
          one_lane::layer_weights(program, Lone{view, player}, look)[0], look.additive, look.mask};
}

[[gnu::noinline]] LayerSamples list_hosted_samples(Instance& agent, const ShownLayer& shown,
                                                   std::span<Sample> room, std::int64_t ahead) {
  return list_samples(agent, HostedView{host_of(agent)}, shown, room, ahead);
}

}  // namespace
}  // namespace detail

LayerSamples Agent::samples(const StateId& layer, std::span<Sample> room, TimeStep ahead) const {
  const std::optional<detail::ShownLayer> shown = detail::find_shown(*instance_, layer);
  if (!detail::can_advance(0, ahead.duration())) {
    detail::fault(*instance_, Status::bad_dt);
    return {};
  }
  if (!shown) return {};
  if (instance_->hosted)
    return detail::list_hosted_samples(*instance_, *shown, room, ahead.duration().units());
  return detail::list_samples(*instance_, detail::AgentView{*instance_}, *shown, room,
                              ahead.duration().units());
}

double Agent::progress(const StateId& layer) const {
  const detail::PlayerRecord* record = detail::find_player(*instance_, layer);
  if (record == nullptr) return 0;
  const detail::PlayerView player = detail::player_of(*instance_, *record);
  const detail::Position at = player.playhead(0).position();
  return player.showing() != 0 ? at.passes + std::max(at.phase, 0.0) : 0;
}

bool Agent::is_fading(const StateId& layer) const {
  const detail::PlayerRecord* record = detail::find_player(*instance_, layer);
  return record != nullptr && detail::player_of(*instance_, *record).fading().left != 0;
}

RaisedEvents::Iterator& RaisedEvents::Iterator::operator++() {
  const detail::Program& program = program_of(*agent_);
  for (event_ = nullptr; player_ < program.players.size(); ++player_, next_ = 0) {
    const detail::PlayerRecord& record = program.players[player_];
    if (!(agent_->hosted ? host_of(*agent_).answer(record.raising)
                         : detail::AgentView{*agent_}.answer(record.raising)))
      continue;
    const std::uint32_t mark = next_raised(program, detail::player_of(*agent_, record).raising(), next_);
    if (mark == detail::no_index) continue;
    event_ = &program.clip_events[mark];
    break;
  }
  return *this;
}

std::span<const Clip> detail::DefinitionQueries::clips() const { return program_->clips; }
std::size_t detail::DefinitionQueries::most_samples() const { return program_->most_samples; }

}  // namespace flinch
