#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "flinch/detail/padding.hpp"
#include "flinch/detail/shape.hpp"
#include "flinch/number.hpp"

namespace flinch {

template <class T>
class Members;

namespace detail {

template <class T>
concept DescribesItself = requires(Members<T>& members) {
  T::describe(members);
};
template <class T>
concept Described = DescribesItself<T> || requires(Members<T>& members) {
  describe(members);
};

template <class T>
inline constexpr bool is_scalar_field = std::is_arithmetic_v<T> || std::is_enum_v<T> ||
                                        std::is_same_v<T, std::string> || std::is_same_v<T, Duration>;
template <class T>
inline constexpr bool is_field = is_scalar_field<T> || std::is_same_v<T, Number> ||
                                 std::is_same_v<T, IdValue> || std::is_base_of_v<ParameterHandle, T>;
template <class T>
inline constexpr bool is_field<std::vector<T>> = is_scalar_field<T>;

template <class T>
Shape shape_of(const T& sample);

template <class T, class M>
std::size_t offset_in(const T& object, const M& member) {
  return static_cast<std::size_t>(reinterpret_cast<const std::byte*>(std::addressof(member)) -
                                  reinterpret_cast<const std::byte*>(std::addressof(object)));
}

}  // namespace detail

/// What a type's `static void describe(Members<T>&)` lists its members in. For a type that you cannot edit,
/// write `describe` as a free function in its namespace.
template <class T>
class Members {
 public:
  /// The options of one field. Valid until the next member is listed.
  class Field {
   public:
    /// Inclusive; of each item, for a list. A value outside it is an error when the model is compiled.
    template <detail::Numeric Min, detail::Numeric Max>
    Field range(Min min, Max max) {
      info().min = bound(min);
      info().max = bound(max);
      return *this;
    }
    Field help(std::string text) {
      info().help = std::move(text);
      return *this;
    }

   private:
    friend Members;

    explicit Field(detail::Shape& record) : record_(&record), index_(record.members.size() - 1) {}

    [[nodiscard]] FieldInfo& info() const { return record_->members[index_].info; }

    static double bound(float number) { return detail::widen(number); }
    static double bound(auto number) { return static_cast<double>(number); }

    detail::Shape* record_;
    std::size_t index_;
  };

  /// A member that files set, or that guards read in a message. Its default is its value in the object that
  /// was registered. In per-agent data it is also saved. For a handle, such as a `Trigger`, a file gives the
  /// parameter's name.
  template <class M, class Owner>
  Field field(std::string name, M Owner::*member) {
    static_assert(detail::is_field<M>,
                  "flinch: a field is a bool, a number, an enum, a std::string, a Duration, a std::vector of "
                  "one of those, a flinch::Number, a flinch::IdValue or a parameter's handle");
    detail::Member& added = add(detail::Member::Role::field, std::move(name), sample_.*member);
    added.shape = detail::shape_of(sample_.*member);
    return Field{record_};
  }

  /// A member of per-agent data that snapshots keep, and that files do not see. It may be what a field may
  /// be, a described type, or a `std::vector`, `std::array` or `std::optional` of those.
  template <class M, class Owner>
  void save(std::string name, M Owner::*member) {
    static_assert(!std::is_const_v<M>, "flinch: a const member cannot be restored; skip it");
    static_assert(!std::is_base_of_v<detail::ParameterHandle, M>,
                  "flinch: a handle is not saved; make it a field, or skip it");
    add(detail::Member::Role::saved, std::move(name), sample_.*member).shape =
        detail::shape_of(sample_.*member);
  }

  /// A member that snapshots leave out on purpose, such as a cache.
  template <class M, class Owner>
  void skip(M Owner::*member) {
    add(detail::Member::Role::skipped, {}, sample_.*member).shape.size = sizeof(M);
    // An aggregate's count takes in every element of a built-in array.
    const std::size_t elements = sizeof(M) / sizeof(std::remove_all_extents_t<M>);
    if (record_.member_count >= elements) record_.member_count -= elements - 1;
  }

  /// Says that the gaps between the listed members are padding, where the compiler cannot tell.
  void skip_padding() { record_.gaps_are_padding = true; }

 private:
  friend detail::Shape detail::shape_of<T>(const T& sample);

  Members(detail::Shape& record, const T& sample) : record_(record), sample_(sample) {}

  template <class M>
  detail::Member& add(detail::Member::Role role, std::string name, const M& member) {
    detail::Member& added = record_.add_member();
    added.role = role;
    added.info.name = std::move(name);
    added.offset = detail::offset_in(sample_, member);
    return added;
  }

  detail::Shape& record_;
  const T& sample_;
};

namespace detail {

/// Stands for any member while they are counted. It is never called, but Clang wants it defined.
template <class Aggregate>
struct AnyMember {
  template <class M, class = std::enable_if_t<!std::is_base_of_v<M, Aggregate>>>
  operator M() const {
    return std::move(*static_cast<M*>(never_read));
  }

