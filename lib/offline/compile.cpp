#include "flinch/compile.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "flinch/rehearsal.hpp"
#include "offline/lower/compilation.hpp"
#include "persist/fingerprint.hpp"
#include "runtime/link.hpp"

namespace flinch {
namespace detail {
namespace {

Diagnostics fill(Program& program) {
  Compilation unit{program};
  compile_constants(unit);
  if (compile_declarations(unit) && compile_tree(unit)) {
    compile_playback(unit);
    compile_reactions(unit);
    compile_states(unit);
    compile_lookups(unit);
    list_unused_constants(unit);
  }
  if (unit.errors.empty()) {
    list_answers(unit);
    lower_guards(unit);
    lower_plans(unit);
    lay_out_stamps(unit);
    index_guards(program);
    lay_out_the_rest(unit);
    link_tick(program);
    program.fingerprint = compute_fingerprint(program);
  }
  // The line that says the list was cut stays behind the errors it follows.
  const auto listed = static_cast<std::ptrdiff_t>(std::min(unit.errors.size(), limits::diagnostics));
  std::stable_sort(unit.errors.begin(), unit.errors.begin() + listed,
                   [](const Diagnostic& a, const Diagnostic& b) { return a.place < b.place; });
  return std::move(unit.errors);
}

Result<AnyDefinition> build(const Model& model, std::shared_ptr<const Linkage> linkage,
                            std::pmr::memory_resource* memory) {
  Result<Model> expanded = expand(model);
  if (!expanded) return expanded.diagnostics();
  auto* program = ::new (memory->allocate(sizeof(Program), alignof(Program))) Program{memory};
  const AnyDefinition definition = Access::adopt(program);
  program->model = *std::move(expanded);
  program->linkage = std::move(linkage);
  Diagnostics errors = fill(*program);
  if (!errors.empty()) return errors;
  return definition;
}

}  // namespace

Result<AnyDefinition> compile(const Model& model, const Registry* registry, ContextType context,
                              std::pmr::memory_resource* memory, std::uint64_t family) {
  auto linkage = std::make_shared<Linkage>();
  if (registry != nullptr) linkage->bindings = bindings_of(*registry);
  linkage->context = context;
  linkage->family = family != 0 ? family : family_of(model);
  return build(model, std::move(linkage), memory);
}

}  // namespace detail

Result<AnyDefinition> AnyDefinition::revise(const Model& model) const {
  return detail::build(model, program_->linkage, program_->memory);
}

Result<Definition<Rehearsal>> rehearse(const Model& model, const Catalog* catalog) {
  auto linkage = std::make_shared<detail::Linkage>();
  linkage->context = detail::ContextType::of<Rehearsal>();
  linkage->rehearsal = true;
  linkage->family = detail::family_of(model);
  if (catalog != nullptr) {
    linkage->has_catalog = true;
    for (const TypeInfo& type : catalog->types) linkage->bindings.entries.push_back({.info = type});
  }
  return detail::Typed::cast<Rehearsal>(
      detail::build(model, std::move(linkage), std::pmr::get_default_resource()));
}

}  // namespace flinch
