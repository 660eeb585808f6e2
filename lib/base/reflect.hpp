#pragma once

#include <boost/preprocessor/repetition/enum_params.hpp>
#include <boost/preprocessor/repetition/repeat_from_to.hpp>
#include <cstddef>
#include <type_traits>

/// The members of an aggregate, without naming them, so that no list of them can fall behind. Boost.PFR does
/// this from Boost 1.75 on.
namespace flinch::detail::reflect {

/// Initialises any one member.
struct Any {
  template <class Member>
  operator Member() const;
};

template <class T, class... Counted>
constexpr std::size_t count() {
  if constexpr (requires { T{Counted{}..., Any{}}; }) {
    return count<T, Counted..., Any>();
  } else {
    return sizeof...(Counted);
  }
}

/// Specialise it for a struct that has a constructor. A wrong count does not compile.
template <class T>
inline constexpr std::size_t member_count = count<T>();

template <std::size_t Count>
struct Binder;

#define FLINCH_BINDER(z, count, unused)                          \
  template <>                                                    \
  struct Binder<count> {                                         \
    template <class T, class Use>                                \
    static auto apply(T& object, const Use& use) {               \
      auto& [BOOST_PP_ENUM_PARAMS_Z(z, count, member)] = object; \
      return use(BOOST_PP_ENUM_PARAMS_Z(z, count, member));      \
    }                                                            \
  };
BOOST_PP_REPEAT_FROM_TO(1, 100, FLINCH_BINDER, )
#undef FLINCH_BINDER

/// Calls `use(members...)`.
template <class T, class Use>
auto with_members(T& object, const Use& use) {
  return Binder<member_count<std::remove_const_t<T>>>::apply(object, use);
}

template <class T, class Visit>
void for_each_member(T& object, const Visit& visit) {
  with_members(object, [&](auto&... members) { (visit(members), ...); });
}

template <class... T>
struct Types {};

struct ListTypes {
  template <class... T>
  Types<T...> operator()(T&... /*members*/) const {
    return {};
  }
};

template <class T>
using MemberTypes = decltype(with_members(std::declval<T&>(), ListTypes{}));

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

}  // namespace flinch::detail::reflect
