#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include <set>
#include "offline/expand/versions.hpp"

namespace flinch {
namespace detail {
namespace {

using model::State;

bool says_how_to_merge(const State& state, std::size_t depth) {
  return !state.include.empty() || !state.with.empty() || state.remove ||
         (depth <= limits::nesting && std::ranges::any_of(state.states, [&](const State& child) {
            return says_how_to_merge(child, depth + 1);
          }));
}

/// To each transition that has a destination and no fade, but for those that keep the fade of the one before.
void give_fade(State& state, const model::Text& fade, std::size_t depth) {
  for (model::Transition& transition : state.transitions) {
    const bool moves = transition.move != model::Move::to || !transition.target.empty() ||
                       !transition.targets.empty() || !transition.otherwise.empty();
    if (moves && transition.fade.empty() && !state.instant) transition.fade = fade;
  }
  if (depth > limits::nesting) return;
  for (State& child : state.states) give_fade(child, fade, depth + 1);
}

/// What two files declare under one name must be alike in this.
std::string type_name(const model::Parameter& parameter) {
  return parameter.inherits_type ? "" : std::string{to_string(parameter.type)};
}
std::string type_name(const model::Decision& decision) { return decision.type.text; }

class Expander {
 public:
  explicit Expander(const Model& written) : files_(written), result_(files_.result()) {}

  Result<Model> run() && {
    const FileChain chain = files_.outermost();
    result_.constants = constants_of(chain);
    for (FileCopy* file : chain) {
      if (file->model.queue) result_.queue = file->model.queue;
      if (file->model.frame_rate) result_.frame_rate = file->model.frame_rate;
      merge(result_.meta, file->model.meta);
    }
    add_declarations(chain);
    for (const auto& layer : group_by_name(versions_in(chain, &Model::layers), files_))
      result_.layers.push_back(expand_state(layer, layer.front().element->name.text, 0));
    if (!result_.queue) result_.queue = included_queue_;
    result_.parameters = join(parameters_);
    result_.decisions = join(decisions_);
    result_.messages = join(messages_);
    result_.reactions = join(reactions_);
    result_.clips = join(clips_);
    add_exit_states(exits_of(chain));
    for (const model::Parameter& parameter : result_.parameters) {
      if (parameter.inherits_type)
        files_.error(parameter.name.place, "the parameter " + cite(parameter.name.text) +
                                               " is not inherited, so it needs a 'type'");
    }
    if (!files_.errors().empty()) return std::move(files_.errors());
    return std::move(result_);
  }

 private:
  std::vector<model::Constant> constants_of(const FileChain& chain) {
    std::vector<model::Constant> constants;
    for (const auto& versions : group_by_name(versions_in(chain, &Model::constants), files_))
      constants.push_back(merged(versions));
    return constants;
  }

  static std::span<const model::Text> exits_of(const FileChain& chain) {
    std::span<const model::Text> exits;
    for (const FileCopy* file : chain) {
      if (!file->model.exits.empty()) exits = file->model.exits;
    }
    return exits;
  }

  void add_declarations(const FileChain& chain) {
    std::span<const model::UsedClipFile> clip_files;
    for (FileCopy* file : chain) {
      if (!file->model.clip_files.empty()) clip_files = file->model.clip_files;
      add_versions(clips_, file->model.clips, file);
      add_versions(parameters_, file->model.parameters, file);
      add_versions(decisions_, file->model.decisions, file);
      add_versions(messages_, file->model.messages, file);
      add_versions(reactions_, file->model.reactions, file);
    }
    for (const model::UsedClipFile& file : clip_files) {
      if (clip_files_.emplace(file.path.text, file.contents.get()).second) result_.clip_files.push_back(file);
    }
  }

  State expand_state(Versions<State> versions, const std::string& path, std::size_t depth) {
    State result{.name = versions.front().element->name, .place = versions.front().element->place};
    if (depth > limits::nesting) {
      files_.error(result.place, "states are nested more than " + std::to_string(limits::nesting) + " deep");
      return result;
    }
    add_included(versions, path);
    Versions<State> children;
    for (const Version<State>& version : versions) {
      merge(result, *version.element);
      add_versions(children, version.element->states, version.file);
    }
    for (const auto& child : group_by_name(children, files_))
      result.states.push_back(expand_state(child, path + '/' + child.front().element->name.text, depth + 1));
    return result;
  }

