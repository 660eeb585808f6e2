#pragma once

#include <cstddef>
#include <memory_resource>
#include <span>

#include "flinch/definition.hpp"
#include "flinch/detail/context_type.hpp"

/// Definitions that were compiled when the game was built. They need only `flinch::runtime`.
namespace flinch {

/// What `flinch bake` made of a file, such as `hero::baked`. Only generated code looks inside.
struct Baked {
  using ReadClipFiles = void (*)(detail::Program& program, std::span<const std::byte> bytes);

  std::span<const unsigned char> bytes{};
  /// Null if it has no clip files, so that the game links no code for them.
  ReadClipFiles read_clip_files = nullptr;
};

namespace detail {

void read_clip_files(Program& program, std::span<const std::byte> bytes);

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
