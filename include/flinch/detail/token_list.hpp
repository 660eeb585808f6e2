#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "flinch/agent.hpp"
#include "flinch/detail/shape.hpp"

/// Conditions and effects as written in C++, before the builder replaces their handles with names.
namespace flinch::detail {

/// A `StateId` that owns its name, since the state may be declared later.
struct StateRef {
  enum class Kind : std::uint8_t { none, handle, name, id };

  StateRef() = default;
  StateRef(State state) : kind(Kind::handle), handle(state) {}
  template <std::convertible_to<std::string_view> T>
  StateRef(const T& path) : kind(Kind::name), name(std::string_view{path}) {}
  template <GameEnum E>
  StateRef(E value) : kind(Kind::id), id(EnumId::of(value)) {}
  template <std::derived_from<State> T>
  StateRef(const T& state) : kind(Kind::handle), handle(state) {}

  Kind kind = Kind::none;
  State handle;
  std::string name;
  EnumId id;
};

/// A decision, or a field of a message, as conditions spell it.
struct Symbol {
  std::uint64_t family = 0;
  std::string text;
};

struct ConstantName : Symbol {
  /// Without quotes.
  std::string name;
};

/// Loosest first.
enum class Precedence : std::uint8_t { unknown, any, all, comparison, sum, product, atom };

/// A run of text, or a handle that stands for a name.
struct TokenItem {
  enum class Kind : std::uint8_t { text, symbol, parameter, state, not_finite };

  Kind kind = Kind::text;
  /// For text and for a symbol.
  Symbol symbol;
  Parameter parameter;
  StateRef state;
};

class TokenList {
 public:
  // Out of line, as for `Shape`.
  TokenList();
  TokenList(const TokenList& other);
  TokenList(TokenList&& other) noexcept;
  TokenList& operator=(const TokenList& other);
  TokenList& operator=(TokenList&& other) noexcept;
  ~TokenList();

  TokenList(const char* text);
  TokenList(std::string text);
  explicit TokenList(bool truth);
  explicit TokenList(double number);
  explicit TokenList(Frames time);
  explicit TokenList(EnumValue value);
  explicit TokenList(IdValue value);
  explicit TokenList(const Parameter& parameter);
  explicit TokenList(Symbol symbol);
  explicit TokenList(StateRef state);

  friend TokenList operator+(TokenList left, TokenList right);

  [[nodiscard]] const std::vector<TokenItem>& items() const { return items_; }

 private:
  std::vector<TokenItem> items_;
};

/// With a point, so that it is a float even if it is whole.
TokenList real_literal(double number);

struct Formula {
  TokenList tokens;
  Precedence precedence = Precedence::atom;
};

/// A typed parameter, a constant, a field of a message, or an expression.
template <class T>
concept Variable = (std::is_base_of_v<ParameterHandle, T> || std::is_base_of_v<Symbol, T> ||
                    std::is_base_of_v<Formula, T>)&&requires {
  T::type;
};

template <class T, ParameterType Type>
concept VariableOf = Variable<T> && T::type == Type;

/// Whether `T` can be assigned to the variable `V`.
template <class V, class T>
constexpr bool is_assignable() {
  constexpr bool is_whole = VariableOf<T, ParameterType::integer> || (Numeric<T> && std::is_integral_v<T>);
  if constexpr (V::type == ParameterType::enumeration) {
    return std::is_same_v<T, typename V::GameEnum> || requires {
      requires std::is_same_v<typename T::GameEnum, typename V::GameEnum>;
    };
  } else if constexpr (V::type == ParameterType::real) {
    return is_whole || VariableOf<T, V::type> || Numeric<T> || std::is_same_v<T, Frames>;
  } else {
    return VariableOf<T, V::type> || (V::type == ParameterType::integer && is_whole) ||
           (V::type == ParameterType::boolean && std::is_same_v<T, bool>) ||
           (V::type == ParameterType::id && std::is_same_v<T, IdValue>);
  }
}

/// A span of time as it was written, so that 0.1f stays 0.1.
template <class T>
double seconds_of(T span) {
  if constexpr (std::is_same_v<T, float>) {
    return widen(span);
  } else if constexpr (std::is_same_v<T, Duration>) {
    return span.valid() ? span.seconds() : -1;
  } else if constexpr (Seconds<T>) {
    return detail::to_seconds(span);
  } else {
    static_assert(Seconds<T>,
                  "flinch: a time is seconds, a std::chrono duration or, in a condition, a float parameter");
    return 0;
  }
}

/// Empty for any other type, which the caller rejects with a `static_assert`.
template <class T>
TokenList operand([[maybe_unused]] const T& value) {
  if constexpr (Numeric<T>) {
    return TokenList{detail::seconds_of(value)};
  } else if constexpr (std::is_base_of_v<Formula, T>) {
    return value.tokens;
  } else if constexpr (NamedEnum<T>) {
    return TokenList{EnumValue{name_in(list_values<T>, static_cast<std::int64_t>(value))}};
  } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, IdValue> || std::is_same_v<T, Frames> ||
                       std::is_base_of_v<ParameterHandle, T> || std::is_base_of_v<Symbol, T>) {
    return TokenList{value};
  } else {
    return {};
  }
}

template <class T>
TokenList interval(const T& time) {
  if constexpr (VariableOf<T, ParameterType::real> || std::is_same_v<T, Frames> ||
                (VariableOf<T, ParameterType::integer> && !std::is_base_of_v<ParameterHandle, T>)) {
    return detail::operand(time);
  } else {
    return TokenList{detail::seconds_of(time)};
  }
}

}  // namespace flinch::detail
