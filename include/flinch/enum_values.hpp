#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

namespace flinch {

namespace detail {

using VisitValue = void (*)(const void* visitor, std::string_view name, std::int64_t number);
/// Visits each value that one of the game's enums names.
using ListValues = void (*)(const void* visitor, VisitValue visit);

template <class E>
void list_values(const void* visitor, VisitValue visit);

}  // namespace detail

/// What a free function `void describe(Values<E>&)`, in the namespace of one of the game's enums, names its
/// values in. Files and the game then agree by name, whatever the order or the numbers on either side.
template <class E>
class Values {
 public:
  /// `name` is not copied, so give a literal.
  Values& add(std::string_view name, E value) {
    visit_(visitor_, name, static_cast<std::int64_t>(value));
    return *this;
  }

 private:
  friend void detail::list_values<E>(const void* visitor, detail::VisitValue visit);

  Values(const void* visitor, detail::VisitValue visit) : visitor_(visitor), visit_(visit) {}

  const void* visitor_;
  detail::VisitValue visit_;
};

namespace detail {

template <class T>
concept GameEnum = std::is_enum_v<T>;

template <class T>
concept NamedEnum = GameEnum<T> && requires(Values<T>& values) {
  describe(values);
};

template <class E>
void list_values(const void* visitor, VisitValue visit) {
  static_assert(NamedEnum<E>,
                "flinch: name the enum's values in a free function describe(flinch::Values<E>&)");
  Values<E> values{visitor, visit};
  if constexpr (NamedEnum<E>) describe(values);
}

/// Calls `visit(name, number)` for each.
template <class Visit>
void for_each_value(ListValues list, const Visit& visit) {
  list(&visit, [](const void* visitor, std::string_view name, std::int64_t number) {
    (*static_cast<const Visit*>(visitor))(name, number);
  });
}

/// Empty if it has none.
[[nodiscard]] std::string_view name_in(ListValues list, std::int64_t number);
[[nodiscard]] std::optional<std::int64_t> number_in(ListValues list, std::string_view name);

}  // namespace detail
}  // namespace flinch
