#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "editor/live/run_log.hpp"
#include "flinch/controller.hpp"
#include "flinch/explain.hpp"
#include "flinch/rehearsal.hpp"

namespace flinch::ui {

/// What a tick showed and raised.
struct TickPlayback {
  struct Shown {
    State layer;
    std::string clip;
    float weight = 0;
    bool is_fading = false;
  };

  std::uint64_t tick = 0;
  std::vector<Shown> shown{};
  std::vector<std::string> events{};
};

/// A controller's latest ticks.
struct Timeline {
  /// Empty for a tick that played nothing.
  [[nodiscard]] const TickPlayback& playback_of(std::size_t index) const;

  Recorder ticks;
  std::deque<TickPlayback> playback{};
};

/// Keeps a controller's timeline, and the log of its whole run.
class RunRecorder final : Observer {
 public:
  explicit RunRecorder(std::size_t ticks = 600);

  /// Does nothing if it has that controller. Given its `context`, the log has every decision's answer.
  void attach(AnyController& controller, const Rehearsal* context = nullptr);
  void detach();

  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  /// Changes whenever the timeline starts over.
  [[nodiscard]] std::uint64_t run_number() const { return runs_; }
  [[nodiscard]] const RunLog& log() const { return log_; }

 private:
  void on_event(const Event& event, Step& step) override;
  void end_tick(Step& step);
  TickPlayback& playback();

  std::size_t capacity_;
  Timeline timeline_;
  RunLog log_;
  const Rehearsal* context_ = nullptr;
  Connection connection_;
  std::vector<Sample> samples_;
  std::uint64_t runs_ = 0;
  bool in_tick_ = false;
};

}  // namespace flinch::ui
