#pragma once

#include <memory_resource>
#include <span>

#include "flinch/definition.hpp"
#include "flinch/detail/context_type.hpp"
#include "flinch/detail/features.hpp"

/// Definitions that were compiled when the game was built. They need only `flinch::runtime`.
namespace flinch {

/// What `flinch bake` made of a file, such as `hero::baked`. Only generated code looks inside.
struct Baked {
  std::span<const unsigned char> bytes{};
  // The code that it needs. Those that it does not are null.
  std::span<const detail::AddFeature> features{};
  std::span<const detail::MakeStage> stages{};
  detail::ReadJson read_json = nullptr;
  detail::ReadClipFiles read_clip_files = nullptr;
};

namespace detail {

Result<AnyDefinition> link(const Baked& baked, const Registry* registry, ContextType context,
                           std::pmr::memory_resource* memory);

}  // namespace detail

/// What `compile` is to a model: binds the functions and types that it names, and builds its program in
/// `memory`. Gives a definition, or every error. The registry need not outlive it.
template <class Context = NoContext>
Result<Definition<Context>> link(const Baked& baked, const Registry& registry,
                                 std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
  return detail::Typed::cast<Context>(
      detail::link(baked, &registry, detail::ContextType::of<Context>(), memory));
}

/// For a file that names no C++.
template <class Context = NoContext>
Result<Definition<Context>> link(const Baked& baked,
                                 std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
  return detail::Typed::cast<Context>(
      detail::link(baked, nullptr, detail::ContextType::of<Context>(), memory));
}

}  // namespace flinch
