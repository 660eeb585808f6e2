#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "characters/demo_hero.hpp"
#include "counts.hpp"

namespace bench {

/// The demo's hero as a plain switch and ifs, all inline. Each buffer and window is a countdown of ticks.
class DemoHeroSwitch {
 public:
  using Input = DemoHero::Input;

  void tick(const Input& in, Counts& counts) {
    run_timers(in);
    // The pose, the guard and the reactions see the body as it was, and the body sees no reaction's write.
    pick_pose(in, counts);
    guard(counts);
    const bool dies = hp_ <= 0 || in.in_hazard;
    const bool dashes = dash_buffer_ != 0 && dash_ready_;
    react(in, counts);
    move(in, dies, dashes, counts);
    update(counts);
    hurt_ = false;
  }

  void hit(std::int32_t damage, Counts& counts) {
    if (invulnerable_ || !is_free()) return;
    hp_ -= damage;
    hurt_ = true;
    become_invulnerable(counts);
  }

 private:
  enum class Reaction : std::uint8_t {
    kick_away,
    move_left,
    move_right,
    brake,
    cling,
    hang,
    gravity,
    sustain,
    jump,
    wall_jump,
    land,
    refill_dash,
    heal
  };
  enum class Leaf : std::uint8_t {
    ready,
    wall_slide,
    slash,
    finisher,
    dash,
    hurt,
    dead,
    beaten,
    exposed,
    invulnerable,
    standing,
    running,
    rising,
    falling,
    landing,
    sliding,
    dashing,
    slashing,
    finishing,
    flinching,
    gone
  };
  enum class Update : std::uint8_t { slash, finisher, dash, hurt, dead };

  static constexpr std::uint8_t landing_ticks = ticks_within(80);

  static void count_down(std::uint8_t& timer, bool restarts, std::uint8_t ticks) {
    timer = static_cast<std::uint8_t>(std::max(timer - 1, restarts * ticks));
  }

  [[nodiscard]] bool is_free() const { return body_ <= Leaf::finisher; }
  [[nodiscard]] bool is_alive() const { return body_ <= Leaf::hurt; }

  void run_timers(const Input& in) {
    count_down(jump_buffer_, in.jump, ticks_within(80));
    count_down(dash_buffer_, in.dash, ticks_within(80));
    count_down(attack_buffer_, in.attack, ticks_within(200));
    count_down(kick_, kicked_, ticks_within(140));
    count_down(sustain_, jumped_, ticks_within(170));
    count_down(since_jump_, jumped_, ticks_within(100));
    count_down(coyote_, in.grounded, ticks_within(100));
    count_down(landing_, in.vy > 100, landing_ticks);
    count_down(dash_cooldown_, body_ == Leaf::dash, ticks_within(200));
    if (sustain_ != 0 && (!in.jump_held || in.vy >= 0 || !is_free())) sustain_ = 0;
    if (since_jump_ != 0) coyote_ = 0;
    jumped_ = kicked_ = false;
  }

  void react(const Input& in, Counts& counts) {
    if (is_free()) {
      steer(in, counts);
      fall(in, counts);
      if (sustain_ != 0) counts.reacted(Reaction::sustain);
      if (jump_buffer_ != 0) jump(in, counts);
    } else if (body_ == Leaf::hurt) {
      counts.reacted(Reaction::gravity);
    }
    if (landing_ > landing_ticks - ticks_within(20) && in.grounded) counts.reacted(Reaction::land);
    if (!dash_ready_ && dash_cooldown_ == 0 && (in.grounded || body_ == Leaf::wall_slide)) {
      dash_ready_ = true;
      counts.reacted(Reaction::refill_dash);
    }
    if (in.heal && is_alive()) {
      hp_ = in.max_hp;
      counts.reacted(Reaction::heal);
    }
  }

  void steer(const Input& in, Counts& counts) const {
    if (kick_ != 0) return counts.reacted(Reaction::kick_away);
    if (in.left_held == in.right_held) return counts.reacted(Reaction::brake);
    if (in.left_held) return counts.reacted(Reaction::move_left);
    counts.reacted(Reaction::move_right);
  }

  void fall(const Input& in, Counts& counts) const {
    if (body_ == Leaf::wall_slide && in.vy >= 0) return counts.reacted(Reaction::cling);
    if (in.jump_held && std::abs(in.vy) < 40) return counts.reacted(Reaction::hang);
    counts.reacted(Reaction::gravity);
  }

  void jump(const Input& in, Counts& counts) {
    if (coyote_ != 0) {
      counts.reacted(Reaction::jump);
    } else if (in.wall_near) {
      kicked_ = true;
      counts.reacted(Reaction::wall_jump);
    } else {
      return;
    }
    jumped_ = true;
    jump_buffer_ = 0;
  }

