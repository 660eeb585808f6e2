#include "offline/lint/survey.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/suggest.hpp"
#include "flinch/analysis.hpp"
#include "flinch/limits.hpp"
#include "program/access.hpp"

namespace flinch::analysis {
namespace {

bool allows(const Json& meta, std::string_view kind) {
  const Json& allowed = meta["allow"];
  return allowed.as_string() == kind ||
         std::any_of(allowed.items().begin(), allowed.items().end(),
                     [&](const Json& item) { return item.as_string() == kind; });
}

}  // namespace

Survey::Survey(const detail::Program& definition)
    : program(definition),
      tree(definition),
      solver(definition, tree),
      dead(definition.transitions.size()),
      transitions_at_(definition.states.size()),
      takes_requests_(definition.layers.size(), has_hidden_code() || definition.model.queue.value_or(0) > 0) {
  for (StateIndex state = 0; state < tree.size(); ++state) {
    const auto own = own_transitions(state);
    const auto inherited = tree.parent(state) == no_state ? own.first(0) : transitions_at(tree.parent(state));
    std::vector<std::uint32_t>& transitions = transitions_at_[state];
    std::merge(own.begin(), own.end(), inherited.begin(), inherited.end(), std::back_inserter(transitions));
    transitions.resize(std::min(transitions.size(), most_rivals));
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

std::string Survey::cite(StateIndex state) const { return detail::cite(detail::path_of(program, state)); }

std::string Survey::describe(const detail::Transition& transition) const {
  if (transition.move == model::Move::pop) return "the pop from " + cite(transition.source);
  const char* noun = transition.is_else                     ? "the else"
                     : transition.move == model::Move::push ? "the push"
                                                            : "the transition";
  return noun + (" from " + cite(transition.source)) + " to " + cite(transition.target);
}

std::string Survey::line_of(Place place) const {
  if (!program.model.source || place == Place::none) return {};
  return " on line " + std::to_string(program.model.source->diagnose(Severity::warning, {}, place).line);
}

bool Survey::wants(std::string_view kind, const Json& meta, StateIndex owner) const {
  if (warnings_.size() > limits::diagnostics || allows(meta, kind) || allows(program.model.meta, kind))
    return false;
  for (; owner != no_state; owner = tree.parent(owner)) {
    if (allows(program.states[owner].model->meta, kind)) return false;
  }
  return true;
}

void Survey::warn(std::string_view kind, std::string message, Place place, Place fallback) {
  if (place == Place::none) place = fallback;
  message += " [" + std::string(kind) + ']';
  const auto& source = program.model.source;
  warnings_.push_back(source ? source->diagnose(Severity::warning, std::move(message), place)
                             : Diagnostic{.severity = Severity::warning, .message = std::move(message)});
  warnings_.back().place = place;
}

Diagnostics Survey::finish() {
  const bool is_cut = warnings_.size() > limits::diagnostics;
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
  analysis::Survey survey(detail::Access::program(definition));
  analysis::check_transitions(survey);
  analysis::check_reactions(survey);
  analysis::check_instant_cycles(survey);
  analysis::check_swaps(survey);
  analysis::check_stacks(survey);
  analysis::check_reachability(survey);
  analysis::check_parameters(survey);
  return survey.finish();
}
