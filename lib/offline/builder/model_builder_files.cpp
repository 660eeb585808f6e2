#include <unordered_set>
#include <vector>

#include "base/suggest.hpp"
#include "offline/builder/model_builder_data.hpp"
#include "program/expansion.hpp"

// What a builder's model extends and includes.
namespace flinch::detail {
namespace {

/// Returns the path that stands for it: its file's name, unless another model has that.
std::string attach(Model& user, const Model& used) {
  const std::string name = file_name(used).empty() ? "part" : std::string{file_name(used)};
  std::string path = name;
  // Each use has a copy, since the game may have changed the model in between.
  while (find_used_file(user, path) != nullptr) path.insert(0, "./");
  user.files.push_back({path, own(new Model{as_written(used)})});
  return path;
}

}  // namespace

void ModelBuilder::extend(const AnyDefinition& base) {
  Data& data = *data_;
  const Model& top = data.top;
  if (data.base || !data.nodes.empty() ||
      top.parameters.size() + top.constants.size() + top.decisions.size() + top.messages.size() +
              top.reactions.size() !=
          0) {
    return data.errors.push_back(
        {.message = "a builder extends one definition, before it declares anything"});
  }
  const Program& program = Access::program(base);
  data.base = base;
  data.family = program.linkage->family;
  data.top.extends = attach(data.top, program.model());
  for (const model::Parameter& parameter : program.model().parameters) {
    data.top.parameters.push_back(
        {.name = parameter.name.text, .type = parameter.type, .inherits_type = true});
    data.cells.allocate(parameter.type);
  }
  data.parameter_keys.assign(program.keys.begin(), program.keys.end());

  // The builder's own come later, and so count for more.
  Bindings& bindings = data.registry.bindings_;
  const Bindings& inherited = program.linkage->bindings;
  std::unordered_set<const Binding*> own_entries;
  for (const auto& entry : bindings.entries) own_entries.insert(entry.get());
  auto entries = inherited.entries;
  std::erase_if(entries, [&](const auto& entry) { return own_entries.contains(entry.get()); });
  bindings.entries.insert(bindings.entries.begin(), entries.begin(), entries.end());
  bindings.aliases.insert(bindings.aliases.begin(), inherited.aliases.begin(), inherited.aliases.end());
  bindings.coroutine_bytes = std::max(bindings.coroutine_bytes, inherited.coroutine_bytes);
  if (bindings.on_fault.call == nullptr) bindings.on_fault = inherited.on_fault;
  data.index_registry();
}

void ModelBuilder::include(std::uint32_t state, const Model& part) {
  model::Text& path = data_->state(state).include;
  if (!path.empty())
    data_->errors.push_back(
        {.message = data_->describe({Site::Kind::state, state}) + " is given 'include' twice"});
  path = attach(data_->top, part);
}

void ModelBuilder::add_with(std::uint32_t state, std::string name, Json value, StateRef exit) {
  data_->state(state).with.push_back({std::move(name), std::move(value)});
  data_->nodes[state].exits.push_back(std::move(exit));
}

}  // namespace flinch::detail
