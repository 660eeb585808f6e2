#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "program/records.hpp"

/// A screen tests many conditions at once, without a branch. Each condition is spread into *terms*, which
/// are conjunctions, and each of up to 64 terms has a bit. Each *axis* looks at a few flags or at one
/// number, and strikes out the terms that the value contradicts. A condition with no term left is false.
/// What a term cannot express is left out of it, which makes it *inexact*: its condition is then evaluated.
namespace flinch::detail {

using Terms = std::uint64_t;

struct FlagAxis {
  static constexpr unsigned width = 6;

  std::uint32_t cell = 0;
  std::uint32_t shift = 0;
  std::array<Terms, 1U << width> survivors{};
};

/// Orders floats as ints order: -NaN, -inf, ..., -0, +0, ..., inf, NaN. `flip` is 0 for an int.
inline std::int32_t sort_key(std::uint32_t bits, std::uint32_t flip) {
  return static_cast<std::int32_t>(
      bits ^ (static_cast<std::uint32_t>(static_cast<std::int32_t>(bits) >> 31) & flip));
}
inline constexpr std::uint32_t float_flip = 0x7FFFFFFF;

struct NumberAxis {
  static constexpr unsigned width = 8;

  /// Ascending sort keys. How many of them the value exceeds picks the survivors.
  alignas(16) std::array<std::int32_t, width> edges{};
  std::uint32_t cell = 0;
  std::uint32_t flip = 0;
  std::array<Terms, width + 1> survivors{};
};

struct Screen {
  std::span<const FlagAxis> flag_axes{};
  std::span<const NumberAxis> number_axes{};
  /// In `Program::term_owners`.
  std::uint32_t first_term = 0;
};

/// The terms of a screen that concern a run of reactions, or one leaf and its ancestors.
struct Sieve {
  Terms terms = 0;
  Terms inexact = 0;
  /// These are struck out until `wait` units have passed on `timer`.
  Terms timed = 0;
  std::int64_t wait = 0;
  std::uint32_t timer = 0;
  /// None if a leaf has too many transitions, so that each is evaluated.
  std::uint32_t screen = no_index;
};

}  // namespace flinch::detail
