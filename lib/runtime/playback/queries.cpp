// What the game asks of an agent's playback.

#include "flinch/agent.hpp"
#include "flinch/definition.hpp"
#include "program/playback/lone_batch.hpp"
#include "runtime/agent_view.hpp"
#include "runtime/call.hpp"
#include "runtime/instance.hpp"

namespace flinch {
namespace detail {
namespace {

/// Of a controller, or of an agent of a crowd.
FLINCH_INLINE PlayerView player_of(Instance& agent, const PlayerRecord& record) {
  return agent.hosted ? host_of(agent).player(record) : AgentView{agent}.player(record);
}

/// A batch that is only read, with a copy of its playhead.
struct SampledBatch : one_lane::LoneNumbers<AgentView> {
  [[nodiscard]] std::uint32_t rank() const { return its_rank; }
  [[nodiscard]] const Playhead& playheads() const { return playhead; }
  [[nodiscard]] SampledBatch lent() const { return *this; }

  Playhead playhead;
  std::uint32_t its_rank;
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

FLINCH_INLINE LayerSamples list_samples(Instance& agent, const ShownLayer& shown, std::span<Sample> room,
                                        std::int64_t ahead) {
  const Program& program = program_of(agent);
  const one_lane::LoneNumbers<AgentView> numbers{{agent, program}};
  const PlayerView player = player_of(agent, shown.player);
  const float active = player.fading().weight(ahead);
  std::size_t count = 0;
  bool mirrors = false;
  const auto take = [&](const one_lane::LeafSamples& one, one_lane::Places /*places*/) {
    if (count < room.size())
      room[count] = {&one.clip,
                     one.times,
                     one.weights,
                     one_lane::frame_at(one.clip, one.times),
                     one.previous_times,
                     one.loops,
                     one.leaf.mirrored != mirrors};
    ++count;
  };
  for (std::uint32_t rank = 0, showing = player.showing(); rank < showing; ++rank) {
    const SampledBatch batch{numbers, player.playhead(rank), rank};
    const StateIndex state = batch.playhead.state;
    const std::uint32_t motion = shown.motion(state);
    if (motion == no_index) continue;
    const StatePlay& play = program.state_plays[state];
    mirrors = (play.mirror.kind == Operand::Kind::literal ? play.mirror.value
                                                          : bits_of(agent, play.mirror.value)) != 0;
    one_lane::sample_batch(program, batch, play, motion, one_lane::playhead_weights(batch, active), ahead,
                           true, take);
  }
  if (count > room.size()) fault(agent, Status::out_of_range, Concern::state(shown.player.root));
  const LayerLook& look = shown.look();
  return {room.first(std::min(count, room.size())), one_lane::layer_weights(program, numbers, look),
          look.additive, look.mask};
}

/// Of the playhead whose answer that is, as for `next_raised`.
[[gnu::noinline]] const ClipEvent* next_event(Instance& agent, std::uint32_t raising, std::uint64_t& next) {
  const Program& program = program_of(agent);
  if (agent.hosted && !host_of(agent).answer(raising)) return nullptr;
  const PlayerRecord& record = *std::ranges::partition_point(
      program.players, [&](const PlayerRecord& player) { return player.raising.end <= raising; });
  const std::uint32_t mark =
      next_raised(program, player_of(agent, record).raising(raising - record.raising.begin), next);
  return mark != no_index ? &program.clip_events[mark] : nullptr;
}

}  // namespace
}  // namespace detail

FLINCH_FLATTEN LayerSamples Agent::samples(const StateId& layer, std::span<Sample> room,
                                           TimeStep ahead) const {
  const std::optional<detail::ShownLayer> shown = detail::find_shown(*instance_, layer);
  if (!detail::can_advance(0, ahead.duration())) {
    detail::fault(*instance_, Status::bad_dt);
    return {};
  }
  if (!shown) return {};
  return detail::list_samples(*instance_, *shown, room, ahead.duration().units());
}

double Agent::progress(const StateId& layer) const {
  const detail::PlayerRecord* record = detail::find_player(*instance_, layer);
  if (record == nullptr) return 0;
  const detail::PlayerView player = detail::player_of(*instance_, *record);
  const detail::PlayheadRef at = player.playhead(0);
  return player.showing() != 0 ? at.passes + std::max(at.phase, 0.0) : 0;
}

bool Agent::is_fading(const StateId& layer) const {
  const detail::PlayerRecord* record = detail::find_player(*instance_, layer);
  return record != nullptr && detail::player_of(*instance_, *record).fading().left != 0;
}

RaisedEvents::Iterator& RaisedEvents::Iterator::operator++() {
  const detail::Program& program = program_of(*agent_);
  event_ = nullptr;
  if (program.players.empty()) return *this;
  const std::uint32_t first = program.players.front().raising.begin;
  for (const std::uint32_t count = program.answers.count() - first; playhead_ < count; ++playhead_) {
    if (!agent_->hosted && !detail::AgentView{*agent_}.answer(first + playhead_)) continue;
    event_ = detail::next_event(*agent_, first + playhead_, next_);
    if (event_ != nullptr) break;
    next_ = 0;
  }
  return *this;
}

std::span<const Clip> detail::DefinitionQueries::clips() const { return program_->clips; }
std::size_t detail::DefinitionQueries::most_samples() const { return program_->most_samples; }

}  // namespace flinch
