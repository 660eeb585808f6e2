#pragma once

#include <string>

#include "flinch/definition.hpp"

/// A definition's states, transitions and reactions as the source of a diagram. Link `flinch::io`.
/// Whatever a name holds, it is drawn as text.
namespace flinch::io {

/// For Graphviz.
[[nodiscard]] std::string to_dot(const AnyDefinition& definition);
/// A Mermaid state diagram.
[[nodiscard]] std::string to_mermaid(const AnyDefinition& definition);

}  // namespace flinch::io
