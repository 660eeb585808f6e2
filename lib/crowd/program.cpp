#include "crowd/program.hpp"

#include <algorithm>
#include <bit>

#include "crowd/conditions.hpp"
#include "crowd/storage/block.hpp"
#include "program/numbers.hpp"

namespace flinch::detail::crowd {
namespace {

Phase plan_phase(const Program& program, Range ops) {
  Phase phase;
  for (const Op& op : program.ops[ops]) {
    if (op.kind != Op::Kind::call && op.kind != Op::Kind::action) phase.writes = ops;
    phase.scalar |= op.call != nullptr;
  }
  return phase;
}

bool needs_homes(const Program& program) {
  const auto has_stack = [](const LayerRecord& layer) { return layer.stack_capacity != 0; };
  const auto has_data = [](const Behaviour& behaviour) { return behaviour.data.size != 0; };
  return std::any_of(program.layers.begin(), program.layers.end(), has_stack) ||
         std::any_of(program.behaviours.begin(), program.behaviours.end(), has_data);
}

/// Lays a block out as its head, the agents' planes and columns, and then what lasts only for a tick
/// or can be worked out again.
class Planner {
 public:
  explicit Planner(Columns& columns)
      : columns_(columns), program_(columns.program), layout_(columns.layout) {}

  void plan() {
    place_head();
    layout_.present = packer_.planes();
    layout_.agent_planes.begin = layout_.present;
    layout_.fresh = packer_.planes();
    layout_.running = packer_.planes();
    place_flags();
    place_states();
    list_timed_states();

    layout_.agent_planes.end = packer_.size();
    place_columns();

    if (needs_homes(program_)) layout_.homes = packer_.column<Instance*>();

    layout_.nobody = packer_.planes();
    layout_.joining = packer_.planes();
    layout_.waiting = packer_.planes();
    place_samples();
    ConditionPlanner conditions{columns_, packer_};
    plan_samples(conditions);
    for (const LayerRecord& layer : program_.layers) plan_layer(layer, conditions);
    plan_reactions(conditions);
    conditions.finish();
    layout_.chosen = packer_.set(columns_.effects.size());
    layout_.freshness = packer_.bytes(columns_.comparisons.size(), 1);
    layout_.size = packer_.fits() ? packer_.size() : 0;
  }

 private:
  void place_head() {
    layout_.occupied = packer_.set(program_.states.size());
    layout_.touched = packer_.set(program_.states.size());
    const std::size_t stamps =
        1 + program_.block.timer_count + program_.buffered.size() + program_.windows.size();
    layout_.newest = packer_.bytes(stamps * sizeof(std::int64_t), alignof(std::int64_t));
  }

  std::uint32_t add_stamp() {
    columns_.stamps.push_back(
        {.restarted = packer_.planes(), .recent = packer_.planes(), .ages = packer_.planes(age_bits)});
    return columns_.stamps.count() - 1;
  }

  /// For any of the states from `first` up to `end`.
  Code add_code(std::uint32_t first, std::uint32_t end) {
    const auto bits = static_cast<std::uint32_t>(32 - std::countl_zero(end - first));
    return {packer_.planes(bits), bits, static_cast<StateIndex>(first)};
  }

  void place_flags() {
    columns_.stamps.emplace_back();
    for (std::uint32_t timer = 0; timer < program_.block.timer_count; ++timer) add_stamp();
    for (const ParameterRecord& record : program_.parameters) {
      ParameterPlan& parameter = columns_.parameters.emplace_back();
      if (record.is_flag()) parameter.value = packer_.planes();
      if (record.latch || record.stamp != no_index) parameter.kept = packer_.planes();
      if (record.stamp != no_index) parameter.stamp = add_stamp();
    }
    columns_.windows.resize(program_.windows.size());
    for (WindowPlan& window : columns_.windows) {
      window.stamped = packer_.planes();
      window.answer = packer_.planes();
      window.stamp = add_stamp();
    }
    columns_.reactions.resize(program_.reactions.size());
    for (ReactionPlan& reaction : columns_.reactions) reaction.reacting = packer_.planes();
  }

