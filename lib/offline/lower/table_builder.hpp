#pragma once

#include <cstdint>
#include <initializer_list>
#include <set>
#include <vector>

#include "program/program.hpp"

namespace flinch::detail {

/// Where a guard's clauses lie.
struct Placement {
  std::uint32_t table = 0;
  ClauseMask clauses = 0;
};

/// Packs guards into `Program::guard_tables`, in the order they come.
class TableBuilder {
 public:
  explicit TableBuilder(Program& program) : program_(program) {}

  /// Begins another table, unless the current one has room for all of these.
  void make_room(std::initializer_list<std::uint32_t> guards);
  /// Begins another table, unless the current one is empty.
  void close_table();
  /// There must be room. A guard that never holds still takes a bit.
  Placement place(std::uint32_t guard, std::uint32_t owner, StateIndex state);
  /// After this the tables no longer move, and there is at least one.
  void finish();

 private:
  /// A word of flags or a number, as an offset into the agent's block.
  [[nodiscard]] std::set<std::uint32_t> inputs_of(std::initializer_list<std::uint32_t> guards) const;
  void write_table();

  struct Extent {
    Range flags;
    Range numbers;
  };

  Program& program_;
  std::uint32_t first_row_ = 0;
  std::set<std::uint32_t> inputs_;
  std::vector<Extent> extents_;
  /// By flag lookup: where its results begin. By result: whether any lookup can reach it.
  std::vector<std::size_t> result_offsets_;
  std::vector<bool> taken_results_;
};

}  // namespace flinch::detail
