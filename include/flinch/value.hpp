#pragma once

#include <boost/variant2/variant.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace flinch {

/// Saved games hold these numbers.
enum class ParameterType : std::uint8_t { boolean, integer, real, trigger, enumeration, id };

/// One of an enum's values. It does not own the name: one that flinch gives lasts as long as its definition.
struct EnumValue {
  std::string_view name{};

  bool operator==(const EnumValue&) const = default;
};

/// What an id holds: 64 opaque bits for one of the game's entities or handles. By default it is `none`, which
/// is all ones, so 0 is a valid id.
class IdValue {
 public:
  constexpr IdValue() = default;
  template <class T, class = std::enable_if_t<(std::is_integral_v<T> && !std::is_same_v<T, bool>) ||
                                              std::is_enum_v<T>>>
  constexpr explicit IdValue(T id) : bits_(static_cast<std::uint64_t>(id)) {}

  [[nodiscard]] constexpr bool is_none() const { return *this == IdValue{}; }
  /// As the game's integer or enum.
  template <class T = std::uint64_t>
  [[nodiscard]] constexpr T as() const {
    return static_cast<T>(bits_);
  }

  bool operator==(const IdValue&) const = default;

 private:
  std::uint64_t bits_ = ~std::uint64_t{0};
};

/// A file's `none`.
inline constexpr IdValue no_id{};

/// A parameter's value, for code that learns types at run time. A trigger reads as a bool.
using Value = boost::variant2::variant<bool, std::int32_t, float, EnumValue, IdValue>;

/// As files spell it: "bool", "int", "float", "trigger", "enum" or "id".
[[nodiscard]] std::string_view to_string(ParameterType type);

/// As traces print it, in any locale: `true`, `4`, floats as by `%g`, any NaN as `nan`, an enum by name, and
/// an id in decimal or as `none`.
[[nodiscard]] std::string to_string(const Value& value);

}  // namespace flinch