  void place_states() {
    columns_.memories.resize(program_.block.memory_count);
    for (const StateRecord& record : program_.states) {
      if (record.memory != no_state) {
        columns_.memories[record.memory] = add_code(columns_.states.count() + 1, record.end);
      }
      StatePlan state{.active = packer_.planes(3),
                      .restarted = columns_.stamps[Columns::timer_stamp(record)].restarted,
                      .parent = record.parent,
                      .end = record.end,
                      .initial = record.initial,
                      .parallel = record.parallel,
                      .enter = plan_phase(program_, record.enter),
                      .run = plan_phase(program_, record.run),
                      .exit = plan_phase(program_, record.exit)};
      if (record.parent != no_state) {
        state.depth = static_cast<std::uint8_t>(columns_.states[record.parent].depth + 1);
        state.is_region = columns_.states[record.parent].parallel;
      }
      state.enter.scalar |= record.instant != no_state;
      state.run.scalar |= record.overrides_parent;
      columns_.has_updates |= !state.run.idle();
      has_scalar_ |= state.enter.scalar || state.run.scalar || state.exit.scalar;
      columns_.states.push_back(state);
    }
    for (const LayerRecord& layer : program_.layers) {
      const StateIndex end = program_.states[layer.root].end;
      columns_.layers.push_back({.root = layer.root,
                                 .end = end,
                                 .has_parallel = layer.has_parallel,
                                 .previous = add_code(layer.root, end)});
    }
  }

  void list_timed_states() {
    std::vector<std::vector<std::uint32_t>> by_stamp(1 + program_.block.timer_count);
    for (std::uint32_t state = 0; state < program_.states.count(); ++state) {
      by_stamp[Columns::timer_stamp(program_.states[state])].push_back(state);
    }
    for (std::size_t stamp = 0; stamp < by_stamp.size(); ++stamp) {
      const std::uint32_t begin = columns_.lists.count();
      columns_.lists.insert(columns_.lists.end(), by_stamp[stamp].begin(), by_stamp[stamp].end());
      columns_.stamps[stamp].states = {begin, columns_.lists.count()};
    }
  }

  void place_columns() {
    for (ParameterPlan& parameter : columns_.parameters) {
      if (parameter.value == 0) parameter.value = packer_.column<std::uint32_t>();
    }
    layout_.generations = packer_.column<std::uint32_t>();
    for (Stamp& stamp : columns_.stamps) stamp.times = packer_.column<std::int64_t>();
  }

  void place_samples() {
    columns_.stamps[Columns::origin].restarted = layout_.nobody;
    columns_.stamps[Columns::origin].recent = layout_.nobody;
    for (ParameterPlan& trigger : columns_.parameters) {
      if (trigger.kept == 0) continue;
      trigger.sampled = packer_.planes();
      trigger.used = packer_.planes();
    }
    for (WindowPlan& window : columns_.windows) {
      window.next_stamped = packer_.planes();
      window.next_answer = packer_.planes();
      window.restart = packer_.planes();
    }
  }

  void plan_samples(ConditionPlanner& conditions) {
    for (const std::uint32_t index : program_.buffered) {
      ParameterPlan& trigger = columns_.parameters[index];
      const Interval buffer{.units = program_.parameters[index].buffer - time_tolerance};
      trigger.timing = conditions.timing(trigger.stamp, buffer, true);
    }
    for (std::size_t index = 0; index < program_.windows.size(); ++index) {
      const Window& record = program_.windows[index];
      WindowPlan& window = columns_.windows[index];
      window.condition = conditions.add(record.condition);
      if (record.until != no_index) window.until = conditions.add(record.until);
      window.timing = conditions.timing(window.stamp, record.interval, !record.held);
      has_scalar_ |= window.condition.has_decision || window.until.has_decision;
    }
  }

  void plan_reactions(ConditionPlanner& conditions) {
    std::vector<Plane> groups(program_.group_count);
    for (std::size_t index = 0; index < program_.reactions.size(); ++index) {
      const ReactionRecord& record = program_.reactions[index];
      ReactionPlan& reaction = columns_.reactions[index];
      reaction.condition = conditions.add(record.condition);
      reaction.enter = plan_phase(program_, record.enter);
      reaction.run = plan_phase(program_, record.run);
      reaction.exit = plan_phase(program_, record.exit);
      if (record.group != no_index) {
        reaction.opens_group = groups[record.group] == 0;
        if (reaction.opens_group) groups[record.group] = packer_.planes();
        reaction.group = groups[record.group];
      }
      columns_.has_reaction_work |= reaction.group != 0 || reaction.condition.has_decision ||
                                    reaction.condition.uses_trigger || !reaction.enter.idle() ||
                                    !reaction.run.idle() || !reaction.exit.idle();
    }
    columns_.has_reaction_work |= has_scalar_;
    for (ReactionPlan& reaction : columns_.reactions) {
      reaction.truth = columns_.has_reaction_work ? packer_.planes() : reaction.reacting;
    }
  }

