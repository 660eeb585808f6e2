#include "shell/look.hpp"

#include <SDL.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <initializer_list>

namespace flinch::shell {
namespace {

constexpr float font_size = 16;

constexpr std::array text_fonts{
    "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
    "/usr/share/fonts/truetype/liberation2/LiberationSans-Regular.ttf",
    "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "C:/Windows/Fonts/segoeui.ttf",
    "/System/Library/Fonts/Supplemental/Arial.ttf",
};

constexpr std::array fallback_fonts{
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    "C:/Windows/Fonts/msyh.ttc",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
};

/// Latin, Greek, Cyrillic and punctuation, in pairs.
constexpr std::array<ImWchar, 7> alphabets{0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2027, 0};

bool exists(const char* path) {
  SDL_RWops* file = SDL_RWFromFile(path, "rb");
  return file != nullptr && SDL_RWclose(file) == 0;
}

void paint(std::initializer_list<ImGuiCol> parts, ImU32 rgb, float alpha = 1) {
  const auto channel = [rgb](unsigned shift) { return static_cast<float>((rgb >> shift) & 0xFFU) / 255; };
  for (const ImGuiCol part : parts)
    ImGui::GetStyle().Colors[part] = {channel(16), channel(8), channel(0), alpha};
}

}  // namespace

void apply_theme() {
  ImGui::StyleColorsDark();
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {7, 5};
  style.CellPadding = {4, 2};
  style.ScrollbarSize = 11;
  style.FrameBorderSize = 1;
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 4;

  paint({ImGuiCol_Text}, 0xE2E6EE);
  paint({ImGuiCol_TextDisabled}, 0x8992A6);
  paint({ImGuiCol_WindowBg}, 0x1E222B);
  paint({ImGuiCol_PopupBg, ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgCollapsed}, 0x262B36);
  paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong},
        0x353C4B);
  paint({ImGuiCol_FrameBg}, 0x14171D);
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, 0x2A303D);
  paint({ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TitleBgActive, ImGuiCol_ScrollbarGrab}, 0x323A4B);
  paint({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered}, 0x414C63);
  paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, 0x3D6BB3);
  paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_DragDropTarget}, 0x6CA8FF);
  paint({ImGuiCol_SliderGrab}, 0x6CA8FF, 0.45F);
  paint({ImGuiCol_ScrollbarBg}, 0, 0);
  paint({ImGuiCol_ModalWindowDimBg}, 0, 0.55F);
}

Font::Font() { glyphs_.AddRanges(alphabets.data()); }

void Font::include(std::string_view text) {
  if (text.empty() || IMGUI_VERSION_NUM >= 19200) return;
  const ImVector<ImU32> before = glyphs_.UsedChars;
  glyphs_.AddText(text.data(), text.data() + text.size());
  glyphs_.UsedChars[0] = 0;  // Control characters have no glyphs.
  if (std::memcmp(before.Data, glyphs_.UsedChars.Data, static_cast<std::size_t>(before.size_in_bytes())) !=
      0) {
    density_ = 0;
    beyond_alphabets_ = true;
  }
}

bool Font::build(float density, bool filtered) {
  if (density == density_) return false;
  density_ = density;
  ranges_.clear();
  glyphs_.BuildRanges(&ranges_);

  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
#if IMGUI_VERSION_NUM < 19200
  const float scale = density;
  io.FontGlobalScale = 1 / scale;
  const bool needs_fallbacks = beyond_alphabets_;
#else
  // It draws each glyph when it is first needed, at the display's density.
  const float scale = 1;
  const bool needs_fallbacks = true;
  ranges_.clear();
#endif
  // A library that was built with its obsolete members fills a word more than this header declares.
  struct {
    ImFontConfig config;
    std::uint64_t spare = 0;
  } padded;
  ImFontConfig& config = padded.config;
  config.SizePixels = font_size * scale;
  config.OversampleH = config.OversampleV = filtered ? 2 : 1;
  config.PixelSnapH = !filtered;
  config.RasterizerMultiply = density > 1 ? 1.F : 1.2F;
  const auto add = [&](const char* path) {
    return exists(path) &&
           io.Fonts->AddFontFromFileTTF(path, config.SizePixels, &config, ranges_.Data) != nullptr;
  };
  for (const char* path : text_fonts) {
    if (add(path)) break;
  }
  if (io.Fonts->Fonts.empty()) {
    config.SizePixels = 13 * scale;
    io.Fonts->AddFontDefault(&config);
  }
  config.MergeMode = true;
  if (needs_fallbacks) {
    for (const char* path : fallback_fonts) add(path);
  }
  return true;
}

}  // namespace flinch::shell
