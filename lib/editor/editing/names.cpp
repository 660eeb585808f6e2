#include "editor/editing/names.hpp"

#include <cmath>

#include "base/suggest.hpp"
#include "editor/editing/formerly.hpp"
#include "editor/editing/merged_model.hpp"
#include "editor/editing/references.hpp"
#include "editor/editing/states.hpp"
#include "flinch/limits.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::ui {
namespace {

using Kind = Selection::Kind;

std::string free_name(const Model& model, Kind kind, const std::string& stem) {
  return unused_name(stem, [&](std::string_view name) { return is_taken(model, kind, name); });
}

std::string snake_case(std::string_view name) {
  std::string result;
  bool after_small = false;
  for (const char letter : name) {
    const bool capital = letter >= 'A' && letter <= 'Z';
    if (capital && after_small) result += '_';
    result += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
    after_small = letter >= 'a' && letter <= 'z';
  }
  return result;
}

void require(std::string& condition, const std::string& term) {
  if (condition == draft_condition) condition.clear();
  const auto parsed = syntax::parse_condition(condition);
  if (parsed.value && parsed.value->kind == syntax::Condition::Kind::any) condition = '(' + condition + ')';
  condition += condition.empty() ? term : " && " + term;
}

Respell renaming(Mention::Kind kind, const std::string& from, const std::string& to) {
  return [=](const Mention& mention) -> std::optional<std::string> {
    if (mention.kind != kind || mention.name != from || !mention.field.empty()) return {};
    return syntax::quote_name(to);
  };
}

/// In the fields of actions and decisions that can name a parameter, or else a constant.
void retie(Model& model, Kind kind, const std::string& from, const std::string& to, const Catalog& catalog) {
  const auto can_name = [kind](const FieldInfo& field) {
    return kind == Kind::parameter ? field.tieable || field.type == FieldType::parameter
                                   : field.type <= FieldType::real;
  };
  const auto retie_fields = [&](Selection, TypeKind type_kind, const std::string& name, Json& fields) {
    const TypeInfo* type = find_type(catalog, type_kind, name);
    for (const Json::Member& member : fields.members()) {
      const auto is_tied = [&](const FieldInfo& field) {
        return field.name == member.key && can_name(field);
      };
      if (member.value.as_string() == from && (type == nullptr || std::ranges::any_of(type->fields, is_tied)))
        retype(*fields.find(member.key), to);
    }
  };
  // An included file has constants of its own.
  std::vector<std::pair<std::vector<model::Action>*, std::vector<model::Action>>> included;
  const auto set_aside = [&](auto& owner) {
    if (!owner.actions.empty() && origin_of(owner.actions.front().type) == Origin::part)
      included.emplace_back(&owner.actions, std::exchange(owner.actions, {}));
  };
  for_each_state(model, set_aside);
  std::ranges::for_each(model.reactions, set_aside);
  walk(model, {.fields = retie_fields});
  for (auto& [list, actions] : included) *list = std::move(actions);
}

void rename_constant(Model& model, const std::string& from, const std::string& to) {
  walk(model, {.constant = [&](Selection, model::Constant& constant) {
         if (constant.value.as_string() == from && origin_of(constant.name) != Origin::part)
           retype(constant.value, to);
       }});
}

void rename_texts(Model& model, Role role, const std::string& from, const std::string& to) {
  walk(model, {.text = [&](Selection, Role its_role, model::Text& text) {
         if (its_role == role && text.text == from) text.text = to;
       }});
}

/// Conditions follow only once no other event has the old name.
void rename_event(Model& model, const std::string& from, const std::string& to) {
  const auto raises = [&](const model::Clip& clip) { return has_name(clip.events, from); };
  if (std::ranges::none_of(model.clips, raises))
    respell_mentions(model, renaming(Mention::Kind::event, from, to));
}

/// Respells `message.field`. An empty field stands for any, and stays.
void rename_payload(Model& model, const std::string& message, const std::string& field,
                    const std::string& new_message, const std::string& new_field) {
  respell_mentions(model, [&](const Mention& mention) -> std::optional<std::string> {
    if (mention.name != message || mention.field.empty() || (!field.empty() && mention.field != field))
      return {};
    return syntax::quote_name(new_message) + '.' +
           syntax::quote_name(field.empty() ? mention.field : new_field);
  });
}

/// Gives the element its new name, then tells `follow` the old one.
Result<void> assign(model::Text& current, const std::string& name, bool taken,
                    const std::function<void(const std::string&)>& follow) {
  if (current.text == name) return {};
  if (auto checked = check_name(name, taken); !checked) return checked;
  follow(std::exchange(current.text, name));
  return {};
}

}  // namespace

