#include "editor/editing/clipboard.hpp"

#include <map>
#include <set>

#include <utility>
#include "editor/editing/names.hpp"
#include "editor/editing/own_part.hpp"
#include "editor/editing/paths.hpp"
#include "editor/editing/references.hpp"
#include "editor/editing/search.hpp"
#include "editor/editing/states.hpp"
#include "flinch/io.hpp"
#include "offline/expand/relocate.hpp"

namespace flinch::ui {
namespace {

/// Holds the copied states or transitions. Its name sets references among them apart from all others.
constexpr std::string_view copied_layer = "<copied>";

/// Gives a reference to a state anew. With `layer` it is a destination, and else it is in a condition.
constexpr const char* stowed_comment_key = "copied_comment";

using Redirect = std::function<std::string(const std::string& reference, std::optional<StateIndex> layer)>;

void redirect_references(Model& model, const std::function<bool(Selection)>& is_concerned,
                         const Redirect& redirect) {
  const StateTree tree{model};
  const auto in_text = [&](Selection element, Role role, model::Text& text) {
    if (text.empty() || origin_of(text) == Origin::part || !is_concerned(element)) return;
    if (role == Role::target) text.text = redirect(text.text, tree[element.index].layer);
    respell_mentions(role, text, [&](const Mention& mention) -> std::optional<std::string> {
      if (mention.kind != Mention::Kind::state) return {};
      return syntax::quote_path(redirect(mention.name, {}));
    });
  };
  const auto in_with = [&](Selection element, model::Constant& given) {
    if (element.is_on_canvas() && is_concerned(element) && origin_of(given.name) != Origin::part &&
        given.value.kind() == Json::Kind::string) {
      retype(given.value, redirect(std::string{given.value.as_string()}, tree[element.index].layer));
    }
  };
  walk(model, {.text = in_text, .constant = in_with});
}

/// Adds to `copy` each declaration of `model` that it names, and those that they name.
void add_needed(Model& copy, const Model& model, Selection::Kind kind, const Json& names) {
  std::set<std::pair<Selection::Kind, std::string>> needed;
  const auto family = [](Selection::Kind of) {
    return of <= Selection::Kind::decision ? Selection::Kind::parameter : of;
  };
  for (const Json& name : names.items()) needed.emplace(family(kind), name.as_string());
  for (bool grew = true; grew;) {
    for_each_list([&](Selection::Kind of, auto list) {
      (copy.*list).clear();
      for (const auto& element : model.*list) {
        if (needed.contains({family(of), element.name.text})) (copy.*list).push_back(element);
      }
    });
    const std::size_t count = needed.size();
    for_each_use(copy, [&](const Use& use) { needed.emplace(use.kind, use.name); });
    grew = needed.size() != count;
  }
}

Selection::Kind kind_named(std::string_view name) {
  auto kind = Selection::Kind::reaction;
  while (kind != Selection::Kind::none && name != to_string(kind))
    kind = Selection::Kind{static_cast<std::uint8_t>(static_cast<int>(kind) - 1)};
  return kind;
}

/// The state that has the longest tail of the path, as when it was copied from another layer or file.
std::optional<StateIndex> nearest_namesake(const StateTree& tree, std::string_view path,
                                           std::optional<StateIndex> layer) {
  for (;; path.remove_prefix(path.find('/') + 1)) {
    const auto state = tree.resolve(path, layer);
    if (state || path.find('/') == std::string_view::npos) return state;
  }
}

class Paster {
 public:
  Paster(Model& model, Model copy) : model_(model), copy_(std::move(copy)) {}

  void add_declarations(Selection::Kind copied) {
    const std::vector<Json>& names = copy_.meta["names"].items();
    for_each_list([&](Selection::Kind kind, auto list) {
      for (auto& element : copy_.*list) {
        const bool is_picked =
            kind == copied && std::ranges::find(names, Json{element.name.text}) != names.end();
        const auto taken = [&](std::string_view name) { return is_taken(model_, kind, name); };
        if (!is_picked && taken(element.name.text)) continue;
        element.name.text = unused_name(element.name.text, taken);
        if (is_picked) pasted.elements.push_back({kind, (model_.*list).size()});
        (model_.*list).push_back(std::move(element));
      }
    });
    for (const model::UsedClipFile& file : copy_.clip_files) {
      const auto is_same = [&](const model::UsedClipFile& other) {
        return other.path.text == file.path.text;
      };
      if (std::ranges::none_of(model_.clip_files, is_same)) model_.clip_files.push_back(file);
    }
  }

