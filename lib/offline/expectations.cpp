#include "offline/expectations.hpp"

#include "base/suggest.hpp"
#include "debug/terms.hpp"
#include "offline/lower/compilation.hpp"

namespace flinch::detail {
namespace {

Program& with_model_of(const Program& real, Program& scratch) {
  scratch.set_model(real.model());
  scratch.linkage = own(new Linkage{.rehearsal = true});
  return scratch;
}

std::optional<syntax::Error> check_probe(const Program& program, const syntax::Condition& probe) {
  const std::string& name = probe.left.name;
  if (probe.kind == syntax::Condition::Kind::reacted) {
    const ReactionId reaction{name};
    if (const Found found = Access::find(program, reaction); !found)
      return {{not_found(program, reaction, found.status).message, probe.left.span.begin}};
  } else if (probe.kind == syntax::Condition::Kind::called) {
    Suggestion nearest{name};
    for (const BehaviourRecord& known : program.behaviour_records) {
      if (known.kind != TypeKind::function) continue;
      if (known.name == name) return std::nullopt;
      nearest.consider(known.name);
    }
    return {{"no effect calls a function named " + cite(name) + nearest.hint(), probe.left.span.begin}};
  }
  return std::nullopt;
}

}  // namespace

/// A program with the real one's parameters and states, and the latest condition's nodes. The real one is
/// immutable.
struct Expectations::Scratch {
  explicit Scratch(const Program& real) : unit(with_model_of(real, program)) {
    compile_constants(unit);
    compile_declarations(unit);
    compile_tree(unit);
    compile_playback(unit);
    unit.within(no_state);
    program.layout = real.layout;
  }

  Program program{std::pmr::get_default_resource()};
  Compilation unit;
  syntax::Condition condition;
  std::vector<const syntax::Condition*> probes;
};

Expectations::Expectations(const AnyDefinition& definition) : program_(&Access::program(definition)) {}
Expectations::~Expectations() = default;

std::optional<syntax::Error> Expectations::check(std::string_view condition) {
  auto parsed = syntax::parse_expectation(condition);
  if (!parsed.value) return std::move(parsed.error);
  if (scratch_ == nullptr) scratch_ = std::make_unique<Scratch>(*program_);
  Scratch& scratch = *scratch_;
  scratch.unit.errors.clear();
  scratch.program.nodes.clear();
  scratch.program.instructions.clear();
  scratch.program.expressions.clear();
  scratch.condition = *std::move(parsed.value);
  scratch.probes = compile_expectation(scratch.unit, {std::string{condition}, Place{}}, scratch.condition);
  if (!scratch.unit.errors.empty()) return {{scratch.unit.errors[0].message, scratch.unit.errors[0].offset}};
  for (const syntax::Condition* probe : scratch.probes) {
    if (auto error = check_probe(*program_, *probe)) return error;
  }
  return std::nullopt;
}

std::optional<std::string> Expectations::why_false(std::string_view condition, const Agent& agent,
                                                   const Calls& calls) {
  if (const auto error = check(condition)) return error->message;
  const Scratch& scratch = *scratch_;
  const std::vector<std::uint32_t> asked(words_for(scratch.probes.size()), UINT32_MAX);
  std::vector<std::uint32_t> answers(asked.size());
  for (std::uint32_t index = 0; index < scratch.probes.size(); ++index) {
    using Kind = syntax::Condition::Kind;
    const std::string& name = scratch.probes[index]->left.name;
    const Kind kind = scratch.probes[index]->kind;
    if (kind == Kind::called    ? calls.contains(name)
        : kind == Kind::reacted ? agent.is_reacting(name)
                                : agent.get<bool>(name))
      test_and_set(answers.data(), index);
  }
  std::vector<Reading> readings(scratch.program.nodes.size());
  RoundView{{Access::instance(agent), scratch.program}, asked.data(), answers.data(), nullptr, 0, false}.read(
      0, readings.data());
  if (readings.front().truth == true) return std::nullopt;
  return reasons(explain_terms(scratch.program, 0, condition, readings.data()));
}

}  // namespace flinch::detail
