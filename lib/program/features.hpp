#pragma once

#include <cstddef>
#include <cstdint>

#include "flinch/diagnostic.hpp"
#include "flinch/fwd.hpp"
#include "flinch/model.hpp"
#include "program/table.hpp"

namespace flinch::detail {

class AgentView;
struct BehaviourRecord;
struct Change;
struct CoroutineCode;
class Executor;
class LayerRound;
class Linker;
struct MotionNode;
class Planner;
struct PlanStep;
struct RequestCode;
struct StateRecord;
enum class Saving : std::uint8_t;

namespace one_lane {
template <class Round>
class Chooser;
template <class Plan>
class EntryPlanner;
}  // namespace one_lane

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

  void (*refuse_fields)(Linker& linker, const BehaviourRecord& use) = nullptr;

  // A state's `do`.
  void (*link_updates)(Program& program) = nullptr;
  void (*update_state)(Executor& executor, const StateRecord& state) = nullptr;

  // Playback.
  void (*show_step)(const AgentView& view, const PlanStep& step, const Change& change) = nullptr;
  void (*weigh_plane)(const Program& program, const MotionNode& blend, const float& x, const float& y,
                      float* weights) = nullptr;

  void (*run_instant_rounds)(Executor& executor) = nullptr;
  bool (*is_locked_out)(Executor& executor, std::uint32_t transition) = nullptr;
  void (*react_in_earlier_banks)(Executor& executor) = nullptr;

  // Each calls the member function of its name. A crowd has its own.
  using Chooser = one_lane::Chooser<LayerRound>;
  using EntryPlanner = one_lane::EntryPlanner<Planner>;
  void (*weigh)(Chooser& chooser, std::uint32_t first, bool who) = nullptr;
  bool (*check_locks)(Chooser& chooser, std::uint32_t index, StateIndex top, bool who) = nullptr;
  bool (*check_stack)(Chooser& chooser, std::uint32_t index, bool who) = nullptr;
  void (*route_pop)(Chooser& chooser, std::uint32_t index, bool who) = nullptr;
  void (*push)(Planner& planner, StateIndex exited, StateIndex top) = nullptr;
  void (*resume)(EntryPlanner& planner, StateIndex state, bool who) = nullptr;
  void (*recall)(EntryPlanner& planner, StateIndex state, model::History history, bool who) = nullptr;

  /// Set if a request or a message can wait from one call to the next.
  const RequestCode* requests = nullptr;
  const CoroutineCode* coroutines = nullptr;
};

}  // namespace flinch::detail
