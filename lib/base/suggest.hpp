#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace flinch::detail {

/// Finds the right name nearest to a misspelt one. Offer it every candidate, then ask.
class Suggestion {
 public:
  explicit Suggestion(std::string_view misspelt);

  void consider(std::string_view candidate);

  /// Empty if no candidate was near.
  [[nodiscard]] const std::string& nearest() const { return best_; }
  /// "; did you mean 'speed'?", or nothing if no candidate was near.
  [[nodiscard]] std::string hint() const;

 private:
  std::string misspelt_;
  std::string best_;
  std::size_t distance_;
};

/// A user's text for a message: in single quotes, shortened if long, with control characters escaped.
[[nodiscard]] std::string cite(std::string_view text);

}  // namespace flinch::detail
