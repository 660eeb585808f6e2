#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "offline/syntax/syntax.hpp"

namespace flinch::analysis {

enum class Variable : std::uint32_t { none = 0xFFFFFFFF };

/// The values that a variable may still have. Floats are numbered in order, so every range is of whole
/// numbers.
struct Domain {
  std::int64_t low = 0;
  std::int64_t high = 1;
  bool nan = false;
};

/// The domain of each variable under the assumptions so far, with a trail for undoing them.
class Domains {
 public:
  [[nodiscard]] Variable declare(Domain domain);

  /// Assumes that `variable comparison value` is `truth`. False if no value is left.
  /// Adds its work to `steps`.
  bool assume(Variable variable, syntax::Comparison comparison, std::int64_t value, bool truth,
              bool allow_nan, std::size_t& steps);

  [[nodiscard]] std::size_t mark() const { return trail_.size(); }
  void undo(std::size_t mark);

 private:
  using Exclusion = std::pair<Variable, std::int64_t>;
  struct Change {
    Exclusion subject;
    Domain before;
    bool added_exclusion;
  };

  std::vector<Domain> by_variable_;
  /// The values that `!=` has ruled out.
  std::set<Exclusion> excluded_;
  std::vector<Change> trail_;
};

}  // namespace flinch::analysis
