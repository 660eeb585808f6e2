#pragma once

#include <optional>

#include "offline/syntax/expression_parser.hpp"

namespace flinch::syntax {

inline constexpr std::string_view quoting_advice =
    "a name with spaces goes in single quotes, as in 'Is Grounded'";

class ConditionParser : public ExpressionParser {
 public:
  /// `in_script` allows `reacted` and `called`.
  explicit ConditionParser(std::string_view text, bool in_script = false)
      : ExpressionParser(text), in_script_(in_script) {}

  Parsed<Condition> parse();

 protected:
  /// A condition, or arithmetic as a `Condition::Kind::value`: an opening bracket does not say which follows.
  Condition condition_or_value() { return chain(Condition::Kind::any); }
  void unexpected_after_term(std::string_view wanted);

 private:
  /// Refuses a number or arithmetic.
  Condition checked(Condition condition);
  Condition chain(Condition::Kind kind);
  Condition term();
  Condition inner_condition();
  [[nodiscard]] bool at_word_for_not() const;
  [[nodiscard]] bool at_condition_call() const;
  [[nodiscard]] std::optional<Comparison> comparison_here() const;
  void comparison(Condition& condition);
  void reject_chain(const Condition& condition);
  void call(Condition& condition);
  void playback(Condition& condition, std::string_view function);
  void window(Condition& condition);
  Operand seconds();
  void close();

  bool in_script_;
  std::size_t windows_ = 0;
};

}  // namespace flinch::syntax
