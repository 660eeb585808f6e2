#pragma once

#include <cstdint>

/// Where a state has played to. playback/positions.inl has the arithmetic.
namespace flinch::detail {

/// Progress in two parts, so that it is as exact after hours as at first. Within the tolerance of the next
/// pass counts as in it, so `phase` may be a little below 0.
struct Position {
  double phase = 0;
  std::int32_t passes = 0;

  [[nodiscard]] double progress() const { return passes + phase; }
};

/// Progress stops rising here, and no one step, offset or `x` is longer. So their sums fit an int.
inline constexpr std::int32_t most_passes = 1 << 29;

/// One state that a layer shows.
struct Playhead {
  static constexpr std::uint32_t fresh = 1;           ///< It has not advanced yet.
  static constexpr std::uint32_t has_offset = 2;      ///< While it is fresh.
  static constexpr std::uint32_t backwards = 4;       ///< The latest speed that was not 0.
  static constexpr std::uint32_t has_just_begun = 8;  ///< Its latest advance was its first.
  /// For the first of a layer's, while a change waits on a coroutine.
  static constexpr std::uint32_t has_exited = 16;

  [[nodiscard]] Position position() const { return {phase, passes}; }

  double phase;
  std::int32_t passes;
  /// Its latest advance.
  float step;
  /// Of the weight that the outgoing states have between them.
  float share;
  std::uint16_t state;
  std::uint8_t flags;
};

/// A `Playhead` where it is kept. In a crowd each member has a column of its own.
struct PlayheadRef {
  operator Playhead() const { return {phase, passes, step, share, state, flags}; }
  void assign(const Playhead& value) const {
    phase = value.phase;
    passes = value.passes;
    step = value.step;
    share = value.share;
    state = value.state;
    flags = value.flags;
  }

  double& phase;
  std::int32_t& passes;
  float& step;
  float& share;
  std::uint16_t& state;
  std::uint8_t& flags;
};

struct Advance {
  Position before{};
  Position after{};
  /// The playhead's, afterwards.
  std::uint32_t flags = 0;
};

}  // namespace flinch::detail
