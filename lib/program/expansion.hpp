#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/model.hpp"

/// What an expanded model remembers of the files that went into it.
namespace flinch::detail {

/// One use of an included file. Its texts find their constants and states here.
struct Scope {
  struct Exit {
    std::string name;
    /// In the includer's scope.
    model::Text target;
  };

  /// The path of the state that includes it, and the name that its own layer has for that state.
  std::string state{};
  std::string layer{};
  /// A name's scope is that of the file which gave the value.
  std::vector<model::Constant> constants{};
  std::vector<Exit> exits{};
  std::optional<double> frame_rate{};
};

/// One use of a file, by `extends` or by `include`. Each has places of its own.
struct FileUse {
  /// Above the places of any one file.
  static constexpr std::uint32_t first_place = 0x10000000;

  std::uint32_t begin = first_place;
  std::optional<Source> source{};
  /// Where it is named.
  Place from = Place::none;
  bool is_included = false;
};

struct Expansion {
  Model written{};
  /// By `Text::scope`. The first stands for the model's own, and is empty.
  std::vector<Scope> scopes{1};
  /// By their places.
  std::vector<FileUse> uses{};
};

/// Null if it has not been read.
[[nodiscard]] const Model* find_used_file(const Model& model, std::string_view path);

/// Without its folder. Empty if the model came from no file.
[[nodiscard]] std::string_view file_name(const Model& model);

/// "included from boss.flinch.json:12:30", given a diagnostic that points there.
[[nodiscard]] std::string use_note(bool is_included, const Diagnostic& from);

/// Calls `visit(path)` for its `extends`, and for each `include`.
template <class Visit>
void for_each_used_path(const Model& model, const Visit& visit) {
  if (!model.extends.empty()) visit(model.extends);
  std::vector<const model::State*> states;
  for (const model::State& layer : model.layers) states.push_back(&layer);
  for (std::size_t index = 0; index < states.size(); ++index) {
    if (!states[index]->include.empty()) visit(states[index]->include);
    for (const model::State& child : states[index]->states) states.push_back(&child);
  }
}

}  // namespace flinch::detail
