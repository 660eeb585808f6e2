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
  if (sample.is_number() || (!list && (has_name(model.parameters, sample.as_string()) ||
                                       has_name(model.constants, sample.as_string())))) {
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
  walk(model, {.text =
                   [&](Selection, Role role, const model::Text& text) {
                     if (role != Role::effect) return;
                     for (const Mention& mention : mentions_in(role, text.text)) {
                       if (mention.kind == Mention::Kind::function)
                         note(TypeKind::function, mention.name, {});
                     }
                   },
               .fields =
                   [&](Selection, TypeKind kind, const std::string& type, const Json& fields) {
                     if (!type.empty()) note(kind, type, fields);
                   }});

  Catalog catalog;
  for (auto& [key, fields] : types)
    catalog.types.push_back({.kind = key.first, .name = key.second, .fields = std::move(fields)});
  return catalog;
}

}  // namespace flinch::ui
