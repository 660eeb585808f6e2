#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "flinch/builder/parts.hpp"
#include "flinch/builder/states.hpp"
#include "flinch/condition.hpp"
#include "flinch/effect.hpp"
#include "flinch/registry.hpp"

namespace flinch {

/// Writes a definition in C++. Its callbacks take a `Context`. A wrong type does not compile, and any other
/// mistake is returned by `build`.
///
/// Whatever has a name may be given one of the game's enum values first, which then works as its handle does.
template <class Context>
class Builder {
 public:
  /// What `registry` holds can be used by name, as in a file.
  explicit Builder(Registry registry = {}) : draft_(detail::own(new detail::Draft{std::move(registry)})) {}
  Builder(Builder&&) noexcept = default;
  Builder& operator=(Builder&&) noexcept = default;

  /// A parameter begins as false or zero, unless it is given a `value`.
  auto boolean(std::string name, bool value = false) { return declare<Bool>({}, std::move(name), value); }
  auto integer(std::string name, std::int32_t value = 0) { return declare<Int>({}, std::move(name), value); }
  auto real(std::string name, float value = 0) { return declare<Float>({}, std::move(name), value); }
  auto trigger(std::string name) { return declare<Trigger>({}, std::move(name), false); }

  auto boolean(detail::Enum auto id, std::string name, bool value = false) {
    return declare<Bool>(detail::EnumId::of(id), std::move(name), value);
  }
  auto integer(detail::Enum auto id, std::string name, std::int32_t value = 0) {
    return declare<Int>(detail::EnumId::of(id), std::move(name), value);
  }
  auto real(detail::Enum auto id, std::string name, float value = 0) {
    return declare<Float>(detail::EnumId::of(id), std::move(name), value);
  }
  auto trigger(detail::Enum auto id, std::string name) {
    return declare<Trigger>(detail::EnumId::of(id), std::move(name), false);
  }

  /// Names a predicate (see `Registry::decision`) for use in conditions.
  template <class Predicate, class = std::enable_if_t<!std::is_convertible_v<Predicate, std::string>>>
  Decision decision(std::string name, Predicate predicate, Json meta = {}) {
    return draft_->add_decision(std::move(name), detail::decision_prototype<Context>(std::move(predicate)),
                                std::move(meta));
  }
  /// The same for a type in the registry, as a file does.
  Decision decision(std::string name, std::string type, Json fields = {}, Json meta = {}) {
    return draft_->add_decision({std::move(name), std::move(type), std::move(fields), std::move(meta)});
  }

  /// Declares a message, so that transitions can wait on it and traces name it. Handlers need no declaration.
  template <class Message>
  MessageBuilder<Message> message(std::string name, Json meta = {}) {
    return {*draft_,
            draft_->add_message(std::move(name), detail::message_prototype<Message>(), std::move(meta))};
  }
  MessageBuilder<> message(std::string name, Json meta = {}) {
    return {*draft_, draft_->add_message(std::move(name), std::move(meta))};
  }

  ReactionBuilder<Context> reaction(std::string name) {
    return {*draft_, draft_->add_reaction({}, std::move(name))};
  }
  ReactionBuilder<Context> reaction(detail::Enum auto id, std::string name) {
    return {*draft_, draft_->add_reaction(detail::EnumId::of(id), std::move(name))};
  }

  StateBuilder<Context> layer(std::string name) { return add_layer({}, std::move(name)); }
  StateBuilder<Context> layer(detail::Enum auto id, std::string name) {
    return add_layer(detail::EnumId::of(id), std::move(name));
  }

  /// How many requests and messages can wait at once.
  void queue(std::uint32_t capacity) { draft_->top().queue = capacity; }
  /// The room for coroutine frames in each controller.
  void reserve_coroutines(std::size_t bytes) { draft_->registry().reserve_coroutines(bytes); }
  void meta(Json meta) { draft_->top().meta = std::move(meta); }

  /// A definition, or the errors. `memory` holds its tables, and must outlive it. The builder may go on and
  /// build again, and its handles work with every definition that it builds.
  Result<Definition<Context>> build(
      std::pmr::memory_resource* memory = std::pmr::get_default_resource()) const {
    return detail::Typed::cast<Context>(draft_->build(detail::ContextType::of<Context>(), memory));
  }

  /// What has been written, to save, draw or edit. It compiles with `registry()`, where each lambda is named
  /// for its place: `Jump.do`, `Body/Idle.enter`, `Body/Idle.to(Run).when`.
  Result<Model> model() const { return draft_->model(); }
  [[nodiscard]] const Registry& registry() const { return draft_->registry(); }

 private:
  template <class Handle, class T>
  ParameterBuilder<Handle::type> declare(detail::EnumId id, std::string name, T value) {
    const std::optional<Value> initial = value == T{} ? std::nullopt : std::optional<Value>{value};
    return {*draft_, draft_->add_parameter(id, std::move(name), Handle::type, initial)};
  }

  StateBuilder<Context> add_layer(detail::EnumId id, std::string name) {
    const State added = draft_->add_state(detail::Draft::no_parent, id, std::move(name));
    return {added, detail::scope_of<Context>(*draft_, added)};
  }

  detail::Shared<detail::Draft> draft_;
};

}  // namespace flinch
