#include "program/program.hpp"

#include "base/concat.hpp"
#include "program/access.hpp"
#include "program/baked/schema.hpp"

namespace flinch::detail {

static_assert(sizeof(Instance) == 48 && offsetof(Instance, clock) == 40,
              "a baked program must find the same offsets on every platform");

namespace {

void for_each_table(Program& program, void (*visit)(RowMemory& rows, std::pmr::memory_resource* memory)) {
  for (const baked::TableSchema& table : baked::tables())
    visit(baked::rows_of(program, table), program.memory);
  for (RowMemory* linked : std::initializer_list<RowMemory*>{
           &program.stages, &program.track_work, &program.updated_tips, &program.reaction_calls,
           &program.update_calls, &program.handlers, &program.aliases})
    visit(*linked, program.memory);
}

}  // namespace

Program::Program(std::pmr::memory_resource* resource) : memory(resource), self(Access::adopt(this)) {
  for_each_table(*this, [](RowMemory& rows, std::pmr::memory_resource* from) { rows.open(from); });
}

// It must not destroy `self`, which holds no reference.
Program::~Program() {
  for_each_table(*this, [](RowMemory& rows, std::pmr::memory_resource* /*from*/) { rows.close(); });
}

Program& new_program(std::pmr::memory_resource* memory) {
  return *::new (memory->allocate(sizeof(Program), alignof(Program))) Program{memory};
}

Diagnostic error_at(const Program& program, std::string message, Place place, std::uint32_t offset) {
  if (program.locate != nullptr) return program.locate(program, std::move(message), place, offset);
  return {.message = std::move(message), .file = concat({program.baked_file})};
}

void retain(const Program& program) { program.references.fetch_add(1, std::memory_order_relaxed); }

void release(const Program& program) {
  if (program.references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  std::pmr::memory_resource* memory = program.memory;
  program.~Program();
  memory->deallocate(const_cast<Program*>(&program), sizeof(Program), alignof(Program));
}

}  // namespace flinch::detail