  void* never_read;
};

/// Never more than it has.
template <class T, class... Counted>
constexpr std::size_t count_members() {
  if constexpr (sizeof...(Counted) < 64 && requires { T{Counted{}..., AnyMember<T>{}}; }) {
    return count_members<T, Counted..., AnyMember<T>>();
  } else {
    return sizeof...(Counted);
  }
}

template <class Item, class Sequence>
void set_items(Shape& shape, std::size_t max_length) {
  static_assert(!std::is_base_of_v<ParameterHandle, Item>, "flinch: a handle is not saved; skip it");
  shape.kind = Shape::Kind::sequence;
  shape.max_length = max_length;
  shape.add_member().shape = detail::shape_of(Item{});
  if constexpr (std::is_same_v<Sequence, std::optional<Item>>) {
    shape.length = [](const void* at) -> std::size_t {
      return static_cast<const Sequence*>(at)->has_value();
    };
    shape.item = [](void* at, std::size_t) -> void* { return std::addressof(**static_cast<Sequence*>(at)); };
    shape.resize = [](void* at, std::size_t length) {
      *static_cast<Sequence*>(at) = length == 0 ? Sequence{} : Sequence{Item{}};
    };
  } else {
    shape.length = [](const void* at) { return static_cast<const Sequence*>(at)->size(); };
    shape.item = [](void* at, std::size_t index) -> void* {
      return static_cast<Sequence*>(at)->data() + index;
    };
    if constexpr (std::is_same_v<Sequence, std::vector<Item>>) {
      shape.resize = [](void* at, std::size_t length) { static_cast<Sequence*>(at)->resize(length); };
    }
  }
}

inline void classify(Shape& shape, const std::string*) { shape.kind = Shape::Kind::text; }
inline void classify(Shape& shape, const Duration*) { shape.kind = Shape::Kind::duration; }
inline void classify(Shape& shape, const Number*) { shape.kind = Shape::Kind::number; }
inline void classify(Shape& shape, const IdValue*) {
  shape.kind = Shape::Kind::unsigned_integer;
  shape.meaning.type = ParameterType::id;
}
inline void classify(Shape& shape, const std::vector<bool>*) { shape.kind = Shape::Kind::bits; }
template <class Item>
void classify(Shape& shape, const std::vector<Item>*) {
  set_items<Item, std::vector<Item>>(shape, SIZE_MAX);
}
template <class Item, std::size_t Length>
void classify(Shape& shape, const std::array<Item, Length>*) {
  set_items<Item, std::array<Item, Length>>(shape, Length);
}
template <class Item>
void classify(Shape& shape, const std::optional<Item>*) {
  set_items<Item, std::optional<Item>>(shape, 1);
}
template <class T>
void classify(Shape& shape, const T*) {
  if constexpr (std::is_enum_v<T>) {
    detail::classify(shape, static_cast<const std::underlying_type_t<T>*>(nullptr));
    if constexpr (NamedEnum<T>) shape.meaning = handle_type<Enum<T>>;
  } else if constexpr (std::is_base_of_v<ParameterHandle, T>) {
    static_assert(sizeof(T) == sizeof(Parameter),
                  "flinch: declare the member as a plain handle, such as flinch::Trigger");
    shape.kind = Shape::Kind::handle;
    shape.meaning = handle_type<T>;
  } else if constexpr (std::is_same_v<T, bool>) {
    shape.kind = Shape::Kind::boolean;
  } else if constexpr (std::is_integral_v<T>) {
    // Whether char has a sign depends on the platform.
    const bool has_sign = std::is_signed_v<T> && !std::is_same_v<T, char>;
    shape.kind = has_sign ? Shape::Kind::signed_integer : Shape::Kind::unsigned_integer;
  } else {
    static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                  "flinch: this member cannot be saved; describe its type, or skip it");
    shape.kind = Shape::Kind::real;
  }
}

template <class T>
Shape shape_of([[maybe_unused]] const T& sample) {
  Shape shape;
  shape.name = type_name<T>();
  shape.size = sizeof(T);
  shape.alignment = alignof(T);
  if constexpr (Described<T>) {
    shape.kind = Shape::Kind::record;
    shape.first_offset = std::is_polymorphic_v<T> ? sizeof(void*) : std::is_empty_v<T> ? sizeof(T) : 0;
    if constexpr (std::is_aggregate_v<T>) shape.member_count = count_members<T>();
    Members<T> members{shape, sample};
    if constexpr (DescribesItself<T>) {
      T::describe(members);
    } else {
      describe(members);
    }
    if (!shape.gaps_are_padding) {
      const std::vector<std::size_t> gaps = gaps_in(shape);
      shape.gaps_are_padding = gaps.empty() || detail::are_padding(gaps, shape, sample);
    }
  } else {
    detail::classify(shape, static_cast<const T*>(nullptr));
  }
  return shape;
}

}  // namespace detail
}  // namespace flinch
