#include "editor/editing/merged_model.hpp"

#include <deque>
#include <span>
#include <unordered_map>
#include <utility>

#include "editor/editing/elements.hpp"
#include "editor/editing/paths.hpp"
#include "editor/editing/references.hpp"
#include "flinch/limits.hpp"
#include "offline/expand/merge.hpp"
#include "offline/expand/relocate.hpp"

namespace flinch::ui {
namespace {

/// Above the places of any one file.
constexpr std::uint32_t first_foreign_place = 0x10000000;

/// One use of a file. Its elements are moved out as they are merged.
struct FileCopy {
  Model model;
  Origin origin = Origin::own;
  /// Whether the edited file's own text brought it in.
  bool is_recent = false;
};

struct StateVersion {
  model::State* state = nullptr;
  const FileCopy* file = nullptr;
};

using StateVersions = std::vector<StateVersion>;
/// A file after those that it extends.
using Chain = std::vector<FileCopy*>;

void add_versions(StateVersions& all, std::vector<model::State>& states, const FileCopy* file) {
  for (model::State& state : states) all.push_back({&state, file});
}

StateVersions layers_of(const Chain& chain) {
  StateVersions layers;
  for (FileCopy* file : chain) add_versions(layers, file->model.layers, file);
  return layers;
}

/// What another file has removed is left out.
std::vector<StateVersions> grouped_by_name(const StateVersions& all) {
  std::vector<StateVersions> groups;
  std::unordered_map<std::string, std::size_t> places;
  for (const StateVersion& version : all) {
    const std::string& name = version.state->name.text;
    const auto found = places.find(name);
    if (found == places.end() || groups[found->second].back().file == version.file) {
      places[name] = groups.size();
      groups.emplace_back();
    }
    groups[places[name]].push_back(version);
    if (version.state->remove) places.erase(name);
  }
  std::erase_if(groups, [](const StateVersions& group) {
    return group.back().state->remove && group.back().file->origin != Origin::own;
  });
  return groups;
}

void add_stubs(std::vector<model::State>& stubs, const std::vector<model::State>& states) {
  for (const model::State& state : states) {
    std::erase_if(
        stubs, [&](const model::State& stub) { return state.remove && stub.name.text == state.name.text; });
    if (!state.remove && !has_name(stubs, state.name.text)) stubs.push_back({.name = state.name});
  }
}

std::vector<model::State> stubs_of(const std::vector<model::State>& states) {
  std::vector<model::State> stubs;
  for (const model::State& state : states) stubs.push_back({.name = state.name, .remove = state.remove});
  return stubs;
}

void overlay_constants(std::vector<model::Constant>& constants, const std::vector<model::Constant>& later) {
  for (const model::Constant& constant : later) {
    model::Constant* known = find_named(constants, constant.name.text);
    (known != nullptr ? *known : constants.emplace_back()) = constant;
  }
}

/// Whether an includer's declaration takes the place of a part's, rather than adding to it.
bool stands_alone(const model::Parameter& it) { return !it.inherits_type; }
bool stands_alone(const model::Decision& it) { return !it.type.empty(); }
bool stands_alone(const model::Clip& it) {
  return !it.length.empty() || !it.frames.empty() || it.frame_count;
}
bool stands_alone(const model::Reaction& it) { return it.remove; }
template <class Element>
bool stands_alone(const Element& /*it*/) {
  return true;
}

template <class Element>
bool is_removal(const Element& element) {
  if constexpr (requires { element.remove; }) return element.remove;
  return false;
}

/// The element keeps the origin that it had.
template <class Element>
void overlay(Element& earlier, Element later) {
  model::Text name = later.name;
  name.scope = earlier.name.scope;
  const Place place = later.place;
  if (is_removal(later) || (origin_of(name) == Origin::part && stands_alone(later))) {
    earlier = std::move(later);
  } else {
    detail::merge(earlier, later);
  }
  earlier.name = std::move(name);
  earlier.place = place;
}

class Merger {
 public:
  explicit Merger(const Model& written) : path_(written.source ? written.source->name() : "") {
    files_.push_back({written, Origin::own, true});
  }