std::string unused_name(const std::string& stem, const std::function<bool(std::string_view)>& taken) {
  std::string name = stem;
  for (int number = 2; taken(name); ++number)
    name = stem.substr(0, stem.find_last_not_of("0123456789") + 1) + std::to_string(number);
  return name;
}

Result<void> check_name(std::string_view name, bool taken) {
  if (name.empty()) return Diagnostic{.message = "A name cannot be empty."};
  if (name.size() > limits::name_bytes) return Diagnostic{.message = "That name is too long."};
  if (taken) return Diagnostic{.message = "The name " + detail::cite(name) + " is taken."};
  return {};
}

Result<void> check_own(const model::Text& name, const char* verb) {
  if (!is_inherited(name)) return {};
  return Diagnostic{.message = detail::cite(name.text) + " comes from another file, so it cannot be " + verb +
                               " here."};
}

bool is_taken(const Model& model, Kind kind, std::string_view name) {
  if (kind > Kind::decision) return visit_list(kind, [&](auto list) { return has_name(model.*list, name); });
  return has_name(model.parameters, name) || has_name(model.decisions, name) ||
         has_name(model.constants, name);
}

const TypeInfo* find_type(const Catalog& catalog, TypeKind kind, std::string_view name) {
  const auto found = std::find_if(catalog.types.begin(), catalog.types.end(), [&](const TypeInfo& type) {
    return type.kind == kind && type.name == name;
  });
  return found == catalog.types.end() ? nullptr : &*found;
}

Selection add_parameter(Model& model, ParameterType type) {
  const std::string stem = "new_" + std::string{to_string(type)};
  model.parameters.push_back({.name = free_name(model, Kind::parameter, stem), .type = type});
  set_type(model.parameters.back(), type);
  drop_clashing_former_names(model);
  return {Kind::parameter, model.parameters.size() - 1};
}

Selection add_decision(Model& model, const std::string& type, Selection user) {
  const std::string stem = type.empty() ? "new_decision" : snake_case(type);
  model.decisions.push_back({.name = free_name(model, Kind::decision, stem), .type = type});
  const std::string term = syntax::quote_name(model.decisions.back().name.text);
  if (user.kind == Kind::reaction) require(model.reactions[user.index].when.text, term);
  if (user.kind == Kind::transition) {
    require(StateTree{model}.in(model, user.index).transitions[user.item].when.text, term);
  }
  return {Kind::decision, model.decisions.size() - 1};
}

Result<Selection> add_action(Model& model, Selection owner, const std::string& type) {
  if (owner.kind != Kind::state && owner.kind != Kind::reaction) {
    return Diagnostic{.message = "An action belongs to a state or a reaction: select one first."};
  }
  (owner.kind == Kind::state ? StateTree{model}.in(model, owner.index).actions
                             : model.reactions[owner.index].actions)
      .push_back({.type = type});
  return owner;
}

Selection add_message(Model& model) {
  model.messages.push_back({.name = free_name(model, Kind::message, "new_message")});
  return {Kind::message, model.messages.size() - 1};
}

Selection add_constant(Model& model, const std::string& stem, Json value) {
  value.set_place(Place::none);
  model.constants.push_back({free_name(model, Kind::constant, stem), std::move(value)});
  return {Kind::constant, model.constants.size() - 1};
}

Selection add_clip(Model& model, model::Clip clip) {
  const std::string name = free_name(model, Kind::clip, clip.name.text);
  model.clips.push_back(std::move(clip));
  model.clips.back().name = name;
  return {Kind::clip, model.clips.size() - 1};
}

Selection add_event(Model& model, std::size_t clip, model::ClipEvent event) {
  model.clips[clip].events.push_back(std::move(event));
  return {Kind::event, clip, model.clips[clip].events.size() - 1};
}

Selection add_reaction(Model& model) {
  model.reactions.push_back({free_name(model, Kind::reaction, "Reaction"), std::string{draft_condition}});
  return {Kind::reaction, model.reactions.size() - 1};
}

double to_number(const Value& value) {
  using boost::variant2::get_if;
  if (const auto* whole = get_if<std::int32_t>(&value)) return *whole;
  if (const auto* real = get_if<float>(&value)) return static_cast<double>(*real);
  return value == Value{true} ? 1 : 0;
}

