#include "program/program.hpp"

#include "program/access.hpp"
#include "program/baked/schema.hpp"

namespace flinch::detail {

static_assert(sizeof(Instance) == 48 && offsetof(Instance, clock) == 40,
              "a baked program must find the same offsets on every platform");

namespace {

template <class Visit>
void for_each_table(Program& program, const Visit& visit) {
  for (const baked::TableSchema& table : baked::tables()) visit(baked::rows_of(program, table));
  for (RowMemory* linked : std::initializer_list<RowMemory*>{
           &program.stages, &program.track_work, &program.updated_tips, &program.reaction_calls,
           &program.update_calls, &program.handlers, &program.aliases})
    visit(*linked);
}

}  // namespace

Program::Program(std::pmr::memory_resource* resource)
    : Lowered{}, memory(resource), self(Access::adopt(this)) {
  for_each_table(*this, [&](RowMemory& rows) { rows.open(memory); });
}

// It must not destroy `self`, which holds no reference.
Program::~Program() {
  for_each_table(*this, [](const RowMemory& rows) { rows.close(); });
}

Program& new_program(std::pmr::memory_resource* memory) {
  return *::new (memory->allocate(sizeof(Program), alignof(Program))) Program{memory};
}

Diagnostic error_at(const Program& program, std::string message, Place place, std::uint32_t offset) {
  if (program.locate != nullptr) return program.locate(program, std::move(message), place, offset);
  return {.message = std::move(message), .file = std::string{program.baked_file}};
}

void retain(const Program& program) { program.references.fetch_add(1, std::memory_order_relaxed); }

void release(const Program& program) {
  if (program.references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  std::pmr::memory_resource* memory = program.memory;
  program.~Program();
  memory->deallocate(const_cast<Program*>(&program), sizeof(Program), alignof(Program));
}

}  // namespace flinch::detail
