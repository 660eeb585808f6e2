#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "flinch/duration.hpp"
#include "flinch/fwd.hpp"

/// What an engine reads to show an agent. All times are seconds. Whatever these point to lasts as long as the
/// definition.
namespace flinch {

struct Clip;

struct ClipEvent {
  std::string_view name{};
  const Clip* clip = nullptr;
  double at = 0;
  /// Equal to `at` unless the event lasts.
  double until = 0;
  const Json* meta = nullptr;
};

struct Clip {
  /// Its place in the definition's `clips()`, for the engine's own table. A reload may change it.
  std::uint32_t index = 0;
  bool loop = false;
  double length = 0;
  std::string_view name{};
  /// The name by which the engine knows it.
  std::string_view source{};
  /// When each frame begins. Empty if it has none.
  std::span<const double> frames{};
  /// In the order of their times.
  std::span<const ClipEvent> events{};
  const Json* meta = nullptr;
  /// Null unless it comes from one of the `clip_files`. Include `flinch/clip_file.hpp`.
  const ClipFile* file = nullptr;
  const ImportedClip* imported = nullptr;
};

/// A clip and an event as a baked header names them. They go by name, so they outlive any reload.
struct ClipName {
  bool operator==(const Clip& clip) const { return clip.name == name; }

  std::string_view name{};
};

struct EventName {
  bool operator==(const ClipEvent& event) const { return event.name == name; }
  constexpr operator std::string_view() const { return name; }

  std::string_view name{};
};

/// One clip to show.
struct Sample {
  const Clip* clip = nullptr;
  float time = 0;
  /// Among the layer's samples. They sum to less than 1 while a state that plays nothing has a share.
  float weight = 0;
  /// 0 in a clip that has no frames.
  std::uint32_t frame = 0;
  /// For root motion: the clip has moved on by `time - previous_time + loops * length` in the latest tick.
  float previous_time = 0;
  std::int32_t loops = 0;
  /// Left and right are to be swapped.
  bool mirrored = false;
};

/// What one layer shows. It is a range of its samples: the active state's as declared, and then those of the
/// outgoing states, newest first.
struct LayerSamples {
  [[nodiscard]] auto begin() const { return samples.begin(); }
  [[nodiscard]] auto end() const { return samples.end(); }

  std::span<const Sample> samples{};
  float weight = 0;
  bool additive = false;
  std::string_view mask{};
};

/// Where a crowd lists its samples, a row for each. Leave empty what is not wanted, and it is not worked out.
struct SampleColumns {
  /// The agent's index, and the clip's.
  std::span<std::uint32_t> agents{};
  std::span<std::uint32_t> clips{};
  std::span<float> times{};
  std::span<float> weights{};
  std::span<std::uint32_t> frames{};
  std::span<float> previous_times{};
  std::span<std::int32_t> loops{};
  std::span<float> layer_weights{};
  /// 0 or 1.
  std::span<std::uint32_t> mirrored{};
};

/// How a request enters the state that it plays.
struct Fade {
  /// Absent means the layer's `fade`.
  std::optional<TimeStep> time{};
  /// The progress to begin at.
  std::optional<double> offset{};
};

/// The events that an agent's latest tick raised, layer by layer and in order. It is valid until that agent
/// next runs.
class RaisedEvents {
 public:
  struct End {};

  class Iterator {
   public:
    using value_type = ClipEvent;            // NOLINT(readability-identifier-naming)
    using difference_type = std::ptrdiff_t;  // NOLINT(readability-identifier-naming)

    const ClipEvent& operator*() const { return *event_; }
    Iterator& operator++();
    void operator++(int) { ++*this; }
    bool operator==(End /*end*/) const { return event_ == nullptr; }

   private:
    friend RaisedEvents;

    detail::Instance* agent_ = nullptr;
    const ClipEvent* event_ = nullptr;
    std::uint32_t playhead_ = 0;
    std::uint64_t next_ = 0;
  };

  [[nodiscard]] Iterator begin() const {
    Iterator first;
    first.agent_ = agent_;
    return ++first;
  }
  [[nodiscard]] static End end() { return {}; }

 private:
  friend Agent;
  explicit RaisedEvents(detail::Instance* agent) : agent_(agent) {}

  detail::Instance* agent_;
};

}  // namespace flinch
