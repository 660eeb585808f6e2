#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include "flinch/detail/scope.hpp"

/// What a `Builder` returns for a parameter, a reaction or a message. Each is small and may be copied. Its
/// member functions need the builder; one that is also a handle works with the definition ever after.
namespace flinch {

template <ParameterType Type>
class ParameterBuilder : public TypedParameter<Type> {
 public:
  ParameterBuilder(detail::Draft& draft, Parameter handle) : TypedParameter<Type>{handle}, draft_(&draft) {}

  /// Keeps an unused trigger for that long: seconds, or a `std::chrono` duration.
  template <class Time>
  ParameterBuilder buffer(Time time) const {
    static_assert(Type == ParameterType::trigger, "flinch: only a trigger has a buffer");
    parameter().buffer = detail::seconds_of(time);
    return *this;
  }
  /// Keeps a trigger until it is used or reset.
  ParameterBuilder latch() const {
    static_assert(Type == ParameterType::trigger, "flinch: only a trigger has a latch");
    parameter().latch = true;
    return *this;
  }
  /// An earlier name, by which hot reload and saved games still find it.
  ParameterBuilder formerly(std::string name) const {
    parameter().formerly.emplace_back(std::move(name));
    return *this;
  }
  ParameterBuilder meta(Json meta) const {
    parameter().meta = std::move(meta);
    return *this;
  }

 private:
  [[nodiscard]] model::Parameter& parameter() const { return draft_->top().parameters[this->index()]; }

  detail::Draft* draft_;
};

template <class Context>
class ReactionBuilder : public Reaction,
                        public detail::OwnerBuilder<ReactionBuilder<Context>, Context, detail::NoData> {
 public:
  ReactionBuilder(detail::Draft& draft, Reaction handle)
      : Reaction(handle),
        detail::OwnerBuilder<ReactionBuilder, Context, detail::NoData>(
            {&draft,
             {detail::Site::Kind::reaction, static_cast<std::uint32_t>(handle.index())},
             &detail::no_data}) {}

  /// A `Condition`, a callback that returns bool, or text as a file spells it. Several must all hold.
  template <class T>
  ReactionBuilder when(T condition) const {
    this->scope_.require(std::move(condition));
    return *this;
  }

  /// Of the reactions in a group, only the first whose condition holds is true.
  ReactionBuilder group(std::string name) const {
    this->scope_.draft->top().reactions[index()].group = std::move(name);
    return *this;
  }
};

template <class Context, class Data, class Message>
class TransitionBuilder;

/// A message that transitions can wait on. With no C++ type, it is sent by name.
template <class Message = detail::NoData>
class MessageBuilder {
 public:
  MessageBuilder(detail::Draft& draft, std::uint32_t index) : draft_(&draft), index_(index) {}

  /// A field that `Message` describes, for conditions and effects: `hit[&Hit::damage] > 3`.
  template <class T, class Owner>
  [[nodiscard]] auto operator[](T Owner::*member) const {
    static_assert(std::is_base_of_v<Owner, Message>, "flinch: this member belongs to another message");
    constexpr ParameterType number =
        std::is_integral_v<T> || std::is_enum_v<T> ? ParameterType::integer : ParameterType::real;
    const Message sample{};
    return MessageField<(std::is_same_v<T, bool> ? ParameterType::boolean : number)>{
        draft_->field_at(index_, detail::offset_in(sample, sample.*member))};
  }

  /// These declare the next field of a message that has no C++ type.
  auto boolean(std::string name) const { return declare<ParameterType::boolean>(std::move(name)); }
  auto integer(std::string name) const { return declare<ParameterType::integer>(std::move(name)); }
  auto real(std::string name) const { return declare<ParameterType::real>(std::move(name)); }

 private:
  template <class, class, class>
  friend class TransitionBuilder;

  template <ParameterType Type>
  [[nodiscard]] MessageField<Type> declare(std::string name) const {
    static_assert(std::is_same_v<Message, detail::NoData>,
                  "flinch: a message type lists its fields in describe");
    return {draft_->add_field(index_, std::move(name), Type)};
  }

  detail::Draft* draft_;
  std::uint32_t index_;
};

}  // namespace flinch
