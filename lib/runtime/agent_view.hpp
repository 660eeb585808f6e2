#pragma once

#include <cstddef>
#include <cstdint>

#include "program/generator.hpp"
#include "program/numbers.hpp"
#include "program/player.hpp"
#include "program/stack.hpp"
#include "program/tree.hpp"
#include "program/waiting.hpp"
#include "program/workspace.hpp"

namespace flinch::detail {

/// Of a controller, or of an agent of a crowd.
[[nodiscard]] Bits bits_of(Instance& agent, std::uint32_t parameter);

/// Typed access to all that a controller remembers between calls.
class AgentView {
 public:
  explicit AgentView(Instance& instance) : AgentView(instance, program_of(instance)) {}
  AgentView(Instance& instance, const Program& its_program) : agent(instance), program(its_program) {}

  /// By bank: the reactions that are true.
  [[nodiscard]] ClauseMask* reacting() const { return agent.at<ClauseMask>(program.layout.reacting); }
  /// By track: its innermost active state, or none.
  [[nodiscard]] StateIndex* tips() const { return agent.at<StateIndex>(program.layout.tips); }
  /// By layer: the innermost state that its latest change left, or none.
  [[nodiscard]] StateIndex* previous() const { return agent.at<StateIndex>(program.layout.previous); }
  /// By `StateRecord::memory`: the remembered child, or none.
  [[nodiscard]] StateIndex* memories() const { return agent.at<StateIndex>(program.layout.memories); }
  /// By `StateRecord::timer`: the clock when the state was entered. Stale where none is active.
  [[nodiscard]] std::int64_t* entered() const { return agent.at<std::int64_t>(program.layout.entered); }
  /// By `ParameterRecord::stamp`: the clock at the first tick that saw it. Stale while it is not set.
  [[nodiscard]] std::int64_t* trigger_stamps() const {
    return agent.at<std::int64_t>(program.layout.trigger_stamps);
  }
  /// By window.
  [[nodiscard]] std::int64_t* window_stamps() const {
    return agent.at<std::int64_t>(program.layout.window_stamps);
  }
  /// By `Op::body`.
  [[nodiscard]] Body* bodies() const { return agent.at<Body>(program.layout.bodies); }
  [[nodiscard]] std::byte* stacks() const { return agent.at<std::byte>(program.layout.stacks); }
  [[nodiscard]] StackView stack(const LayerRecord& layer) const { return {program, layer, stacks()}; }

  [[nodiscard]] WaitingView waiting() const { return {program, stacks()}; }
  /// Only if `Program::has_chance`.
  [[nodiscard]] Generator& generator() const {
    return *agent.at<Generator>(program.layout.stacks + program.layout.generator);
  }

  [[nodiscard]] PlayerView player(const PlayerRecord& record) const {
    return {agent.at<std::byte>(program.layout.players), record};
  }
  [[nodiscard]] bool answer(std::uint32_t index) const { return flag(program.answers[index].cell); }
  void set_answer(std::uint32_t index, bool value) const { set_flag(program.answers[index].cell, value); }
  /// For one that has been cleared.
  void add_answer(std::uint32_t index, bool value) const {
    const Cell cell = program.answers[index].cell;
    agent.cells()[cell.index] |= std::uint32_t{value} << cell.bit;
  }
  /// This alone also works for an agent of a crowd, so that the two share the code for blends.
  [[nodiscard]] std::uint32_t number(const Operand& parameter) const {
    if (agent.hosted) [[unlikely]]
      return static_cast<std::uint32_t>(bits_of(agent, parameter.value));
    return agent.cells()[parameter.cell.index];
  }

