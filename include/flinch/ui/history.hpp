#pragma once

#include <cstddef>
#include <memory>

#include "flinch/fwd.hpp"

namespace flinch::ui {

class RunRecorder;

/// What one controller has lately done, for an `Inspector` or an `Editor` to show. Attach one when the
/// controller is made, and a window that is opened later can explain what has just happened. Rewinds and
/// reloads erase nothing. Link `flinch::ui`.
class History {
 public:
  /// Keeps the latest `ticks`.
  explicit History(std::size_t ticks = 600);
  History(History&& other) noexcept;
  History& operator=(History&& other) noexcept;
  ~History();

  /// Forgets any other controller, and does nothing if it has this one. Either may be moved or destroyed
  /// first.
  void attach(AnyController& controller);

 private:
  friend class Editor;
  friend class Inspector;

  std::unique_ptr<RunRecorder> recorder_;
};

}  // namespace flinch::ui
