#pragma once

#include "flinch/value.hpp"

namespace flinch::test {

/// Exact for a bool, an int and a float.
inline double widen(const Value& value) {
  if (const auto* real = boost::variant2::get_if<float>(&value)) return static_cast<double>(*real);
  if (const auto* whole = boost::variant2::get_if<std::int32_t>(&value)) return *whole;
  return value == Value{true} ? 1 : 0;
}

}  // namespace flinch::test