  MergedModel run() && {
    Model& own = files_.front().model;
    const Chain chain = chain_of(&files_.front());
    Model& inherited = from_.inherited;
    for (const FileCopy* base : std::span{chain}.first(chain.size() - 1)) {
      if (base->model.queue) inherited.queue = base->model.queue;
      if (base->model.frame_rate) inherited.frame_rate = base->model.frame_rate;
      if (!base->model.exits.empty()) inherited.exits = base->model.exits;
      detail::merge(inherited.meta, base->model.meta);
      add_stubs(inherited.layers, base->model.layers);
    }
    std::vector<model::State> stubs = stubs_of(own.layers);
    std::vector<model::State> layers = merge_states(layers_of(chain), "", 0);
    own.layers = std::move(stubs);

    Model merged = own;
    merged.layers = std::move(layers);
    if (!own.queue) merged.queue = inherited.queue;
    if (!own.frame_rate) merged.frame_rate = inherited.frame_rate;
    if (own.exits.empty()) merged.exits = inherited.exits;
    merged.meta = inherited.meta;
    detail::merge(merged.meta, own.meta);
    add_imported_clips();
    for_each_list([&](Selection::Kind, auto list) { merge_declarations(merged, list); });
    add_exits(merged);
    from_.own = std::move(own);
    return {std::move(merged), std::move(from_)};
  }

 private:
  /// Null if it has not been read, or is one too many.
  FileCopy* use(const FileCopy& user, const model::Text& path, Origin origin, bool is_recent) {
    const auto found = std::ranges::find(user.model.files, path.text, &model::UsedFile::path);
    if (found == user.model.files.end() || found->model.get() == nullptr || parts_ > limits::expanded_parts ||
        next_place_ > 7 * first_foreign_place) {
      return nullptr;
    }
    FileCopy& file = files_.emplace_back(FileCopy{as_written(*found->model), origin, is_recent});
    parts_ += 1 + detail::relocate(file.model, next_place_, static_cast<std::uint32_t>(origin)).parts;
    from_.files.push_back({next_place_, file.model.source.value_or(Source{path.text, ""})});
    next_place_ += static_cast<std::uint32_t>(from_.files.back().source.text().size()) + 1;
    return &file;
  }

  Chain chain_of(FileCopy* last) {
    Chain chain;
    for (FileCopy* file = last; file != nullptr;) {
      chain.insert(chain.begin(), file);
      const bool is_part = last->origin == Origin::part;
      file =
          use(*file, file->model.extends, is_part ? Origin::part : Origin::base, is_part && last->is_recent);
    }
    return chain;
  }

  std::vector<model::State> merge_states(const StateVersions& all, const std::string& prefix,
                                         std::size_t depth) {
    std::vector<model::State> states;
    if (depth > limits::nesting) return states;
    for (StateVersions& group : grouped_by_name(all)) {
      const std::string path = prefix + group.front().state->name.text;
      states.push_back(merge_state(std::move(group), path, depth));
    }
    return states;
  }

