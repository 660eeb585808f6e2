#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "crowd/program.hpp"

namespace flinch::detail::crowd {

/// Hands out a block's offsets. They are meaningless once `fits` is false.
class BlockPacker {
 public:
  explicit BlockPacker(std::uint64_t header) : size_(header) {}

  Offset bytes(std::uint64_t count, std::uint64_t alignment) {
    const std::uint64_t offset = (size_ + alignment - 1) / alignment * alignment;
    size_ = offset + count;
    return static_cast<Offset>(offset);
  }
  Offset set(std::uint64_t members) { return bytes((members + 63) / 64 * 8, 8); }
  Plane planes(std::uint64_t count = 1) { return bytes(count * plane_bytes, plane_bytes); }
  template <class T>
  Offset column() {
    return planes(8 * sizeof(T));
  }

  [[nodiscard]] Offset size() const { return static_cast<Offset>(size_); }
  [[nodiscard]] bool fits() const { return size_ < std::uint64_t{1} << 31U; }

 private:
  std::uint64_t size_;
};

/// Turns conditions into `Columns::tests`, sharing their comparisons and timings.
class ConditionPlanner {
 public:
  /// The parameters, states and windows of `columns` must have their planes.
  ConditionPlanner(Columns& columns, BlockPacker& packer);

  /// `node` may be none, for a condition that always holds.
  Condition add(std::uint32_t node);
  std::uint32_t timing(std::uint32_t stamp, Interval interval, bool at_most);
  /// Tells each number which comparisons read it.
  void finish();

 private:
  /// `usable` is whether no `!` stands above.
  void emit(std::uint32_t index, bool negated, bool usable);
  void emit_group(std::uint32_t index, bool negated, bool usable);
  void emit_truth(const Operand& operand, bool negated);
  void emit_trigger(const ParameterPlan& trigger, bool negated, bool usable);
  void emit_same_bools(const Node& node, bool negated);
  void emit_comparison(const Node& node, bool negated);
  void emit_plane(Plane plane, bool negated);

  /// Adds an `any` or an `all` of what `fill` emits.
  template <class Fill>
  void enclose(Test::Kind kind, const Fill& fill);

  Columns& columns_;
  const Program& program_;
  BlockPacker& packer_;
  Condition condition_;
  std::map<std::tuple<Offset, Offset, std::uint32_t, Comparison::Relation>, std::uint32_t> comparisons_;
  std::map<std::tuple<std::uint32_t, bool, Offset, std::int64_t>, std::uint32_t> timings_;
  /// By parameter.
  std::vector<std::vector<std::uint32_t>> readers_;
};

}  // namespace flinch::detail::crowd
