#include "editor/editing/used_types.hpp"

#include <algorithm>
#include <map>

#include "editor/editing/names.hpp"
#include "editor/editing/references.hpp"

namespace flinch::ui {
namespace {

/// Nothing for a value that no widget suits.
std::optional<FieldInfo> field_like(const Json::Member& member, const Model& model) {
  const bool list = member.value.kind() == Json::Kind::array;
  const Json& sample = list && !member.value.items().empty() ? member.value.items().front() : member.value;
  FieldInfo field{.name = member.key, .list = list};
  if (sample.is_number() || (!list && has_name(model.parameters, sample.as_string()))) {
    field.tieable = !list;
  } else if (sample.kind() == Json::Kind::boolean) {
    field.type = FieldType::boolean;
  } else if (sample.kind() == Json::Kind::string) {
    field.type = FieldType::text;
  } else {
    return {};
  }
  return field;
}

}  // namespace

Catalog used_types(Model& model) {
  std::map<std::pair<TypeKind, std::string>, std::vector<FieldInfo>> types;
  const auto note = [&](TypeKind kind, const std::string& name, const Json& fields) {
    std::vector<FieldInfo>& known = types[{kind, name}];
    for (const Json::Member& member : fields.members()) {
      const auto same = [&](const FieldInfo& field) { return field.name == member.key; };
      if (std::any_of(known.begin(), known.end(), same)) continue;
      if (auto field = field_like(member, model)) known.push_back(*std::move(field));
    }
  };
  const auto note_actions = [&](const auto& owner) {
    for (const model::Action& action : owner.actions) note(TypeKind::action, action.type.text, action.fields);
  };
  for (const model::Decision& decision : model.decisions)
    note(TypeKind::decision, decision.type.text, decision.fields);
  for (const model::Reaction& reaction : model.reactions) note_actions(reaction);
  for_each_state(model, note_actions);
  respell_mentions(model, [&](const Mention& mention) -> std::optional<std::string> {
    if (mention.kind == Mention::Kind::function) note(TypeKind::function, mention.operand->name, {});
    return {};
  });

  Catalog catalog;
  for (auto& [key, fields] : types)
    catalog.types.push_back({.kind = key.first, .name = key.second, .fields = std::move(fields)});
  return catalog;
}

}  // namespace flinch::ui
