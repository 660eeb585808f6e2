#include "program/program.hpp"

#include "program/access.hpp"

namespace flinch::detail {

static_assert(sizeof(Instance) == 48 && offsetof(Instance, clock) == 40,
              "a baked program must find the same offsets on every platform");

Program::Program(std::pmr::memory_resource* resource) : Lowered{resource}, self(Access::adopt(this)) {}

// NOLINTNEXTLINE(modernize-use-equals-default): it must not destroy `self`, which holds no reference
Program::~Program() {}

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
