#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/result.hpp"
#include "flinch/source.hpp"
#include "view/canvas.hpp"

namespace demo {

/// Drawn facing right, standing on the middle of its bottom edge. It has no timing: a clip picks the frame.
struct Sprite {
  /// Never empty.
  std::vector<Image> frames{};

  /// A frame that it lacks gives a picture that is hard to overlook.
  [[nodiscard]] const Image& frame(std::size_t index) const;
  /// For tiles and shots, whose frames are alternatives.
  [[nodiscard]] const Image& variant(std::uint32_t seed) const { return frames[seed % frames.size()]; }
};

/// One parallax layer of the backdrop.
struct Ridge {
  enum class Shape : std::uint8_t { hills, peaks, pines, towers, roof };

  Shape shape = Shape::hills;
  Colour colour = colour::ink;
  int scroll_percent = 0;
  int base = 0;
  int height = 0;
};

struct Theme {
  std::string sky{colour::night};
  int stars = 0;
  Point moon{};
  int moon_radius = 0;
  std::vector<Ridge> ridges{};
};

struct Tone {
  enum class Wave : std::uint8_t { square, triangle, noise };

  Wave wave = Wave::square;
  int from_hertz = 0;
  int to_hertz = 0;
  int milliseconds = 0;
  int volume_percent = 0;
};

struct Burst {
  enum class Origin : std::uint8_t { feet, centre, front };

  Origin origin = Origin::centre;
  int count = 0;
  std::string colours{};
  int speed = 0;
  int gravity = 0;
  int milliseconds = 0;
};

/// What is heard and seen when something happens.
struct Cue {
  std::vector<Tone> tones{};
  std::vector<Burst> bursts{};
  int shake = 0;
};

template <class T>
using ByName = std::map<std::string, T, std::less<>>;

struct Art {
  Palette palette{};
  ByName<Sprite> sprites{};
  std::map<char, Image> glyphs{};
  ByName<Theme> themes{};
  ByName<Cue> cues{};
  flinch::Diagnostics warnings{};

  /// An unknown name gives a sprite that is hard to overlook.
  [[nodiscard]] const Sprite& sprite(std::string_view name) const;
  [[nodiscard]] const Theme& theme(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> theme_names() const;
};

/// `art` with what the file adds. A colour must be known before it is used.
[[nodiscard]] flinch::Result<Art> parse_art(const flinch::Source& source, Art art = {});
/// Reads every `.art` file in `folder`, `palette.art` first.
[[nodiscard]] flinch::Result<Art> load_art(const std::string& folder);

}  // namespace demo
