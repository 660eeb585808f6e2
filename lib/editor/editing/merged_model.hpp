#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flinch/model.hpp"

/// The editor shows a file merged with all that it extends and includes, and edits that. `own_part` then
/// works out what the file itself must say.
///
/// Unlike `expand`, merging here never fails, keeps each `include` and `with`, and leaves a state or a
/// reaction that the file removes as a stub with `remove` set. The result is not for compiling.
namespace flinch::ui {

/// Where something in a merged model comes from.
enum class Origin : std::uint8_t {
  own,
  base,
  /// An included file, or a clip file.
  part,
  /// A state that stands for one of the file's `exits`.
  exit,
};

/// It is kept in the low bits of `Text::scope`, so that it follows the text through any edit. An element has
/// the origin of its name, and a transition that of its `when`.
[[nodiscard]] inline Origin origin_of(const model::Text& text) {
  return static_cast<Origin>(text.scope & 3U);
}
inline void set_origin(model::Text& text, Origin origin) { text.scope = static_cast<std::uint32_t>(origin); }
[[nodiscard]] inline bool is_inherited(const model::Text& text) {
  return origin_of(text) == Origin::base || origin_of(text) == Origin::part;
}

/// What a state was merged from. The children of these three have only their names.
struct StateBasis {
  /// What included files say of it, and what all other files do.
  model::State included{};
  model::State inherited{};
  model::State own{};
  /// If it includes a file: that file's path, exits and constants.
  std::string part{};
  std::vector<model::Text> exits{};
  std::vector<model::Constant> constants{};
};

/// What a model was merged from.
struct Inheritance {
  /// Another file, whose places in the merged model start at `begin`.
  struct File {
    std::uint32_t begin = 0;
    Source source;
  };

  /// Null for a state in which no other file has a say.
  [[nodiscard]] const StateBasis* basis_of(const model::State& state) const;
  /// Null for a place in the file itself.
  [[nodiscard]] const File* file_at(Place place) const;

  /// What other files say, and what this one does. Their layers have only their names.
  Model inherited{};
  Model own{};
  std::vector<StateBasis> states{};
  std::vector<File> files{};
};

struct MergedModel {
  Model model{};
  Inheritance inheritance{};
};

[[nodiscard]] MergedModel merge_files(const Model& written);

/// The `meta` keys in which the editor keeps where cards stand: a state's own, a layer's card, and the cards
/// of the exits by name.
inline constexpr const char* position_key = "position";
inline constexpr const char* layer_position_key = "any_state_position";
inline constexpr const char* exit_positions_key = "exit_positions";

[[nodiscard]] bool is_position_key(std::string_view key);
/// `meta` is null once its last key has gone.
void erase_key(Json& meta, std::string_view key);
[[nodiscard]] Json without_positions(Json meta);

}  // namespace flinch::ui
