#include "editor/editing/formerly.hpp"

#include <algorithm>
#include <unordered_set>

#include "editor/editing/names.hpp"

namespace flinch::ui {
namespace {

using Names = std::unordered_set<std::string>;

/// A bound is needed, since each ancestor's former names multiply a state's paths.
constexpr std::size_t most_paths = 256;

bool lists(const std::vector<model::Text>& formerly, const std::string& name) {
  return std::any_of(formerly.begin(), formerly.end(),
                     [&](const model::Text& former) { return former.text == name; });
}

/// The full paths that one of a state's names stands for.
std::vector<std::string> expand(const std::vector<std::string>& parent_paths, const std::string& name) {
  if (parent_paths.empty() || name.find('/') != std::string::npos) return {name};
  std::vector<std::string> paths = parent_paths;
  for (std::string& path : paths) path.append("/").append(name);
  return paths;
}

std::vector<std::string> parent_paths(const StateTree& tree, StateIndex state) {
  return tree.is_layer(state) ? std::vector<std::string>{} : known_paths(tree, tree[state].parent);
}

}  // namespace

void add_former_name(std::vector<model::Text>& formerly, const std::string& name) {
  if (!name.empty() && !lists(formerly, name)) formerly.emplace_back(name);
}

std::vector<std::string> known_paths(const StateTree& tree, StateIndex state) {
  const std::vector<std::string> parents = parent_paths(tree, state);
  std::vector<std::string> paths = expand(parents, tree[state].state->name.text);
  for (const model::Text& former : tree[state].state->formerly) {
    for (std::string& path : expand(parents, former.text)) {
      if (paths.size() < most_paths) paths.push_back(std::move(path));
    }
  }
  return paths;
}

void drop_clashing_former_names(Model& model) {
  Names names;
  for (const model::Parameter& parameter : model.parameters) names.insert(parameter.name.text);
  for (model::Parameter& parameter : model.parameters) {
    std::erase_if(parameter.formerly, [&](const model::Text& former) { return names.contains(former.text); });
  }

  const StateTree tree{model};
  Names paths;
  for (StateIndex state = 0; state < tree.size(); ++state) paths.insert(tree[state].path);
  for (StateIndex state = 0; state < tree.size(); ++state) {
    std::erase_if(tree.in(model, state).formerly, [&](const model::Text& former) {
      return paths.contains(expand(parent_paths(tree, state), former.text).front());
    });
  }
}

void add_running_names(Model& model, const Model& running) {
  for (const model::Parameter& renamed : running.parameters) {
    if (renamed.formerly.empty() || has_name(model.parameters, renamed.name.text)) continue;
    for (model::Parameter& parameter : model.parameters) {
      if (lists(renamed.formerly, parameter.name.text))
        add_former_name(parameter.formerly, renamed.name.text);
    }
  }

  const StateTree from{running};
  const StateTree to{model};
  for (StateIndex renamed = 0; renamed < from.size(); ++renamed) {
    if (from[renamed].state->formerly.empty() || to.resolve(from[renamed].path)) continue;
    for (const std::string& path : known_paths(from, renamed)) {
      const auto state = to.resolve(path);
      if (!state || to[*state].path != path) continue;
      add_former_name(to.in(model, *state).formerly, from[renamed].path);
      break;
    }
  }
}

void drop_unsaved_former_names(Model& model, const Model& saved) {
  Names names;
  for (const model::Parameter& parameter : saved.parameters) {
    names.insert(parameter.name.text);
    for (const model::Text& former : parameter.formerly) names.insert(former.text);
  }
  for (model::Parameter& parameter : model.parameters) {
    std::erase_if(parameter.formerly,
                  [&](const model::Text& former) { return !names.contains(former.text); });
  }

  const StateTree before{saved};
  Names paths;
  for (StateIndex state = 0; state < before.size(); ++state) {
    for (std::string& path : known_paths(before, state)) paths.insert(std::move(path));
  }
  const StateTree tree{model};
  for (StateIndex state = 0; state < tree.size(); ++state) {
    const std::vector<std::string> parents = parent_paths(tree, state);
    std::erase_if(tree.in(model, state).formerly, [&](const model::Text& former) {
      const std::vector<std::string> meant = expand(parents, former.text);
      return std::none_of(meant.begin(), meant.end(),
                          [&](const std::string& path) { return paths.contains(path); });
    });
  }
}

}  // namespace flinch::ui
