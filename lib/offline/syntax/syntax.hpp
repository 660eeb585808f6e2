#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/spelling.hpp"

/// The grammar of conditions and effects. Names are not resolved here.
namespace flinch::syntax {

struct Operand {
  enum class Kind : std::uint8_t { name, number, boolean };

  Kind kind = Kind::name;
  /// Without quotes. A path keeps its slashes.
  std::string name{};
  /// The `damage` of `hit.damage`; `name` is then the message.
  std::string field{};
  double number = 0;
  /// The literal rounded once, straight to binary32; infinite if it is too large.
  float single = 0;
  bool truth = false;
  Span span{};
};

struct Condition {
  enum class Kind : std::uint8_t {
    value,     ///< `left`: true, false or a name
    compare,   ///< `left comparison right`; `left` is a name
    negation,  ///< `!operands[0]`
    all,       ///< two or more operands joined by `&&`
    any,       ///< two or more operands joined by `||`
    in,        ///< `in(left)`
    after,     ///< `after(right)`
    held,      ///< `held(operands[0], right)`
    within,    ///< `within(operands[0], right)`, with `until` as operands[1] if given
  };

  Kind kind = Kind::value;
  Comparison comparison = Comparison::equal;
  Operand left{};
  Operand right{};
  std::vector<Condition> operands{};
  Span span{};
};

struct Effect {
  enum class Kind : std::uint8_t { assign, add, subtract, fire, call };

  Kind kind = Kind::call;
  /// The parameter, the trigger or the function.
  Operand target{};
  Operand value{};
};

struct Error {
  std::string message;
  std::uint32_t offset = 0;
};

template <class T>
struct Parsed {
  std::optional<T> value{};
  /// Meaningful when there is no value.
  Error error{};
};

/// Linear in the text. Nesting past `limits::nesting` is an error; a flat chain of any length is one node.
[[nodiscard]] Parsed<Condition> parse_condition(std::string_view text);
[[nodiscard]] Parsed<Effect> parse_effect(std::string_view text);

}  // namespace flinch::syntax