  Result<void> add_states(StateIndex parent) {
    for (model::State& state : copy_.layers.front().states) {
      const std::string path = std::string{copied_layer} + '/' + state.name.text;
      const Result<StateIndex> added = add_state(model_, parent, std::move(state));
      if (!added) return added.diagnostics();
      pasted.elements.push_back({Selection::Kind::state, *added});
      paths_[path] = StateTree{model_}[*added].path;
    }
    return {};
  }

  void add_transitions(StateIndex source) {
    std::vector<model::Transition>& transitions = StateTree{model_}.in(model_, source).transitions;
    for (model::Transition& transition : copy_.layers.front().transitions) {
      pasted.elements.push_back({Selection::Kind::transition, source, transitions.size()});
      transitions.push_back(std::move(transition));
    }
  }

  void connect() {
    const StateTree tree{model_};
    const auto is_pasted = [&](Selection element) {
      return std::ranges::any_of(pasted.elements, [&](Selection top) {
        return top == element || (top.kind == Selection::Kind::state && element.is_on_canvas() &&
                                  tree.contains(top.index, element.index));
      });
    };
    redirect_references(
        model_, is_pasted, [&](const std::string& reference, std::optional<StateIndex> layer) {
          // A reference that was copied is a full path. Any other text names no state.
          if (reference.find('/') == std::string::npos) return reference;
          const std::size_t end = std::min(reference.find('/', copied_layer.size() + 1), reference.size());
          const auto copy = paths_.find(reference.substr(0, end));
          const auto state = nearest_namesake(
              tree, copy != paths_.end() ? copy->second + reference.substr(end) : reference, layer);
          return state ? tree.reference_to(*state, layer) : reference;
        });

    for (StateIndex source = 0; source < tree.size(); ++source) {
      std::vector<model::Transition>& transitions = tree.in(model_, source).transitions;
      for (std::size_t index = transitions.size(); index-- > 0;) {
        const std::string& target = transitions[index].target.text;
        if (!is_pasted({Selection::Kind::state, source}) || target.find('/') == std::string::npos ||
            target.starts_with(copied_layer) || tree.resolve(target, tree[source].layer)) {
          continue;
        }
        erase_at(transitions, index);
        ++pasted.dropped;
      }
    }
  }

  Pasted pasted;

