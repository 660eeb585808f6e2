#include "crowd/program.hpp"

#include <algorithm>
#include <bit>

#include "crowd/block.hpp"
#include "crowd/conditions.hpp"
#include "runtime/numbers.hpp"

namespace flinch::detail::crowd {
namespace {

Phase plan_phase(const Tables& tables, Range ops) {
  Phase phase;
  for (const Op& op : tables.ops[ops]) {
    if (op.kind != Op::Kind::call && op.kind != Op::Kind::action) phase.writes = ops;
    phase.scalar |= op.call != nullptr;
  }
  return phase;
}

bool needs_homes(const Tables& tables) {
  const auto has_stack = [](const LayerRecord& layer) { return layer.stack_capacity != 0; };
  const auto has_data = [](const Behaviour& behaviour) { return behaviour.data.size != 0; };
  return std::any_of(tables.layers.begin(), tables.layers.end(), has_stack) ||
         std::any_of(tables.behaviours.begin(), tables.behaviours.end(), has_data);
}

/// Lays a block out as its head, the agents' planes and columns, and then what lasts only for a tick
/// or can be worked out again.
class Planner {
 public:
  explicit Planner(Program& program) : program_(program), tables_(program.tables), layout_(program.layout) {}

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

    if (needs_homes(tables_)) layout_.homes = packer_.column<Instance*>();

    layout_.nobody = packer_.planes();
    layout_.joining = packer_.planes();
    layout_.waiting = packer_.planes();
    place_samples();
    ConditionPlanner conditions{program_, packer_};
    plan_samples(conditions);
    for (const LayerRecord& layer : tables_.layers) plan_layer(layer, conditions);
    plan_reactions(conditions);
    conditions.finish();
    layout_.chosen = packer_.set(program_.effects.size());
    layout_.freshness = packer_.bytes(program_.comparisons.size(), 1);
    layout_.size = packer_.fits() ? packer_.size() : 0;
  }

 private:
  void place_head() {
    layout_.occupied = packer_.set(tables_.states.size());
    layout_.touched = packer_.set(tables_.states.size());
    const std::size_t stamps =
        1 + tables_.block.timer_count + tables_.buffered.size() + tables_.windows.size();
    layout_.newest = packer_.bytes(stamps * sizeof(std::int64_t), alignof(std::int64_t));
  }

  std::uint32_t add_stamp() {
    program_.stamps.push_back(
        {.restarted = packer_.planes(), .recent = packer_.planes(), .ages = packer_.planes(age_bits)});
    return program_.stamps.count() - 1;
  }

  /// For any of the states from `first` up to `end`.
  Code add_code(std::uint32_t first, std::uint32_t end) {
    const auto bits = static_cast<std::uint32_t>(32 - std::countl_zero(end - first));
    return {packer_.planes(bits), bits, static_cast<StateIndex>(first)};
  }

  void place_flags() {
    program_.stamps.emplace_back();
    for (std::uint32_t timer = 0; timer < tables_.block.timer_count; ++timer) add_stamp();
    for (const ParameterRecord& record : tables_.parameters) {
      ParameterPlan& parameter = program_.parameters.emplace_back();
      if (record.is_flag()) parameter.value = packer_.planes();
      if (record.latch || record.stamp != no_index) parameter.kept = packer_.planes();
      if (record.stamp != no_index) parameter.stamp = add_stamp();
    }
    program_.windows.resize(tables_.windows.size());
    for (WindowPlan& window : program_.windows) {
      window.stamped = packer_.planes();
      window.answer = packer_.planes();
      window.stamp = add_stamp();
    }
    program_.reactions.resize(tables_.reactions.size());
    for (ReactionPlan& reaction : program_.reactions) reaction.reacting = packer_.planes();
  }

