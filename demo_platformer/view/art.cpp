#include "view/art.hpp"

#include <array>
#include <charconv>
#include <utility>

#include "game/files.hpp"
#include "game/line_reader.hpp"

namespace demo {
namespace {

constexpr std::size_t most_frames = 100'000;

class ArtParser {
 public:
  ArtParser(const flinch::Source& source, Art art) : in_(source), art_(std::move(art)) {}

  flinch::Result<Art> parse() {
    in_.header("flinch-art", 1);
    advance();
    while (more_ && !in_.failed()) {
      switch (in_.choice("a section", sections)) {
        case 0: read_colour(); break;
        case 1: read_sprite(); break;
        case 2: read_glyphs(); break;
        case 3: read_theme(); break;
        default: read_cue();
      }
    }
    return in_.finish(std::move(art_));
  }

 private:
  static constexpr std::array<std::string_view, 5> sections{"colour", "sprite", "glyphs", "theme", "cue"};

  /// Moves to the next line, and says whether it belongs to the same section.
  bool advance() {
    more_ = in_.next_line();
    return more_ && std::find(sections.begin(), sections.end(), in_.peek()) == sections.end();
  }

  template <class T>
  T& add(ByName<T>& things, std::string_view what) {
    const std::string_view name = in_.word("a name");
    const auto added = things.try_emplace(std::string(name));
    if (!added.second) in_.fail("there is already a " + std::string(what) + " called " + quote(name));
    return added.first->second;
  }

  std::string_view colours() {
    const std::string_view text = in_.word("colours");
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == colour::none || art_.palette[text[i]].shade != colour::none) continue;
      in_.fail("this symbol is not a colour of the palette", text.substr(i));
    }
    return text;
  }

  Colour symbol() {
    const std::string_view text = in_.word("a colour's symbol");
    if (text.size() == 1 && text.front() != colour::none) return text.front();
    in_.fail("a colour's symbol is one ASCII character other than '.', not " + quote(text));
    return colour::ink;
  }

  void read_colour() {
    Swatch& swatch = art_.palette[symbol()];
    const std::string_view hex = in_.word("a colour as RRGGBB");
    if (hex.size() != 6 ||
        std::from_chars(hex.data(), hex.data() + 6, swatch.rgb, 16).ptr != hex.data() + 6) {
      in_.fail("expected a colour as RRGGBB, not " + quote(hex));
    }
    swatch.shade = symbol();
    advance();
  }

  /// Frames stand side by side, with spaces between.
  std::vector<Image> read_frames(std::string_view name) {
    std::vector<Image> frames;
    for (int row = 0; advance(); ++row) {
      for (std::size_t i = 0; in_.has_word() || (i < frames.size() && !in_.failed()); ++i) {
        if (!in_.has_word()) in_.fail("this row has fewer frames than the first");
        const std::string_view pixels = colours();
        if (row == 0 && ++frames_ > most_frames)
          in_.fail("an art file has at most " + std::to_string(most_frames) + " frames");
        if (row == 0) frames.push_back({.width = static_cast<int>(pixels.size())});
        if (i >= frames.size()) {
          in_.fail("this row has more frames than the first");
        } else if (pixels.size() != static_cast<std::size_t>(frames[i].width)) {
          in_.fail("this frame is " + std::to_string(frames[i].width) +
                   " pixels wide in its first row, but " + std::to_string(pixels.size()) + " here");
        } else {
          frames[i].pixels += pixels;
          ++frames[i].height;
        }
      }
    }
    if (frames.empty()) in_.fail("no rows of pixels follow", name);
    return frames;
  }

  /// Files from 0.1 time their sprites.
  void skip_timing() {
    const bool has_rate = in_.accept("fps");
    if (has_rate) in_.integer("frames a second", 0, 60);
    if ((in_.accept("once") || has_rate) && !std::exchange(warned_of_timing_, true)) {
      art_.warnings.push_back(
          in_.warning("'fps' and 'once' have no effect; a sprite is timed by the clip that shows it"));
    }
  }

  void read_sprite() {
    const std::string_view name = in_.peek();
    Sprite& sprite = add(art_.sprites, "sprite");
    skip_timing();
    sprite.frames = read_frames(name);
  }

