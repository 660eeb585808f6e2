// Effects that are a parameter's name alone, such as a trigger without `fire`, and so call a function.

#include <unordered_map>
#include <unordered_set>

#include "base/suggest.hpp"
#include "offline/lint/context.hpp"

namespace flinch::analysis {
namespace {

std::string effect_on(const model::Parameter& parameter) {
  const std::string name = syntax::quote_name(parameter.name.text);
  if (parameter.type == ParameterType::trigger) return "fire " + name;
  if (!parameter.values.empty()) return name + " = " + syntax::quote_name(parameter.values.front().text);
  return name + (parameter.type == ParameterType::boolean ? " = true" : " = 1");
}

class CallCheck {
 public:
  explicit CallCheck(LintContext& lint) : lint_(lint), parameters_(lint.program.model().parameters) {
    for (std::uint32_t index = 0; index < parameters_.size(); ++index)
      by_name_.emplace(parameters_[index].name.text, index);
  }

  /// `element` has the effects, and `condition` is the node on which they run.
  template <class Element>
  void check(const model::Effects& effects, const Element& element, StateIndex owner,
             std::uint32_t condition = no_index) {
    // `"when": "jump", "do": ["jump"]` is a function named after its input.
    std::unordered_set<std::uint32_t> inputs;
    for_parameters_in(lint_.program, condition, [&](std::uint32_t parameter) { inputs.insert(parameter); });

    for (const model::Text& text : effects) {
      const auto effect = syntax::parse_effect(text.text).value;
      if (!effect || effect->kind != syntax::Effect::Kind::call) continue;
      const auto found = by_name_.find(effect->target.name);
      if (found == by_name_.end() || inputs.contains(found->second)) continue;
      const model::Parameter& parameter = parameters_[found->second];
      if (!lint_.is_enabled("call", element.meta, owner) || !lint_.is_enabled("call", parameter.meta))
        continue;
      lint_.warn("call",
                 detail::cite(parameter.name.text) + " alone calls a C++ function, and leaves the " +
                     std::string(to_string(parameter.type)) + " of that name as it is; did you mean " +
                     detail::cite(effect_on(parameter)) + '?',
                 text.place, element.place);
    }
  }

 private:
  LintContext& lint_;
  const std::vector<model::Parameter>& parameters_;
  std::unordered_map<std::string_view, std::uint32_t> by_name_;
};

}  // namespace

void check_calls(LintContext& lint) {
  const detail::Program& program = lint.program;
  // Given a registry or a catalog, the compiler has already found every function.
  if (!program.linkage->rehearsal || program.linkage->has_catalog) return;
  CallCheck calls(lint);
  for (std::uint32_t index = 0; index < program.reactions.count(); ++index) {
    const model::Reaction& reaction = program.model().reactions[index];
    for (const model::Effects* effects : {&reaction.enter, &reaction.run, &reaction.exit})
      calls.check(*effects, reaction, no_state, program.reactions[index].condition);
  }
  for (StateIndex index = 0; index < lint.tree.size(); ++index) {
    const model::State& state = program.written(index);
    for (const model::Effects* effects : {&state.enter, &state.run, &state.exit})
      calls.check(*effects, state, index);
    if (state.suspend) calls.check(*state.suspend, state, index);
    if (state.resume) calls.check(*state.resume, state, index);
  }
  for (const detail::Transition& transition : program.transitions) {
    const model::Transition& written = lint.written(transition);
    if (!transition.is_else && !transition.is_later_option())
      calls.check(written.run, written, transition.source, transition.condition);
  }
}

}  // namespace flinch::analysis
