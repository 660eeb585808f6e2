#include "compile/analysis/survey.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "flinch/analysis.hpp"
#include "flinch/limits.hpp"
#include "model/suggest.hpp"
#include "runtime/access.hpp"

namespace flinch::analysis {
namespace {

bool allows(const Json& meta, std::string_view kind) {
  const Json& allowed = meta["allow"];
  return allowed.as_string() == kind ||
         std::any_of(allowed.items().begin(), allowed.items().end(),
                     [&](const Json& item) { return item.as_string() == kind; });
}

}  // namespace

Survey::Survey(const detail::Tables& definition)
    : tables(definition),
      tree(definition),
      solver(definition, tree),
      dead(definition.rules.size()),
      rules_at_(definition.states.size()),
      takes_requests_(definition.layers.size(), has_hidden_code() || definition.model.queue.value_or(0) > 0) {
  for (StateIndex state = 0; state < tree.size(); ++state) {
    const auto own = own_rules(state);
    const auto inherited = tree.parent(state) == no_state ? own.first(0) : rules_at(tree.parent(state));
    std::vector<std::uint32_t>& rules = rules_at_[state];
    std::merge(own.begin(), own.end(), inherited.begin(), inherited.end(), std::back_inserter(rules));
    rules.resize(std::min(rules.size(), most_rivals));
    if (tables.states[state].id.type != detail::TypeId::none)
      takes_requests_[tables.states[state].layer] = true;
  }
  // A stack that no transition pushes on is there for the game's code.
  for (std::uint32_t layer = 0; layer < tables.layers.count(); ++layer) {
    const auto rules = tables.rules[tables.layers[layer].rules];
    const auto pushes = [](const detail::Rule& rule) { return rule.move == model::Move::push; };
    if (tables.layers[layer].stack_capacity > 0 && std::none_of(rules.begin(), rules.end(), pushes)) {
      takes_requests_[layer] = true;
    }
  }
}

std::string Survey::cite(StateIndex state) const { return detail::cite(detail::path_of(tables, state)); }

std::string Survey::describe(const detail::Rule& rule) const {
  if (rule.move == model::Move::pop) return "the pop from " + cite(rule.source);
  const char* noun = rule.is_else                     ? "the else"
                     : rule.move == model::Move::push ? "the push"
                                                      : "the transition";
  return noun + (" from " + cite(rule.source)) + " to " + cite(rule.target);
}

std::string Survey::line_of(Place place) const {
  if (!tables.model.source || place == Place::none) return {};
  return " on line " + std::to_string(tables.model.source->diagnose(Severity::warning, {}, place).line);
}

bool Survey::wants(std::string_view kind, const Json& meta, StateIndex owner) const {
  if (warnings_.size() > limits::diagnostics || allows(meta, kind) || allows(tables.model.meta, kind))
    return false;
  for (; owner != no_state; owner = tree.parent(owner)) {
    if (allows(tables.states[owner].model->meta, kind)) return false;
  }
  return true;
}

void Survey::warn(std::string_view kind, std::string message, Place place, Place fallback) {
  if (place == Place::none) place = fallback;
  message += " [" + std::string(kind) + ']';
  const auto& source = tables.model.source;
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
  analysis::Survey survey(detail::Access::tables(definition));
  analysis::check_transitions(survey);
  analysis::check_reactions(survey);
  analysis::check_instant_cycles(survey);
  analysis::check_swaps(survey);
  analysis::check_stacks(survey);
  analysis::check_reachability(survey);
  analysis::check_parameters(survey);
  return survey.finish();
}
