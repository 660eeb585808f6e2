#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "offline/syntax/lexer.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::syntax {

/// The tokens and operands that conditions, effects and scripts share. It keeps the first error, and from
/// then on reads as if the text had ended, so that a grammar need not check after each step.
class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), token_(next_token(text, 0)) {}

  [[nodiscard]] const Token& token() const { return token_; }
  [[nodiscard]] Token lookahead() const { return next_token(text_, token_.span.end); }
  [[nodiscard]] bool at(std::string_view spelling) const { return token_.text == spelling; }
  [[nodiscard]] bool at_name() const;
  /// From `begin` to the end of the last token taken.
  [[nodiscard]] Span since(std::uint32_t begin) const { return {begin, consumed_}; }
  [[nodiscard]] std::string text_of(Span span) const;

  void advance();
  bool accept(std::string_view spelling);
  /// A `+` or a `-` after a value, even if it was read as the start of a number, as in `x -1`.
  bool accept_sign(char sign);

  /// `wanted` describes the name, for the error if there is none.
  std::string name(std::string_view wanted);
  /// A name, `message.field`, a number, `true` or `false`.
  Operand operand(std::string_view wanted);
  /// Names joined by slashes.
  Operand path();

  void fail(std::string message, std::uint32_t offset);
  /// Fails at this token: with advice if it is a common mistake, and else by saying what was wanted.
  void unexpected(std::string_view wanted);

  template <class T>
  Parsed<T> result(T value) {
    if (error_) return {std::nullopt, std::move(*error_)};
    return {std::move(value), {}};
  }

 private:
  Operand number();
  Unit unit();

  std::string_view text_;
  Token token_;
  std::uint32_t consumed_ = 0;
  std::optional<Error> error_;
};

}  // namespace flinch::syntax
