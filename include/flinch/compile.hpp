#pragma once

#include <cstdint>
#include <memory_resource>

#include "flinch/definition.hpp"
#include "flinch/detail/context_type.hpp"

namespace flinch {

namespace detail {

/// `family` is that of the handles that a builder has already given out, or 0.
Result<AnyDefinition> compile(const Model& model, const Registry* registry, ContextType context,
                              std::pmr::memory_resource* memory, std::uint64_t family = 0);

}  // namespace detail

/// Checks a model, binds the functions and types that it names, and builds its program in `memory`, which
/// must outlive the definition. Gives a definition, or every error. The registry need not outlive it.
template <class Context = NoContext>
Result<Definition<Context>> compile(const Model& model, const Registry& registry,
                                    std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
  return detail::Typed::cast<Context>(
      detail::compile(model, &registry, detail::ContextType::of<Context>(), memory));
}

/// For a model that names no C++.
template <class Context = NoContext>
Result<Definition<Context>> compile(const Model& model,
                                    std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
  return detail::Typed::cast<Context>(
      detail::compile(model, nullptr, detail::ContextType::of<Context>(), memory));
}

}  // namespace flinch
