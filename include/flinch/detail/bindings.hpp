#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/catalog.hpp"
#include "flinch/detail/context_type.hpp"
#include "flinch/detail/erased_call.hpp"
#include "flinch/detail/payload.hpp"
#include "flinch/detail/shared.hpp"
#include "flinch/fwd.hpp"
#include "flinch/handles.hpp"
#include "flinch/status.hpp"

/// The game's code with its types erased: what a `Registry` holds, and what is linked into a program.
///
/// The library's code for fields, messages, aliases and faults is reached through pointers that registering
/// them sets, so a game that has none of them links none of it.
namespace flinch::detail {

struct BehaviourRecord;
struct Binding;
class Linker;
struct Shape;

struct Handler {
  TypeId message = TypeId::none;
  /// Returns whether it handled the message.
  bool (*call)(const void* target, void* data, void* context, Step& step, const void* message) = nullptr;
};

/// An object that each agent has for as long as it lives. `size` is 0 for none.
struct DataType {
  std::size_t size = 0;
  std::size_t alignment = 1;
  /// For messages.
  std::string_view name{};
  TypeId id = TypeId::none;
  void (*construct)(const void* target, void* data) = nullptr;
  void (*destroy)(void* data) = nullptr;
  /// Move-assigns between two live objects.
  void (*move)(void* from, void* to) = nullptr;
  /// Its members, or null if its `describe` does not cover them all.
  const Shape* members = nullptr;
  /// Whether copying its bytes copies just what a snapshot would.
  bool plain = false;
  /// Changes whenever the saved bytes change meaning. The same on every platform.
  std::uint64_t schema = 0;
};

/// One use of a function (`execute` alone), a decision (`test` alone) or an action, with its fields set.
struct Behaviour {
  Shared<const void> target{};
  Callback enter{};
  Callback execute{};
  Callback exit{};
  Predicate test{};
  std::span<const Handler> handlers{};
  DataType data{};
  /// While its state is active, the parent state runs no `do`.
  bool overrides_parent = false;
};

/// Moves between a message's C++ type and its declared fields, in the order of `TypeInfo::fields`.
struct MessageType {
  const PayloadType* payload = nullptr;
  /// An integer that does not fit an int is read as a float.
  Value (*read)(const void* prototype, const void* message, std::size_t field) = nullptr;
  /// Returns whether the member can hold the value.
  bool (*write)(const void* prototype, void* message, std::size_t field, const Value& value) = nullptr;
  /// Builds a default message in `storage`. Null if the type has no default.
  void (*make)(void* storage) = nullptr;
  /// Whether its fields are all that it holds, and conditions can read each of them.
  bool is_all_fields = false;
  void (*link)(Linker& linker, const Binding& binding) = nullptr;
};

struct Binding {
  TypeInfo info;
  /// None if any context will do.
  TypeId context = TypeId::none;
  Shared<const void> prototype{};
  /// For all but messages. `fields` has been checked against `info`, and holds only what the file gave.
  /// `definition` is being compiled: only its parameters may be looked up.
  Behaviour (*make)(const Binding& binding, const Json& fields, const AnyDefinition& definition) = nullptr;
  /// Null if it has no fields. Gives them their values, and returns whether those are sound.
  bool (*settle_fields)(Linker& linker, const TypeInfo& type, BehaviourRecord& use) = nullptr;
  MessageType message{};
};

void link_aliases(Linker& linker);

/// Ties one of the game's enum values to a name.
struct Alias {
  enum class Kind : std::uint8_t { parameter, state, reaction };

  Kind kind = Kind::parameter;
  EnumId id{};
  /// For a state, a path or an unambiguous tail. One that the model lacks is skipped.
  std::string name{};
  void (*link_all)(Linker& linker) = link_aliases;
};

struct Concern;
void call_fault_handler(const Program& program, Status status, const Concern& concern) noexcept;

struct FaultHandler {
  Shared<const void> target{};
  void (*call)(const void* target, const Fault& fault) = nullptr;
  /// Makes the `Fault`, and calls `call`.
  decltype(&call_fault_handler) report = nullptr;
};

struct Bindings {
  // Out of line, as for `Shape`.
  Bindings();
  Bindings(const Bindings& other);
  Bindings(Bindings&& other) noexcept;
  Bindings& operator=(const Bindings& other);
  Bindings& operator=(Bindings&& other) noexcept;
  ~Bindings();

  /// Of two with the same kind, name and context, the later counts. A message that is bound but that the
  /// model does not declare is declared by its binding. Copies share their bindings, and none is listed
  /// twice.
  std::vector<Shared<const Binding>> entries;
  std::vector<Alias> aliases;
  /// Reserved in each controller of a definition that has coroutines.
  std::size_t coroutine_bytes = 8192;
  /// A line for each that was made while registering. Linking reports them.
  std::string mistakes;
  FaultHandler on_fault{};
};

const Bindings& bindings_of(const Registry& registry);

}  // namespace flinch::detail
