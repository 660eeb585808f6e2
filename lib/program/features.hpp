#pragma once

#include <cstddef>
#include <cstdint>

#include "flinch/diagnostic.hpp"
#include "flinch/fwd.hpp"

namespace flinch::detail {

class AgentView;
struct Change;
struct CoroutineCode;
class Executor;
class Linker;
struct MotionNode;
struct PlanStep;
struct RequestCode;
enum class Saving : std::uint8_t;

/// Code of the engine that many definitions have no use for. What every game links calls it only through
/// these pointers, so a linker drops it from a game whose baked definitions do not name it. Each is null
/// unless the program needs it, whether that was baked or compiled. link/features.cpp sets them.
struct Features {
  // Actions, and their per-agent data.
  void (*link_actions)(Linker& linker) = nullptr;
  void (*drop_absent_phases)(Program& program) = nullptr;
  void (*construct_data)(const Program& program, std::byte* data) = nullptr;
  void (*destroy_data)(const Program& program, std::byte* data) = nullptr;
  void (*copy_data)(const Program& program, const std::byte* from, std::byte* to,
                    std::size_t agents) = nullptr;
  void (*list_unsavable_data)(const Program& program, Saving saving, const char* attempt,
                              Diagnostics& errors) = nullptr;

  // Playback.
  void (*show_step)(const AgentView& view, const PlanStep& step, const Change& change) = nullptr;
  void (*weigh_plane)(const Program& program, const MotionNode& blend, const float& x, const float& y,
                      float* weights) = nullptr;

  void (*run_instant_rounds)(Executor& executor) = nullptr;

  /// Set if a request or a message can wait from one call to the next.
  const RequestCode* requests = nullptr;
  const CoroutineCode* coroutines = nullptr;
};

}  // namespace flinch::detail
