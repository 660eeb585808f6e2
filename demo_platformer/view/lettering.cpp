#include "view/lettering.hpp"

namespace demo {

const Image& Lettering::glyph(char letter) const {
  static const Image space{.width = 2};
  const auto& glyphs = art_->glyphs;
  auto found = glyphs.find(letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter);
  if (found == glyphs.end() && letter != ' ') found = glyphs.find('?');
  return found == glyphs.end() ? space : found->second;
}

/// Calls `visit(glyph, x, is_key)` for each letter, and returns the width of all.
template <class Visit>
int Lettering::lay_out(std::string_view text, Visit visit) const {
  int x = 0;
  const auto put = [&](char letter, bool is_key) {
    const bool continues_utf8 = (static_cast<unsigned char>(letter) & 0xC0U) == 0x80U;
    if (continues_utf8) return;
    visit(glyph(letter), x, is_key);
    x += glyph(letter).width + 1;
  };
  while (!text.empty()) {
    const std::size_t close = text.front() == '{' ? text.find('}') : std::string_view::npos;
    const std::string_view name = close == std::string_view::npos ? "" : text.substr(1, close - 1);
    const auto button = std::find(button_names.begin(), button_names.end(), name);
    if (button == button_names.end()) {
      put(text.front(), false);
      text.remove_prefix(1);
    } else {
      for (const char letter : (*labels_)[static_cast<std::size_t>(button - button_names.begin())])
        put(letter, true);
      text.remove_prefix(close + 1);
    }
  }
  return std::max(x - 1, 0);
}

int Lettering::width(std::string_view text) const {
  return lay_out(text, [](const Image&, int, bool) {});
}

void Lettering::write(Canvas& canvas, std::string_view text, Point at, TextStyle style) const {
  if (style.align != Align::left) at.x -= width(text) * style.scale / (style.align == Align::centre ? 2 : 1);
  lay_out(text, [&](const Image& letter, int x, bool is_key) {
    const Point corner{at.x + x * style.scale, at.y};
    for (const Point edge : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}, Point{1, 1}}) {
      canvas.draw(letter, {corner.x + edge.x, corner.y + edge.y},
                  {.tint = colour::ink, .scale = style.scale});
    }
    canvas.draw(letter, corner, {.tint = is_key ? colour::yellow : style.colour, .scale = style.scale});
  });
}

}  // namespace demo
