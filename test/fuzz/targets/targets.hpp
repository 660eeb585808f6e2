#pragma once

#include <span>
#include <string_view>

/// Each target takes any bytes, and aborts if flinch breaks a promise. They run in the root of the checkout.
namespace flinch::fuzz {

struct Target {
  std::string_view name;
  /// Returns whether flinch accepted the bytes.
  bool (*run)(std::string_view bytes);
};

[[nodiscard]] std::span<const Target> targets();

}  // namespace flinch::fuzz
