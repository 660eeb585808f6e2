#pragma once

#include "offline/lower/compilation.hpp"

namespace flinch::detail {

/// Adds a `played`, `crosses`, `fading` or `event` in `text` to `Program::play_terms`, and returns its place.
std::uint32_t compile_play_term(Compilation& unit, const model::Text& text, Origin origin,
                                const syntax::Condition& source);

/// A transition's place in `Program::entries`, or none.
std::uint32_t compile_entry(Compilation& unit, const model::Text& fade, const model::Text& offset);

}  // namespace flinch::detail