  model::State merge_state(StateVersions versions, const std::string& path, std::size_t depth) {
    const Origin origin = versions.front().file->origin;
    model::State& last = *versions.back().state;
    StateVersions children;
    if (last.remove || (origin == Origin::own && last.include.empty())) {
      add_versions(children, last.states, versions.back().file);
      last.states = merge_states(children, path + '/', depth + 1);
      set_origin(last.name, origin);
      return std::move(last);
    }

    StateBasis basis;
    const std::size_t included = include(versions, path, basis);
    model::State result;
    for (std::size_t index = 0; index < versions.size(); ++index) {
      const auto [state, file] = versions[index];
      add_versions(children, state->states, file);
      if (file->origin == Origin::own) {
        std::vector<model::State> kept = std::exchange(state->states, stubs_of(state->states));
        basis.own = *state;
        state->states = std::move(kept);
      }
      if (index >= included) take_part_keys(result, *state);
      detail::merge(result, *state);
      result.place = state->place;
      if (file->origin == Origin::own) continue;
      add_stubs(result.states, state->states);
      basis.inherited = result;
      if (file->origin == Origin::part) basis.included = result;
    }
    from_.states.push_back(std::move(basis));
    result.name = last.name;
    result.name.scope =
        static_cast<std::uint32_t>(from_.states.size() << 2U) | static_cast<std::uint32_t>(origin);
    result.states = merge_states(children, path + '/', depth + 1);
    return result;
  }

  static void take_part_keys(model::State& result, const model::State& later) {
    if (!later.include.empty()) {
      if (!result.include.empty() && result.include.text != later.include.text) result.with.clear();
      result.include = later.include;
    }
    overlay_constants(result.with, later.with);
  }

  /// Puts the versions of the included layer ahead of the state's own, and says how many they are.
  std::size_t include(StateVersions& versions, const std::string& path, StateBasis& basis) {
    model::State keys;
    const FileCopy* user = nullptr;
    for (const StateVersion& version : versions) {
      take_part_keys(keys, *version.state);
      if (!version.state->include.empty()) user = version.file;
    }
    FileCopy* part = user != nullptr ? use(*user, keys.include, Origin::part, user->is_recent) : nullptr;
    if (part == nullptr) return 0;
    basis.part = from_.files.back().source.name();
    for (const StateVersion& version : versions) {
      model::Text& named = version.state->include;
      if (version.file->origin != Origin::own && named.text == keys.include.text)
        named.text = path_from(path_, basis.part);
    }

    const Chain chain = chain_of(part);
    for (const FileCopy* file : chain) {
      if (!file->model.exits.empty()) basis.exits = file->model.exits;
      overlay_constants(basis.constants, file->model.constants);
    }
    for (FileCopy* file : chain) adopt(file->model, path, basis.exits, keys.with);
    std::vector<StateVersions> layers = grouped_by_name(layers_of(chain));
    if (layers.size() != 1) return 0;
    StateBasis inner;
    include(layers.front(), path, inner);
    versions.insert(versions.begin(), layers.front().begin(), layers.front().end());
    return layers.front().size();
  }

  /// Spells a part's targets and reactions as they are known in the state at `path`.
  static void adopt(Model& part, const std::string& path, const std::vector<model::Text>& exits,
                    const std::vector<model::Constant>& with) {
    if (part.layers.empty()) return;
    const StateTree tree{part};
    const auto outside = [&](const std::string& target) {
      const model::Constant* given = find_named(with, target);
      if (given != nullptr && std::ranges::find(exits, target, &model::Text::text) != exits.end())
        return std::string{given->value.as_string()};
      const auto state = tree.resolve(target, 0);
      return state ? path + tree[*state].path.substr(tree[0].path.size()) : target;
    };
    walk(part, {.text =
                    [&](Selection, Role role, model::Text& text) {
                      if (role == Role::target && !text.empty()) text.text = outside(text.text);
                    },
                .constant =
                    [&](Selection element, model::Constant& given) {
                      if (element.is_on_canvas() && given.value.kind() == Json::Kind::string)
                        retype(given.value, outside(std::string{given.value.as_string()}));
                    }});
    model::State& layer = part.layers.front();
    for (model::Reaction& reaction : part.reactions) {
      std::string& name = reaction.name.text;
      name =
          path + (name.starts_with(layer.name.text + '/') ? name.substr(layer.name.text.size()) : '/' + name);
      if (reaction.group) reaction.group = path + '/' + *reaction.group;
    }
    part.constants.clear();
    layer.formerly.clear();
    layer.fade = {};
    layer.meta = without_positions(std::move(layer.meta));
  }