  void plan_layer(const LayerRecord& record, ConditionPlanner& conditions) {
    LayerPlan& layer = columns_.layers[program_.states[record.root].layer];
    layer.changed = packer_.planes();
    if (layer.has_parallel) layer.next_previous = add_code(layer.root, layer.end);
    layer.effects.begin = columns_.effects.count();
    plan_rules(record, layer, conditions);
    layer.effects.end = columns_.effects.count();

    layer.has_effects = !layer.effects.empty();
    for (std::uint32_t index = layer.root; index < layer.end; ++index) {
      const StatePlan& state = columns_.states[index];
      layer.has_effects |= !state.enter.writes.empty() || !state.exit.writes.empty();
      layer.has_exit_work |= !state.exit.writes.empty() || !program_.states[index].helds.empty() ||
                             program_.states[index].memory != no_state;
      layer.has_scalar_changes |= state.enter.scalar || state.exit.scalar;
    }
    has_scalar_ |= layer.has_parallel && layer.has_effects;
  }

  void plan_rules(const LayerRecord& record, LayerPlan& layer, ConditionPlanner& conditions) {
    std::vector<std::int32_t> priorities;
    std::vector<std::vector<std::uint32_t>> by_source(layer.end - layer.root);
    layer.transitions.begin = columns_.transitions.count();
    for (const Transition& transition : program_.transitions[record.transitions]) {
      if (transition.message != no_index) continue;
      priorities.push_back(transition.priority);
      by_source[transition.source - layer.root].push_back(columns_.transitions.count());
      columns_.transitions.push_back(plan_rule(transition, conditions));
    }
    layer.transitions.end = columns_.transitions.count();

    std::uint32_t end = layer.transitions.end;
    for (std::uint32_t transition = layer.transitions.size(); transition-- > 0;) {
      columns_.transitions[layer.transitions.begin + transition].priority_end = end;
      if (transition > 0 && priorities[transition - 1] != priorities[transition])
        end = layer.transitions.begin + transition;
    }
    for (const std::vector<std::uint32_t>& transitions : by_source) link_holds(transitions);
  }

  RulePlan plan_rule(const Transition& record, ConditionPlanner& conditions) {
    RulePlan transition{.condition = conditions.add(record.condition),
                        .source = record.source,
                        .target = record.target,
                        .from = columns_.states[record.source].active,
                        .to = record.target == no_state ? 0 : columns_.states[record.target].entered()};
    const Phase effects = plan_phase(program_, record.run);
    transition.scalar = transition.condition.has_decision || effects.scalar || record.touches_stack() ||
                        record.history != model::History::none;
    if (!record.reenter && can_be_active_together(record.source, record.target)) {
      transition.unless = columns_.states[record.target].active;
      if (record.hold) transition.holding = packer_.planes();
    }
    if (!transition.scalar && !effects.writes.empty()) {
      transition.effect = columns_.effects.count();
      columns_.effects.push_back({effects.writes, packer_.planes()});
    }
    transition.special = transition.scalar || transition.unless != 0 || transition.effect != no_index ||
                         transition.condition.uses_trigger ||
                         program_.layers[program_.states[record.source].layer].has_parallel;
    has_scalar_ |= transition.scalar;
    return transition;
  }

  /// `transitions` are those of one source, by rank.
  void link_holds(const std::vector<std::uint32_t>& transitions) {
    const std::uint32_t begin = columns_.lists.count();
    for (const std::uint32_t index : transitions) {
      RulePlan& transition = columns_.transitions[index];
      transition.holds = {begin, columns_.lists.count()};
      transition.special |= !transition.holds.empty();
      if (transition.holding != 0) columns_.lists.push_back(index);
    }
  }

  [[nodiscard]] bool can_be_active_together(StateIndex one, StateIndex other) const {
    const StateIndex common = columns_.common_ancestor(one, other);
    return common == one || common == other || columns_.states[common].parallel;
  }

  Columns& columns_;
  const Program& program_;
  Layout& layout_;
  BlockPacker packer_{sizeof(Block)};
  /// Whether a state, a transition or a window can send a running agent to the scalar engine.
  bool has_scalar_ = false;
};

}  // namespace

Columns::Columns(const Program& source, std::pmr::memory_resource* resource)
    : definition(source.self), program(source), memory(resource) {
  Planner{*this}.plan();
}

StateIndex Columns::common_ancestor(StateIndex one, StateIndex other) const {
  while (other < one || other >= states[one].end) one = states[one].parent;
  return one;
}

bool Columns::exits(StateIndex target, StateIndex state) const {
  const StateIndex common = common_ancestor(target, state);
  return common == target || (common != state && !states[common].parallel);
}

}  // namespace flinch::detail::crowd
