#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "flinch/agent.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::detail {

/// The functions that the latest tick called.
using Calls = std::set<std::string, std::less<>>;

/// Tests the conditions of a script's `expect` lines on the agents of one definition.
class Expectations {
 public:
  explicit Expectations(const AnyDefinition& definition);
  ~Expectations();

  /// What is wrong with it, if anything.
  [[nodiscard]] std::optional<syntax::Error> check(std::string_view condition);
  /// For one that has been checked: the terms that make it false, with their values. Nothing if it holds.
  [[nodiscard]] std::optional<std::string> why_false(std::string_view condition, const Agent& agent,
                                                     const Calls& calls);

 private:
  struct Scratch;

  const Program* program_;
  /// Made for the first `expect`.
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace flinch::detail
