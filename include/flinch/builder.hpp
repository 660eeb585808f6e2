#pragma once

#include <cstdint>
#include <memory_resource>

#include <string>
#include <type_traits>
#include <utility>

#include "flinch/builder/parts.hpp"
#include "flinch/builder/states.hpp"
#include "flinch/condition.hpp"
#include "flinch/effect.hpp"
#include "flinch/registry.hpp"

namespace flinch {

namespace detail {

/// The members of a `Builder` that need no context type. They are public API.
class BuilderBase {
 public:
  /// How many requests and messages can wait at once.
  void queue(std::uint32_t capacity);
  /// How many `Frames` make a second. The default is 60.
  void frame_rate(double frames);
  /// Declares a way out, for a part that others will include. Transitions take its name as their target.
  void exit(std::string name);
  void meta(Json meta);

  /// `value` is a bool, a number, a `std::chrono` duration or `Frames`.
  template <class T>
  auto constant(std::string name, const T& value) {
    constexpr ParameterType type =
        std::is_same_v<T, bool> ? ParameterType::boolean : detail::type_of_terms<T>;
    return Constant<type>{model_builder().add_constant(std::move(name), detail::constant_value(value))};
  }
  /// For effects: the tick's seconds.
  [[nodiscard]] static Expression<ParameterType::real> dt() { return {{"dt"}}; }

  /// One with no `length` is given `frames`, or takes its timing from a clip file.
  ClipBuilder clip(const std::string& name) {
    return {model_builder(), model_builder().add_clip(name, {}), name};
  }
  template <class Time>
  ClipBuilder clip(const std::string& name, const Time& length) {
    return {model_builder(), model_builder().add_clip(name, detail::interval(length)), name};
  }
  /// From `io::load_clip_file`. States can then play its clips by name.
  void clip_file(const ClipFile& file) { model_builder().add_clip_file(file); }

  /// See `Registry::on_fault`.
  template <class Handler>
  void on_fault(Handler handler) {
    model_builder().registry().on_fault(std::move(handler));
  }

  /// What has been written, to save, draw or edit; include `flinch/model.hpp`. It compiles with `registry()`,
  /// where each lambda is named for its place: `Jump.do`, `Body/Idle.enter`, `Body/Idle.to(Run).when`.
  Result<Model> model() const;
  [[nodiscard]] const Registry& registry() const;

 protected:
  BuilderBase();
  explicit BuilderBase(Registry registry);
  BuilderBase(BuilderBase&&) noexcept = default;
  BuilderBase& operator=(BuilderBase&&) noexcept = default;
  ~BuilderBase() = default;

  /// Stops the program if this builder has been moved from.
  [[nodiscard]] ModelBuilder& model_builder() const;

 private:
  Shared<ModelBuilder> model_builder_;
};

}  // namespace detail

/// Writes a definition in C++. Its callbacks take a `Context`. A wrong type does not compile, and any other
/// mistake is returned by `build`.
///
/// Whatever has a name may be given one of the game's enum values first, which then works as its handle does.
template <class Context>
class Builder : public detail::BuilderBase {
 public:
  Builder() = default;
  /// What `registry` holds can be used by name, as in a file.
  explicit Builder(Registry registry) : BuilderBase(std::move(registry)) {}

  /// Makes a variant of `base`, as a file's `extends` does. Call it first. The builder gains the code and the
  /// handles of `base`, and whatever it declares under one of the same names changes that.
  void extends(const Definition<Context>& base) { model_builder().extend(base); }

  /// A parameter begins as false or zero, unless it is given a `value`, which may be a constant.
  template <class T = bool>
  auto boolean(std::string name, T value = {}) {
    return declare<Bool>({}, std::move(name), value);
  }
  template <class T = std::int32_t>
  auto integer(std::string name, T value = {}) {
    return declare<Int>({}, std::move(name), value);
  }
  template <class T = float>
  auto real(std::string name, T value = {}) {
    return declare<Float>({}, std::move(name), value);
  }
  auto trigger(std::string name) { return declare<Trigger>({}, std::move(name), false); }
  auto id(std::string name) { return declare<Id>({}, std::move(name), no_id); }
  /// It lists the values that `E` names, and begins as the first unless it is given a `value`.
  template <class E>
  ParameterBuilder<ParameterType::enumeration, Enum<E>> enumeration(std::string name,
                                                                    std::optional<E> value = {}) {
    return declare_enum({}, std::move(name), value);
  }
  template <class T = bool>
  auto boolean(detail::GameEnum auto id, std::string name, T value = {}) {
    return declare<Bool>(detail::EnumId::of(id), std::move(name), value);
  }
  template <class T = std::int32_t>
  auto integer(detail::GameEnum auto id, std::string name, T value = {}) {
    return declare<Int>(detail::EnumId::of(id), std::move(name), value);
  }
  template <class T = float>
  auto real(detail::GameEnum auto id, std::string name, T value = {}) {
    return declare<Float>(detail::EnumId::of(id), std::move(name), value);
  }
  auto trigger(detail::GameEnum auto id, std::string name) {
    return declare<Trigger>(detail::EnumId::of(id), std::move(name), false);
  }
  auto id(detail::GameEnum auto id, std::string name) {
    return declare<Id>(detail::EnumId::of(id), std::move(name), no_id);
  }
  template <class E>
  auto enumeration(detail::GameEnum auto id, std::string name, std::optional<E> value = {}) {
    return declare_enum(detail::EnumId::of(id), std::move(name), value);
  }