  void read_glyphs() {
    const std::string_view letters = in_.word("the letters");
    const std::vector<Image> frames = read_frames(letters);
    if (frames.size() != letters.size()) return in_.fail("each letter needs one frame", letters);
    for (std::size_t i = 0; i < frames.size(); ++i) art_.glyphs[letters[i]] = frames[i];
  }

  void read_theme() {
    static constexpr std::array<std::string_view, 4> parts{"sky", "stars", "moon", "ridge"};
    static constexpr std::array<std::string_view, 5> shapes{"hills", "peaks", "pines", "towers", "roof"};
    Theme& theme = add(art_.themes, "theme");
    while (advance()) {
      switch (in_.choice("a part of a theme", parts)) {
        case 0: theme.sky = colours(); break;
        case 1: theme.stars = in_.integer("a count", 0, 1000); break;
        case 2:
          theme.moon = {in_.integer("an x", 0, Canvas::width), in_.integer("a y", 0, Canvas::height)};
          theme.moon_radius = in_.integer("a radius", 0, 100);
          break;
        default:
          theme.ridges.push_back({static_cast<Ridge::Shape>(in_.choice("a shape", shapes)), symbol(),
                                  in_.integer("a percentage", 0, 100), in_.integer("a y", -500, 500),
                                  in_.integer("a height", 0, 500)});
      }
    }
  }

  void read_cue() {
    static constexpr std::array<std::string_view, 3> parts{"tone", "burst", "shake"};
    static constexpr std::array<std::string_view, 3> waves{"square", "triangle", "noise"};
    static constexpr std::array<std::string_view, 3> origins{"feet", "centre", "front"};
    Cue& cue = add(art_.cues, "cue");
    while (advance()) {
      switch (in_.choice("a part of a cue", parts)) {
        case 0:
          cue.tones.push_back({static_cast<Tone::Wave>(in_.choice("a wave", waves)),
                               in_.integer("a pitch", 1, 20'000), in_.integer("a pitch", 1, 20'000),
                               in_.integer("milliseconds", 1, 5000), in_.integer("a percentage", 0, 100)});
          break;
        case 1:
          cue.bursts.push_back({static_cast<Burst::Origin>(in_.choice("an origin", origins)),
                                in_.integer("a count", 1, 1000), std::string(colours()),
                                in_.integer("a speed", 0, 1000), in_.integer("a gravity", -2000, 2000),
                                in_.integer("milliseconds", 1, 5000)});
          break;
        default: cue.shake = in_.integer("pixels", 0, 20);
      }
    }
  }

  LineReader in_;
  Art art_;
  std::size_t frames_ = 0;
  bool more_ = false;
  bool warned_of_timing_ = false;
};

const Sprite& missing_sprite() {
  static const Sprite missing{.frames = {{8, 8, std::string(64, colour::red)}}};
  return missing;
}

}  // namespace

const Image& Sprite::frame(std::size_t index) const {
  return index < frames.size() ? frames[index] : missing_sprite().frames.front();
}

const Sprite& Art::sprite(std::string_view name) const {
  const auto found = sprites.find(name);
  return found == sprites.end() ? missing_sprite() : found->second;
}

const Theme& Art::theme(std::string_view name) const {
  static const Theme plain;
  const auto found = themes.find(name);
  return found == themes.end() ? plain : found->second;
}

std::vector<std::string> Art::theme_names() const {
  std::vector<std::string> names;
  for (const auto& named : themes) names.push_back(named.first);
  return names;
}

flinch::Result<Art> parse_art(const flinch::Source& source, Art art) {
  return ArtParser(source, std::move(art)).parse();
}

flinch::Result<Art> load_art(const std::string& folder) {
  std::vector<std::string> names = names_in(folder, ".art");
  std::erase(names, "palette");
  names.insert(names.begin(), "palette");

  flinch::Result<Art> art = Art{};
  for (auto name = names.begin(); art && name != names.end(); ++name) {
    const flinch::Result<flinch::Source> source = read_source(folder + "/" + *name + ".art");
    if (!source) return source.diagnostics();
    art = parse_art(*source, std::move(*art));
  }
  return art;
}

}  // namespace demo
