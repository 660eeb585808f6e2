#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "flinch/crowd.hpp"
#include "game/content.hpp"

namespace demo {

struct Gnat {
  Vec2 position{};
  Vec2 velocity{};

  bool operator==(const Gnat&) const = default;
};

/// Thousands of gnats on one `Crowd`. Their senses go in as columns, and each state's members come out as a
/// list.
class Swarm {
 public:
  /// A state of rules/swarm.flinch.json whose `meta` says how to fly.
  struct Mood {
    enum class Goal : std::uint8_t { nest, hero, away };

    flinch::Selection members{};
    Goal goal = Goal::nest;
    float speed = 0;
    int damage = 0;
    std::string colours{};
  };

  /// All that a tick takes from outside.
  struct Senses {
    Vec2 hero{};
    bool hero_strikes = false;
    int tick = 0;
    float dt = 0;
  };

  struct Keyframe {
    std::vector<Gnat> gnats{};
    flinch::CrowdCheckpoint crowd;
  };

  /// A large swarm is copied only now and then, and the ticks since are played again.
  struct Saved {
    std::shared_ptr<Keyframe> keyframe{};
    std::vector<Senses> since{};
  };

  static flinch::Result<Swarm> create(const SwarmRules& rules, const Level& level, int tick);

  flinch::Status tick(Stage& stage, float dt);
  /// Moves the crowd to the latest version of its rules.
  flinch::Result<void> reload();
  [[nodiscard]] bool is_current() const { return crowd_.definition() == rules_->definition(); }

  flinch::Result<void> save(Saved& saved);
  /// The swarm shows as in the keyframe until its next tick.
  flinch::Result<void> restore(const Saved& saved);

  [[nodiscard]] const flinch::Crowd<>& crowd() const { return crowd_; }
  [[nodiscard]] const std::vector<Gnat>& gnats() const { return gnats_; }
  [[nodiscard]] const std::vector<Mood>& moods() const { return moods_; }
  /// Real time spent lately in writing the crowd's columns and ticking it. For display only.
  [[nodiscard]] double tick_microseconds() const { return tick_microseconds_; }

 private:
  Swarm(const SwarmRules& rules, flinch::Crowd<> crowd) : rules_(&rules), crowd_(std::move(crowd)) {}

  void read_rules();
  /// Plays the ticks of `present_` that have not been played.
  flinch::Status catch_up();
  void sense(const Senses& senses);
  flinch::Status think(const Senses& senses);
  void fly(const Mood& mood, const Senses& senses);

  const SwarmRules* rules_;
  flinch::Crowd<> crowd_;
  std::vector<Mood> moods_;
  std::vector<Gnat> gnats_;
  std::vector<Vec2> nests_;
  std::vector<float> hero_distances_;
  std::vector<float> nest_distances_;
  Saved present_;
  std::size_t played_ = 0;
  double tick_microseconds_ = 0;
};

}  // namespace demo
