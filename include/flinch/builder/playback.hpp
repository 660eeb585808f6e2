#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "flinch/condition.hpp"
#include "flinch/detail/model_builder.hpp"

/// Clips, blends and the conditions that read them, for a `Builder`.
namespace flinch {

namespace detail {

/// A number is progress, and a `std::chrono` duration, a `Duration` or `Frames` is time in the clip.
template <class T>
TokenList progress_or_time(const T& x) {
  if constexpr (ChronoDuration<T> || std::is_same_v<T, Duration>) {
    return TokenList{detail::seconds_of(x)} + "s";
  } else {
    static_assert(NumberTerm<T>, "flinch: give a progress, or a time with its unit");
    return detail::operand(x);
  }
}

template <class Time>
TokenList fade_time(const Time& time) {
  static_assert(!std::is_base_of_v<ParameterHandle, Time>,
                "flinch: a fade is a time, a constant or a Percent");
  static_assert(!std::is_integral_v<Time>,
                "flinch: a fade is not a bare integer; write 0.1 for seconds, or 100ms");
  if constexpr (std::is_same_v<Time, Percent>) {
    return TokenList{time.value} + "%";
  } else {
    return detail::interval(time);
  }
}

Condition playback_term(const char* function, TokenList argument, StateRef state);

}  // namespace detail

class ClipBuilder {
 public:
  ClipBuilder(detail::ModelBuilder& builder, std::uint32_t index, std::string name)
      : builder_(builder), index_(index), name_(std::move(name)) {}

  ClipBuilder loop(bool loops = true) const { return set(detail::ClipSetting::loop, loops); }
  /// Each frame's seconds, or how many there are at a rate.
  ClipBuilder frames(std::initializer_list<double> seconds) const;
  ClipBuilder frames(std::uint32_t count, double fps) const {
    return set(detail::ClipSetting::frame_count, std::int64_t{count}).set(detail::ClipSetting::fps, fps);
  }
  /// The name by which the engine and the clip files know it, and the path of the file if several have that.
  ClipBuilder source(std::string name, std::string file = {}) const {
    return set(detail::ClipSetting::source, std::move(name)).set(detail::ClipSetting::file, std::move(file));
  }
  ClipBuilder meta(Json meta) const { return set(detail::ClipSetting::meta, std::move(meta)); }

  /// One with an end lasts up to that.
  template <class Time>
  ClipBuilder event(std::string name, const Time& at) const {
    builder_->add_event(index_, std::move(name), detail::interval(at), {});
    return *this;
  }
  template <class Time, class Until>
  ClipBuilder event(std::string name, const Time& at, const Until& until) const {
    builder_->add_event(index_, std::move(name), detail::interval(at), detail::interval(until));
    return *this;
  }
  ClipBuilder frame_event(std::string name, std::uint32_t frame,
                          const std::optional<std::uint32_t>& until) const;
  ClipBuilder frame_event(std::string name, std::uint32_t frame) const;
  /// For the latest event, if there is one.
  ClipBuilder event_meta(Json meta) const { return set(detail::ClipSetting::event_meta, std::move(meta)); }

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  [[nodiscard]] ClipBuilder set(detail::ClipSetting setting, Json value) const {
    builder_->set(index_, setting, std::move(value));
    return *this;
  }

  detail::BuilderLink builder_;
  std::uint32_t index_;
  std::string name_;
};

/// What a state or a point plays: a clip, by its handle or its name, or a blend.
class Motion {
 public:
  Motion(const ClipBuilder& clip) : draft_(clip.name()) {}
  template <std::convertible_to<std::string_view> Name>
  Motion(const Name& clip) : draft_(std::string_view{clip}) {}

  [[nodiscard]] const detail::MotionDraft& draft() const { return draft_; }

 protected:
  explicit Motion(detail::MotionDraft draft) : draft_(std::move(draft)) {}

  detail::MotionDraft draft_;
};

/// A direct blend has no dimensions. Each call gives a new blend.
template <std::size_t Dimensions>
class [[nodiscard]] Blend : public Motion {
 public:
  explicit Blend(detail::MotionDraft draft) : Motion(std::move(draft)) {}

  /// `where` is a place on the line or, in a direct blend, the point's weight.
  template <detail::NumberTerm Where>
  requires(Dimensions < 2) Blend point(const Where& where, const Motion& motion, double speed = 1)
  const {
    Blend more = *this;
    more.draft_.add_point(motion.draft(), {detail::operand(where)}, speed);
    return more;
  }
  template <detail::NumberTerm X, detail::NumberTerm Y>
  requires(Dimensions == 2) Blend point(const X& x, const Y& y, const Motion& motion, double speed = 1)
  const {
    Blend more = *this;
    more.draft_.add_point(motion.draft(), {detail::operand(x), detail::operand(y)}, speed);
    return more;
  }
  /// These two apply to the latest point, if there is one.
  Blend cycle_offset(double progress) const {
    Blend changed = *this;
    if (detail::MotionDraft* point = changed.draft_.latest_point()) point->cycle_offset = progress;
    return changed;
  }
  Blend mirror() const {
    Blend changed = *this;
    if (detail::MotionDraft* point = changed.draft_.latest_point()) point->mirror = true;
    return changed;
  }
  /// The heaviest point takes all the weight.
  Blend nearest() const {
    Blend changed = *this;
    changed.draft_.nearest = true;
    return changed;
  }
  /// The weights are scaled to sum to 1.
  Blend normalize() const requires(Dimensions == 0) {
    Blend changed = *this;
    changed.draft_.normalize = true;
    return changed;
  }
};

Blend<1> linear_blend(const detail::NumberTerm auto& by) {
  return Blend<1>{{model::Blend::linear, {detail::operand(by)}}};
}
Blend<2> cartesian_blend(const detail::NumberTerm auto& x, const detail::NumberTerm auto& y) {
  return Blend<2>{{model::Blend::cartesian, {detail::operand(x), detail::operand(y)}}};
}
Blend<2> polar_blend(const detail::NumberTerm auto& x, const detail::NumberTerm auto& y) {
  return Blend<2>{{model::Blend::polar, {detail::operand(x), detail::operand(y)}}};
}
Blend<2> directional_blend(const detail::NumberTerm auto& x, const detail::NumberTerm auto& y) {
  return Blend<2>{{model::Blend::directional, {detail::operand(x), detail::operand(y)}}};
}
Blend<0> direct_blend();

/// These read the transition's own layer. Given a `state`, they read that one's, and are false unless it is
/// active.
Condition finished(detail::StateRef state = {});
/// `x` is a progress, or a time in the clip: a `std::chrono` duration or `Frames`.
template <class X>
Condition played(const X& x, detail::StateRef state = {}) {
  return detail::playback_term("played", detail::progress_or_time(x), std::move(state));
}
template <class X>
Condition crosses(const X& x, detail::StateRef state = {}) {
  return detail::playback_term("crosses", detail::progress_or_time(x), std::move(state));
}
Condition fading(detail::StateRef state = {});
Condition fading_from(detail::StateRef from, detail::StateRef state = {});
/// An active state has raised the event in this tick, or is inside one that lasts.
Condition event(std::string_view name);

}  // namespace flinch
