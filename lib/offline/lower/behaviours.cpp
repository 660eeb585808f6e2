#include <algorithm>

#include "base/suggest.hpp"
#include "offline/lower/compilation.hpp"

// The names of the game's code in a model, and what the compiler adds to the linker's search for them.
namespace flinch::detail {
namespace {

/// A constant's name, or a time with its unit, becomes the value that it stands for.
void put_literal(const Constants& constants, Json& value) {
  if (value.kind() == Json::Kind::array) {
    std::vector<Json> items = value.items();
    for (Json& item : items) {
      if (item.kind() != Json::Kind::array) put_literal(constants, item);
    }
    const Place place = value.place();
    (value = Json::array(std::move(items))).set_place(place);
  }
  const auto literal =
      value.kind() == Json::Kind::string ? constants.as_literal(value.as_string()) : std::nullopt;
  if (!literal) return;
  const Place place = value.place();
  value = literal->kind == syntax::Operand::Kind::boolean ? Json{literal->truth} : Json{literal->number};
  value.set_place(place);
}

Json literals_of(const Compilation& unit, const Constants& constants, const Json& fields) {
  std::vector<Json::Member> literals;
  for (Json::Member field : fields.members()) {
    // A parameter may be named like a time.
    const std::string_view name = field.value.as_string();
    if (unit.parameters.contains(name) && !constants.contains(name)) continue;
    const Json written = field.value;
    put_literal(constants, field.value);
    if (field.value != written) literals.push_back(std::move(field));
  }
  return literals.empty() ? Json{} : Json::object(std::move(literals));
}

std::uint32_t add_record(Compilation& unit, BehaviourRecord record) {
  record.state = unit.current_state;
  record.reaction = unit.current_reaction;
  record.is_first = unit.named_types.emplace(record.kind, record.name).second;
  unit.program.behaviour_records.push_back(record);
  return unit.program.behaviour_records.count() - 1;
}

}  // namespace

std::uint32_t name_type(Compilation& unit, TypeKind kind, const model::Text& type, const Json& fields,
                        Place owner) {
  if (type.empty())
    unit.error(owner,
               kind == TypeKind::action ? "an action needs a \"type\"" : "a decision needs a \"type\"");
  Json literals = literals_of(unit, unit.constants(type), fields);
  return add_record(
      unit, {.kind = kind,
             .name = type.text,
             .fields = &fields,
             .literals = literals.is_null() ? &unit.program.no_meta : &unit.program.keep(std::move(literals)),
             .place = owner,
             .name_place = type.place == Place::none ? owner : type.place,
             .scope = type.scope});
}

std::uint32_t name_function(Compilation& unit, std::string_view name, Place place, std::uint32_t offset) {
  const auto [entry, is_new] = unit.functions.try_emplace(std::string{name});
  if (!is_new) return entry->second;
  return entry->second = add_record(unit, {.name = unit.program.keep(std::string{name}),
                                           .fields = &unit.program.no_meta,
                                           .literals = &unit.program.no_meta,
                                           .name_place = place,
                                           .name_offset = offset});
}

bool Compilation::could_work(const Binding& binding) const {
  if (!linkage.rehearsal) return fits_context(binding);
  return binding.info.context.empty() || possible_contexts.empty() ||
         std::ranges::find(possible_contexts, binding.info.context) != possible_contexts.end();
}

/// A rehearsal has no context, so each name narrows those that are possible.
const Binding* Compilation::find_binding(const BehaviourRecord& use) {
  if (!linkage.rehearsal) return Linker::find_binding(use);
  if (!linkage.has_catalog) return nullptr;
  const Binding* const last = latest(use.kind, use.name);
  const Binding* best = nullptr;
  std::vector<std::string_view> contexts;
  for (const Binding* binding = last; binding != nullptr; binding = latest(use.kind, use.name, binding)) {
    if (!could_work(*binding)) continue;
    if (best == nullptr) best = binding;
    contexts.emplace_back(binding->info.context);
  }
  if (best == nullptr) {
    report_unbound(use, last, last != nullptr ? possible_contexts.front() : std::string_view{});
  } else if (std::ranges::find(contexts, "") == contexts.end()) {
    std::ranges::sort(contexts);
    possible_contexts = std::move(contexts);
  }
  return best;
}

std::string Compilation::hint_for(const BehaviourRecord& use) const {
  const auto parameter = parameters.find(use.name);
  if (use.kind == TypeKind::function && parameter != parameters.end() &&
      program.parameters[parameter->second].type == ParameterType::trigger)
    return "; did you mean " + cite("fire " + syntax::quote_name(use.name)) + "?";
  if (saturated()) return {};
  Suggestion nearest{use.name};
  for (const auto& binding : linkage.bindings.entries) {
    if (binding->info.kind == use.kind && could_work(*binding)) nearest.consider(binding->info.name);
  }
  return nearest.hint();
}

void Compilation::suggest_constants(const BehaviourRecord& use, Suggestion& nearest) const {
  if (saturated()) return;
  for (const std::string_view name : scopes[use.scope < scopes.size() ? use.scope : 0].constants.names())
    nearest.consider(name);
}

}  // namespace flinch::detail
