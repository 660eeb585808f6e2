#pragma once

#include <optional>
#include <vector>

#include "offline/lower/operands.hpp"

namespace flinch::detail {

/// Works out the types of one expression, and writes its instructions. What is constant is worked out at
/// once.
class ExpressionCompiler {
 public:
  explicit ExpressionCompiler(OperandResolver& resolver) : resolver_(resolver) {}

  /// Leaves the value on the stack. If it is a lone literal, it takes the type of `subject` where it can.
  /// This and `operate` return false after an error.
  bool push(const syntax::Operand& source, const TypedOperand* subject = nullptr);
  /// Replaces the values on top of the stack by their result.
  bool operate(syntax::Operation operation, syntax::Span span);

  /// Of the one value on the stack.
  [[nodiscard]] ParameterType type() const { return stack_.back().type; }
  /// Makes that a float if it is an int.
  void make_float() { make_float(stack_.size() - 1); }
  /// That value: a lone operand, or else an expression that is added to the program.
  Operand finish();
  /// The parameters and fields that it has read.
  [[nodiscard]] const std::vector<Node>& inputs() const { return inputs_; }

 private:
  using Code = Instruction::Code;

  struct Entry {
    ParameterType type;
    /// Its `load`, if that is of a literal and is all of it.
    std::optional<std::size_t> literal;
    syntax::Span span;
  };

  bool push_term(const syntax::Operand& term, const TypedOperand* subject);
  void push_instruction(Code code, const Operand& operand, ParameterType type, syntax::Span span);
  bool allow_in_effect(std::string_view word, syntax::Span span);
  void make_float(std::size_t slot);
  /// Emits or folds an instruction on the values from `slot` on, whose result replaces the first.
  void emit(Code code, std::size_t slot, ParameterType result);

  OperandResolver& resolver_;
  std::vector<Entry> stack_;
  std::vector<Instruction> code_;
  std::vector<Node> inputs_;
};

/// An expression in a text of its own, as a float.
Operand compile_float(Compilation& unit, const model::Text& text, Origin origin);

}  // namespace flinch::detail
