#pragma once

#include <cstdint>
#include <optional>

#include "runtime/engine.hpp"

/// Conditions, node by node.
namespace flinch::detail {

/// Forgets what decisions answered.
void begin_round(Engine& engine);

[[nodiscard]] std::uint32_t read(Engine& engine, const Operand& operand);
/// In clock units. Nothing if it is a parameter that holds NaN.
[[nodiscard]] std::optional<std::int64_t> limit_of(const Instance& agent, const Interval& interval);

/// `no_index` is true. A decision is asked at most once a round, on behalf of `Engine::owner`.
[[nodiscard]] bool evaluate(Engine& engine, std::uint32_t node);

/// The same without calling user code: nothing if it turns on a decision that was not asked in this round.
[[nodiscard]] std::optional<bool> recall(Engine& engine, std::uint32_t node);

/// Calls `use(parameter)` for each trigger that helped to make `node`, which is true, true.
template <class Use>
void for_each_used_trigger(Engine& engine, std::uint32_t index, const Use& use) {
  const auto& nodes = engine.program().nodes;
  if (index == no_index || !nodes[index].uses_trigger) return;
  const Node& node = nodes[index];
  if (node.kind == Node::Kind::trigger) use(node.left.value);
  for (std::uint32_t operand = index + 1; operand < node.end; operand = nodes[operand].end) {
    if (nodes[operand].uses_trigger && (node.kind == Node::Kind::all || evaluate(engine, operand))) {
      for_each_used_trigger(engine, operand, use);
    }
  }
}

}  // namespace flinch::detail
