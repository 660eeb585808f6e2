#include "link/linker.hpp"

#include <utility>

#include "base/concat.hpp"
#include "base/suggest.hpp"
#include "program/access.hpp"
#include "program/digest.hpp"

namespace flinch::detail {
namespace {

std::string describe(TypeKind kind, std::string_view name) {
  const char* noun = kind == TypeKind::function   ? "function "
                     : kind == TypeKind::action   ? "action type "
                     : kind == TypeKind::decision ? "decision type "
                                                  : "message ";
  return concat({noun, cite(name)});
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
  return own(new Linkage{registry != nullptr ? Bindings{bindings_of(*registry)} : Bindings{}, context});
}

Linker::Linker(Program& output)
    : program(output), linkage(*output.linkage), chains_(2 * linkage.bindings.entries.size() + 1) {
  for (std::string_view rest = linkage.bindings.mistakes; !rest.empty();) {
    const std::string_view line{rest.data(), rest.find('\n')};
    errors.push_back({.message = concat({line})});
    rest.remove_prefix(line.size() + 1);
  }
  const auto& entries = linkage.bindings.entries;
  for (std::uint32_t index = 0; index < entries.size(); ++index)
    chains_[index] = std::exchange(chains_[bucket_of(entries[index]->info.name)], index + 1);
}

Linker::~Linker() = default;

std::size_t Linker::bucket_of(std::string_view name) const {
  const std::size_t count = linkage.bindings.entries.size();
  return count + static_cast<std::size_t>(hash_text(name) % (count + 1));
}

const Binding* Linker::latest(TypeKind kind, std::string_view name, const Binding* later) const {
  for (std::uint32_t link = chains_[bucket_of(name)]; link != 0; link = chains_[link - 1]) {
    const Binding* binding = &*linkage.bindings.entries[link - 1];
    if (later == nullptr && binding->info.kind == kind && binding->info.name == name) return binding;
    if (binding == later) later = nullptr;
  }
  return nullptr;
}

void Linker::error(Place place, std::string_view message, std::uint32_t offset) {
  if (saturated()) return;
  const bool is_last = errors.size() == limits::diagnostics;
  always_report(place, is_last ? "too many errors; the rest are not listed" : message, offset);
}

void Linker::always_report(Place place, std::string_view message, std::uint32_t offset) {
  errors.push_back(error_at(program, concat({message}), place, offset));
  Diagnostic& added = errors.back();
  if (added.line != 0 || (current_state == no_state && current_reaction == no_index)) return;
  const bool is_state = current_state != no_state;
  const std::string owner =
      is_state ? path_of(program, current_state) : concat({program.reaction_labels[current_reaction].name});
  added.message = concat({is_state ? "in state " : "in reaction ", cite(owner), ": ", added.message});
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

void refuse_fields(Linker& linker, const BehaviourRecord& use) {
  for (const Json::Member& field : use.fields->members()) linker.report_unknown_field(use, field, {});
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
    if (!use.fields->is_null()) program.features.refuse_fields(*this, use);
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
  for (const auto& binding : linkage.bindings.entries) {
    if (binding->message.link != nullptr) binding->message.link(*this, *binding);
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
  link_reactions(program);
  if (program.features.link_updates != nullptr) program.features.link_updates(program);
  finish_fingerprint(program);
}

}  // namespace flinch::detail
