#include "flinch/compile.hpp"

#include <algorithm>
#include <utility>

#include "flinch/rehearsal.hpp"
#include "flinch/step.hpp"
#include "link/field_checker.hpp"
#include "link/messages.hpp"
#include "offline/features.hpp"
#include "offline/lower/compilation.hpp"

namespace flinch {
namespace detail {
namespace {

/// In a rehearsal a decision's target is its own record.
void rehearse_decisions(Program& program) {
  const auto answer = Predicate::of([](const void* target, const void* context, const Step& step) {
    const DecisionRecord* first = Access::program(step.definition()).decisions.data();
    const auto index = static_cast<std::size_t>(static_cast<const DecisionRecord*>(target) - first);
    const std::vector<bool>& answers = static_cast<const Rehearsal*>(context)->answers;
    return index < answers.size() && answers[index];
  });
  for (DecisionRecord& decision : program.decisions) decision = {answer, &decision};
}

Diagnostics lower_and_link(Program& program) {
  Compilation unit{program};
  if (lower(unit)) {
    for (const NamedFeature& feature : features_needed(program)) feature.add(program.features);
    unit.bind();
  }
  if (unit.linkage.rehearsal) rehearse_decisions(program);
  if (unit.errors.empty()) unit.finish(all_stage_makers());
  // The line that says the list was cut stays behind the errors it follows.
  const auto listed = static_cast<std::ptrdiff_t>(std::min(unit.errors.size(), limits::diagnostics));
  std::stable_sort(unit.errors.begin(), unit.errors.begin() + listed,
                   [](const Diagnostic& a, const Diagnostic& b) { return a.place < b.place; });
  return std::move(unit.errors);
}

Result<AnyDefinition> build(const Model& model, const Shared<const Linkage>& linkage,
                            std::pmr::memory_resource* memory) {
  Result<Model> expanded = expand(model);
  if (!expanded) return expanded.diagnostics();
  Program& program = new_program(memory);
  const AnyDefinition definition = Access::adopt(&program);
  program.set_model(*std::move(expanded));
  program.linkage = linkage;
  Diagnostics errors = lower_and_link(program);
  if (!errors.empty()) return errors;
  return definition;
}

}  // namespace

Result<AnyDefinition> compile(const Model& model, const Registry* registry, ContextType context,
                              std::pmr::memory_resource* memory, std::uint64_t family) {
  const Shared<Linkage> linkage = new_linkage(registry, context);
  linkage->family = family != 0 ? family : family_of(model);
  return build(model, linkage, memory);
}

}  // namespace detail

Result<AnyDefinition> AnyDefinition::revise(const Model& model) const {
  return detail::build(model, program_->linkage, program_->memory);
}

Result<Definition<Rehearsal>> rehearse(const Model& model, const Catalog* catalog) {
  const auto linkage = detail::new_linkage(nullptr, detail::ContextType::of<Rehearsal>());
  linkage->rehearsal = true;
  linkage->family = detail::family_of(model);
  if (catalog != nullptr) {
    linkage->has_catalog = true;
    for (const TypeInfo& type : catalog->types) {
      linkage->bindings.entries.emplace_back(detail::own(new detail::Binding{
          .info = type, .settle_fields = detail::settle_fields, .message = {.link = detail::link_message}}));
    }
  }
  return detail::Typed::cast<Rehearsal>(detail::build(model, linkage, std::pmr::get_default_resource()));
}

}  // namespace flinch
