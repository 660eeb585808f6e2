#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "flinch/model.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::detail {

/// The constants of one scope, and the length of its frames.
class Constants {
 public:
  explicit Constants(std::optional<double> frame_rate) : frame_rate_(frame_rate.value_or(60)) {}

  /// False if the name is taken. It must outlive this.
  bool add(std::string_view name, const syntax::Operand& literal);
  [[nodiscard]] bool contains(std::string_view name) const { return literals_.contains(name); }

  /// The operand if it is a literal, or what it stands for if it names a constant. A time is in seconds.
  [[nodiscard]] std::optional<syntax::Operand> as_literal(const syntax::Operand& source) const;
  /// The same for a text that stands alone: a constant's name without quotes, or a time with its unit.
  [[nodiscard]] std::optional<syntax::Operand> as_literal(std::string_view text) const;
  /// An expression of literals and constants, worked out without rounding to binary32.
  [[nodiscard]] std::optional<double> seconds(const syntax::Operand& source) const;

  /// Whether it has been looked up.
  [[nodiscard]] bool is_used(std::string_view name) const { return used_.contains(name); }
  /// As declared.
  [[nodiscard]] const std::vector<std::string_view>& names() const { return names_; }

 private:
  double frame_rate_;
  std::unordered_map<std::string_view, syntax::Operand> literals_;
  std::vector<std::string_view> names_;
  mutable std::unordered_set<std::string_view> used_;
};

}  // namespace flinch::detail
