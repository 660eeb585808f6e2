#include "editor/editing/formerly.hpp"

#include <algorithm>
#include <unordered_set>

#include "editor/editing/names.hpp"

namespace flinch::ui {
namespace {

using Names = std::unordered_set<std::string>;

/// Former names multiply down the tree.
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

std::vector<std::string> parent_paths(const Outline& outline, StateIndex state) {
  return outline.is_layer(state) ? std::vector<std::string>{} : known_paths(outline, outline[state].parent);
}

}  // namespace

void add_former_name(std::vector<model::Text>& formerly, const std::string& name) {
  if (!name.empty() && !lists(formerly, name)) formerly.emplace_back(name);
}

std::vector<std::string> known_paths(const Outline& outline, StateIndex state) {
  const std::vector<std::string> parents = parent_paths(outline, state);
  std::vector<std::string> paths = expand(parents, outline[state].state->name.text);
  for (const model::Text& former : outline[state].state->formerly) {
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

  const Outline outline{model};
  Names paths;
  for (StateIndex state = 0; state < outline.size(); ++state) paths.insert(outline[state].path);
  for (StateIndex state = 0; state < outline.size(); ++state) {
    std::erase_if(outline.in(model, state).formerly, [&](const model::Text& former) {
      return paths.contains(expand(parent_paths(outline, state), former.text).front());
    });
  }
}

void follow_back(Model& model, const Model& running) {
  for (const model::Parameter& renamed : running.parameters) {
    if (renamed.formerly.empty() || has_name(model.parameters, renamed.name.text)) continue;
    for (model::Parameter& parameter : model.parameters) {
      if (lists(renamed.formerly, parameter.name.text))
        add_former_name(parameter.formerly, renamed.name.text);
    }
  }

  const Outline from{running};
  const Outline to{model};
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

  const Outline before{saved};
  Names paths;
  for (StateIndex state = 0; state < before.size(); ++state) {
    for (std::string& path : known_paths(before, state)) paths.insert(std::move(path));
  }
  const Outline outline{model};
  for (StateIndex state = 0; state < outline.size(); ++state) {
    const std::vector<std::string> parents = parent_paths(outline, state);
    std::erase_if(outline.in(model, state).formerly, [&](const model::Text& former) {
      const std::vector<std::string> meant = expand(parents, former.text);
      return std::none_of(meant.begin(), meant.end(),
                          [&](const std::string& path) { return paths.contains(path); });
    });
  }
}

}  // namespace flinch::ui