  void place_states() {
    program_.memories.resize(tables_.block.memory_count);
    for (const StateRecord& record : tables_.states) {
      if (record.memory != no_state) {
        program_.memories[record.memory] = add_code(program_.states.count() + 1, record.end);
      }
      StatePlan state{.active = packer_.planes(3),
                      .restarted = program_.stamps[Program::timer_stamp(record)].restarted,
                      .parent = record.parent,
                      .end = record.end,
                      .initial = record.initial,
                      .parallel = record.parallel,
                      .enter = plan_phase(tables_, record.enter),
                      .run = plan_phase(tables_, record.run),
                      .exit = plan_phase(tables_, record.exit)};
      if (record.parent != no_state) {
        state.depth = static_cast<std::uint8_t>(program_.states[record.parent].depth + 1);
        state.is_region = program_.states[record.parent].parallel;
      }
      state.enter.scalar |= record.instant != no_state;
      state.run.scalar |= record.overrides_parent;
      program_.has_updates |= !state.run.idle();
      has_scalar_ |= state.enter.scalar || state.run.scalar || state.exit.scalar;
      program_.states.push_back(state);
    }
    for (const LayerRecord& layer : tables_.layers) {
      const StateIndex end = tables_.states[layer.root].end;
      program_.layers.push_back({.root = layer.root,
                                 .end = end,
                                 .has_parallel = layer.has_parallel,
                                 .previous = add_code(layer.root, end)});
    }
  }

  void list_timed_states() {
    std::vector<std::vector<std::uint32_t>> by_stamp(1 + tables_.block.timer_count);
    for (std::uint32_t state = 0; state < tables_.states.count(); ++state) {
      by_stamp[Program::timer_stamp(tables_.states[state])].push_back(state);
    }
    for (std::size_t stamp = 0; stamp < by_stamp.size(); ++stamp) {
      const std::uint32_t begin = program_.lists.count();
      program_.lists.insert(program_.lists.end(), by_stamp[stamp].begin(), by_stamp[stamp].end());
      program_.stamps[stamp].states = {begin, program_.lists.count()};
    }
  }

  void place_columns() {
    for (ParameterPlan& parameter : program_.parameters) {
      if (parameter.value == 0) parameter.value = packer_.column<std::uint32_t>();
    }
    layout_.generations = packer_.column<std::uint32_t>();
    for (Stamp& stamp : program_.stamps) stamp.times = packer_.column<std::int64_t>();
  }

  void place_samples() {
    program_.stamps[Program::origin].restarted = layout_.nobody;
    program_.stamps[Program::origin].recent = layout_.nobody;
    for (ParameterPlan& trigger : program_.parameters) {
      if (trigger.kept == 0) continue;
      trigger.sampled = packer_.planes();
      trigger.used = packer_.planes();
    }
    for (WindowPlan& window : program_.windows) {
      window.next_stamped = packer_.planes();
      window.next_answer = packer_.planes();
      window.restart = packer_.planes();
    }
  }

  void plan_samples(ConditionPlanner& conditions) {
    for (const std::uint32_t index : tables_.buffered) {
      ParameterPlan& trigger = program_.parameters[index];
      const Interval buffer{.units = tables_.parameters[index].buffer - time_tolerance};
      trigger.timing = conditions.timing(trigger.stamp, buffer, true);
    }
    for (std::size_t index = 0; index < tables_.windows.size(); ++index) {
      const Window& record = tables_.windows[index];
      WindowPlan& window = program_.windows[index];
      window.condition = conditions.add(record.condition);
      if (record.until != no_index) window.until = conditions.add(record.until);
      window.timing = conditions.timing(window.stamp, record.interval, !record.held);
      has_scalar_ |= window.condition.has_decision || window.until.has_decision;
    }
  }

  void plan_reactions(ConditionPlanner& conditions) {
    std::vector<Plane> groups(tables_.group_count);
    for (std::size_t index = 0; index < tables_.reactions.size(); ++index) {
      const ReactionRecord& record = tables_.reactions[index];
      ReactionPlan& reaction = program_.reactions[index];
      reaction.condition = conditions.add(record.condition);
      reaction.enter = plan_phase(tables_, record.enter);
      reaction.run = plan_phase(tables_, record.run);
      reaction.exit = plan_phase(tables_, record.exit);
      if (record.group != no_index) {
        reaction.opens_group = groups[record.group] == 0;
        if (reaction.opens_group) groups[record.group] = packer_.planes();
        reaction.group = groups[record.group];
      }
      program_.has_reaction_work |= reaction.group != 0 || reaction.condition.has_decision ||
                                    reaction.condition.uses_trigger || !reaction.enter.idle() ||
                                    !reaction.run.idle() || !reaction.exit.idle();
    }
    program_.has_reaction_work |= has_scalar_;
    for (ReactionPlan& reaction : program_.reactions) {
      reaction.truth = program_.has_reaction_work ? packer_.planes() : reaction.reacting;
    }
  }

