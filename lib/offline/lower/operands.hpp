#pragma once

#include <optional>
#include <string>

#include "offline/lower/compilation.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::detail {

struct TypedOperand {
  Operand operand;
  VariableType type;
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

  /// What is compared with, or assigned to, an enum or an id: a value's name, `none`, or another of its type.
  std::optional<Operand> symbol(const syntax::Operand& source, const syntax::Operand& subject,
                                const VariableType& type);
  /// The type of the parameter or field that it names, if it names one. This reports nothing.
  [[nodiscard]] std::optional<VariableType> peek_type(const syntax::Operand& source) const;

  [[nodiscard]] const Constants& constants() const { return unit_.constants(text_); }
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
  [[nodiscard]] const FieldRecord* find_field(const syntax::Operand& source) const;
  [[nodiscard]] bool is_undeclared(const syntax::Operand& source, std::string_view name) const;
  [[nodiscard]] std::string_view text_of(syntax::Span span) const;

  Compilation& unit_;
  const model::Text& text_;
  Origin origin_;
};

/// Says that `owner` lacks `name`, with the nearest that it has.
[[nodiscard]] std::string no_such_value(const std::string& owner, std::span<const model::Text> values,
                                        std::string_view name);

}  // namespace flinch::detail
