#pragma once

#include <cstdint>
#include <optional>

#include "flinch/detail/shape.hpp"
#include "program/values.hpp"

/// Carrying a value to a parameter or a member whose type has changed.
namespace flinch::detail {

/// An integer's `size` is that of the widest value that it takes.
struct ScalarType {
  Shape::Kind kind = Shape::Kind::opaque;
  std::size_t size = 0;
};

struct Converted {
  std::uint64_t value = 0;
  /// Else it was rounded to a float.
  bool exact = true;
};

/// From one word, as in scalars.hpp, to another. Numbers become other numbers, if they are in range, and if
/// those that are to be integers are whole. Anything else stays what it is.
[[nodiscard]] std::optional<Converted> convert_word(ScalarType from, ScalarType to, std::uint64_t word);
/// The same for the bits of parameters that are not triggers. An enum goes by name: `value` is that of
/// `bits`.
[[nodiscard]] std::optional<Converted> convert_bits(ParameterType from, Bits bits, std::string_view value,
                                                    const VariableType& to);

}  // namespace flinch::detail
