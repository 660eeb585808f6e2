#pragma once

#include <optional>
#include <string>

#include "offline/lower/compilation.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::detail {

struct TypedOperand {
  Operand operand;
  ParameterType type;
};

/// Resolves the names and literals of one condition or effect, and reports what does not fit.
class OperandResolver {
 public:
  OperandResolver(Compilation& unit, const model::Text& text, Origin origin)
      : unit_(unit), text_(text), origin_(origin) {}

  /// A parameter or a message's field.
  std::optional<TypedOperand> variable(const syntax::Operand& source);
  /// A literal or a constant. Beside `subject`, a number takes that one's type if it can.
  std::optional<TypedOperand> literal(const syntax::Operand& source, const TypedOperand* subject = nullptr);

  /// Whether it is `dt`, and nothing declared has that name.
  [[nodiscard]] bool is_dt(const syntax::Operand& source) const;

  [[nodiscard]] Compilation& unit() const { return unit_; }
  [[nodiscard]] Origin origin() const { return origin_; }

  /// As it was written, in quotes.
  [[nodiscard]] std::string quote(syntax::Span span) const;
  /// "the float 'vx'".
  [[nodiscard]] std::string describe(const syntax::Operand& source, ParameterType type) const;

  void error(std::uint32_t offset, std::string message);

 private:
  std::optional<TypedOperand> field(const syntax::Operand& source);

  Compilation& unit_;
  const model::Text& text_;
  Origin origin_;
};

}  // namespace flinch::detail