  void move(const Input& in, bool dies, bool dashes, Counts& counts) {
    if (dies && is_alive()) {
      hp_ = 0;
      --lives_;
      return enter(Leaf::dead, counts);
    }
    if (hurt_) return enter(Leaf::hurt, counts);
    if (dashes && is_free()) {
      dash_buffer_ = 0;
      dash_ready_ = false;
      return enter(Leaf::dash, counts);
    }
    switch (body_) {
      case Leaf::ready:
        if (attack_buffer_ != 0) return strike(Leaf::slash, counts);
        if (is_pushing_wall(in) && in.vy > 0) enter(Leaf::wall_slide, counts);
        break;
      case Leaf::wall_slide:
        if (!is_pushing_wall(in)) enter(Leaf::ready, counts);
        break;
      case Leaf::slash:
        if (++ticks_ >= ticks_until(200) && attack_buffer_ != 0) return strike(Leaf::finisher, counts);
        if (ticks_ == ticks_until(330)) enter(Leaf::ready, counts);
        break;
      case Leaf::finisher:
        if (++ticks_ == ticks_until(350)) enter(Leaf::ready, counts);
        break;
      case Leaf::dash:
        if (++ticks_ == ticks_until(150)) enter(Leaf::ready, counts);
        break;
      case Leaf::hurt:
        if (++ticks_ == ticks_until(250)) enter(Leaf::ready, counts);
        break;
      case Leaf::dead:
        if (++ticks_ == ticks_until(800)) respawn(in, counts);
        break;
      default: break;
    }
  }

  static bool is_pushing_wall(const Input& in) {
    return in.wall_ahead && !in.grounded && (in.left_held || in.right_held);
  }

  void strike(Leaf blow, Counts& counts) {
    attack_buffer_ = 0;
    enter(blow, counts);
  }

  void respawn(const Input& in, Counts& counts) {
    if (lives_ <= 0) return enter(Leaf::beaten, counts);
    hp_ = in.max_hp;
    dash_ready_ = true;
    enter(Leaf::ready, counts);
  }

  void enter(Leaf leaf, Counts& counts) {
    body_ = leaf;
    ticks_ = 0;
    counts.entered(leaf);
  }

  void update(Counts& counts) const {
    switch (body_) {
      case Leaf::slash: return counts.updated(Update::slash);
      case Leaf::finisher: return counts.updated(Update::finisher);
      case Leaf::dash: return counts.updated(Update::dash);
      case Leaf::hurt: return counts.updated(Update::hurt);
      case Leaf::dead: return counts.updated(Update::dead);
      default: break;
    }
  }

  void guard(Counts& counts) {
    if (!invulnerable_) {
      if (body_ == Leaf::dead) become_invulnerable(counts);
    } else if (!is_alive()) {
      invulnerable_ticks_ = 0;
    } else if (invulnerable_ticks_++ == ticks_until(1200)) {
      invulnerable_ = false;
      counts.entered(Leaf::exposed);
    }
  }

  void become_invulnerable(Counts& counts) {
    invulnerable_ = true;
    invulnerable_ticks_ = 0;
    counts.entered(Leaf::invulnerable);
  }

  void pick_pose(const Input& in, Counts& counts) {
    const Leaf pose = pose_for(in);
    if (pose == pose_) return;
    pose_ = pose;
    counts.entered(pose);
  }

  [[nodiscard]] Leaf pose_for(const Input& in) const {
    switch (body_) {
      case Leaf::ready: break;
      case Leaf::wall_slide: return Leaf::sliding;
      case Leaf::slash: return Leaf::slashing;
      case Leaf::finisher: return Leaf::finishing;
      case Leaf::dash: return Leaf::dashing;
      case Leaf::hurt: return Leaf::flinching;
      default: return Leaf::gone;
    }
    if (!in.grounded) return in.vy < 0 ? Leaf::rising : Leaf::falling;
    if (landing_ != 0) return Leaf::landing;
    return in.left_held != in.right_held ? Leaf::running : Leaf::standing;
  }

  std::int32_t hp_ = DemoHero::full_hp;
  std::int32_t lives_ = DemoHero::lives;
  Leaf body_ = Leaf::ready;
  Leaf pose_ = Leaf::standing;
  /// Counted only in the body's timed states.
  std::uint8_t ticks_ = 0;
  std::uint8_t invulnerable_ticks_ = 0;
  std::uint8_t jump_buffer_ = 0;
  std::uint8_t dash_buffer_ = 0;
  std::uint8_t attack_buffer_ = 0;
  std::uint8_t kick_ = 0;
  std::uint8_t sustain_ = 0;
  std::uint8_t since_jump_ = 0;
  std::uint8_t coyote_ = 0;
  std::uint8_t landing_ = 0;
  std::uint8_t dash_cooldown_ = 0;
  bool invulnerable_ = false;
  bool dash_ready_ = true;
  bool jumped_ = false;
  bool kicked_ = false;
  bool hurt_ = false;
};

}  // namespace bench
