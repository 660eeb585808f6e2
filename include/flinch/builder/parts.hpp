#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "flinch/builder/owner.hpp"

/// What a `Builder` returns for a parameter, a reaction or a message. Each is small and may be copied. One
/// that is also a handle stays valid with the definition. Once the builder is gone, a call that would add to
/// it stops the program; see failure.hpp.
namespace flinch {

template <ParameterType Type, class Handle = TypedParameter<Type>>
class ParameterBuilder : public Handle {
 public:
  ParameterBuilder(detail::ModelBuilder& builder, Parameter handle)
      : Handle{handle}, builder_(builder), declared_(index_hint(handle)) {}

  /// Keeps an unused trigger for that long: seconds as a float or a double, a `std::chrono` duration,
  /// `Frames`, or a constant.
  template <class Time>
  ParameterBuilder buffer(Time time) const {
    static_assert(Type == ParameterType::trigger, "flinch: only a trigger has a buffer");
    static_assert(!std::is_integral_v<Time>,
                  "flinch: a buffer is not a bare integer; write 0.08 for seconds, or 80ms");
    return set(detail::Setting::buffer, detail::constant_value(time));
  }
  /// Keeps a trigger until it is used or reset.
  ParameterBuilder latch() const {
    static_assert(Type == ParameterType::trigger, "flinch: only a trigger has a latch");
    return set(detail::Setting::latch, true);
  }
  /// An earlier name, by which hot reload and saved games still find it.
  ParameterBuilder formerly(std::string name) const {
    return set(detail::Setting::formerly, std::move(name));
  }
  ParameterBuilder meta(Json meta) const { return set(detail::Setting::meta, std::move(meta)); }

 private:
  template <class>
  friend class Builder;

  [[nodiscard]] ParameterBuilder set(detail::Setting setting, Json value) const {
    builder_->set({detail::Site::Kind::parameter, declared_}, setting, std::move(value));
    return *this;
  }

  detail::BuilderLink builder_;
  std::uint32_t declared_;
};

template <class Context>
class ReactionBuilder : public Reaction,
                        public detail::OwnerBuilder<ReactionBuilder<Context>, Context, NoData> {
 public:
  ReactionBuilder(detail::ModelBuilder& builder, Reaction handle)
      : Reaction(handle),
        detail::OwnerBuilder<ReactionBuilder, Context, NoData>(
            {builder, {detail::Site::Kind::reaction, index_hint(handle)}, &detail::no_data}) {}

  /// A `Condition`, a callback that returns bool, or text as a file spells it. Several must all hold.
  template <class T>
  ReactionBuilder when(T condition) const {
    this->writer_.require(std::move(condition));
    return *this;
  }

  /// Of the reactions in a group, only the first whose condition holds is true.
  ReactionBuilder group(std::string name) const {
    this->writer_.builder->set(this->writer_.site, detail::Setting::group, std::move(name));
    return *this;
  }
};

template <class Context, class Data, class Message>
class TransitionBuilder;
template <class Context, class Data>
class StateBuilder;

/// A message that transitions can wait on. With no C++ type, it is sent by name.
template <class Message = NoData>
class MessageBuilder {
 public:
  MessageBuilder(detail::ModelBuilder& builder, std::uint32_t index) : builder_(builder), index_(index) {}

  /// A field that `Message` describes, for conditions and effects: `hit[&Hit::damage] > 3`.
  template <class T, class Owner>
  [[nodiscard]] auto operator[](T Owner::*member) const {
    static_assert(std::is_base_of_v<Owner, Message>, "flinch: this member belongs to another message");
    constexpr ParameterType type = std::is_same_v<T, bool>                      ? ParameterType::boolean
                                   : std::is_same_v<T, IdValue>                 ? ParameterType::id
                                   : std::is_integral_v<T> || std::is_enum_v<T> ? ParameterType::integer
                                                                                : ParameterType::real;
    const Message sample{};
    const detail::Symbol field = builder_->field_at(index_, detail::offset_in(sample, sample.*member));
    if constexpr (detail::NamedEnum<T>) {
      return EnumField<T>{{field}};
    } else {
      return MessageField<type>{field};
    }
  }

  /// These declare the next field of a message that has no C++ type.
  auto boolean(std::string name) const { return declare<ParameterType::boolean>(std::move(name)); }
  auto integer(std::string name) const { return declare<ParameterType::integer>(std::move(name)); }
  auto real(std::string name) const { return declare<ParameterType::real>(std::move(name)); }
  auto id(std::string name) const { return declare<ParameterType::id>(std::move(name)); }
  template <class E>
  EnumField<E> enumeration(std::string name) const {
    return {declare<ParameterType::enumeration>(std::move(name), detail::list_values<E>)};
  }

 private:
  template <class, class, class>
  friend class TransitionBuilder;
  template <class, class>
  friend class StateBuilder;

  template <ParameterType Type>
  [[nodiscard]] MessageField<Type> declare(std::string name, detail::ListValues values = nullptr) const {
    static_assert(std::is_same_v<Message, NoData>, "flinch: a message type lists its fields in describe");
    return {builder_->add_field(index_, std::move(name), Type, values)};
  }

  detail::BuilderLink builder_;
  std::uint32_t index_;
};

}  // namespace flinch
