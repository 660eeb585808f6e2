#include <algorithm>

#include "base/suggest.hpp"
#include "offline/builder/model_builder_data.hpp"
#include "offline/syntax/syntax.hpp"
#include "program/numbers.hpp"

// The structure of a builder's model. Its callbacks are registered in model_builder_bindings.cpp.
namespace flinch::detail {
namespace {

bool ends_with_tail(std::string_view path, std::string_view tail) {
  return path == tail || (path.ends_with(tail) && path[path.size() - tail.size() - 1] == '/');
}

Diagnostic foreign_handle(const std::string& place, std::string_view what) {
  return {.message =
              place + " uses a " + std::string{what} + " handle that is empty or from another builder"};
}

}  // namespace

std::vector<model::Text> names_in(ListValues values) {
  std::vector<model::Text> names;
  if (values != nullptr)
    for_each_value(values,
                   [&](std::string_view name, std::int64_t) { names.emplace_back(std::string{name}); });
  return names;
}

ModelBuilder::ModelBuilder(Registry registry) : data_(own(new Data{})) {
  data_->registry = std::move(registry);
  data_->family = new_family();
  data_->index_registry();
}

void ModelBuilder::Data::index_registry() {
  const Bindings& bindings = registry.bindings_;
  for (std::size_t i = 0; i < bindings.entries.size(); ++i) index_entry(i);
  for (std::size_t i = 0; i < bindings.aliases.size(); ++i)
    aliases[{bindings.aliases[i].kind, bindings.aliases[i].id}] = i;
}

Registry& ModelBuilder::registry() { return data_->registry; }

Json& ModelBuilder::Data::meta(Site site) {
  switch (site.kind) {
    case Site::Kind::parameter: return top.parameters[site.index].meta;
    case Site::Kind::reaction: return top.reactions[site.index].meta;
    case Site::Kind::state: return state(site.index).meta;
    case Site::Kind::transition: return transition(site).meta;
    case Site::Kind::model: break;
  }
  return top.meta;
}

void ModelBuilder::set(Site site, Setting setting, Json value) {
  Data& data = *data_;
  const auto count = static_cast<std::uint32_t>(value.as_integer());
  switch (setting) {
    case Setting::meta: data.meta(site) = std::move(value); break;
    case Setting::formerly:
      (site.kind == Site::Kind::state ? data.state(site.index).formerly
                                      : data.top.parameters[site.index].formerly)
          .emplace_back(std::string{value.as_string()});
      break;
    case Setting::queue: data.top.queue = count; break;
    case Setting::buffer:
      data.top.parameters[site.index].buffer =
          value.is_number() ? std::optional{value.as_number()} : std::nullopt;
      data.top.parameters[site.index].buffer_text = std::string{value.as_string()};
      break;
    case Setting::value:
      data.top.parameters[site.index].value.reset();
      data.top.parameters[site.index].value_text = std::string{value.as_string()};
      break;
    case Setting::frame_rate: data.top.frame_rate = value.as_number(); break;
    case Setting::exits: data.top.exits.emplace_back(std::string{value.as_string()}); break;
    case Setting::force: data.transition(site).force = true; break;
    case Setting::locked: data.state(site.index).locked = "true"; break;
    case Setting::remove:
      (site.kind == Site::Kind::state ? data.state(site.index).remove
                                      : data.top.reactions[site.index].remove) = true;
      break;
    case Setting::replace_transitions: data.state(site.index).replaces_transitions = true; break;
    case Setting::mask: data.state(site.index).mask = std::string{value.as_string()}; break;
    case Setting::sync: data.state(site.index).sync = std::string{value.as_string()}; break;
    case Setting::outgoing_events: data.state(site.index).outgoing_events = true; break;
    case Setting::additive: data.state(site.index).additive = true; break;
    case Setting::latch: data.top.parameters[site.index].latch = true; break;
    case Setting::group: data.top.reactions[site.index].group = value.as_string(); break;
    case Setting::parallel: data.state(site.index).parallel = true; break;
    case Setting::instant: data.state(site.index).instant = true; break;
    case Setting::restart_on_restore: data.state(site.index).restart_on_restore = true; break;
    case Setting::stack: data.state(site.index).stack = count; break;
    case Setting::priority:
      data.transition(site).priority = static_cast<std::int32_t>(value.as_integer());
      break;
    case Setting::hold: data.transition(site).hold = true; break;
    case Setting::reenter: data.transition(site).reenter = value.as_bool(); break;
    case Setting::shallow_history: data.transition(site).history = model::History::shallow; break;
    case Setting::deep_history: data.transition(site).history = model::History::deep; break;
    case Setting::clear_stack: data.transition(site).clear_stack = true; break;
  }
}

std::string ModelBuilder::Data::describe(Site site) const {
  if (site.kind == Site::Kind::reaction) return "the reaction " + cite(top.reactions[site.index].name.text);
  const std::string state = "the state " + cite(nodes[site.index].path);
  return site.kind == Site::Kind::state
             ? state
             : "transition " + std::to_string(site.transition + 1) + " of " + state;
}

std::string ModelBuilder::Data::name_of(const Parameter& parameter, const std::string& place,
                                        Diagnostics& found) const {
  if (index_hint(parameter) < parameter_keys.size() &&
      parameter_keys[index_hint(parameter)] == Access::key(parameter)) {
    return top.parameters[index_hint(parameter)].name.text;
  }
  found.push_back(foreign_handle(place, "parameter"));
  return "?";
}

std::string ModelBuilder::Data::path_of(const StateRef& state, const std::string& place,
                                        Diagnostics& found) const {
  if (state.kind == StateRef::Kind::handle) {
    const std::size_t index = index_hint(state.handle);
    if (index < nodes.size() && (nodes[index].hash ^ family) == Access::key(state.handle))
      return nodes[index].path;
    if (base && base->index(state.handle)) return base->path(state.handle);
    found.push_back(foreign_handle(place, "state"));
    return "?";
  }
  if (state.kind != StateRef::Kind::id) return state.name;
  const auto alias = aliases.find({Alias::Kind::state, state.id});
  if (alias != aliases.end()) return registry.bindings_.aliases[alias->second].name;
  found.push_back({.message = place + " names the enum value " + std::to_string(state.id.value) +
                              ", which no state has"});
  return std::to_string(state.id.value);
}

std::string ModelBuilder::Data::spell(const TokenList& tokens, const std::string& place,
                                      Diagnostics& found) const {
  std::string text;
  for (const TokenItem& item : tokens.items()) {
    if (item.kind == TokenItem::Kind::parameter)
      text += syntax::quote_name(name_of(item.parameter, place, found));
    if (item.kind == TokenItem::Kind::state) text += syntax::quote_path(path_of(item.state, place, found));
    if (item.kind == TokenItem::Kind::not_finite)
      found.push_back({.message = place + " has a number that is not finite"});
    if (item.kind == TokenItem::Kind::symbol && item.symbol.family != family) {
      found.push_back(foreign_handle(place, "decision or field"));
    }
    text += item.symbol.text;
  }
  return text;
}

void ModelBuilder::Data::add_alias(Alias alias) {
  if (alias.id.type == TypeId::none) return;
  std::vector<Alias>& all = registry.bindings_.aliases;
  const auto [entry, added] = aliases.try_emplace({alias.kind, alias.id}, all.size());
  if (added) {
    all.push_back(std::move(alias));
  } else if (const std::string& other = all[entry->second].name; !ends_with_tail(alias.name, other)) {
    errors.push_back({.message = cite(alias.name) + " has the same enum value as " + cite(other)});
  }
}

model::Effects& ModelBuilder::Data::effects(Site site, Phase phase) {
  const auto common = [phase](auto& owner) -> model::Effects& {
    if (phase == Phase::run) return owner.run;
    return phase == Phase::enter ? owner.enter : owner.exit;
  };
  if (site.kind == Site::Kind::transition) return transition(site).run;
  if (site.kind == Site::Kind::reaction) return common(top.reactions[site.index]);
  if (phase != Phase::suspend && phase != Phase::resume) return common(state(site.index));
  auto& list = phase == Phase::suspend ? state(site.index).suspend : state(site.index).resume;
  return list ? *list : list.emplace();
}

Parameter ModelBuilder::add_parameter(EnumId id, std::string name, ParameterType type, const Value& value,
                                      ListValues values) {
  data_->add_alias({Alias::Kind::parameter, id, name});
  model::Parameter added{.name = name, .type = type, .values = names_in(values)};
  const auto inherited = data_->base ? data_->base->parameter(name) : Diagnostics{};
  const bool is_again = inherited && data_->top.parameters[index_hint(*inherited)].inherits_type;
  // A bool stands for no value where the type is another.
  const auto bits = to_bits({type, added.values}, value);
  if (const auto* named = boost::variant2::get_if<EnumValue>(&value)) {
    added.value_text = named->name.empty() ? "?" : std::string{named->name};
  } else if (bits && type != ParameterType::id && (*bits != 0 || is_again)) {
    added.value = value;
  } else if (!bits && boost::variant2::holds_alternative<float>(value)) {
    data_->errors.push_back(
        {.message = "the first value of " + cite(name) + " does not fit an int's 32 bits"});
  }
  if (is_again) {
    model::Parameter& slot = data_->top.parameters[index_hint(*inherited)];
    if (slot.type != type)
      data_->errors.push_back({.message = cite(name) + " is inherited as " + cite(to_string(slot.type))});
    if (slot.type == type) {
      slot = std::move(added);
      return *inherited;
    }
  }
  const Cell cell = data_->cells.allocate(type);
  const auto index = static_cast<std::uint32_t>(data_->top.parameters.size());
  data_->parameter_keys.push_back(Access::parameter_key(data_->family, name, type, cell));
  data_->top.parameters.push_back(std::move(added));
  return Access::parameter(data_->parameter_keys.back(), index, cell);
}

ConstantName ModelBuilder::add_constant(std::string name, Json value) {
  data_->top.constants.push_back({name, std::move(value)});
  return {{data_->family, syntax::quote_name(name)}, std::move(name)};
}

Reaction ModelBuilder::add_reaction(EnumId id, std::string name) {
  const auto index = static_cast<std::uint32_t>(data_->top.reactions.size());
  const Reaction handle = Access::reaction(reaction_hash(name) ^ data_->family, index);
  data_->add_alias({Alias::Kind::reaction, id, name});
  data_->top.reactions.push_back({.name = std::move(name)});
  data_->reaction_conditions.emplace_back();
  return handle;
}

std::uint32_t ModelBuilder::Data::find_parent(std::uint32_t root, const StateRef& parent,
                                              const std::string& child) {
  Diagnostics unknown;
  const std::string tail = path_of(parent, {}, unknown);
  std::vector<std::uint32_t> matches;
  for (std::uint32_t index = root; unknown.empty() && index < nodes.size(); ++index) {
    std::uint32_t ancestor = ends_with_tail(nodes[index].path, tail) ? index : no_parent;
    while (ancestor != root && ancestor != no_parent) ancestor = nodes[ancestor].parent;
    if (ancestor != root) continue;
    if (nodes[index].path == tail) return index;
    matches.push_back(index);
  }
  if (matches.size() == 1) return matches[0];
  errors.push_back(
      {.message = "the class of the state " + cite(child) + " names the parent " + cite(tail) +
                  (matches.empty() ? ", which must be declared before it, in " : ", which is ambiguous in ") +
                  cite(nodes[root].path)});
  return root;
}

State ModelBuilder::add_state(std::uint32_t parent, EnumId id, std::string name,
                              const StateRef& named_parent) {
  std::vector<Data::Node>& nodes = data_->nodes;
  if (named_parent.kind != StateRef::Kind::none) parent = data_->find_parent(parent, named_parent, name);
  // One level past the limit is kept, for the compiler to report; a deeper tree could overflow the stack.
  if (parent != no_parent && nodes[parent].depth > limits::nesting) parent = nodes[parent].parent;

  Data::Node node;
  node.parent = parent;
  node.depth = parent == no_parent ? 0 : nodes[parent].depth + 1;
  node.hash = state_hash(parent == no_parent ? layer_seed : nodes[parent].hash, name);
  node.path = parent == no_parent ? name : nodes[parent].path + "/" + name;
  node.state.name = std::move(name);
  data_->add_alias({Alias::Kind::state, id, node.path});
  nodes.push_back(std::move(node));
  return Access::state(nodes.back().hash ^ data_->family, static_cast<std::uint32_t>(nodes.size() - 1), id);
}

void ModelBuilder::make_initial(std::uint32_t index) {
  const Data::Node& node = data_->nodes[index];
  if (node.parent == no_parent) {
    data_->errors.push_back(
        {.message = "the layer " + cite(node.path) + " cannot be initial: every layer runs"});
    return;
  }
  model::Text& initial = data_->state(node.parent).initial;
  if (!initial.empty() && initial.text != node.state.name.text) {
    data_->errors.push_back(
        {.message = cite(node.path) + " and " + cite(initial.text) + " cannot both be initial"});
  }
  initial = node.state.name;
}

Site ModelBuilder::add_transition(std::uint32_t source, Verb verb, StateRef target) {
  Data::Node& node = data_->nodes[source];
  model::Transition& added = node.state.transitions.emplace_back();
  if (verb != Verb::change) added.move = verb == Verb::push ? model::Move::push : model::Move::pop;
  node.pending.emplace_back().target = std::move(target);
  return {Site::Kind::transition, source, static_cast<std::uint32_t>(node.pending.size() - 1)};
}

void ModelBuilder::set_otherwise(Site transition, StateRef target) {
  StateRef& otherwise = data_->nodes[transition.index].pending[transition.transition].otherwise;
  if (otherwise.kind != StateRef::Kind::none)
    data_->errors.push_back({.message = data_->describe(transition) + " is given 'otherwise' twice"});
  otherwise = std::move(target);
}

void ModelBuilder::add_weighted_target(Site transition, StateRef target, TokenList weight) {
  data_->nodes[transition.index].pending[transition.transition].targets.emplace_back(std::move(target),
                                                                                     std::move(weight));
}

void ModelBuilder::defer(std::uint32_t state, const BuilderLink& owner, std::uint32_t message) {
  if (!owner.is(*this))
    return data_->errors.push_back(foreign_handle(data_->describe({Site::Kind::state, state}), "message"));
  data_->state(state).defer.push_back(data_->top.messages[message].name);
}

void ModelBuilder::require(Site site, Condition condition) {
  Condition& so_far = site.kind == Site::Kind::reaction ? data_->reaction_conditions[site.index]
                      : site.kind == Site::Kind::state
                          ? data_->nodes[site.index].lock
                          : data_->nodes[site.index].pending[site.transition].when;
  so_far = join(std::move(so_far), Precedence::all, std::move(condition));
}

void ModelBuilder::open_effects(Site site, Phase phase) { data_->effects(site, phase); }

void ModelBuilder::add_effect(Site site, Phase phase, std::string text) {
  data_->effects(site, phase).emplace_back(std::move(text));
}

void ModelBuilder::add_effect(Site site, Phase phase, const Effect& effect) {
  add_effect(site, phase, data_->spell(effect.tokens_, data_->describe(site), data_->errors));
}

void ModelBuilder::wait_on(Site site, const BuilderLink& owner, std::uint32_t message) {
  model::Text& awaited = data_->transition(site).on;
  if (!owner.is(*this)) {
    data_->errors.push_back(foreign_handle(data_->describe(site), "message"));
  } else if (!awaited.empty()) {
    data_->errors.push_back(
        {.message = data_->describe(site) + " waits on two messages; give each a transition of its own"});
  } else {
    awaited = data_->top.messages[message].name;
  }
}

model::State ModelBuilder::Data::finished_state(std::uint32_t index, Diagnostics& found) const {
  const Node& node = nodes[index];
  model::State state = node.state;
  const std::string own_place = describe({Site::Kind::state, index});
  if (!node.lock.tokens_.items().empty()) state.locked = spell(node.lock.tokens_, own_place, found);
  for (std::size_t with = 0; with < node.exits.size(); ++with) {
    if (node.exits[with].kind != StateRef::Kind::none)
      state.with[with].value = path_of(node.exits[with], own_place, found);
  }
  for (std::uint32_t t = 0; t < state.transitions.size(); ++t) {
    const PendingTransition& pending = node.pending[t];
    model::Transition& transition = state.transitions[t];
    const std::string place = describe({Site::Kind::transition, index, t});
    transition.when = spell(pending.when.tokens_, place, found);
    transition.target = path_of(pending.target, place, found);
    transition.otherwise = path_of(pending.otherwise, place, found);
    for (const auto& [target, weight] : pending.targets)
      transition.targets.push_back({path_of(target, place, found), spell(weight, place, found)});
  }
  return state;
}

Result<Model> ModelBuilder::model() const {
  const Data& data = *data_;
  Model result = data.top;
  Diagnostics errors = data.errors;
  for (std::uint32_t i = 0; i < result.reactions.size(); ++i) {
    result.reactions[i].when =
        data.spell(data.reaction_conditions[i].tokens_, data.describe({Site::Kind::reaction, i}), errors);
  }
  std::vector<model::State> states;
  for (std::uint32_t i = 0; i < data.nodes.size(); ++i) states.push_back(data.finished_state(i, errors));
  std::erase_if(result.parameters, [](const model::Parameter& parameter) { return parameter.inherits_type; });
  if (!errors.empty()) return errors;

  // A child is declared after its parent, so going backwards each state is complete when it is moved.
  for (std::size_t i = states.size(); i-- > 0;) {
    std::reverse(states[i].states.begin(), states[i].states.end());
    const std::uint32_t parent = data.nodes[i].parent;
    (parent == no_parent ? result.layers : states[parent].states).push_back(std::move(states[i]));
  }
  std::reverse(result.layers.begin(), result.layers.end());
  return result;
}

Result<AnyDefinition> ModelBuilder::build(ContextType context, std::pmr::memory_resource* memory) const {
  const Result<Model> written = model();
  if (!written) return written.diagnostics();
  return compile(*written, &data_->registry, context, memory, data_->family);
}

}  // namespace flinch::detail
