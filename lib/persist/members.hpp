#pragma once

#include "flinch/detail/bindings.hpp"
#include "flinch/detail/shape.hpp"

namespace flinch::detail {

/// Whether the description leaves no member out, as far as that can be told: an aggregate's members are
/// counted, and in any class a gap too wide to be padding gives one away.
[[nodiscard]] bool is_fully_described(const Shape& shape);

/// Gives `data` the means to be saved and loaded, if its shape is fully described. Its target is a `Use`.
void enable_saving(DataType& data, const Shape& shape);

/// Gives a state class's per-agent `data` the fields that the file set. Leaves an action's `Data` alone.
void set_own_fields(const Behaviour& behaviour, void* data);

}  // namespace flinch::detail
