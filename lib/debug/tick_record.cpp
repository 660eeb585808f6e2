#include "debug/tick_record.hpp"

#include <algorithm>
#include <bit>
#include "runtime/playback/playback.hpp"

namespace flinch::detail {
namespace {

bool has_bit(const std::uint32_t* words, std::uint32_t bit) {
  return (words[bit / 32] >> bit % 32 & 1U) != 0;
}

Bits limit_bits(const AgentView& agent, const Interval& interval) {
  return interval.parameter == no_index ? 0 : agent.bits(agent.program.parameters[interval.parameter]);
}

Reading read_playback(const AgentView& view, const PlayTerm& term) {
  // A script's `expect` is read through a program of its own, for which no answers are kept.
  const AgentView real{view.agent};
  if (term.named != no_state && !real.is_active(term.named)) return {.first = never, .truth = false};
  const auto is_true = [&](std::uint32_t answer) { return real.answer(answer); };
  Reading reading{.first = no_state,
                  .truth = &real.program == &view.program
                               ? std::ranges::any_of(view.program.lists[term.answers], is_true)
                               : replay(real, term)};
  if (term.player == no_index) return reading;
  const PlayerView player = real.player(real.program.players[term.player]);
  if (player.showing() == 0) return reading;
  if (term.kind != PlayTerm::Kind::fading) {
    const Playhead playhead = player.playhead(0);
    reading.first = playhead.state;
    const float progress = static_cast<float>(playhead.passes + std::max(playhead.phase, 0.0));
    reading.second = std::bit_cast<std::uint32_t>(progress) | Bits{playhead.flags} << 32U;
  } else if (player.fading().left != 0) {
    reading.first = player.fading().from;
    reading.second = static_cast<Bits>(player.fading().left);
  }
  return reading;
}

/// Of `&&` or `||`. `readings` begins with its own.
std::optional<bool> combine(const Program& program, std::uint32_t index, const Reading* readings) {
  const bool decisive = program.nodes[index].kind == Node::Kind::any;
  bool certain = true;
  for (std::uint32_t operand = index + 1; operand < program.nodes[index].end;
       operand = program.nodes[operand].end) {
    if (readings[operand - index].truth == decisive) return decisive;
    certain = certain && readings[operand - index].truth.has_value();
  }
  return certain ? std::optional{!decisive} : std::nullopt;
}

/// `readings` begins with its own, and has those of its operands.
Reading read_node(const RoundView& round, std::uint32_t index, const Reading* readings) {
  const AgentView& agent = round.agent;
  const Node& node = agent.program.nodes[index];
  switch (node.kind) {
    case Node::Kind::truth: return {.truth = agent.bits(node.left, round.fields) != 0};
    case Node::Kind::trigger: {
      const TriggerFate& past = round.fates[node.left.value];
      const Fate fate = agent.flag(node.left.cell.pending()) ? Fate::pending : past.fate;
      return {.first = static_cast<std::int64_t>(round.tick - past.tick),
              .truth = round.sees_triggers && agent.flag(node.left.cell),
              .fate = round.delivering ? Fate::hidden : fate};
    }
    case Node::Kind::decision:
      return {.truth = has_bit(round.asked, node.index) ? std::optional{has_bit(round.answers, node.index)}
                                                        : std::nullopt};
    case Node::Kind::compare: {
      const Bits left = agent.bits(node.type, node.left, round.fields);
      const Bits right = agent.bits(node.type, node.right, round.fields);
      return {static_cast<std::int64_t>(left), right,
              node.type == ParameterType::id
                  ? compare(left, node.comparison, right)
                  : compare_bits(node.type, static_cast<std::uint32_t>(left), node.comparison,
                                 static_cast<std::uint32_t>(right))};
    }
    case Node::Kind::input: return {.first = agent.bits(node.left, round.fields)};
    case Node::Kind::negation:
      return {.truth = readings[1].truth ? std::optional{!*readings[1].truth} : std::nullopt};
    case Node::Kind::in: return {.truth = agent.is_active(static_cast<StateIndex>(node.index))};
    case Node::Kind::after:
    case Node::Kind::every: {
      const std::int64_t elapsed = agent.time_in(static_cast<StateIndex>(node.index));
      const auto limit = agent.limit(node.interval);
      return {elapsed, limit_bits(agent, node.interval),
              limit && (node.kind == Node::Kind::after ? at_least(elapsed, *limit)
                                                       : beats(elapsed, round.dt, *limit))};
    }
    case Node::Kind::window: {
      const Window& window = agent.program.windows[node.index];
      const Bits limit = limit_bits(agent, window.interval);
      const bool is_cancelled = window.until != no_index && readings[window.until - index].truth == true;
      if (round.delivering && !window.held && readings[1].truth == true && !is_cancelled)
        return {0, limit, true};
      const std::int64_t stamp = agent.window_stamps()[node.index];
      return {stamp == never ? never : agent.agent.clock - stamp, limit, agent.flag(window.answer)};
    }
    case Node::Kind::playback: return read_playback(agent, agent.program.play_terms[node.index]);
    case Node::Kind::all:
    case Node::Kind::any: break;
  }
  return {.truth = combine(agent.program, index, readings)};
}

}  // namespace

void RoundView::read(std::uint32_t condition, Reading* readings) const {
  for (std::uint32_t offset = node_count(agent.program, condition); offset-- > 0;)
    readings[offset] = read_node(*this, condition + offset, readings + offset);
}

AgentView TickRecord::agent(const Program& program) const {
  return {*reinterpret_cast<Instance*>(block.data()), program};
}

bool TickRecord::is_reacting(const Program& program, std::size_t reaction) const {
  return decided && agent(program).is_reacting(reaction);
}

bool TickRecord::is_active(const Program& program, StateIndex state) const {
  return contains(program, state, tips[program.states[state].track]);
}

std::optional<Trial> TickRecord::unlisted_trial(const Program& program, std::uint32_t transition) const {
  // The tick's own round lists only those whose guard held.
  const Transition& record = program.transitions[transition];
  const AgentView then = agent(program);
  if (!decided || record.message != no_index || !then.is_active(record.source)) return std::nullopt;
  const StackView stack = then.stack(program.layers[record.layer]);
  return Trial{.transition = transition,
               .target = record.move == model::Move::pop && stack.depth() != 0 ? stack.top() : record.target};
}

std::vector<Reading> TickRecord::read(const Program& program, std::uint32_t condition,
                                      const Trial* trial) const {
  std::vector<Reading> result(node_count(program, condition));
  if (trial != nullptr && trial->readings != no_index) {
    std::copy_n(readings.data() + trial->readings, result.size(), result.begin());
  } else {
    RoundView{agent(program),
              decisions.data(),
              decisions.data() + decisions.size() / 2,
              fates.data(),
              number,
              true,
              dt}
        .read(condition, result.data());
  }
  return result;
}

}  // namespace flinch::detail