  [[nodiscard]] bool flag(Cell cell) const { return (agent.cells()[cell.index] & cell.mask()) != 0; }
  void set_flag(Cell cell, bool value) const {
    std::uint32_t& word = agent.cells()[cell.index];
    word = (word & ~cell.mask()) | std::uint32_t{value} << cell.bit;
  }
  /// A parameter's bits; 0 or 1 for a flag. A pending trigger counts as set.
  [[nodiscard]] Bits bits(const ParameterRecord& parameter) const {
    if (!parameter.is_flag()) return load_bits(parameter.type, agent.cells() + parameter.cell.index);
    return flag(parameter.cell) || flag(parameter.cell.pending()) ? 1 : 0;
  }
  [[nodiscard]] Bits read(std::uint32_t parameter) const { return bits(program.parameters[parameter]); }
  /// `fields` are those of the message being delivered, if any. Only an effect's reads `dt`, or draws on
  /// chance.
  [[nodiscard]] std::uint32_t bits(const Operand& operand, const std::uint32_t* fields,
                                   Duration dt = {}) const {
    switch (operand.kind) {
      case Operand::Kind::number: return agent.cells()[operand.cell.index];
      case Operand::Kind::flag: return flag(operand.cell) ? 1 : 0;
      case Operand::Kind::field: return fields != nullptr ? fields[operand.cell.index] : 0;
      case Operand::Kind::expression: return evaluate(program.expressions[operand.value], fields, dt);
      case Operand::Kind::literal: break;
    }
    return operand.value;
  }
  /// Both halves, if `type` is an id.
  [[nodiscard]] Bits bits(ParameterType type, const Operand& operand, const std::uint32_t* fields,
                          Duration dt = {}) const {
    const Bits low = bits(operand, fields, dt);
    return type == ParameterType::id ? Bits{bits(operand.upper_half(), fields)} << 32U | low : low;
  }
  /// In clock units. Nothing if it is a parameter that holds NaN.
  [[nodiscard]] std::optional<std::int64_t> limit(const Interval& interval) const {
    if (interval.parameter == no_index) return interval.units;
    return limit_from_bits(agent.cells()[program.parameters[interval.parameter].cell.index]);
  }

  [[nodiscard]] bool is_reacting(std::size_t reaction) const {
    return (reacting()[program.reactions[reaction].bank] & program.reactions[reaction].bit) != 0;
  }
  void set_reacting(const ReactionRecord& reaction, bool value) const {
    ClauseMask& word = reacting()[reaction.bank];
    word = value ? word | reaction.bit : word & ~reaction.bit;
  }

  [[nodiscard]] bool is_active(StateIndex state) const { return contains(program, state, innermost(state)); }
  /// Of an active state; of the controller for `no_state`.
  [[nodiscard]] std::int64_t time_in(StateIndex state) const {
    if (state == no_state || program.states[state].timer == no_state) return agent.clock;
    return agent.clock - entered()[program.states[state].timer];
  }
  /// From an active state down through the first regions.
  [[nodiscard]] StateIndex innermost(StateIndex state) const { return tips()[program.states[state].track]; }
  /// Of an active state. None for a leaf, or while a change has left it without one.
  [[nodiscard]] StateIndex active_child(StateIndex parent) const {
    StateIndex child = no_state;
    for (StateIndex state = innermost(parent); state != parent; state = program.states[state].above)
      child = state;
    return child;
  }

  /// Makes a state active, with no other work. Its parent must be active.
  void activate(const PlanStep& entry, std::int64_t since) const {
    tips()[entry.track] = entry.tip;
    agent.cells()[entry.fact_cell] |= entry.fact_mask;
    if (entry.timer != no_state) entered()[entry.timer] = since;
  }
  void activate(StateIndex state, std::int64_t since) const {
    activate(program.steps[program.states[state].entry.begin], since);
  }

  /// Calls `visit(state)` for the active `root` and each active state beneath it, in tree order.
  template <class Visit>
  void for_each_active(StateIndex root, const Visit& visit) const {
    visit(root);
    for_each_active_child(root, [&](StateIndex child) { for_each_active(child, visit); });
  }
  template <class Visit>
  void for_each_active_child(StateIndex parent, const Visit& visit) const {
    if (program.states[parent].parallel) {
      for_each_child(program, parent, [&](StateIndex child) {
        if (is_active(child)) visit(child);
      });
    } else if (const StateIndex child = active_child(parent); child != no_state) {
      visit(child);
    }
  }

  Instance& agent;
  const Program& program;

 private:
  [[nodiscard]] std::uint32_t evaluate(Range instructions, const std::uint32_t* fields, Duration dt) const;
};

}  // namespace flinch::detail
