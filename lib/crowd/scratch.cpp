#include "crowd/scratch.hpp"

#include <algorithm>

#include "program/tree.hpp"

namespace flinch::detail::crowd {
namespace {

std::size_t instant_room(const Program& program) {
  return program.instant_count == 0 ? 0 : program.states.size();
}

/// The most choices that one transition can make in a round: one for each place where its change can begin.
std::size_t most_routes(const Program& program, const Transition& transition) {
  if (transition.move == model::Move::pop) return agents_per_block;
  if (transition.stays()) return 1;
  std::size_t routes = 1;
  for (StateIndex above = program.states[transition.target].parent;
       !contains(program, above, transition.source); above = program.states[above].parent) {
    ++routes;
  }
  return routes;
}

}  // namespace

Scratch::Scratch(const BlockLayout& layout)
    : used(layout.program.triggers.size(), layout.memory),
      asked(layout.program.decisions.size(), layout.memory),
      answers(layout.memory),
      truths(layout.memory),
      groups(layout.program.group_count, layout.memory),
      choices(layout.memory),
      holds(layout.memory),
      uses(layout.memory),
      claims(layout.memory),
      displaced(layout.states.size(), layout.memory),
      exiting(layout.states.size(), layout.memory),
      reporting(layout.program.layout.track_count, layout.memory),
      arrivals(instant_room(layout.program), layout.memory),
      eligible(instant_room(layout.program), layout.memory),
      visited(instant_room(layout.program), layout.memory),
      offers(layout.memory),
      weights(layout.memory),
      stack(layout.memory),
      sides(layout.memory),
      ranked(layout.memory) {
  const Program& program = layout.program;
  std::size_t choice_count = 0;
  std::size_t use_count = 0;
  std::size_t most_uses = 0;
  std::size_t hold_count = 0;
  for (const Transition& transition : program.transitions) {
    if (transition.message != no_index) continue;
    const std::size_t routes = most_routes(program, transition);
    choice_count += routes;
    use_count += routes * program.guards[transition.guard].uses;
    most_uses = std::max<std::size_t>(most_uses, program.guards[transition.guard].uses);
    hold_count += transition.hold ? 1 : 0;
  }
  // No choice is empty, and an agent has no more than a controller has room for.
  choice_count = std::min(choice_count, agents_per_block * program.layout.work.choice_count);
  choices.resize(choice_count + 1);
  uses.resize(std::min(use_count, choice_count * most_uses));
  holds.resize(hold_count);
  claims.resize(program.layout.track_count);
  offers.resize(program.most_options);
  weights.resize(std::size_t{64} * program.most_options);
  stack.resize(program.stack_height + 3);
  sides.resize(program.expressions.empty() ? 0 : 2);
  answers.resize(program.decisions.size());
  truths.resize(program.reactions.size());
  ranked.resize(program.instant_count == 0 ? 0 : layout.polled.size());
}

}  // namespace flinch::detail::crowd
