#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flinch/definition.hpp"

namespace flinch::io {

/// A definition as boxes and arrows, for each output format to write. Text is printable but not yet escaped.
struct Diagram {
  using Lines = std::vector<std::string>;

  /// A state, or a pseudostate such as `(pop)` at one end of an arrow.
  struct Box {
    enum class Kind : std::uint8_t { state, instant, parallel, pseudostate };

    Kind kind = Kind::state;
    /// A plain identifier.
    std::string id{};
    std::string name{};
    /// The id of the child that is entered first.
    std::string initial{};
    std::vector<Box> boxes{};
  };

  struct Arrow {
    std::string from{};
    std::string to{};
    Lines label{};
    bool uses_stack = false;
  };

  explicit Diagram(const AnyDefinition& definition);

  std::vector<Box> layers;
  std::vector<Arrow> arrows;
  /// Each one's name, then its condition and effects.
  std::vector<Lines> reactions;
};

}  // namespace flinch::io
