#pragma once

#include <optional>
#include <string_view>

#include "offline/lower/compilation.hpp"

/// The numbers of playback that are settled when a definition is compiled.
namespace flinch::detail {

/// A finite expression of numbers and constants. It is a time, in clock units, if any has a unit; else a
/// progress.
[[nodiscard]] std::optional<Amount> amount_of(const Constants& constants, const syntax::Operand& source);

/// These report a text that is no such number. `key` is what it stands for.
std::optional<double> compile_number(Compilation& unit, const model::Text& text, std::string_view key);
/// The same for a time, in seconds, that is not negative.
std::optional<double> compile_seconds(Compilation& unit, const model::Text& text, std::string_view key);
/// None for an absent text.
Amount compile_fade(Compilation& unit, const model::Text& text);
Amount compile_offset(Compilation& unit, const model::Text& text);

/// An expression that is worked out as a state plays. It is `otherwise` if absent.
Operand compile_live(Compilation& unit, const model::Text& text, float otherwise);

}  // namespace flinch::detail
