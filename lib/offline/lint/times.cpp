// Times such as `6f`, which are seconds but look like frames.

#include "base/suggest.hpp"
#include "offline/lint/context.hpp"

namespace flinch::analysis {
namespace {

void check_condition(LintContext& lint, const syntax::Condition& condition, const model::Text& text) {
  for (const syntax::Condition& operand : condition.operands) check_condition(lint, operand, text);
  if (condition.kind == syntax::Condition::Kind::compare) return;
  for (const syntax::Operand& term : syntax::terms_of(condition.right)) {
    const std::string written = text.text.substr(term.span.begin, term.span.end - term.span.begin);
    const std::size_t digits = written.find_first_not_of("0123456789");
    if (term.kind != syntax::Operand::Kind::number || written.empty() || digits + 1 != written.size() ||
        (written[digits] != 'f' && written[digits] != 'F') || lint.is_full())
      continue;
    const std::string number = written.substr(0, digits);
    lint.warn("frames",
              detail::cite(written) + " is " + number + " seconds; write " + detail::cite(number + 's') +
                  ", or " + detail::cite(number + " frames") + " if that is meant",
              text.place, Place::none);
  }
}

void check_text(LintContext& lint, const model::Text& text, const Json& meta, StateIndex owner) {
  if (text.text.find_first_of("fF") == std::string::npos || !lint.is_enabled("frames", meta, owner)) return;
  if (const auto condition = syntax::parse_condition(text.text).value)
    check_condition(lint, *condition, text);
}

}  // namespace

void check_times(LintContext& lint) {
  for (const model::Reaction& reaction : lint.program.model().reactions)
    check_text(lint, reaction.when, reaction.meta, no_state);
  for (StateIndex index = 0; index < lint.tree.size(); ++index) {
    const model::State& state = lint.program.written(index);
    check_text(lint, state.locked, state.meta, index);
    for (const model::Transition& transition : state.transitions)
      check_text(lint, transition.when, transition.meta, index);
  }
}

}  // namespace flinch::analysis
