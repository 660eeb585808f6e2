#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>

#include "compile/compilation.hpp"
#include "runtime/tick.hpp"

namespace flinch::detail {
namespace {

/// Leaves that come after this many shortcuts have none, which bounds the tables' size.
constexpr std::size_t shortcut_budget = 65536;

DirectCall direct_call(const Tables& tables, const Range& ops) {
  if (ops.empty()) return {};
  const Op& first = tables.ops[ops.begin];
  if (ops.size() == 1 && first.kind == Op::Kind::call) return {first.call, first.target};
  return {run_op_list, &ops};
}

/// Whether it matters that the condition was the one to use a trigger.
bool uses_lasting_trigger(const Tables& tables, std::uint32_t condition) {
  if (condition == no_index || !tables.nodes[condition].uses_trigger) return false;
  const auto nodes = tables.nodes[Range{condition, tables.nodes[condition].end}];
  return std::any_of(nodes.begin(), nodes.end(), [&](const Node& node) {
    if (node.kind != Node::Kind::trigger) return false;
    const ParameterRecord& trigger = tables.parameters[node.left.value];
    return trigger.latch || trigger.stamp != no_index;
  });
}

template <class Visit>
void for_each_term(const Tables& tables, const Sieve& sieve, const Visit& visit) {
  for (Terms terms = sieve.terms; terms != 0; terms &= terms - 1) {
    const auto term = static_cast<std::uint32_t>(std::countr_zero(terms));
    visit(term, tables.term_owners[tables.screens[sieve.screen].first_term + term]);
  }
}

/// Returns whether each reaction's one term has the reaction's own number.
bool plan_reactions(Tables& tables) {
  ShortWay& way = tables.short_way;
  if (tables.reaction_sieves.empty()) return true;
  const Sieve& sieve = tables.reaction_sieves.front();
  way.reaction_terms = sieve.terms;
  way.reaction_detours = sieve.inexact;
  bool one_each = true;
  for_each_term(tables, sieve, [&](std::uint32_t term, std::uint32_t index) {
    const ReactionRecord& reaction = tables.reactions[index];
    one_each = one_each && term == index;
    if (reaction.group != no_index || uses_lasting_trigger(tables, reaction.condition)) {
      way.reaction_detours |= Terms{1} << term;
    }
    way.reactions[index] = direct_call(tables, reaction.run);
    if (way.reactions[index].call != nullptr) way.acting |= 1U << index;
  });
  return one_each;
}

class JunctionPlanner {
 public:
  explicit JunctionPlanner(Tables& tables) : tables_(tables) {
    for (const Rule& rule : tables.rules) {
      plain_.push_back(!rule.touches_stack() && rule.history == model::History::none && rule.run.empty() &&
                       !uses_lasting_trigger(tables, rule.condition));
    }
  }

  Junction plan(StateIndex leaf) {
    const Sieve& sieve = tables_.leaf_sieves[leaf];
    Junction junction{.wait = sieve.wait, .screen = sieve.screen, .first = tables_.shortcuts.count()};
    junction.timer = sieve.timed == 0
                         ? std::uint32_t{offsetof(Instance, clock)}
                         : tables_.block.entered + sieve.timer * std::uint32_t{sizeof(std::int64_t)};
    if (sieve.screen == no_index) {
      junction.terms = {1, 1};
      junction.detours = 1;
      return junction;
    }
    for_each_term(tables_, sieve, [&](std::uint32_t term, std::uint32_t index) {
      const Rule& rule = tables_.rules[index];
      const Terms bit = Terms{1} << term;
      const bool passed_over = !rule.reenter && encloses(rule.target, leaf);
      if (passed_over && !rule.hold) return;
      junction.terms[0] |= bit & ~sieve.timed;
      junction.terms[1] |= bit;
      const bool possible = !passed_over && (sieve.inexact & bit) == 0 && plain_[index] &&
                            tables_.shortcuts.size() < shortcut_budget;
      const auto shortcut = possible ? find_shortcut(leaf, index) : std::nullopt;
      if (!shortcut) {
        junction.detours |= bit;
        return;
      }
      junction.by_term[term] = static_cast<std::uint8_t>(tables_.shortcuts.count() - junction.first);
      tables_.shortcuts.push_back(*shortcut);
    });
    return junction;
  }

