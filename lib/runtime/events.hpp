#pragma once

#include "base/inline.hpp"
#include "runtime/executor.hpp"

/// Telling observers what happens.
namespace flinch::detail {

inline void notify(Executor& executor, Watchers& watchers, const Event& event) {
  // NOLINTNEXTLINE(modernize-loop-convert): an observer may add others, which moves the array
  for (std::size_t i = 0, count = watchers.observers.size(); i < count; ++i) {
    if (Observer* observer = watchers.observers[i].get()) {
      observer->on_event(event, executor);
    } else {
      watchers.has_gaps = true;
    }
  }
}

inline void report_writes(Executor& executor) {
  if (executor.watched() && executor.audience->has_writes()) executor.audience->code.writes(executor);
}

/// Tells the observers, if any, of earlier writes, then of the event, and then of what they wrote meanwhile.
FLINCH_INLINE void emit(Executor& executor, const Event& event) {
  if (!executor.watched()) return;
  Watchers& watchers = *executor.audience;
  if (watchers.has_writes()) watchers.code.writes(executor);
  notify(executor, watchers, event);
  if (watchers.has_writes()) watchers.code.writes(executor);
}

}  // namespace flinch::detail
