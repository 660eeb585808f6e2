#pragma once

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

#include "flinch/catalog.hpp"
#include "flinch/compile.hpp"
#include "flinch/detail/phases.hpp"
#include "flinch/fault.hpp"
#include "flinch/members.hpp"

namespace flinch {

/// The game's code, under the names that files use. One registry serves every context type: `compile` takes
/// what suits its context, and says so when a file names something written for another.
///
/// A *callback* is a lambda, a function, or a member function of the context. It takes any of these, in any
/// order: the context by reference, a `Step&`, a `float` for `dt`, and a `State` for the state it belongs to.
/// One that instead takes a `Routine<Context>` by value and returns `Task` is a coroutine.
///
/// `Context` is read from the signatures. Give it for a generic lambda, or for code written for a base class
/// of the context. Registering a name again for the same context replaces it.
class Registry {
 public:
  /// What an effect calls. `nullptr` binds the name to nothing, for a game that only reads the results.
  template <class Context = detail::Deduced, class Callback>
  Registry& function(std::string name, Callback callback, std::string help = {}) {
    return add(std::move(name),
               detail::own(new auto(detail::function_prototype<Context>(std::move(callback)))),
               std::move(help));
  }

  /// A callback that returns bool and takes everything const. A class with a call operator may describe
  /// fields (see `Members`), whose defaults are those of `predicate`.
  template <class Context = detail::Deduced, class Predicate>
  Registry& decision(std::string type, Predicate predicate, std::string help = {}) {
    return add(std::move(type),
               detail::own(new auto(detail::decision_prototype<Context>(std::move(predicate)))),
               std::move(help));
  }

  /// A class with any of the const callbacks `enter`, `execute` and `exit`, and `Handlers` (see `On`).
  /// Agents share it. If it has a nested type `Data`, each agent has one, which callbacks may take too.
  /// It may describe fields, whose defaults are those of `defaults`.
  template <class Context = detail::Deduced, class Action>
  Registry& action(std::string type, Action defaults, std::string help = {}) {
    return add(std::move(type), detail::own(new auto(detail::action_prototype<Context>(std::move(defaults)))),
               std::move(help));
  }

  /// A class with any of the callbacks `enter`, `update` and `exit`, and `Handlers`. Files list it among a
  /// state's `actions`. Each agent has its own copy of `initial`; a class that cannot be copied is
  /// default-constructed, and takes only the fields.
  /// With `static constexpr bool overrides_parent = true`, its update runs in place of its parent state's.
  template <class Context = detail::Deduced, class Class>
  Registry& state_class(std::string type, Class initial, std::string help = {}) {
    return add(std::move(type), detail::own(new auto(detail::class_prototype<Context>(std::move(initial)))),
               std::move(help));
  }

  /// Lets transitions wait on a `Message`, and read the fields that it describes.
  template <class Message>
  Registry& message(std::string name, std::string help = {}) {
    return add(std::move(name), detail::own(new auto(detail::message_prototype<Message>())), std::move(help));
  }

  /// Lets one of the game's enum values stand for a name, in every definition that has that name.
  Registry& parameter(detail::GameEnum auto id, std::string name) {
    return alias({detail::Alias::Kind::parameter, detail::EnumId::of(id), std::move(name)});
  }
  Registry& state(detail::GameEnum auto id, std::string path) {
    return alias({detail::Alias::Kind::state, detail::EnumId::of(id), std::move(path)});
  }
  Registry& reaction(detail::GameEnum auto id, std::string name) {
    return alias({detail::Alias::Kind::reaction, detail::EnumId::of(id), std::move(name)});
  }

  /// The room for coroutine frames in each controller of a definition that has coroutines.
  Registry& reserve_coroutines(std::size_t bytes);

  /// Calls `handler(const Fault&)` at each fault of a controller or a crowd whose definition is compiled from
  /// this registry, from inside the call that has the fault. Threads that share the definition share the
  /// handler. It must not throw, or use that controller or crowd. A second one replaces the first.
  template <class Handler>
  Registry& on_fault(Handler handler) {
    static_assert(std::is_invocable_v<const Handler&, const Fault&>,
                  "flinch: a fault handler is const, and takes a const flinch::Fault&");
    bindings_.on_fault = {
        detail::own(new Handler(std::move(handler))),
        [](const void* target, const Fault& fault) { (*static_cast<const Handler*>(target))(fault); },
        detail::call_fault_handler};
    return *this;
  }

  /// What is registered, in order. `io::to_text` writes it for `flinch check --types` and the editor.
  [[nodiscard]] Catalog catalog() const;

 private:
  friend const detail::Bindings& detail::bindings_of(const Registry& registry);
  friend detail::ModelBuilder;

  Registry& add(std::string&& name, const detail::Shared<detail::Prototype>& prototype, std::string&& help);
  /// Adds it whatever its name. A builder's defaults are checked as uses, when they are compiled.
  void bind(std::string&& name, const detail::Shared<detail::Prototype>& prototype, std::string&& help,
            bool checks_defaults = false);
  Registry& alias(detail::Alias alias);

  detail::Bindings bindings_;
};

}  // namespace flinch
