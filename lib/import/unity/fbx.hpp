#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// What an FBX file says of time.
namespace flinch::unity::fbx {

struct Take {
  std::string name;
  double seconds;
};

struct Timing {
  /// Frames a second.
  std::optional<double> rate{};
  std::vector<Take> takes{};
  /// Why there is no rate.
  std::string problem{};
};

/// Takes are slower to read than the rate.
enum class Takes : std::uint8_t { skipped, read };

[[nodiscard]] Timing read_timing(const std::string& path, Takes takes);

}  // namespace flinch::unity::fbx
