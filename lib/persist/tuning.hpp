#pragma once

#include <cstdint>
#include <optional>

#include "flinch/detail/prototype.hpp"
#include "persist/members.hpp"

/// A state class keeps its fields in its per-agent data, where an old value would hide an edit. A field whose
/// *first value* has been changed, in the file or in the class, is *tuned*, and takes the new one.
namespace flinch::detail {

/// One action of a program, which has per-agent data.
struct DataAction {
  DataAction(const Program& its_program, std::uint32_t index)
      : program(its_program),
        behaviour(its_program.behaviours[its_program.actions[index].behaviour]),
        use(*static_cast<const Use*>(behaviour.target.get())),
        offset(its_program.actions[index].data) {}

  /// As far as it is described.
  [[nodiscard]] const Shape& shape() const { return use.prototype->data; }
  [[nodiscard]] std::byte* in(const Instance& agent) const;

  /// A hash of the first value of a member of `shape`, if that is a state class's field.
  [[nodiscard]] std::optional<std::uint64_t> first_value(const Member& member) const;
  /// The same hash of what the field holds in `data`. Equal numbers have the same, whatever their types.
  [[nodiscard]] std::uint64_t value(const Member& field, const void* data) const;
  /// Gives the field its first value.
  void reset(const Member& field, void* data) const;

  const Program& program;
  const Behaviour& behaviour;
  const Use& use;
  std::uint32_t offset;
};

/// Moves the object between two actions whose data has one type, and tunes it. It allocates only where a
/// field must grow.
void move_data(const DataAction& from, const Instance& from_agent, const DataAction& to,
               const Instance& to_agent);

}  // namespace flinch::detail
