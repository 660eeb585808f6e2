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

  [[nodiscard]] bool has_room(std::initializer_list<std::uint32_t> guards) const;
  /// Begins another table, unless the current one has room for all of these.
  void make_room(std::initializer_list<std::uint32_t> guards);
  /// The window is sampled after the current table is matched, so its answer is no input of that table.
  void sample_here(std::uint32_t window);
  /// There must be room. A guard that never holds still takes a bit.
  Placement place(std::uint32_t guard, std::uint32_t owner, StateIndex state, bool is_transition = false);
  /// After this the tables no longer move, and there is at least one.
  void finish();

 private:
  /// A word of flags or a number, as an offset into the agent's block.
  [[nodiscard]] std::set<std::uint32_t> inputs_of(std::initializer_list<std::uint32_t> guards) const;
  [[nodiscard]] bool is_sampled_here(const Fact& fact) const;
  [[nodiscard]] bool is_staged(const TableRow& row) const;
  void write_table();

  struct Extent {
    Range flags;
    Range numbers;
  };

  Program& program_;
  std::uint32_t first_row_ = 0;
  std::set<std::uint32_t> inputs_;
  std::set<std::uint32_t> sampled_here_;
  std::vector<Extent> extents_;
  /// By flag lookup: where its results begin. By result: whether any lookup can reach it.
  std::vector<std::size_t> result_offsets_;
  std::vector<bool> taken_results_;
};

}  // namespace flinch::detail
