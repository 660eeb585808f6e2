#pragma once

#include <cstdint>
#include <vector>

#include "program/program.hpp"

namespace flinch::detail {

/// One test that a screen can make.
struct Literal {
  enum class Kind : std::uint8_t { flag, range, timer };

  Kind kind = Kind::flag;
  bool negated = false;
  Cell cell{};
  /// A range holds when the number's sort key is from `low` to `high`.
  std::uint32_t flip = 0;
  std::int64_t low = 0;
  std::int64_t high = 0;
  /// A timer holds when `wait` units have passed on it. It is never negated.
  std::uint32_t timer = 0;
  std::int64_t wait = 0;
};

/// Literals that must all hold. If it is not exact, they are necessary but not enough.
struct Term {
  std::vector<Literal> literals{};
  bool exact = true;
};

/// A few short terms, of which at least one holds whenever the condition does. Linear in the condition.
[[nodiscard]] std::vector<Term> spread(const Program& program, std::uint32_t condition);

}  // namespace flinch::detail
