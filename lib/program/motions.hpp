#pragma once

#include <cstdint>
#include <string_view>

#include "program/blackboard.hpp"
#include "program/table.hpp"

/// What a program plays. Lengths are clock units here.
namespace flinch::detail {

/// A clip's event, as progress. It is at the same place in `Program::clip_events`.
struct Mark {
  double at = 0;
  double until = 0;
  /// In `Program::event_names`.
  std::uint32_t name = 0;
};

/// A blend, or a *leaf*: one use of a clip.
struct MotionNode {
  enum class Kind : std::uint8_t { linear, cartesian, polar, directional, direct, leaf };

  Kind kind = Kind::leaf;
  bool nearest = false;
  bool normalize = false;

  // A leaf.
  bool loops = false;
  bool reversed = false;
  bool mirrored = false;
  /// The fraction of the cycle offsets of the points down to it.
  float shift = 0;
  std::uint32_t clip = 0;
  /// Its clip's length over the speeds of the points down to it.
  double duration = 0;
  Range marks{};

  // A blend.
  Operand by_x{};
  Operand by_y{};
  /// In `Program::motions`, as declared.
  Range points{};
  /// In `Program::lists`: their places, in the order of `x` on a line. In a directional blend it is the order
  /// of their angles, and leaves out one at the origin.
  Range order{};
  /// In `Program::bands`: for each point, one against each other.
  std::uint32_t bands = 0;

  // A point of a blend.
  float x = 0;
  float y = 0;
  float radius = 0;
  float angle = 0;
  /// Its cross product with the next by angle. It is not above 0 if that is a half turn or more away.
  float area = 0;
  Operand weight{};
};

/// How a point's influence falls towards another: by `u * along + v * across + |v| * opposite`, where `u` and
/// `v` say how far the blend's input is from the point.
struct Band {
  float along = 0;
  float across = 0;
  float opposite = 0;
};

/// A fade, an offset, or the `x` of a condition.
struct Amount {
  enum class Kind : std::uint8_t { none, time, progress };

  double value;
  Kind kind;
};

/// How a change enters the state that its layer then plays.
struct Entry {
  Amount fade;
  Amount offset;
  /// It is a pop.
  bool resumes;
  /// It is made in an instant round, from the state that has just begun to play.
  bool continues;
};

/// A term of a condition that reads playback, as it was written.
struct PlayTerm {
  enum class Kind : std::uint8_t { played, crosses, fading, event };

  Kind kind = Kind::played;
  /// The layer that it reads, unless it is an event.
  std::uint32_t player = no_index;
  /// It is false unless this is active.
  StateIndex named = no_state;
  /// For `fading_from`.
  StateIndex from = no_state;
  Amount x{};
  /// None for a name that no clip has.
  std::uint32_t event = no_index;
  /// In `Program::lists`: it is true if any of these answers is. With none, it never holds.
  Range answers{};
};

/// A flag that playback keeps for conditions.
struct Answer {
  Cell cell{};
  /// What stored bytes know it by.
  std::uint64_t key = 0;
};

/// What is asked of each state that plays beneath some state, or for `fading` of each fade that begins there.
struct PlayTest {
  PlayTerm::Kind kind = PlayTerm::Kind::played;
  std::uint32_t answer = 0;
  Amount x{};
};

struct EventAnswer {
  std::uint32_t event = 0;
  std::uint32_t answer = 0;
};

/// Some bits of a flag word.
struct FlagBits {
  std::uint32_t cell = 0;
  std::uint32_t mask = 0;
};

/// By state. A layer that has a player is always in exactly one of its *shown* states: the leaves, less those
/// in regions that play nothing. A parallel state with no playing in it counts as one.
struct StatePlay {
  bool is_shown = false;
  bool has_progress = false;
  bool has_cycle_offset = false;
  /// Whether it has any events to raise.
  bool raises = false;
  /// Unless its speed is a literal from 0 to 1e9, which needs no checks.
  bool has_free_speed = false;
  /// The nearest state, from this one outward, that has `tests`.
  StateIndex tested = no_state;
  std::uint32_t player = no_index;
  /// None if it plays nothing. All that is in it lies before `motion_end`.
  std::uint32_t motion = no_index;
  std::uint32_t motion_end = 0;
  /// The clock's tolerance, as progress.
  double tolerance = 0;
  Operand speed{};
  Operand progress{};
  Operand cycle_offset{};
  /// A literal or a flag.
  Operand mirror{};
  /// In `Program::synced_layers`, if this is one. `player` is then that of its source.
  std::uint32_t synced = no_index;
  Range tests{};
  /// The next state outward that has `tests`.
  StateIndex next_tested = no_state;
};

/// What a layer's samples tell the engine about it.
struct LayerLook {
  Operand weight{};
  bool additive = false;
  std::string_view mask{};
};

/// A layer that has no playheads, and shows those of another with motions of its own.
struct SyncedLayer {
  LayerLook look{};
  /// In `Program::lists`: a motion or none for each state of the source, from its root on.
  Range motions{};
};

/// A layer that plays anything, or fades.
struct PlayerRecord {
  StateIndex root = 0;
  /// Where its `PlayerView` begins among an agent's players.
  std::uint32_t offset = 0;
  Amount fade{};
  LayerLook look{};
  /// The answer that says it is fading.
  std::uint32_t fading = 0;
  /// For each playhead that can raise events, by rank: the answer that says its latest advance did. Those
  /// of all players follow each other, and are the last answers.
  Range raising{};
  /// In `Program::lists`: the answers that stand until the next sample, or until the state exits.
  Range sampled{};
  /// In `Program::flag_bits`: those, and `raising`.
  Range sampled_bits{};
  /// In `Program::event_answers`, in the order of their events.
  Range events{};
};

}  // namespace flinch::detail