  /// Puts the versions of the included layer, if there is one, ahead of the state's own.
  void add_included(Versions<State>& versions, const std::string& path) {
    const Version<State>* includer = nullptr;
    Versions<model::Constant> with;
    for (const Version<State>& version : versions) {
      const model::Text& named = version.element->include;
      if (!named.empty() && includer != nullptr && includer->element->include.text != named.text)
        with.clear();
      if (!named.empty()) includer = &version;
      add_versions(with, version.element->with, version.file);
    }
    if (includer == nullptr) {
      if (!with.empty()) files_.error(with.front().element->name.place, R"("with" goes only with "include")");
      return;
    }
    const model::Text& named = includer->element->include;
    const FileChain chain = files_.include(*includer->file, named);
    if (chain.empty()) return;
    auto layers = group_by_name(versions_in(chain, &Model::layers), files_);
    if (layers.size() != 1) {
      return files_.error(named.place, "an included file has exactly one layer, and " + cite(named.text) +
                                           " has " + std::to_string(layers.size()));
    }
    fill_scope(chain, {.state = path, .layer = layers[0].front().element->name.text}, with, named);
    add_declarations(chain);
    model::Text fade;
    for (const Version<State>& version : layers[0]) {
      State& layer = *version.element;
      layer.formerly.clear();
      if (!layer.fade.empty()) fade = std::exchange(layer.fade, {});
      if (const char* key = layer.stack             ? "stack"
                            : !layer.weight.empty() ? "weight"
                            : !layer.mask.empty()   ? "mask"
                            : layer.additive        ? "additive"
                            : layer.outgoing_events ? "outgoing_events"
                                                    : nullptr)
        files_.error(layer.place,
                     std::string{"an included layer becomes a state, so it cannot have \""} + key + '"');
    }
    for (const Version<State>& layer : layers[0]) give_fade(*layer.element, fade, 0);
    add_included(layers[0], path);
    versions.insert(versions.begin(), layers[0].begin(), layers[0].end());
  }

  void fill_scope(const FileChain& chain, Scope scope, const Versions<model::Constant>& with,
                  const model::Text& named) {
    for (FileCopy* file : chain) {
      if (file->model.frame_rate) scope.frame_rate = file->model.frame_rate;
      included_queue_ = std::max(included_queue_, file->model.queue);
      for (model::Reaction& reaction : file->model.reactions) {
        // It may name one that its own layer includes.
        std::string_view name = reaction.name.text;
        if (name.starts_with(scope.layer + '/')) name.remove_prefix(scope.layer.size() + 1);
        if (!name.empty()) reaction.name.text = scope.state + '/' + std::string{name};
        if (reaction.group) reaction.group = scope.state + '/' + *reaction.group;
      }
    }
    scope.constants = constants_of(chain);
    for (const model::Text& exit : exits_of(chain)) scope.exits.push_back({exit.text, {}});
    apply_with(scope, with, named);
    files_.scope(chain.front()->scope) = std::move(scope);
  }

  void apply_with(Scope& scope, const Versions<model::Constant>& with, const model::Text& named) {
    std::unordered_map<std::string, model::Constant*> constants;
    std::unordered_map<std::string_view, model::Text*> exits;
    for (model::Constant& constant : scope.constants) constants.emplace(constant.name.text, &constant);
    for (Scope::Exit& exit : scope.exits) exits.emplace(exit.name, &exit.target);
    for (const auto& [given, file] : with) {
      if (const auto exit = exits.find(given->name.text); exit != exits.end()) {
        *exit->second = {std::string{given->value.as_string()}, given->place};
        exit->second->scope = file->scope;
      } else if (const auto constant = constants.find(given->name.text); constant != constants.end()) {
        *constant->second = *given;
      } else if (files_.errors().size() < limits::diagnostics) {
        Suggestion nearest{given->name.text};
        for (const model::Constant& known : scope.constants) nearest.consider(known.name.text);
        for (const Scope::Exit& known : scope.exits) nearest.consider(known.name);
        files_.error(given->name.place, cite(named.text) + " has no constant or exit named " +
                                            cite(given->name.text) + nearest.hint());
      }
    }
    for (const Scope::Exit& exit : scope.exits) {
      if (!exit.target.empty()) continue;
      files_.error(exit.target.place != Place::none ? exit.target.place : named.place,
                   "\"with\" must give the name of a state for the exit " + cite(exit.name) + " of " +
                       cite(named.text));
    }
  }

