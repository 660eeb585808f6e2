#include "link/linker.hpp"

#include <array>
#include <utility>

#include "base/concat.hpp"
#include "base/suggest.hpp"
#include "program/access.hpp"
#include "program/digest.hpp"

namespace flinch::detail {
namespace {

std::string describe(TypeKind kind, std::string_view name) {
  constexpr std::array<const char*, 4> kinds{"function ", "action type ", "decision type ", "message "};
  return concat({kinds[static_cast<std::size_t>(kind)], cite(name)});
}

/// Adds what the game's types decide: the fields that wait in snapshots, and the per-agent data.
void finish_fingerprint(Program& program) {
  Digest digest{program.fingerprint};
  for (const std::uint32_t message : program.deferred) {
    for (const FieldRecord& field : program.fields[program.messages[message].fields]) {
      digest.text(field.name);
      digest.marks(field.type.kind);
      for (const model::Text& value : field.type.values) digest.text(value.text);
    }
  }
  for_each_data(program, [&](const ActionRecord&, const DataType& data) { digest.word(data.schema); });
  program.fingerprint = digest.value();
}

}  // namespace

Shared<Linkage> new_linkage(const Registry* registry, ContextType context) {
  const Bindings none;
  return own(new Linkage{registry != nullptr ? bindings_of(*registry) : none, context});
}

Linker::Linker(Program& output)
    : program(output),
      linkage(*output.linkage),
      errors(linkage.bindings.errors),
      buckets_(linkage.bindings.entries.size() + 1),
      earlier_(linkage.bindings.entries.size()) {
  for (std::size_t index = 0; index < earlier_.size(); ++index) {
    const Binding& binding = linkage.bindings.entries[index];
    earlier_[index] = std::exchange(
        buckets_[static_cast<std::size_t>(hash_text(binding.info.name) % buckets_.size())], &binding);
  }
}

Linker::~Linker() = default;

const Binding* Linker::latest(TypeKind kind, std::string_view name, const Binding* later) const {
  const auto before = [&](const Binding* binding) {
    return earlier_[static_cast<std::size_t>(binding - linkage.bindings.entries.data())];
  };
  const Binding* found = later != nullptr
                             ? before(later)
                             : buckets_[static_cast<std::size_t>(hash_text(name) % buckets_.size())];
  while (found != nullptr && (found->info.kind != kind || found->info.name != name)) found = before(found);
  return found;
}

void Linker::error(Place place, std::string message, std::uint32_t offset) {
  if (saturated()) return;
  if (errors.size() == limits::diagnostics) message = "too many errors; the rest are not listed";
  always_report(place, std::move(message), offset);
}

void Linker::always_report(Place place, std::string message, std::uint32_t offset) {
  errors.push_back(error_at(program, std::move(message), place, offset));
  Diagnostic& added = errors.back();
  if (added.line != 0) return;
  if (current_state != no_state) {
    added.message = concat({"in state ", cite(path_of(program, current_state)), ": ", added.message});
  } else if (current_reaction != no_index) {
    added.message =
        concat({"in reaction ", cite(program.reaction_labels[current_reaction].name), ": ", added.message});
  }
}

void Linker::within(StateIndex state, std::uint32_t reaction) {
  current_state = state;
  current_reaction = reaction;
}

void Linker::report_unbound(const BehaviourRecord& use, const Binding* misfit, std::string_view context) {
  if (!use.is_first) return;
  const std::string cause =
      misfit != nullptr
          ? concat({" works on ", cite(misfit->info.context), ", but this definition is for ", cite(context)})
          : concat({" is not registered", hint_for(use)});
  always_report(use.name_place, concat({describe(use.kind, use.name), cause}), use.name_offset);
}

void Linker::report_unknown_field(const BehaviourRecord& use, const Json::Member& field,
                                  std::string_view hint) {
  error(field.place == Place::none ? use.place : field.place,
        concat({describe(use.kind, use.name), " has no field ", cite(field.key), hint}));
}

bool Linker::fits_context(const Binding& binding) const {
  return binding.context == TypeId::none || binding.context == linkage.context.id;
}

const Binding* Linker::find_binding(const BehaviourRecord& use) {
  const Binding* const last = latest(use.kind, use.name);
  for (const Binding* binding = last; binding != nullptr; binding = latest(use.kind, use.name, binding)) {
    if (fits_context(*binding)) return binding;
  }
  report_unbound(use, last, linkage.context.name);
  return nullptr;
}

/// What cannot be bound does nothing.
void Linker::bind_behaviour(BehaviourRecord& use) {
  within(use.state, use.reaction);
  const Binding* binding = use.name.empty() ? nullptr : find_binding(use);
  if (binding == nullptr) return;
  if (binding->settle_fields == nullptr) {
    for (const Json::Member& field : use.fields->members()) report_unknown_field(use, field, {});
  } else if (!binding->settle_fields(*this, binding->info, use)) {
    return;
  }
  if (binding->make == nullptr) return;
  program.behaviours[static_cast<std::size_t>(&use - program.behaviour_records.data())] =
      binding->make(*binding, *use.fields, program.self);
}

void Linker::bind() {
  program.parameter_keys = program.keys.data();
  program.behaviours = std::vector<Behaviour>(program.behaviour_records.size());
  for (BehaviourRecord& use : program.behaviour_records) bind_behaviour(use);
  for (std::size_t index = 0; index < program.decisions.size(); ++index)
    program.decisions[index] = {program.behaviours[index].test, program.behaviours[index].target.get()};
  link_ops(*this);

  within(no_state);
  for (const Binding& binding : linkage.bindings.entries) {
    if (binding.message.link != nullptr) binding.message.link(*this, binding);
  }
  for (const MessageRecord& message : program.messages) {
    if (message.awaits_binding)
      report_unbound({.kind = TypeKind::message, .name = message.name}, nullptr, {});
  }
  if (!linkage.bindings.aliases.empty()) linkage.bindings.aliases.front().link_all(*this);
}

void Linker::finish(std::span<const MakeStage> makers) {
  within(no_state);
  lay_out_agent(*this);
  link_stages(program, makers);
  link_calls(program);
  finish_fingerprint(program);
}

}  // namespace flinch::detail
