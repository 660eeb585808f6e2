#pragma once

#include <cstdint>
#include <memory_resource>
#include <utility>
#include <vector>

#include "flinch/catalog.hpp"
#include "flinch/definition.hpp"
#include "flinch/detail/bindings.hpp"

namespace flinch {

namespace detail {

const Bindings& bindings_of(const Registry& registry);

/// `family` is that of the handles that a builder has already given out, or 0.
Result<AnyDefinition> compile(Model model, const Bindings& bindings, ContextType context,
                              std::pmr::memory_resource* memory, std::uint64_t family = 0);

}  // namespace detail

/// Checks a model, binds the functions and types that it names, and builds its tables in `memory`, which
/// must outlive the definition. Gives a definition, or every error. The registry need not outlive it.
template <class Context = NoContext>
Result<Definition<Context>> compile(Model model, const Registry& registry,
                                    std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
  return detail::Typed::cast<Context>(detail::compile(std::move(model), detail::bindings_of(registry),
                                                      detail::ContextType::of<Context>(), memory));
}

/// For a model that names no C++.
template <class Context = NoContext>
Result<Definition<Context>> compile(Model model,
                                    std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
  return detail::Typed::cast<Context>(
      detail::compile(std::move(model), {}, detail::ContextType::of<Context>(), memory));
}

/// The context of a definition that runs without the game.
struct Rehearsal {
  /// What each decision answers, by its place in the model. One past the end answers false.
  std::vector<bool> answers{};
};

/// Compiles for tools and tests: functions and actions do nothing, and decisions answer from the context.
/// Given a catalog, the model's types and fields are checked against it.
Result<Definition<Rehearsal>> rehearse(Model model, const Catalog* catalog = nullptr);

}  // namespace flinch