  void plan_layer(const LayerRecord& record, ConditionPlanner& conditions) {
    LayerPlan& layer = program_.layers[tables_.states[record.root].layer];
    layer.changed = packer_.planes();
    if (layer.has_parallel) layer.next_previous = add_code(layer.root, layer.end);
    layer.effects.begin = program_.effects.count();
    plan_rules(record, layer, conditions);
    layer.effects.end = program_.effects.count();

    layer.has_effects = !layer.effects.empty();
    for (std::uint32_t index = layer.root; index < layer.end; ++index) {
      const StatePlan& state = program_.states[index];
      layer.has_effects |= !state.enter.writes.empty() || !state.exit.writes.empty();
      layer.has_exit_work |= !state.exit.writes.empty() || !tables_.states[index].helds.empty() ||
                             tables_.states[index].memory != no_state;
      layer.has_scalar_changes |= state.enter.scalar || state.exit.scalar;
    }
    has_scalar_ |= layer.has_parallel && layer.has_effects;
  }

  void plan_rules(const LayerRecord& record, LayerPlan& layer, ConditionPlanner& conditions) {
    std::vector<std::int32_t> priorities;
    std::vector<std::vector<std::uint32_t>> by_source(layer.end - layer.root);
    layer.rules.begin = program_.rules.count();
    for (const Rule& rule : tables_.rules[record.rules]) {
      if (rule.message != no_index) continue;
      priorities.push_back(rule.priority);
      by_source[rule.source - layer.root].push_back(program_.rules.count());
      program_.rules.push_back(plan_rule(rule, conditions));
    }
    layer.rules.end = program_.rules.count();

    std::uint32_t end = layer.rules.end;
    for (std::uint32_t rule = layer.rules.size(); rule-- > 0;) {
      program_.rules[layer.rules.begin + rule].priority_end = end;
      if (rule > 0 && priorities[rule - 1] != priorities[rule]) end = layer.rules.begin + rule;
    }
    for (const std::vector<std::uint32_t>& rules : by_source) link_holds(rules);
  }

  RulePlan plan_rule(const Rule& record, ConditionPlanner& conditions) {
    RulePlan rule{.condition = conditions.add(record.condition),
                  .source = record.source,
                  .target = record.target,
                  .from = program_.states[record.source].active,
                  .to = record.target == no_state ? 0 : program_.states[record.target].entered()};
    const Phase effects = plan_phase(tables_, record.run);
    rule.scalar = rule.condition.has_decision || effects.scalar || record.touches_stack() ||
                  record.history != model::History::none;
    if (!record.reenter && can_be_active_together(record.source, record.target)) {
      rule.unless = program_.states[record.target].active;
      if (record.hold) rule.holding = packer_.planes();
    }
    if (!rule.scalar && !effects.writes.empty()) {
      rule.effect = program_.effects.count();
      program_.effects.push_back({effects.writes, packer_.planes()});
    }
    rule.special = rule.scalar || rule.unless != 0 || rule.effect != no_index ||
                   rule.condition.uses_trigger ||
                   tables_.layers[tables_.states[record.source].layer].has_parallel;
    has_scalar_ |= rule.scalar;
    return rule;
  }

  /// `rules` are those of one source, by rank.
  void link_holds(const std::vector<std::uint32_t>& rules) {
    const std::uint32_t begin = program_.lists.count();
    for (const std::uint32_t index : rules) {
      RulePlan& rule = program_.rules[index];
      rule.holds = {begin, program_.lists.count()};
      rule.special |= !rule.holds.empty();
      if (rule.holding != 0) program_.lists.push_back(index);
    }
  }

  [[nodiscard]] bool can_be_active_together(StateIndex one, StateIndex other) const {
    const StateIndex common = program_.common_ancestor(one, other);
    return common == one || common == other || program_.states[common].parallel;
  }

  Program& program_;
  const Tables& tables_;
  Layout& layout_;
  BlockPacker packer_{sizeof(Block)};
  /// Whether a state, a rule or a window can send a running agent to the scalar engine.
  bool has_scalar_ = false;
};

}  // namespace

Program::Program(const Tables& source, std::pmr::memory_resource* resource)
    : definition(source.self), tables(source), memory(resource) {
  Planner{*this}.plan();
}

StateIndex Program::common_ancestor(StateIndex one, StateIndex other) const {
  while (other < one || other >= states[one].end) one = states[one].parent;
  return one;
}

bool Program::exits(StateIndex target, StateIndex state) const {
  const StateIndex common = common_ancestor(target, state);
  return common == target || (common != state && !states[common].parallel);
}

}  // namespace flinch::detail::crowd
