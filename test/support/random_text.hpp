#pragma once

#include <string>
#include <vector>

#include "support/random_model.hpp"

/// The conditions, effects and values of a random model. No expression draws twice from `random`, because
/// compilers evaluate operands in different orders.
namespace flinch::test {

/// Mostly near the literals that conditions use. `wild` allows what a file cannot hold: NaN and infinities.
[[nodiscard]] Value random_value(ParameterType type, Random& random, bool wild);

/// The values of every enum.
inline constexpr const char* random_names[] = {"red", "green", "dark blue"};

class TextMaker {
 public:
  /// `message` is the one whose fields may be read, or null.
  TextMaker(const Model& model, const Features& features, const std::vector<std::string>& states,
            const model::Message* message, Random& random)
      : model_(model), features_(features), states_(states), message_(message), random_(random) {}

  [[nodiscard]] std::string condition() { return condition(3, false); }
  [[nodiscard]] std::string lock();
  [[nodiscard]] std::string weight();
  /// Empty but for `percent` times in a hundred.
  [[nodiscard]] model::Effects effects(unsigned percent);

 private:
  std::string condition(int depth, bool in_window);
  std::string window(int depth);
  std::string term(bool in_window);
  std::string comparison(const std::string& left, ParameterType type);
  std::string seconds();
  std::string effect();
  /// Of exactly that type. Only an effect's may read `dt` or draw.
  std::string expression(ParameterType type, int depth, bool in_effect);
  std::string number(int depth, bool in_effect);
  /// A literal, or something to read, that suits `type`.
  std::string operand(ParameterType type, bool may_read_message);
  /// Empty if there is none of that type.
  std::string parameter(ParameterType type);
  std::string field(ParameterType type);

  const Model& model_;
  const Features& features_;
  const std::vector<std::string>& states_;
  const model::Message* message_;
  Random& random_;
  bool in_window_ = false;
};

}  // namespace flinch::test
