#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/definition.hpp"

/// Turns a definition into C++. `flinch bake` is the way in.
namespace flinch::detail {

/// The definition as lowered, before anything was linked, for a `Baked`.
[[nodiscard]] std::vector<std::byte> pack(const AnyDefinition& definition);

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