void set_type(model::Parameter& parameter, ParameterType type) {
  if (type == ParameterType::enumeration && parameter.values.empty()) parameter.values = {"first", "second"};
  if (type != ParameterType::enumeration) parameter.values.clear();
  if (type != parameter.type) parameter.value_text = {};
  parameter.type = type;
  parameter.inherits_type = false;
  if (type != ParameterType::trigger) {
    parameter.buffer.reset();
    parameter.buffer_text = {};
    parameter.latch = false;
  }
  if (!parameter.value) return;
  const double number = to_number(*parameter.value);
  parameter.value.reset();
  if (type == ParameterType::boolean) parameter.value = number != 0;
  if (type == ParameterType::real) parameter.value = static_cast<float>(number);
  if (type == ParameterType::integer && std::abs(number) <= INT32_MAX) {
    parameter.value = static_cast<std::int32_t>(number);
  }
}

Result<void> rename(Model& model, Selection element, const std::string& name, const Catalog& catalog) {
  const auto [kind, index, item] = element;
  if (kind == Kind::state) return rename_state(model, index, name);
  if (kind == Kind::event) {
    return assign(model.clips[index].events[item].name, name, false,
                  [&](const std::string& old) { rename_event(model, old, name); });
  }
  if (!element.is_declaration()) return Diagnostic{.message = "That has no name."};
  model::Text& current = *visit_list(kind, [&](auto list) { return &(model.*list)[element.index].name; });
  if (auto checked = check_own(current, "renamed"); !checked) return checked;
  return assign(current, name, is_taken(model, kind, name), [&](const std::string& old) {
    if (element.kind <= Kind::decision) respell_mentions(model, renaming(Mention::Kind::value, old, name));
    if (element.kind <= Kind::parameter) retie(model, element.kind, old, name, catalog);
    if (element.kind == Kind::constant) {
      rename_constant(model, old, name);
    } else if (element.kind == Kind::parameter) {
      add_former_name(model.parameters[element.index].formerly, old);
      drop_clashing_former_names(model);
    } else if (element.kind == Kind::message) {
      rename_payload(model, old, {}, name, {});
      rename_texts(model, Role::message, old, name);
    } else if (element.kind == Kind::clip) {
      rename_texts(model, Role::clip, old, name);
    }
  });
}

Result<void> rename_field(Model& model, std::size_t message, std::size_t field, const std::string& name) {
  model::Message& owner = model.messages[message];
  return assign(owner.fields[field].name, name, has_name(owner.fields, name), [&](const std::string& old) {
    rename_payload(model, owner.name.text, old, owner.name.text, name);
  });
}

Result<void> rename_enum_value(Model& model, std::size_t parameter, std::size_t value,
                               const std::string& name) {
  model::Parameter& owner = model.parameters[parameter];
  if (auto checked = check_own(owner.values[value], "renamed"); !checked) return checked;
  const auto lists = [](const model::Parameter& it, const std::string& text) {
    return std::ranges::find(it.values, text, &model::Text::text) != it.values.end();
  };
  const bool taken = lists(owner, name) || is_taken(model, Kind::parameter, name);
  return assign(owner.values[value], name, taken, [&](const std::string& old) {
    if (old.empty()) return;
    if (owner.value_text.text == old) owner.value_text.text = name;
    // If another enum has that value too, only the texts that name this one follow.
    const bool is_shared = std::ranges::any_of(
        model.parameters, [&](const model::Parameter& other) { return lists(other, old); });
    walk(model, {.text = [&](Selection element, Role role, model::Text& text) {
           const auto names_owner = [&](const Mention& mention) { return mention.name == owner.name.text; };
           if (element.kind != Kind::parameter &&
               (!is_shared || std::ranges::any_of(mentions_in(role, text.text), names_owner)))
             respell_mentions(role, text, renaming(Mention::Kind::value, old, name));
         }});
  });
}

Result<Selection> move_reaction(Model& model, std::size_t from, std::size_t to) {
  for (const std::size_t moved : {from, to}) {
    if (const auto checked = check_own(model.reactions[moved].name, "moved"); !checked)
      return checked.diagnostics();
  }
  reorder(model.reactions, from, to);
  return Selection{Kind::reaction, to};
}

Result<void> remove(Model& model, Selections elements) {
  const StateTree tree{model};
  for (const Selection element : elements) {
    if (!element.is_declaration() || element.kind == Kind::reaction) continue;
    if (auto checked = check_own(*name_of(model, tree, element), "deleted"); !checked) return checked;
  }
  // From the last, so that each is still where it was.
  std::ranges::sort(elements, std::greater{});
  for (const Selection element : elements) {
    if (element.kind == Kind::state) remove_state(model, element.index);
    if (element.kind == Kind::transition) erase_at(tree.in(model, element.index).transitions, element.item);
    if (element.kind == Kind::event) erase_at(model.clips[element.index].events, element.item);
    if (element.is_declaration())
      visit_list(element.kind, [&](auto list) { erase_at(model.*list, element.index); });
  }
  return {};
}

}  // namespace flinch::ui