  /// Names a predicate (see `Registry::decision`) for use in conditions.
  template <class Predicate, class = std::enable_if_t<!std::is_convertible_v<Predicate, std::string>>>
  Decision decision(std::string name, Predicate predicate, Json meta = {}) {
    return model_builder().add_decision(
        std::move(name), detail::decision_prototype<Context>(std::move(predicate)), std::move(meta));
  }
  /// The same for a type in the registry, as a file does.
  Decision decision(std::string name, std::string type, Json fields = {}, Json meta = {}) {
    return model_builder().add_decision(std::move(name), std::move(type), std::move(fields), std::move(meta));
  }

  /// Declares a message, so that transitions can wait on it and traces name it. Handlers need no declaration.
  template <class Message>
  MessageBuilder<Message> message(std::string name, Json meta = {}) {
    return {model_builder(), model_builder().add_message(
                                 std::move(name), detail::message_prototype<Message>(), std::move(meta))};
  }
  MessageBuilder<> message(std::string name, Json meta = {}) {
    return {model_builder(), model_builder().add_message(std::move(name), std::move(meta))};
  }

  ReactionBuilder<Context> reaction(std::string name) {
    return {model_builder(), model_builder().add_reaction({}, std::move(name))};
  }
  ReactionBuilder<Context> reaction(detail::GameEnum auto id, std::string name) {
    return {model_builder(), model_builder().add_reaction(detail::EnumId::of(id), std::move(name))};
  }

  StateBuilder<Context> layer(std::string name) { return add_layer({}, std::move(name)); }
  StateBuilder<Context> layer(detail::GameEnum auto id, std::string name) {
    return add_layer(detail::EnumId::of(id), std::move(name));
  }

  /// A definition, or the errors. `memory` holds its program, and must outlive it. The builder may go on and
  /// build again, and its handles work with every definition that it builds.
  Result<Definition<Context>> build(
      std::pmr::memory_resource* memory = std::pmr::get_default_resource()) const {
    return detail::Typed::cast<Context>(model_builder().build(detail::ContextType::of<Context>(), memory));
  }

 private:
  template <class Handle, class T>
  ParameterBuilder<Handle::type> declare(detail::EnumId id, std::string name, T value) {
    constexpr auto type = Handle::type == ParameterType::trigger ? ParameterType::boolean : Handle::type;
    if constexpr (std::is_base_of_v<detail::ConstantName, T>) {
      static_assert(detail::is_assignable<Handle, T>(),
                    "flinch: the constant must have the parameter's type");
      const ParameterBuilder<type> declared{model_builder(),
                                            model_builder().add_parameter(id, std::move(name), type, {})};
      return declared.set(detail::Setting::value, value.name);
    } else {
      const Value first =
          detail::is_storable<type>(value) ? detail::to_stored<type>(value) : detail::to_value(value);
      return {model_builder(), model_builder().add_parameter(id, std::move(name), Handle::type, first)};
    }
  }

  template <class E>
  ParameterBuilder<ParameterType::enumeration, Enum<E>> declare_enum(detail::EnumId id, std::string name,
                                                                     std::optional<E> value) {
    return {model_builder(), model_builder().add_parameter(id, std::move(name), ParameterType::enumeration,
                                                           value ? detail::to_value(*value) : Value{},
                                                           detail::list_values<E>)};
  }

  StateBuilder<Context> add_layer(detail::EnumId id, std::string name) {
    const State added = model_builder().add_state(detail::ModelBuilder::no_parent, id, std::move(name));
    return {added, detail::writer_for<Context>(model_builder(), added)};
  }
};

}  // namespace flinch
