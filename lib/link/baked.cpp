#include "flinch/baked.hpp"

#include "base/concat.hpp"
#include "link/linker.hpp"
#include "program/access.hpp"
#include "program/baked/read.hpp"

namespace flinch::detail {

Result<AnyDefinition> link(const Baked& baked, const Registry* registry, ContextType context,
                           std::pmr::memory_resource* memory) {
  Program& program = new_program(memory);
  const AnyDefinition definition = Access::adopt(&program);
  const Shared<Linkage> linkage = new_linkage(registry, context);
  program.linkage = linkage;
  if (!baked::read_program(baked, program, linkage->family))
    return error_at(program, concat({"it was not baked by this version of flinch; bake it again"}),
                    Place::none);
  for (const AddFeature add : baked.features) add(program.features);
  Linker linker{program};
  linker.bind();
  if (linker.errors.empty()) linker.finish(baked.stages);
  if (!linker.errors.empty()) return std::move(linker.errors);
  return definition;
}

}  // namespace flinch::detail
