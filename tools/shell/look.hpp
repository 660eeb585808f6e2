#pragma once

#include <imgui.h>

#include <string_view>

namespace flinch::shell {

/// Sets the colours and spacing of the current ImGui context.
void apply_theme();

/// The system's sans-serif font, or ImGui's own if none is found, with only the glyphs that are needed.
class Font {
 public:
  Font();

  void include(std::string_view text);

  /// Rebuilds the current context's atlas if glyphs or `density` changed, and says whether it did.
  /// `filtered` says that the renderer interpolates textures.
  bool build(float density, bool filtered);

 private:
  ImFontGlyphRangesBuilder glyphs_;
  ImVector<ImWchar> ranges_;
  float density_ = 0;
  bool beyond_alphabets_ = false;
};

}  // namespace flinch::shell