 private:
  [[nodiscard]] bool encloses(StateIndex root, StateIndex state) const {
    return root <= state && state < tables_.states[root].end;
  }

  [[nodiscard]] std::optional<Shortcut> find_shortcut(StateIndex from, std::uint32_t index) const {
    const auto& states = tables_.states;
    const StateIndex target = tables_.rules[index].target;
    const StateRecord& root = states[tables_.layers[states[from].layer].root];
    if (static_cast<std::size_t>(root.slot_end - root.slot - 1) > Shortcut::depth) return std::nullopt;

    StateIndex domain = states[target].parent;
    while (!encloses(domain, from)) domain = states[domain].parent;
    for (StateIndex state = from; state != domain; state = states[state].parent) {
      if (!states[state].exit.empty() || !states[state].helds.empty() || states[state].memory != no_state)
        return std::nullopt;
    }

    Shortcut shortcut{.target = target, .leaf = target, .rule = index};
    while (states[shortcut.leaf].initial != no_state) shortcut.leaf = states[shortcut.leaf].initial;
    shortcut.enter = direct_call(tables_, states[shortcut.leaf].enter);
    shortcut.chain.fill(no_state);
    for (StateIndex state = shortcut.leaf; states[state].parent != no_state; state = states[state].parent) {
      const auto level = static_cast<std::size_t>(states[state].slot - root.slot - 1);
      shortcut.chain[level] = state;
      if (state <= domain) continue;
      shortcut.renewed[level] = -1;
      if ((state != shortcut.leaf && !states[state].enter.empty()) || states[state].instant != no_state)
        return std::nullopt;
    }
    return shortcut;
  }

  Tables& tables_;
  /// By rule: whether all that it does is exit and enter.
  std::vector<bool> plain_;
};

}  // namespace

void compile_shortcuts(Tables& tables) {
  ShortWay& way = tables.short_way;
  const bool open = !tables.has_coroutines && tables.layers.size() <= ShortWay::most_layers &&
                    tables.reactions.size() <= ShortWay::most_reactions &&
                    tables.reaction_sieves.size() <= 1 && !tables.screens.empty() &&
                    std::none_of(tables.layers.begin(), tables.layers.end(),
                                 [](const LayerRecord& layer) { return layer.has_parallel; });
  tables.tick = tick_the_long_way;
  if (!open) return;

  way.layers = tables.layers.count();
  for (std::uint32_t layer = 0; layer < way.layers; ++layer) {
    const StateRecord& root = tables.states[tables.layers[layer].root];
    way.chains[layer] = {
        .active = tables.block.active + (root.slot + 1U) * std::uint32_t{sizeof(StateIndex)},
        .entered = tables.block.entered + (root.slot - layer) * std::uint32_t{sizeof(std::int64_t)},
        .levels = static_cast<std::uint32_t>(root.slot_end - root.slot - 1)};
  }
  const bool one_term_each = plan_reactions(tables);
  const bool bare = one_term_each && tables.layers.size() <= 1 && !tables.has_lasting_triggers &&
                    tables.windows.empty() && !tables.has_reaction_edges && !tables.has_updates &&
                    unroll_first_screen(tables);
  tables.tick = bare ? bare_tick(way) : tick_the_short_way;
  JunctionPlanner planner{tables};
  // A tick reads a junction before it knows that the agent is in a leaf, so every state has one.
  tables.junctions.resize(std::max<std::size_t>(tables.states.size(), 1),
                          {.timer = offsetof(Instance, clock)});
  const auto count = static_cast<StateIndex>(tables.states.size());
  for (StateIndex state = 0; state < count; ++state) {
    if (tables.states[state].end == state + 1) tables.junctions[state] = planner.plan(state);
  }
}

}  // namespace flinch::detail
