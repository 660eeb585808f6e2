#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// The hero workload: the character in hero.flinch.json, and seeded input for any number of agents.
namespace bench {

inline constexpr int ticks_per_second = 60;

/// What one agent is told before one tick.
struct Input {
  bool grounded : 1;
  bool left : 1;
  bool right : 1;
  bool on_wall : 1;
  bool crouch : 1;
  bool jump : 1;
  bool attack : 1;
  bool dash : 1;
  bool hit : 1;
  std::int32_t hp;
  float vx;
  float vy;
};

// Both in the order of the file.
enum class Reaction : std::uint8_t {
  jump,
  move_left,
  move_right,
  face_left,
  face_right,
  wall_jump,
  cap_fall,
  flash
};
enum class Leaf : std::uint8_t { idle, run, crouch, jump, fall, wall_slide, attack, combo, dash, hurt, dead };

inline constexpr std::array<std::string_view, 8> reaction_names{
    "Jump", "MoveLeft", "MoveRight", "FaceLeft", "FaceRight", "WallJump", "CapFall", "Flash"};
inline constexpr std::array<std::string_view, 11> leaf_names{
    "Idle", "Run", "Crouch", "Jump", "Fall", "WallSlide", "Attack", "Combo", "Dash", "Hurt", "Dead"};

/// How often each reaction ran and each leaf was entered, over all agents. Starting is not counted.
struct Counts {
  void count(Reaction reaction) { ++reactions[static_cast<std::size_t>(reaction)]; }
  void count(Leaf leaf) { ++entries[static_cast<std::size_t>(leaf)]; }

  std::array<std::uint64_t, reaction_names.size()> reactions{};
  std::array<std::uint64_t, leaf_names.size()> entries{};
};

/// Every count that is not as expected, in words. Empty if there is none.
[[nodiscard]] std::string differences(const Counts& actual, const Counts& expected);

/// At least 2 million agent-ticks and 20 ticks of input: too much for a branch predictor to learn.
class Workload {
 public:
  explicit Workload(std::size_t agents);

  [[nodiscard]] std::size_t agents() const { return agents_; }
  [[nodiscard]] std::size_t ticks() const { return ticks_; }
  /// The first of `agents()` inputs in a row.
  [[nodiscard]] const Input* inputs(std::size_t tick) const { return &inputs_[tick * agents_]; }

 private:
  std::size_t agents_;
  std::size_t ticks_;
  std::vector<Input> inputs_;
};

}  // namespace bench
