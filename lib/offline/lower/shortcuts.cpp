#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>

#include "offline/lower/compilation.hpp"
#include "runtime/tick/tick.hpp"

namespace flinch::detail {
namespace {

/// Leaves that come after this many shortcuts have none, which bounds the program' size.
constexpr std::size_t shortcut_budget = 65536;

DirectCall direct_call(const Program& program, const Range& ops) {
  if (ops.empty()) return {};
  const Op& first = program.ops[ops.begin];
  if (ops.size() == 1 && first.kind == Op::Kind::call) return {first.call, first.target};
  return {run_op_list, &ops};
}

/// Whether it matters that the condition was the one to use a trigger.
bool uses_lasting_trigger(const Program& program, std::uint32_t condition) {
  if (condition == no_index || !program.nodes[condition].uses_trigger) return false;
  const auto nodes = program.nodes[Range{condition, program.nodes[condition].end}];
  return std::any_of(nodes.begin(), nodes.end(), [&](const Node& node) {
    if (node.kind != Node::Kind::trigger) return false;
    const ParameterRecord& trigger = program.parameters[node.left.value];
    return trigger.latch || trigger.stamp != no_index;
  });
}

template <class Visit>
void for_each_term(const Program& program, const Sieve& sieve, const Visit& visit) {
  for (Terms terms = sieve.terms; terms != 0; terms &= terms - 1) {
    const auto term = static_cast<std::uint32_t>(std::countr_zero(terms));
    visit(term, program.term_owners[program.screens[sieve.screen].first_term + term]);
  }
}

/// Returns whether each reaction's one term has the reaction's own number.
bool plan_reactions(Program& program) {
  ShortWay& way = program.short_way;
  if (program.reaction_sieves.empty()) return true;
  const Sieve& sieve = program.reaction_sieves.front();
  way.reaction_terms = sieve.terms;
  way.reaction_detours = sieve.inexact;
  bool one_each = true;
  for_each_term(program, sieve, [&](std::uint32_t term, std::uint32_t index) {
    const ReactionRecord& reaction = program.reactions[index];
    one_each = one_each && term == index;
    if (reaction.group != no_index || uses_lasting_trigger(program, reaction.condition)) {
      way.reaction_detours |= Terms{1} << term;
    }
    way.reactions[index] = direct_call(program, reaction.run);
    if (way.reactions[index].call != nullptr) way.acting |= 1U << index;
  });
  return one_each;
}

class JunctionPlanner {
 public:
  explicit JunctionPlanner(Program& program) : program_(program) {
    for (const Transition& transition : program.transitions) {
      plain_.push_back(!transition.touches_stack() && transition.history == model::History::none &&
                       transition.run.empty() && !uses_lasting_trigger(program, transition.condition));
    }
  }

  Junction plan(StateIndex leaf) {
    const Sieve& sieve = program_.leaf_sieves[leaf];
    Junction junction{.wait = sieve.wait, .screen = sieve.screen, .first = program_.shortcuts.count()};
    junction.timer = sieve.timed == 0
                         ? std::uint32_t{offsetof(Instance, clock)}
                         : program_.block.entered + sieve.timer * std::uint32_t{sizeof(std::int64_t)};
    if (sieve.screen == no_index) {
      junction.terms = {1, 1};
      junction.detours = 1;
      return junction;
    }
    for_each_term(program_, sieve, [&](std::uint32_t term, std::uint32_t index) {
      const Transition& transition = program_.transitions[index];
      const Terms bit = Terms{1} << term;
      const bool passed_over = !transition.reenter && encloses(transition.target, leaf);
      if (passed_over && !transition.hold) return;
      junction.terms[0] |= bit & ~sieve.timed;
      junction.terms[1] |= bit;
      const bool possible = !passed_over && (sieve.inexact & bit) == 0 && plain_[index] &&
                            program_.shortcuts.size() < shortcut_budget;
      const auto shortcut = possible ? find_shortcut(leaf, index) : std::nullopt;
      if (!shortcut) {
        junction.detours |= bit;
        return;
      }
      junction.by_term[term] = static_cast<std::uint8_t>(program_.shortcuts.count() - junction.first);
      program_.shortcuts.push_back(*shortcut);
    });
    return junction;
  }

 private:
  [[nodiscard]] bool encloses(StateIndex root, StateIndex state) const {
    return root <= state && state < program_.states[root].end;
  }

  [[nodiscard]] std::optional<Shortcut> find_shortcut(StateIndex from, std::uint32_t index) const {
    const auto& states = program_.states;
    const StateIndex target = program_.transitions[index].target;
    const StateRecord& root = states[program_.layers[states[from].layer].root];
    if (static_cast<std::size_t>(root.slot_end - root.slot - 1) > Shortcut::depth) return std::nullopt;

    StateIndex domain = states[target].parent;
    while (!encloses(domain, from)) domain = states[domain].parent;
    for (StateIndex state = from; state != domain; state = states[state].parent) {
      if (!states[state].exit.empty() || !states[state].helds.empty() || states[state].memory != no_state)
        return std::nullopt;
    }

    Shortcut shortcut{.target = target, .leaf = target, .transition = index};
    while (states[shortcut.leaf].initial != no_state) shortcut.leaf = states[shortcut.leaf].initial;
    shortcut.enter = direct_call(program_, states[shortcut.leaf].enter);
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

  Program& program_;
  /// By transition: whether all that it does is exit and enter.
  std::vector<bool> plain_;
};

}  // namespace

void compile_shortcuts(Program& program) {
  ShortWay& way = program.short_way;
  const bool open = !program.has_coroutines && program.layers.size() <= ShortWay::most_layers &&
                    program.reactions.size() <= ShortWay::most_reactions &&
                    program.reaction_sieves.size() <= 1 && !program.screens.empty() &&
                    std::none_of(program.layers.begin(), program.layers.end(),
                                 [](const LayerRecord& layer) { return layer.has_parallel; });
  program.tick = tick_the_long_way;
  if (!open) return;

  way.layers = program.layers.count();
  for (std::uint32_t layer = 0; layer < way.layers; ++layer) {
    const StateRecord& root = program.states[program.layers[layer].root];
    way.chains[layer] = {
        .active = program.block.active + (root.slot + 1U) * std::uint32_t{sizeof(StateIndex)},
        .entered = program.block.entered + (root.slot - layer) * std::uint32_t{sizeof(std::int64_t)},
        .levels = static_cast<std::uint32_t>(root.slot_end - root.slot - 1)};
  }
  const bool one_term_each = plan_reactions(program);
  const bool bare = one_term_each && program.layers.size() <= 1 && !program.has_lasting_triggers &&
                    program.windows.empty() && !program.has_reaction_edges && !program.has_updates &&
                    unroll_first_screen(program);
  program.tick = bare ? bare_tick(way) : tick_the_short_way;
  JunctionPlanner planner{program};
  // A tick reads a junction before it knows that the agent is in a leaf, so every state has one.
  program.junctions.resize(std::max<std::size_t>(program.states.size(), 1),
                           {.timer = offsetof(Instance, clock)});
  const auto count = static_cast<StateIndex>(program.states.size());
  for (StateIndex state = 0; state < count; ++state) {
    if (program.states[state].end == state + 1) program.junctions[state] = planner.plan(state);
  }
}

}  // namespace flinch::detail
