#include "offline/lint/context.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/suggest.hpp"
#include "flinch/analysis.hpp"
#include "flinch/limits.hpp"
#include "offline/syntax/syntax.hpp"
#include "program/access.hpp"
#include "program/expansion.hpp"

namespace flinch::analysis {
namespace {

bool names_one_of(const syntax::Condition& condition, const std::vector<model::Constant>& constants) {
  const auto is_constant = [&](const syntax::Operand& term) {
    return std::ranges::any_of(constants,
                               [&](const model::Constant& each) { return each.name.text == term.name; });
  };
  return std::ranges::any_of(terms_of(condition.left), is_constant) ||
         std::ranges::any_of(terms_of(condition.right), is_constant) ||
         std::ranges::any_of(condition.operands,
                             [&](const syntax::Condition& inner) { return names_one_of(inner, constants); });
}

bool allows(const Json& meta, std::string_view kind) {
  const Json& allowed = meta["allow"];
  return allowed.as_string() == kind ||
         std::any_of(allowed.items().begin(), allowed.items().end(),
                     [&](const Json& item) { return item.as_string() == kind; });
}

}  // namespace

LintContext::LintContext(const detail::Program& compiled)
    : program(compiled),
      tree(compiled),
      solver(compiled, tree),
      dead(compiled.transitions.size()),
      written_in_place(compiled.parameters.size()),
      transitions_at_(compiled.states.size()),
      takes_requests_(compiled.layers.size(), has_callbacks() || compiled.model().queue.value_or(0) > 0),
      locked_states_(compiled.layers.size()) {
  for (const detail::Transition& transition : program.transitions) {
    for (const detail::Op& op : program.ops[transition.run]) {
      if (transition.stays() && transition.message == no_index && op.parameter != no_index)
        written_in_place[op.parameter] = true;
    }
  }
  for (StateIndex state = 0; state < tree.size(); ++state) {
    if (program.states[state].lock != no_index) locked_states_[program.states[state].layer].push_back(state);
    const auto own = own_transitions(state);
    const auto inherited = tree.parent(state) == no_state ? own.first(0) : transitions_at(tree.parent(state));
    std::vector<std::uint32_t>& transitions = transitions_at_[state];
    std::merge(own.begin(), own.end(), inherited.begin(), inherited.end(), std::back_inserter(transitions));
    transitions.resize(std::min(transitions.size(), max_rivals));
    if (program.states[state].id.type != detail::TypeId::none)
      takes_requests_[program.states[state].layer] = true;
  }
  // A stack that no transition pushes on is there for the game's code.
  for (std::uint32_t layer = 0; layer < program.layers.count(); ++layer) {
    const auto transitions = program.transitions[program.layers[layer].transitions];
    const auto pushes = [](const detail::Transition& transition) {
      return transition.move == model::Move::push;
    };
    if (program.layers[layer].stack_capacity > 0 &&
        std::none_of(transitions.begin(), transitions.end(), pushes)) {
      takes_requests_[layer] = true;
    }
  }
}

bool LintContext::may_stay(const detail::Transition& transition) const {
  if (transition.stays() || transition.is_weighted()) return true;
  const std::vector<StateIndex>& locked = locked_states_[transition.layer];
  return !transition.force &&
         (locked.size() > max_rivals || std::ranges::any_of(locked, [&](StateIndex state) {
            return !tree.contains(state, transition.source) && !tree.exclusive(state, transition.source);
          }));
}

bool LintContext::is_tuned_elsewhere(const model::Text& when) const {
  if (program.model().expansion.get() == nullptr || when.place == Place::none ||
      static_cast<std::uint32_t>(when.place) < detail::FileUse::first_place)
    return false;
  const std::optional<syntax::Condition> condition = syntax::parse_condition(when.text).value;
  return condition && (names_one_of(*condition, program.model().constants) ||
                       names_one_of(*condition, program.model().expansion->scopes[when.scope].constants));
}

std::string LintContext::cite(StateIndex state) const {
  return detail::cite(detail::path_of(program, state));
}

std::string LintContext::describe(const detail::Transition& transition) const {
  if (transition.move == model::Move::pop) return "the pop from " + cite(transition.source);
  if (transition.stays())
    return "the transition of " + cite(transition.source) + " that does " +
           detail::cite(written(transition).run.front().text);
  const char* noun = transition.is_else                     ? "the else"
                     : transition.move == model::Move::push ? "the push"
                                                            : "the transition";
  return noun + (" from " + cite(transition.source)) + " to " + cite(transition.target);
}

std::string LintContext::cite_condition(const detail::Transition& transition) const {
  const std::string& text = written(transition).when.text;
  return detail::cite(transition.is_else ? "!(" + text + ')' : text);
}

std::string LintContext::line_of(Place place) const {
  const Diagnostic there = diagnose(program.model(), Severity::warning, {}, place);
  if (there.line == 0) return {};
  return " on line " + std::to_string(there.line) + (there.notes.empty() ? "" : " of " + there.file);
}

bool LintContext::is_enabled(std::string_view kind, const Json& meta, StateIndex owner) const {
  if (is_full() || allows(meta, kind) || allows(program.model().meta, kind)) return false;
  for (; owner != no_state; owner = tree.parent(owner)) {
    if (allows(program.written(owner).meta, kind)) return false;
  }
  return true;
}

void LintContext::warn(std::string_view kind, std::string message, Place place, Place fallback) {
  if (place == Place::none) place = fallback;
  message += " [" + std::string(kind) + ']';
  warnings_.push_back(diagnose(program.model(), Severity::warning, std::move(message), place));
}

Diagnostics LintContext::finish() {
  const bool is_cut = is_full();
  if (is_cut) warnings_.resize(limits::diagnostics);
  std::stable_sort(warnings_.begin(), warnings_.end(),
                   [](const Diagnostic& one, const Diagnostic& other) { return one.place < other.place; });
  if (is_cut) {
    warnings_.push_back(
        {.severity = Severity::warning,
         .message = "there are more warnings than these " + std::to_string(limits::diagnostics),
         .file = warnings_.front().file});
  }
  return std::move(warnings_);
}

}  // namespace flinch::analysis

flinch::Diagnostics flinch::analyse(const AnyDefinition& definition) {
  analysis::LintContext lint(detail::Access::program(definition));
  analysis::check_transitions(lint);
  analysis::check_reactions(lint);
  analysis::check_instant_cycles(lint);
  analysis::check_swaps(lint);
  analysis::check_restarts(lint);
  analysis::check_messages(lint);
  analysis::check_calls(lint);
  analysis::check_stacks(lint);
  analysis::check_reachability(lint);
  analysis::check_times(lint);
  analysis::check_playback(lint);
  analysis::check_unused(lint);
  return lint.finish();
}
