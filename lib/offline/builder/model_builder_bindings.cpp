#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "base/suggest.hpp"
#include "link/fields.hpp"
#include "link/messages.hpp"
#include "offline/builder/model_builder_data.hpp"
#include "offline/syntax/syntax.hpp"
#include "persist/members.hpp"

// Registers a builder's lambdas and objects, under names that say where they were written.
namespace flinch::detail {
namespace {

/// "Patrol" for `game::Patrol<game::Enemy>`.
std::string short_name(std::string_view type) {
  int depth = 0;
  std::string name;
  for (const char letter : type) {
    if (letter == '<') ++depth;
    if (depth == 0) name += letter;
    if (depth == 0 && (letter == ':' || letter == ' ')) name.clear();
    if (letter == '>') --depth;
  }
  return name.empty() ? "Action" : name;
}

/// Leaves room for a number within the limit on names, cutting between characters.
std::string shorten(std::string name) {
  constexpr std::size_t room = limits::name_bytes - 32;
  if (name.size() <= room) return name;
  std::size_t cut = name.size() - room;
  while (cut < name.size() && (static_cast<unsigned char>(name[cut]) & 0xC0U) == 0x80U) ++cut;
  return name.substr(cut);
}

/// Whether the type has no members but its fields, so that one registration can serve every use.
bool is_only_fields(const Shape& shape) {
  if (shape.size == 0) return true;
  return shape.member_count == shape.members.size() && is_fully_described(shape) &&
         std::all_of(shape.members.begin(), shape.members.end(),
                     [](const Member& member) { return member.role == Member::Role::field; });
}

/// One type has other code as an action than as a decision, and for each context.
bool is_same_code(const Prototype& a, const Prototype& b) {
  const auto code = [](const Behaviour& of) {
    return std::tuple{of.enter.call,
                      of.execute.call,
                      of.exit.call,
                      of.test.test,
                      of.handlers.empty() ? nullptr : of.handlers[0].call,
                      of.data.construct,
                      of.overrides_parent};
  };
  return a.kind == b.kind && a.context.id == b.context.id && code(a.behaviour) == code(b.behaviour);
}

bool is_finite(const Json& value) {
  return std::isfinite(value.as_number()) &&
         std::all_of(value.items().begin(), value.items().end(), is_finite);
}

const Prototype& prototype_in(const Binding& binding) {
  return *static_cast<const Prototype*>(binding.prototype.get());
}

}  // namespace

std::string ModelBuilder::Data::stem(Site site) const {
  if (site.kind == Site::Kind::reaction) return top.reactions[site.index].name.text;
  const Node& node = nodes[site.index];
  if (site.kind == Site::Kind::state) return node.path;
  const model::Move move = node.state.transitions[site.transition].move;
  if (move == model::Move::pop) return node.path + ".pop";
  if (node.pending[site.transition].target.kind == StateRef::Kind::none)
    return node.path + (node.pending[site.transition].targets.empty() ? ".stay" : ".one_of");
  Diagnostics reported_later;
  const std::string target = path_of(node.pending[site.transition].target, {}, reported_later);
  return node.path + (move == model::Move::to ? ".to(" : ".push(") + target.substr(target.rfind('/') + 1) +
         ")";
}

void ModelBuilder::Data::index_entry(std::size_t entry) {
  const Binding& binding = *registry.bindings_.entries[entry];
  entry_by_name[binding.info.name] = entry;
  entry_by_type[prototype_in(binding).type] = entry;
}

std::string ModelBuilder::Data::bind(std::string name, Prototype prototype) {
  const std::string stem = shorten(std::move(name));
  do {
    const std::size_t count = ++name_uses[stem];
    name = count == 1 ? stem : stem + "." + std::to_string(count);
  } while (name.empty() || entry_by_name.contains(name));
  registry.bind(std::string{name}, own(new auto(std::move(prototype))), {});
  index_entry(registry.bindings_.entries.size() - 1);
  return name;
}

template <class Element>
void ModelBuilder::Data::bind_use(Element& use, std::string name, Prototype prototype,
                                  const std::string& place) {
  bool reusable = is_only_fields(prototype.shape);
  for (const Member& member : prototype.shape.members) {
    if (member.role != Member::Role::field) continue;
    const void* at = member_in(prototype.object.get(), member);
    const Parameter tie = tie_of(member.shape, at);
    Json value = !tie.empty() ? Json{name_of(tie, place, errors)} : to_json(member.shape, at);
    // JSON has no infinity and no empty handle, so only the object itself can carry one.
    const bool is_spelt = is_finite(value) && !value.is_null();
    reusable = reusable && is_spelt;
    if (is_spelt) use.fields.set(member.info.name, std::move(value));
  }
  if (const auto known = entry_by_type.find(prototype.type); reusable && known != entry_by_type.end()) {
    const Binding& binding = *registry.bindings_.entries[known->second];
    if (entry_by_name[binding.info.name] == known->second && is_same_code(prototype_in(binding), prototype)) {
      use.type = binding.info.name;
      return;
    }
  }
  use.type = bind(std::move(name), std::move(prototype));
}

void ModelBuilder::add_effect(Site site, Phase phase, Prototype function) {
  constexpr std::array<const char*, 5> suffixes{".enter", ".do", ".exit", ".suspend", ".resume"};
  const std::string name =
      data_->bind(data_->stem(site) + suffixes[static_cast<std::size_t>(phase)], std::move(function));
  add_effect(site, phase, syntax::quote_name(name));
}

void ModelBuilder::require(Site site, Prototype guard) {
  const std::string name = data_->bind(
      data_->stem(site) + (site.kind == Site::Kind::state ? ".locked" : ".when"), std::move(guard));
  require(site, data_->add_decision({.name = name, .type = name}));
}

std::vector<model::Action>& ModelBuilder::Data::actions(Site site) {
  return site.kind == Site::Kind::reaction ? top.reactions[site.index].actions : state(site.index).actions;
}

void ModelBuilder::add_action(Site site, std::string type, Json fields, Json meta) {
  data_->actions(site).push_back({std::move(type), std::move(fields), std::move(meta)});
}

void ModelBuilder::add_action(Site site, Prototype action, std::string_view role, Json meta) {
  model::Action use{.meta = std::move(meta)};
  if (role.empty()) {
    std::string name = short_name(action.shape.name);
    data_->bind_use(use, std::move(name), std::move(action), data_->describe(site));
  } else {
    use.type = data_->bind(data_->stem(site) + "." + std::string{role}, std::move(action));
  }
  data_->actions(site).push_back(std::move(use));
}

Decision ModelBuilder::Data::add_decision(model::Decision decision) {
  Decision handle{{family, syntax::quote_name(decision.name.text)}};
  top.decisions.push_back(std::move(decision));
  return handle;
}

Decision ModelBuilder::add_decision(std::string name, std::string type, Json fields, Json meta) {
  return data_->add_decision({std::move(name), std::move(type), std::move(fields), std::move(meta)});
}

Decision ModelBuilder::add_decision(std::string name, Prototype decision, Json meta) {
  model::Decision use{.name = name, .meta = std::move(meta)};
  const std::string place = "the decision " + cite(name);
  if (decision.shape.kind == Shape::Kind::record) name = short_name(decision.shape.name);
  data_->bind_use(use, std::move(name), std::move(decision), place);
  return data_->add_decision(std::move(use));
}

std::uint32_t ModelBuilder::add_message(std::string name, Json meta) {
  data_->top.messages.push_back({.name = std::move(name), .meta = std::move(meta)});
  data_->message_types.emplace_back();
  return static_cast<std::uint32_t>(data_->top.messages.size() - 1);
}

std::uint32_t ModelBuilder::add_message(std::string name, Prototype type, Json meta) {
  const std::uint32_t message = add_message(name, std::move(meta));
  data_->registry.bind(std::move(name), own(new auto(std::move(type))), {});
  const auto& entries = data_->registry.bindings_.entries;
  data_->index_entry(entries.size() - 1);
  data_->message_types.back() = entries.back()->prototype.as<const Prototype>();
  for (const Member& member : data_->message_types.back()->shape.members) {
    const FieldInfo field = describe_field(member, data_->message_types.back()->object.get());
    add_field(message, field.name, readable_type(field).value_or(ParameterType::real),
              member.shape.meaning.values);
  }
  return message;
}

Symbol ModelBuilder::add_field(std::uint32_t message, std::string name, ParameterType type,
                               ListValues values) {
  model::Message& owner = data_->top.messages[message];
  Symbol symbol{data_->family, syntax::quote_name(owner.name.text) + "." + syntax::quote_name(name)};
  owner.fields.push_back({std::move(name), type, names_in(values)});
  return symbol;
}

Symbol ModelBuilder::field_at(std::uint32_t message, std::size_t offset) {
  const std::string& name = data_->top.messages[message].name.text;
  for (const Member& member : data_->message_types[message]->shape.members) {
    if (member.offset != offset) continue;
    return {data_->family, syntax::quote_name(name) + "." + syntax::quote_name(member.info.name)};
  }
  data_->errors.push_back({.message = "a member of the message " + cite(name) +
                                      " is read, but its describe does not list it as a field"});
  return {data_->family, "?"};
}

}  // namespace flinch::detail
