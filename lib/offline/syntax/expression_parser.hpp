#pragma once

#include <string>
#include <vector>

#include "flinch/limits.hpp"
#include "offline/syntax/parser.hpp"

namespace flinch::syntax {

/// The grammar of arithmetic, on which those of conditions and effects build.
class ExpressionParser : public Parser {
 public:
  using Parser::Parser;

  /// `wanted` describes it, for the error if there is none.
  Operand expression(std::string_view wanted);
  /// The rest of one that began at byte `begin`, with `first` in brackets.
  Operand expression_after(Operand first, std::uint32_t begin);
  [[nodiscard]] bool at_arithmetic() const;
  /// Whether this is a word and an opening bracket.
  [[nodiscard]] bool at_call() const { return token().kind == Token::Kind::word && lookahead().text == "("; }

 protected:
  /// Runs `rule` one level deeper, unless that passes the limit.
  template <class Rule>
  void nested(const Rule& rule) {
    if (depth_ == limits::nesting)
      return fail("this nests more than " + std::to_string(limits::nesting) + " deep", token().span.begin);
    ++depth_;
    rule();
    --depth_;
  }

 private:
  using Terms = std::vector<Operand>;

  /// These go on from a first value that is in `terms` already.
  void rest_of_sum(Terms& terms, std::uint32_t begin);
  void rest_of_product(Terms& terms, std::uint32_t begin);
  void sum(Terms& terms, std::string_view wanted);
  void factor(Terms& terms, std::string_view wanted);
  void call(Terms& terms);
  void add_operation(Terms& terms, Operation operation, std::uint32_t begin) const;
  [[nodiscard]] Operand finish(Terms terms, std::uint32_t begin) const;

  std::size_t depth_ = 0;
};

/// The words of conditions that take brackets.
inline constexpr std::array<std::string_view, 11> condition_functions{
    "in",     "after",   "every",  "held",        "within", "finished",
    "played", "crosses", "fading", "fading_from", "event"};

}  // namespace flinch::syntax