  /// Whether the includer's declaration stands alone, rather than changing a few keys of the included one.
  template <class Element>
  bool wins(const Element& included, const Element& includer) {
    if (type_name(includer).empty()) return false;
    check_alike(included.name, type_name(included), includer.name, type_name(includer));
    return true;
  }
  bool wins(const model::Message& included, const model::Message& includer) {
    for (const model::MessageField& field : included.fields) {
      for (const model::MessageField& other :
           std::span{includer.fields}.first(std::min(includer.fields.size(), limits::message_fields))) {
        if (field.name.text == other.name.text)
          check_alike(field.name, std::string{to_string(field.type)}, other.name,
                      std::string{to_string(other.type)});
      }
    }
    return true;
  }
  /// One with no timing of its own adds to the part's.
  static bool wins(const model::Clip& /*included*/, const model::Clip& includer) {
    return !includer.length.empty() || !includer.frames.empty() || includer.frame_count;
  }
  static bool wins(const model::Reaction& /*included*/, const model::Reaction& /*includer*/) { return false; }

  void check_alike(const model::Text& name, const std::string& type, const model::Text& other,
                   const std::string& other_type) {
    if (type == other_type) return;
    const Diagnostic there = diagnose(result_, Severity::error, {}, other.place);
    files_.error(name.place, "one name must have one type, and " + cite(name.text) + " is " + cite(type) +
                                 " here but " + cite(other_type) +
                                 (there.line == 0 ? " elsewhere"
                                                  : " at " + there.file + ':' + std::to_string(there.line)));
  }

  /// The elements of all files. What a base has comes before what a variant adds, so that it keeps its place.
  template <class Element>
  std::vector<Element> join(Versions<Element>& all) {
    std::unordered_map<const Element*, std::pair<std::uint32_t, std::size_t>> ranks;
    for (const Version<Element>& version : all)
      ranks.emplace(version.element, std::pair{version.file->generation, ranks.size()});
    // An includer has its say after what it includes.
    std::ranges::stable_sort(all, std::greater{},
                             [](const Version<Element>& version) { return version.file->scope; });
    const auto groups = group_by_name(all, files_);
    std::map<std::pair<std::uint32_t, std::size_t>, const Versions<Element>*> order;
    const auto rank = [&](const Version<Element>& version) { return ranks[version.element]; };
    for (const Versions<Element>& group : groups)
      order.emplace(rank(std::ranges::min(group, {}, rank)), &group);

    std::vector<Element> elements;
    for (const auto& [its_rank, group] : order) {
      Element& element = elements.emplace_back(std::move(*group->front().element));
      for (std::size_t index = 1; index < group->size(); ++index) {
        Element& later = *(*group)[index].element;
        if ((*group)[index].file->scope != (*group)[index - 1].file->scope && wins(element, later)) {
          element = std::move(later);
        } else {
          merge(element, later);
        }
      }
    }
    return elements;
  }

  /// So that a file which is written to be included can run alone.
  void add_exit_states(std::span<const model::Text> exits) {
    if (exits.empty()) return;
    if (result_.layers.size() != 1)
      return files_.error(exits.front().place, R"(a file with "exits" has exactly one layer)");
    State& layer = result_.layers.front();
    // Beside regions, an exit would be one more of them.
    if (layer.parallel || layer.states.empty()) {
      State outer{.name = layer.name,
                  .stack = std::exchange(layer.stack, {}),
                  .place = layer.place,
                  .fade = std::exchange(layer.fade, {})};
      outer.states.push_back(std::move(layer));
      layer = std::move(outer);
    }
    for (const model::Text& exit : exits) layer.states.push_back({.name = exit, .place = exit.place});
  }

  UsedFiles files_;
  Model& result_;
  std::optional<std::uint32_t> included_queue_;
  Versions<model::Parameter> parameters_;
  Versions<model::Decision> decisions_;
  Versions<model::Message> messages_;
  Versions<model::Reaction> reactions_;
  Versions<model::Clip> clips_;
  /// Those that the result has, which several uses of a part share.
  std::set<std::pair<std::string, const ClipFile*>> clip_files_;
};

bool needs_expanding(const Model& model) {
  return !model.extends.empty() || !model.exits.empty() ||
         std::ranges::any_of(model.parameters, &model::Parameter::inherits_type) ||
         std::ranges::any_of(model.reactions, &model::Reaction::remove) ||
         std::ranges::any_of(model.layers, [](const State& layer) { return says_how_to_merge(layer, 0); });
}

}  // namespace
}  // namespace detail

Result<Model> expand(const Model& model) {
  if (!detail::needs_expanding(model)) return model;
  return detail::Expander{model}.run();
}

}  // namespace flinch
