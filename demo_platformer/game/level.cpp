#include "game/level.hpp"

#include <array>
#include <map>

#include "game/line_reader.hpp"

namespace demo {
namespace {

constexpr std::size_t largest_side = 2000;
constexpr std::size_t most_spawns = 1000;
constexpr std::size_t most_signs = 1000;
/// Each sign in the map has its own copy.
constexpr std::size_t longest_sign = 1000;
constexpr int most_gnats = 200'000;
constexpr std::string_view built_in_symbols = ".#=^@*";

class LevelParser {
 public:
  LevelParser(const flinch::Source& source, const LevelNames& names) : in_(source), names_(&names) {}

  flinch::Result<Level> parse() {
    in_.header("flinch-level", 1);
    read_settings();
    read_map();
    return in_.finish(std::move(level_));
  }

 private:
  enum class Key : std::uint8_t { title, theme, next, swarm, spawn, sign, map };

  struct Symbol {
    Key meaning = Key::spawn;
    std::string text{};
  };

  void read_settings() {
    static constexpr std::array<std::string_view, 7> keys{"title", "theme", "next", "swarm",
                                                          "spawn", "sign",  "map"};
    while (in_.next_line()) {
      const std::string_view first_word = in_.peek();
      const auto key = static_cast<Key>(in_.choice("a setting", keys));
      const bool repeats = key == Key::spawn || key == Key::sign;
      if (!repeats && !settings_.emplace(key, first_word).second)
        in_.fail(quote(first_word) + " is set twice");
      switch (key) {
        case Key::title: level_.title = in_.rest("a title"); break;
        case Key::theme: level_.theme = in_.one_of("a theme", names_->themes); break;
        case Key::next: level_.next = in_.one_of("a level", names_->levels); break;
        case Key::swarm: level_.swarm = in_.integer("a number of gnats", 0, most_gnats); break;
        case Key::spawn:
        case Key::sign: read_symbol(key); break;
        case Key::map: return;
      }
    }
    in_.fail("the level ends here with no 'map' line");
  }

  void read_symbol(Key meaning) {
    const std::string_view symbol = in_.word("a map symbol");
    if (symbol.size() != 1) return in_.fail("a map symbol is one ASCII character, not " + quote(symbol));
    if (built_in_symbols.find(symbol) != std::string_view::npos || symbols_.contains(symbol.front())) {
      return in_.fail("the symbol " + quote(symbol) + " already has a meaning");
    }
    symbols_[symbol.front()] = {meaning, meaning == Key::spawn
                                             ? in_.one_of("a kind of character", names_->kinds)
                                             : std::string(in_.rest("the sign's text"))};
    if (meaning == Key::sign && symbols_[symbol.front()].text.size() > longest_sign)
      in_.fail("a sign's text has at most " + std::to_string(longest_sign) + " bytes");
  }

  void read_map() {
    std::vector<std::string_view> rows;
    std::size_t width = 0;
    while (in_.next_raw_line()) {
      const std::string_view row = in_.raw();
      if (!row.empty()) rows.push_back(row);
      width = std::max(width, row.size());
      if (std::max(width, rows.size()) > largest_side) {
        in_.fail("a map has at most " + std::to_string(largest_side) + " rows and columns");
      }
    }
    if (in_.failed()) return;

    level_.columns = static_cast<int>(width);
    for (const std::string_view row : rows) {
      if (in_.failed()) return;
      for (std::size_t column = 0; column < width; ++column) {
        const Point feet{static_cast<int>(column) * tile_size + tile_size / 2, (level_.rows + 1) * tile_size};
        level_.tiles.push_back(column < row.size() ? read_cell(row.substr(column, 1), feet) : Tile::empty);
      }
      ++level_.rows;
    }
    if (!has_hero_) in_.fail("the map has no '@' to say where the hero starts", settings_[Key::map]);
    if (level_.swarm > 0 && level_.nests.empty()) {
      in_.fail("a swarm needs a nest: put a '*' in the map", settings_[Key::swarm]);
    }
  }

  Tile read_cell(std::string_view cell, Point feet) {
    switch (cell.front()) {
      case '#': return Tile::solid;
      case '=': return Tile::platform;
      case '^': return Tile::spikes;
      case '.':
      case ' ': break;
      case '*':
        if (has_room(level_.nests, most_gnats, "nests", cell))
          level_.nests.push_back({feet.x, feet.y - tile_size / 2});
        break;
      case '@':
        if (has_hero_) in_.fail("a second '@': the hero starts in one place", cell);
        if (!in_.failed()) level_.spawns.insert(level_.spawns.begin(), {"hero", feet});
        has_hero_ = true;
        break;
      default: place_symbol(cell, feet);
    }
    return Tile::empty;
  }

  void place_symbol(std::string_view cell, Point feet) {
    const auto symbol = symbols_.find(cell.front());
    if (symbol == symbols_.end()) {
      const bool visible = cell.front() > ' ' && cell.front() <= '~';
      in_.fail(visible ? "unknown map symbol " + quote(cell) + ": give it a 'spawn' or 'sign' line"
                       : "a map takes only ASCII symbols and spaces, and no tabs",
               cell);
    } else if (symbol->second.meaning == Key::sign) {
      if (has_room(level_.signs, most_signs, "signs", cell))
        level_.signs.push_back({symbol->second.text, feet});
    } else if (has_room(level_.spawns, most_spawns, "characters", cell)) {
      level_.spawns.push_back({symbol->second.text, feet});
    }
  }

  template <class T>
  bool has_room(const std::vector<T>& things, std::size_t most, const char* what, std::string_view cell) {
    if (things.size() >= most) in_.fail("a level has at most " + std::to_string(most) + " " + what, cell);
    return !in_.failed();
  }

  LineReader in_;
  const LevelNames* names_;
  Level level_;
  std::map<Key, std::string_view> settings_;
  std::map<char, Symbol> symbols_;
  bool has_hero_ = false;
};

}  // namespace

Tile Level::at(int column, int row) const {
  if (column < 0 || column >= columns) return Tile::solid;
  const int index = std::clamp(row, 0, rows - 1) * columns + column;
  const Tile tile = tiles[static_cast<std::size_t>(index)];
  return tile == Tile::solid || (row >= 0 && row < rows) ? tile : Tile::empty;
}

flinch::Result<Level> parse_level(const flinch::Source& source, const LevelNames& names) {
  return LevelParser(source, names).parse();
}

}  // namespace demo
