#pragma once

#include <array>
#include <cstddef>

#include "editor/widgets/imgui.hpp"
#include "flinch/diagnostic.hpp"

/// For what the panels draw themselves. Ordinary widgets follow the host's style.
namespace flinch::ui::colour {

constexpr ImU32 rgb(ImU32 hex) {
  return IM_COL32((hex >> 16U) & 0xFFU, (hex >> 8U) & 0xFFU, hex & 0xFFU, 0xFFU);
}

inline constexpr ImU32 canvas = rgb(0x12151B);
inline constexpr ImU32 grid_line = rgb(0x181C24);
inline constexpr ImU32 card = rgb(0x272D3A);
inline constexpr ImU32 edge = rgb(0x414A5E);
inline constexpr ImU32 text = rgb(0xE9EDF5);
inline constexpr ImU32 soft_text = rgb(0xC3CAD9);
inline constexpr ImU32 faint_text = rgb(0x8992A6);
inline constexpr ImU32 selected = rgb(0x6CA8FF);
inline constexpr ImU32 active = rgb(0xFFC24B);
inline constexpr ImU32 holds = rgb(0x63D98B);
inline constexpr ImU32 fails = rgb(0xFF7F7F);
inline constexpr ImU32 comment = rgb(0x86A886);
inline constexpr ImU32 clip = rgb(0x7FD6CB);
inline constexpr ImU32 warning = rgb(0xF0A35E);

/// The colour that `hue_of` gives a state, a group or a clip.
constexpr ImU32 hue(std::size_t index) {
  constexpr std::array hues{rgb(0x9AA7C7), rgb(0x7FB2F0), rgb(0xC49BF2), rgb(0x5FCFC3),
                            rgb(0xF093C0), rgb(0xA9CF7E), rgb(0x9A9DF8), rgb(0xE3A887)};
  return hues[index % hues.size()];
}

constexpr ImU32 of(Severity severity) { return severity == Severity::error ? fails : warning; }

/// `amount` of the way from one to the other.
constexpr ImU32 mix(ImU32 from, ImU32 to, float amount) {
  ImU32 result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const auto a = static_cast<float>((from >> shift) & 0xFFU);
    const auto b = static_cast<float>((to >> shift) & 0xFFU);
    result |= static_cast<ImU32>(a + (b - a) * amount) << shift;
  }
  return result;
}

}  // namespace flinch::ui::colour
