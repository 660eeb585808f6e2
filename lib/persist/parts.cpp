#include "persist/parts.hpp"

#include <map>
#include <string>

#include "program/access.hpp"
#include "program/digest.hpp"

namespace flinch::detail {
namespace {

std::uint64_t code_hash(const Callback& callback, std::uint64_t hash) {
  return hash_word(reinterpret_cast<std::uintptr_t>(callback.call), hash);
}

/// Of how `written` is worked out, with other parameters by name.
std::uint64_t value_hash(const Program& program, const Operand& value, std::uint32_t written,
                         std::uint64_t hash) {
  if (value.kind == Operand::Kind::literal) return hash_word(value.value, hash);
  if (value.kind != Operand::Kind::expression)
    return value.value == written ? hash : hash_text(program.parameter_labels[value.value].name, hash);
  for (const Instruction& instruction : program.instructions[program.expressions[value.value]])
    hash = value_hash(program, instruction.operand, written,
                      hash_word(static_cast<std::uint64_t>(instruction.code), hash));
  return hash;
}

Part::Verb verb_of(Op::Kind kind) {
  if (kind == Op::Kind::call) return Part::Verb::call;
  if (kind == Op::Kind::fire) return Part::Verb::fire;
  return kind == Op::Kind::update ? Part::Verb::adjust : Part::Verb::assign;
}

/// Lists the parts of one owner.
class PartLister {
 public:
  PartLister(const Program& program, OwnerIndex owner, Parts& parts)
      : program_(program), owner_(owner), parts_(parts), first_(parts.size()) {}

  void add_state(const StateRecord& state, Range actions) {
    const bool stays_entered = state.stays_entered;
    parts_.push_back({.owner = owner_, .paired = stays_entered});
    if (!state.enter.empty() || !state.exit.empty() || stays_entered)
      owner_name_ = path_of(program_, static_cast<StateIndex>(owner_));
    add_effects(Part::Kind::enter, state.enter);
    if (stays_entered) add_effects(Part::Kind::resume, state.resume);
    add_effects(Part::Kind::exit, state.exit);
    add_actions(actions, state.enter, state.exit);
    if (stays_entered) add_effects(Part::Kind::suspend, state.suspend);
    pair_adjustments();
  }

  void add_reaction(std::size_t index, Range actions) {
    const ReactionRecord& reaction = program_.reactions[index];
    owner_name_ = program_.reaction_labels[index].name;
    add_effects(Part::Kind::enter, reaction.enter);
    add_effects(Part::Kind::exit, reaction.exit);
    add_actions(actions, reaction.enter, reaction.exit);
    pair_adjustments();
  }

 private:
  void add_effects(Part::Kind kind, Range ops) {
    const bool exits = kind == Part::Kind::exit || kind == Part::Kind::resume;
    for (const Op& op : program_.ops[ops]) {
      if (op.kind == Op::Kind::action) break;
      parts_.push_back({.kind = kind,
                        .owner = owner_,
                        .verb = verb_of(op.kind),
                        .name = own_name(op.name, owner_name_),
                        .parameter = op.parameter,
                        .exits = exits,
                        .enter_op = exits ? nullptr : &op,
                        .exit_op = exits ? &op : nullptr,
                        .code = code_hash(op.code, hash_seed)});
    }
  }

  /// Takes the next action's op off a phase's, if the action has that phase.
  const Op* take_op(const Callback& phase, Range& ops) const {
    if (phase.call == nullptr) return nullptr;
    while (program_.ops[ops.begin].kind != Op::Kind::action) ++ops.begin;
    return &program_.ops[ops.begin++];
  }

  void add_actions(Range actions, Range enter, Range exit) {
    for (std::uint32_t index = actions.begin; index < actions.end; ++index) {
      const BehaviourRecord& source = program_.behaviour_records[program_.actions[index].behaviour];
      const Behaviour& behaviour = program_.behaviours[program_.actions[index].behaviour];
      const Json& fields = *source.fields;
      Part part{.kind = Part::Kind::action,
                .owner = owner_,
                .name = source.name,
                .settings = fingerprint_of(fields),
                .enter_op = take_op(behaviour.enter, enter),
                .exit_op = take_op(behaviour.exit, exit),
                .action = index,
                .code = code_hash(behaviour.enter, code_hash(behaviour.exit, hash_seed))};
      part.exits = part.exit_op != nullptr;
      part.paired = part.exits && part.enter_op != nullptr;
      for (const Json::Member& field : fields.members())
        part.fields.push_back(hash_text(field.key, fingerprint_of(field.value)));
      parts_.push_back(std::move(part));
    }
  }

  void pair_adjustments() {
    struct Ledger {
      std::uint64_t hash = hash_seed;
      bool enters = false;
      bool exits = false;
    };
    std::map<std::uint32_t, Ledger> ledgers;
    const std::span own = std::span{parts_}.subspan(first_);
    for (const Part& part : own) {
      if (part.verb != Part::Verb::adjust) continue;
      const Op& op = part.exits ? *part.exit_op : *part.enter_op;
      Ledger& ledger = ledgers[part.parameter];
      ledger.hash = value_hash(program_, op.value, part.parameter, ledger.hash);
      (part.exits ? ledger.exits : ledger.enters) = true;
    }
    for (Part& part : own) {
      if (part.verb != Part::Verb::adjust) continue;
      const Ledger& ledger = ledgers[part.parameter];
      part.settings = ledger.hash;
      part.paired = ledger.enters && ledger.exits;
    }
  }

  const Program& program_;
  OwnerIndex owner_;
  Parts& parts_;
  std::size_t first_;
  std::string owner_name_;
};

}  // namespace

std::string_view own_name(std::string_view function, std::string_view owner) {
  if (!function.starts_with(owner) || !function.substr(owner.size()).starts_with('.')) return function;
  const std::string_view rest = function.substr(owner.size());
  return rest.substr(0, rest.find('.', 1));
}

Parts parts_of(const Program& program) {
  const std::uint32_t states = program.states.count();
  std::vector<Range> actions(states + program.reactions.size());
  for (std::uint32_t index = 0; index < program.actions.count(); ++index) {
    const ActionRecord& action = program.actions[index];
    Range& own = actions[action.state != no_state ? action.state : states + action.reaction];
    own = {own.empty() ? index : own.begin, index + 1};
  }
  Parts parts;
  for (OwnerIndex owner = 0; owner < actions.size(); ++owner) {
    PartLister lister{program, owner, parts};
    if (owner < states) {
      lister.add_state(program.states[owner], actions[owner]);
    } else {
      lister.add_reaction(owner - states, actions[owner]);
    }
  }
  return parts;
}

}  // namespace flinch::detail
