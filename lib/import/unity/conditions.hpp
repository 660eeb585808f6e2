#pragma once

#include <string>
#include <utility>
#include <vector>

#include "flinch/model.hpp"
#include "import/unity/animator.hpp"

namespace flinch::unity {

/// A transition's conditions, as the terms of an `&&`.
struct Conjunction {
  std::vector<std::string> terms{};
  /// Why they can never hold, or empty.
  std::string why_never{};
  /// One was made for a parameter of another type.
  bool mismatched = false;
  /// What to warn of, for each condition.
  std::vector<std::pair<const animator::Condition*, std::string>> faults{};
};

[[nodiscard]] Conjunction translate_conditions(const std::vector<animator::Condition>& conditions,
                                               const Parameters& parameters);

[[nodiscard]] std::string join_terms(const std::vector<std::string>& terms);

}  // namespace flinch::unity