  /// The clips of clip files, as if one more part declared them.
  void add_imported_clips() {
    Model imported;
    for (const FileCopy& file : files_) {
      for (const model::UsedClipFile& used : file.model.clip_files) {
        if (used.contents.get() == nullptr) continue;
        if (file.origin != Origin::own) from_.inherited.clip_files.push_back(used);
        for (const ImportedClip& clip : used.contents->clips)
          set_origin(imported.clips.emplace_back(model::Clip{.name = clip.name}).name, Origin::part);
      }
    }
    files_.push_back({std::move(imported), Origin::part, true});
  }

  /// In the order that they run: what the bases bring, then the file's own, and then its parts'.
  template <class Element>
  void merge_declarations(Model& merged, std::vector<Element> Model::*list) {
    std::vector<Element>& inherited = from_.inherited.*list;
    std::size_t older = 0;
    for (const bool is_recent : {false, true}) {
      older = inherited.size();
      for (const FileCopy& file : files_) {
        if (file.origin == Origin::own || file.is_recent != is_recent) continue;
        for (const Element& element : file.model.*list) {
          Element* known = find_named(inherited, element.name.text);
          if (known == nullptr) {
            inherited.push_back(element);
          } else if (file.origin == Origin::base) {
            overlay(*known, element);
          }
        }
      }
      std::erase_if(inherited, is_removal<Element>);
    }

    std::vector<Element> all(inherited.begin(), inherited.begin() + static_cast<std::ptrdiff_t>(older));
    for (Element& element : merged.*list) {
      const Element* known = find_named(inherited, element.name.text);
      if (known == nullptr) {
        all.push_back(std::move(element));
      } else {
        const auto rank = static_cast<std::size_t>(known - inherited.data());
        overlay(rank < older ? all[rank] : all.emplace_back(*known), std::move(element));
      }
    }
    for (const Element& element : std::span{inherited}.subspan(older)) {
      if (!has_name(all, element.name.text)) all.push_back(element);
    }
    merged.*list = std::move(all);
  }

  static void add_exits(Model& merged) {
    if (merged.layers.empty()) return;
    model::State& layer = merged.layers.front();
    for (const model::Text& exit : merged.exits) {
      model::State& card = layer.states.emplace_back(model::State{.name = exit, .place = exit.place});
      set_origin(card.name, Origin::exit);
      if (const Json* position = layer.meta[exit_positions_key].find(exit.text))
        card.meta.set(position_key, *position);
    }
  }

  std::string path_;
  std::deque<FileCopy> files_;
  Inheritance from_;
  std::uint32_t next_place_ = first_foreign_place;
  std::size_t parts_ = 0;
};

}  // namespace

const StateBasis* Inheritance::basis_of(const model::State& state) const {
  const std::size_t number = state.name.scope >> 2U;
  return number == 0 || number > states.size() ? nullptr : &states[number - 1];
}

const Inheritance::File* Inheritance::file_at(Place place) const {
  const auto after = std::ranges::upper_bound(files, static_cast<std::uint32_t>(place), {}, &File::begin);
  if (after == files.begin()) return nullptr;
  const File& file = *(after - 1);
  return static_cast<std::uint32_t>(place) - file.begin <= file.source.text().size() ? &file : nullptr;
}

MergedModel merge_files(const Model& written) { return Merger{written}.run(); }

bool is_position_key(std::string_view key) {
  return key == position_key || key == layer_position_key || key == exit_positions_key;
}

void erase_key(Json& meta, std::string_view key) {
  if (meta.find(key) == nullptr) return;
  meta.erase(key);
  if (meta.members().empty()) meta = {};
}

Json without_positions(Json meta) {
  for (const char* key : {position_key, layer_position_key, exit_positions_key}) erase_key(meta, key);
  return meta;
}

}  // namespace flinch::ui
