#include "editor/editing/names.hpp"

#include <cmath>

#include "base/suggest.hpp"
#include "editor/editing/formerly.hpp"
#include "editor/editing/references.hpp"
#include "editor/editing/states.hpp"
#include "flinch/limits.hpp"

namespace flinch::ui {
namespace {

using Kind = Selection::Kind;

/// Parameters, constants and decisions share one set of names.
bool is_value(const Model& model, std::string_view name) {
  return has_name(model.parameters, name) || has_name(model.decisions, name) ||
         has_name(model.constants, name);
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
  const auto parsed = syntax::parse_condition(condition);
  if (parsed.value && parsed.value->kind == syntax::Condition::Kind::any) condition = '(' + condition + ')';
  condition += condition.empty() ? term : " && " + term;
}

void rename_value(Model& model, const std::string& from, const std::string& to) {
  respell_mentions(model, [&](const Mention& mention) -> std::optional<std::string> {
    const syntax::Operand& operand = *mention.operand;
    if (mention.kind != Mention::Kind::value || operand.name != from || !operand.field.empty()) return {};
    return syntax::quote_name(to);
  });
}

void retie_fields(Json& fields, const TypeInfo* type, const std::string& from, const std::string& to) {
  const auto tieable = [type](std::string_view key) {
    return type == nullptr ||
           std::any_of(type->fields.begin(), type->fields.end(), [&](const FieldInfo& field) {
             return field.name == key && (field.tieable || field.type == FieldType::parameter);
           });
  };
  for (const Json::Member& member : fields.members()) {
    if (member.value.as_string() != from || !tieable(member.key)) continue;
    Json tie{to};
    tie.set_place(member.value.place());
    *fields.find(member.key) = std::move(tie);
  }
}

void retie(Model& model, const std::string& from, const std::string& to, const Catalog& catalog) {
  const auto retie_actions = [&](std::vector<model::Action>& actions) {
    for (model::Action& action : actions) {
      retie_fields(action.fields, find_type(catalog, TypeKind::action, action.type.text), from, to);
    }
  };
  for (model::Decision& decision : model.decisions) {
    retie_fields(decision.fields, find_type(catalog, TypeKind::decision, decision.type.text), from, to);
  }
  for (model::Reaction& reaction : model.reactions) retie_actions(reaction.actions);
  for_each_state(model, [&](model::State& state) { retie_actions(state.actions); });
}

/// Respells `message.field`. An empty field stands for any, and stays.
void rename_payload(Model& model, const std::string& message, const std::string& field,
                    const std::string& new_message, const std::string& new_field) {
  respell_mentions(model, [&](const Mention& mention) -> std::optional<std::string> {
    const syntax::Operand& operand = *mention.operand;
    if (operand.name != message || operand.field.empty() || (!field.empty() && operand.field != field))
      return {};
    return syntax::quote_name(new_message) + '.' +
           syntax::quote_name(field.empty() ? operand.field : new_field);
  });
}

void rename_message(Model& model, const std::string& from, const std::string& to) {
  rename_payload(model, from, {}, to, {});
  for_each_state(model, [&](model::State& state) {
    for (model::Transition& transition : state.transitions) {
      if (transition.on.text == from) transition.on.text = to;
    }
    for (model::Text& deferred : state.defer) {
      if (deferred.text == from) deferred.text = to;
    }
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
  for (int number = 2; taken(name); ++number) name = stem + std::to_string(number);
  return name;
}

Result<void> check_name(std::string_view name, bool taken) {
  if (name.empty()) return Diagnostic{.message = "A name cannot be empty."};
  if (name.size() > limits::name_bytes) return Diagnostic{.message = "That name is too long."};
  if (taken) return Diagnostic{.message = "The name " + detail::cite(name) + " is taken."};
  return {};
}

const TypeInfo* find_type(const Catalog& catalog, TypeKind kind, std::string_view name) {
  const auto found = std::find_if(catalog.types.begin(), catalog.types.end(), [&](const TypeInfo& type) {
    return type.kind == kind && type.name == name;
  });
  return found == catalog.types.end() ? nullptr : &*found;
}

Selection add_parameter(Model& model, ParameterType type) {
  const std::string stem = "new_" + std::string{to_string(type)};
  model.parameters.push_back(
      {.name = unused_name(stem, [&](std::string_view name) { return is_value(model, name); }),
       .type = type});
  set_type(model.parameters.back(), type);
  drop_clashing_former_names(model);
  return {Kind::parameter, model.parameters.size() - 1};
}

Selection add_decision(Model& model, const std::string& type, Selection user) {
  const std::string stem = type.empty() ? "new_decision" : snake_case(type);
  model.decisions.push_back(
      {.name = unused_name(stem, [&](std::string_view name) { return is_value(model, name); }),
       .type = type});
  const std::string term = syntax::quote_name(model.decisions.back().name.text);
  if (user.kind == Kind::reaction) require(model.reactions[user.index].when.text, term);
  if (user.kind == Kind::transition) {
    require(StateTree{model}.in(model, user.index).transitions[user.transition].when.text, term);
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
  model.messages.push_back({.name = unused_name("new_message", [&](std::string_view name) {
                              return has_name(model.messages, name);
                            })});
  return {Kind::message, model.messages.size() - 1};
}

Selection add_reaction(Model& model) {
  model.reactions.push_back({.name = unused_name("Reaction", [&](std::string_view name) {
                               return has_name(model.reactions, name);
                             })});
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
  switch (element.kind) {
    case Kind::state: return rename_state(model, element.index, name);
    case Kind::parameter: {
      model::Parameter& parameter = model.parameters[element.index];
      return assign(parameter.name, name, is_value(model, name), [&](const std::string& old) {
        rename_value(model, old, name);
        retie(model, old, name, catalog);
        add_former_name(parameter.formerly, old);
        drop_clashing_former_names(model);
      });
    }
    case Kind::decision:
      return assign(model.decisions[element.index].name, name, is_value(model, name),
                    [&](const std::string& old) { rename_value(model, old, name); });
    case Kind::message:
      return assign(model.messages[element.index].name, name, has_name(model.messages, name),
                    [&](const std::string& old) { rename_message(model, old, name); });
    case Kind::reaction:
      return assign(model.reactions[element.index].name, name, has_name(model.reactions, name),
                    [](const std::string&) {});
    default: return Diagnostic{.message = "That has no name."};
  }
}

Result<void> rename_field(Model& model, std::size_t message, std::size_t field, const std::string& name) {
  model::Message& owner = model.messages[message];
  return assign(owner.fields[field].name, name, has_name(owner.fields, name), [&](const std::string& old) {
    rename_payload(model, owner.name.text, old, owner.name.text, name);
  });
}

void remove(Model& model, Selection element) {
  switch (element.kind) {
    case Kind::none: break;
    case Kind::state: remove_state(model, element.index); break;
    case Kind::transition:
      erase_at(StateTree{model}.in(model, element.index).transitions, element.transition);
      break;
    case Kind::parameter: erase_at(model.parameters, element.index); break;
    case Kind::decision: erase_at(model.decisions, element.index); break;
    case Kind::message: erase_at(model.messages, element.index); break;
    case Kind::reaction: erase_at(model.reactions, element.index); break;
  }
}

bool exists(const Model& model, Selection element) {
  switch (element.kind) {
    case Kind::parameter: return element.index < model.parameters.size();
    case Kind::decision: return element.index < model.decisions.size();
    case Kind::message: return element.index < model.messages.size();
    case Kind::reaction: return element.index < model.reactions.size();
    case Kind::none: return false;
    default: break;
  }
  const StateTree tree{model};
  return element.index < tree.size() &&
         (element.kind == Kind::state || element.transition < tree[element.index].state->transitions.size());
}

}  // namespace flinch::ui
