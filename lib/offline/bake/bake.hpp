#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/definition.hpp"
#include "offline/features.hpp"

/// Turns a definition into C++. `flinch bake` is the way in.
namespace flinch::detail {

/// A definition as lowered, before anything was linked, and the engine's code that it needs.
struct Packed {
  std::vector<std::byte> bytes{};
  std::vector<NamedFeature> features{};
  /// By kind of stage, up to the last that it has.
  std::vector<bool> stages{};
  bool has_json = false;
  bool has_clip_files = false;
};

[[nodiscard]] Packed pack(const AnyDefinition& definition);

struct BakeNames {
  /// The namespace to put the definition's own in, such as `game::enemies`. It may be empty.
  std::string outer_namespace;
  /// How the source file includes the header.
  std::string header;
};

/// What both files begin with.
inline constexpr std::string_view baked_mark = "// Made by `flinch bake`";

struct BakedCode {
  std::string header;
  std::string source;
};

/// The definition must come from a file, whose name gives it a namespace.
[[nodiscard]] Result<BakedCode> bake(const AnyDefinition& definition, const BakeNames& names);

}  // namespace flinch::detail
