#pragma once

#include <boost/variant2/variant.hpp>
#include <cstdint>
#include <string>
#include <string_view>

namespace flinch {

enum class ParameterType : std::uint8_t { boolean, integer, real, trigger };

/// A parameter's value, for code that learns types at run time. A trigger reads as a bool.
using Value = boost::variant2::variant<bool, std::int32_t, float>;

/// As files spell it: "bool", "int", "float" or "trigger".
[[nodiscard]] std::string_view to_string(ParameterType type);

/// As traces print it, in any locale: `true`, `4`, floats as by `%g`, and any NaN as `nan`.
[[nodiscard]] std::string to_string(const Value& value);

}  // namespace flinch