 private:
  Model& model_;
  Model copy_;
  /// Where each copied state has gone.
  std::map<std::string, std::string> paths_;
};

}  // namespace

std::vector<StateIndex> outermost(const StateTree& tree, const Selections& states) {
  std::set<StateIndex> all;
  for (const Selection element : states) {
    if (element.kind != Selection::Kind::state) continue;
    for (const StateIndex state :
         tree.is_layer(element.index) ? tree.children(element.index) : std::vector{element.index})
      all.insert(state);
  }
  std::vector<StateIndex> tops;
  for (const StateIndex state : all) {
    if (tops.empty() || !tree.contains(tops.back(), state)) tops.push_back(state);
  }
  return tops;
}

Result<std::string> copy_elements(MergedModel merged, const Selections& elements, const std::string& path) {
  if (elements.empty() || elements.front().kind == Selection::Kind::event)
    return Diagnostic{.message = "Select states, transitions, reactions, clips or declarations to copy."};
  Model& model = merged.model;
  const StateTree tree{model};
  const std::vector<StateIndex> tops = outermost(tree, elements);
  model::State layer{.name = std::string{copied_layer}};
  for (const StateIndex top : tops) {
    layer.states.push_back({.name = unused_name(tree[top].state->name.text, [&](std::string_view name) {
                              return has_name(layer.states, name);
                            })});
  }
  redirect_references(
      model, [](Selection) { return true; },
      [&](const std::string& reference, std::optional<StateIndex> scope) {
        const auto state = tree.resolve(reference, scope);
        if (!state) return reference;
        const auto after = std::ranges::upper_bound(tops, *state);
        if (after == tops.begin() || !tree.contains(*(after - 1), *state)) return tree[*state].path;
        return layer.name.text + '/' +
               layer.states[static_cast<std::size_t>(after - 1 - tops.begin())].name.text +
               tree[*state].path.substr(tree[*(after - 1)].path.size());
      });
  for (std::size_t index = 0; index < tops.size(); ++index) {
    model::State state = *tree[tops[index]].state;
    drop_included(state, merged.inheritance);
    state.name.text = layer.states[index].name.text;
    layer.states[index] = std::move(state);
  }

  Json names = Json::array();
  for (const Selection element : elements) {
    if (element.is_declaration()) names.push_back(name_of(model, tree, element)->text);
    if (element.kind == Selection::Kind::transition)
      layer.transitions.push_back(tree[element.index].state->transitions[element.item]);
  }
  Model copy{.layers = {std::move(layer)}};
  add_needed(copy, model, elements.front().kind, names);
  copy.meta = Json::object({{"copied", to_string(elements.front().kind)}, {"names", std::move(names)}});
  if (!copy.clips.empty()) copy.clip_files = model.clip_files;
  for (model::Parameter& parameter : copy.parameters) parameter.formerly.clear();
  for_each_state(copy, [](model::State& state) { state.formerly.clear(); });
  rebase_paths(copy, [&](const std::string& written) { return full_path(path_beside(path, written)); });
  return io::to_text(copy);
}

void stow_comments(Model& model, const CommentIndex& comments) {
  std::set<Selection> seen{Selection{}};
  walk(model, {.meta = [&](Selection element, Json& meta) {
         if (!seen.insert(element).second || (!meta.is_null() && meta.kind() != Json::Kind::object)) return;
         std::string text;
         for (const ShownComment& comment : comments.of(element)) {
           if (comment.is_own) text += (text.empty() ? "" : "\n") + comment.text;
         }
         if (!text.empty()) meta.set(stowed_comment_key, text);
       }});
}

std::map<Selection, std::string> take_stowed_comments(Model& model) {
  std::map<Selection, std::string> comments;
  walk(model, {.meta = [&](Selection element, Json& meta) {
         const std::string_view text = std::as_const(meta)[stowed_comment_key].as_string();
         if (text.empty()) return;
         comments.emplace(element, text);
         erase_key(meta, stowed_comment_key);
       }});
  return comments;
}

Selection::Kind copied_kind(const std::string& text) {
  const Result<Json> json = io::parse_json(text);
  return json ? kind_named((*json)["meta"]["copied"].as_string()) : Selection::Kind::none;
}

Result<Pasted> paste_elements(Model& model, const std::string& text, std::optional<StateIndex> state,
                              const std::string& path) {
  const Selection::Kind kind = copied_kind(text);
  if (kind == Selection::Kind::none)
    return Diagnostic{.message = "The clipboard holds nothing that was copied here."};
  Result<Model> copy = io::parse(text);
  if (!copy) return Diagnostic{.message = "That cannot be pasted: " + copy.diagnostics().front().message};
  if (Selection{kind}.is_on_canvas() && (!state || copy->layers.empty()))
    return Diagnostic{.message = "Select the state to paste into."};
  // Its places are in another text.
  detail::relocate(*copy, 1U << 31U, 0);
  rebase_paths(*copy, [&](const std::string& full) { return path_from(full_path(path), full); });

  Model edited = model;
  Paster paster{edited, *std::move(copy)};
  paster.add_declarations(kind);
  if (kind == Selection::Kind::transition) paster.add_transitions(*state);
  if (kind == Selection::Kind::state) {
    if (const auto added = paster.add_states(*state); !added) return added.diagnostics();
  }
  paster.connect();
  model = std::move(edited);
  return paster.pasted;
}

}  // namespace flinch::ui
