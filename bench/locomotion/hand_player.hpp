#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "locomotion/rows.hpp"

namespace bench::locomotion {

/// walker.flinch.json as a game would write it: in floats, all inline, with fades that can be interrupted.
class HandPlayer {
 public:
  void tick(std::uint32_t agent, float speed, bool grounded, bool waves, float dt, Frame& frame) {
    const Gait gait{speed};
    const float before = body_.heads[0].progress;
    body_.advance(gait, dt);
    arms_.advance(gait, dt);

    const Head& body = body_.heads[0];
    switch (body.state) {
      case State::move:
        if (gait.heaviest() != idle && has_stepped(before, body.progress)) ++frame.steps;
        if (!grounded) body_.fade_to(State::fall);
        break;
      case State::fall:
        if (grounded) body_.fade_to(State::land);
        break;
      default:
        if (!grounded || body.progress >= 1) body_.fade_to(grounded ? State::move : State::fall);
    }
    if (arms_.heads[0].state == State::rest) {
      if (waves) arms_.fade_to(State::wave);
    } else if (arms_.heads[0].progress >= 1) {
      arms_.fade_to(State::rest);
    }

    body_.list(agent, gait, frame.body);
    arms_.list(agent, gait, frame.arms);
  }

 private:
  /// A state that plays one clip has that clip's index.
  enum class State : std::uint8_t { move, rest, fall = 3, land, wave };

  static constexpr std::uint32_t idle = 0;
  static constexpr std::array lengths{2.01F, 1.01F, 0.61F, 0.81F, 0.31F, 1.21F};
  static constexpr float fade_time = 0.21F;

  /// Two neighbours of idle, walk and run.
  struct Gait {
    explicit Gait(float speed)
        : lower(speed >= 2 ? 1 : 0),
          upper_weight(std::clamp(speed >= 2 ? (speed - 2) / 4 : speed / 2, 0.F, 1.F)) {}

    [[nodiscard]] std::uint32_t heaviest() const { return lower + (upper_weight > 0.5F ? 1 : 0); }
    [[nodiscard]] float duration() const {
      return lengths[lower] + upper_weight * (lengths[lower + 1] - lengths[lower]);
    }

    std::uint32_t lower;
    float upper_weight;
  };

  struct Head {
    State state = State::rest;
    float progress = 0;
    /// Among the outgoing.
    float share = 0;
  };

  struct Layer {
    void advance(const Gait& gait, float dt) {
      weight = std::min(weight + dt / fade_time, 1.F);
      if (weight == 1) count = 1;
      for (std::size_t rank = 0; rank < count; ++rank) {
        Head& head = heads[rank];
        if (head.state == State::rest) continue;
        head.progress += dt / (head.state == State::move ? gait.duration()
                                                         : lengths[static_cast<std::size_t>(head.state)]);
        if (head.state <= State::fall && head.progress >= 1) head.progress -= 1;
      }
    }

    void fade_to(State state) {
      for (std::size_t rank = 1; rank < count; ++rank) heads[rank].share *= 1 - weight;
      heads[0].share = weight;
      if (count == heads.size()) drop_lightest();
      std::copy_backward(heads.begin(), heads.begin() + count, heads.begin() + count + 1);
      ++count;
      heads[0] = {state};
      weight = 0;
    }

    void drop_lightest() {
      const auto lightest = std::ranges::min_element(heads, {}, &Head::share);
      const float kept = 1 - lightest->share;
      std::copy(lightest + 1, heads.end(), lightest);
      --count;
      for (Head& head : heads) head.share /= kept;
    }

    void list(std::uint32_t agent, const Gait& gait, Rows& rows) const {
      for (std::size_t rank = 0; rank < count; ++rank) {
        const Head& head = heads[rank];
        const float whole = rank == 0 ? weight : head.share * (1 - weight);
        const auto add = [&](std::uint32_t clip, float its_weight) {
          if (its_weight > 0) rows.add(agent, clip, std::min(head.progress, 1.F) * lengths[clip], its_weight);
        };
        if (head.state == State::move) {
          add(gait.lower, whole * (1 - gait.upper_weight));
          add(gait.lower + 1, whole * gait.upper_weight);
        } else if (head.state != State::rest) {
          add(static_cast<std::uint32_t>(head.state), whole);
        }
      }
    }

    std::array<Head, 4> heads{};
    std::uint32_t count = 1;
    /// The active state's.
    float weight = 1;
  };

  static bool has_stepped(float before, float after) {
    return (before < 0.25F && after >= 0.25F) || (before < 0.75F && after >= 0.75F);
  }

  Layer body_{{Head{State::move}}};
  Layer arms_;
};

}  // namespace bench::locomotion
