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

  /// A literal or a variable that can meet `subject`, whose type is `type`.
  std::optional<Operand> value_for(const syntax::Operand& subject, ParameterType type,
                                   const syntax::Operand& source);

  /// "the float 'vx'".
  static std::string describe(const syntax::Operand& variable, ParameterType type);

  void error(std::uint32_t offset, std::string message);

 private:
  std::optional<TypedOperand> field(const syntax::Operand& source);
  std::optional<Operand> number(const syntax::Operand& subject, ParameterType type,
                                const syntax::Operand& source);

  Compilation& unit_;
  const model::Text& text_;
  Origin origin_;
};

}  // namespace flinch::detail
