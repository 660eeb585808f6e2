#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The grammar of conditions and effects. Names are not resolved here.
namespace flinch::syntax {

/// Bytes of the parsed text.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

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

enum class Comparison : std::uint8_t { less, less_equal, greater, greater_equal, equal, not_equal };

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

/// A name as conditions, effects and scripts spell it: in single quotes unless it is a plain identifier.
[[nodiscard]] std::string quote_name(std::string_view name);
/// The same for a state's path, whose slashes need no quotes.
[[nodiscard]] std::string quote_path(std::string_view path);

/// The shortest text that reads back as the same number, in any locale.
[[nodiscard]] std::string spell(double number);
[[nodiscard]] std::string spell(float number);
[[nodiscard]] std::string_view spell(Comparison comparison);

}  // namespace flinch::syntax
