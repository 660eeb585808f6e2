// Parameters and constants that nothing mentions.

#include <unordered_set>

#include "base/suggest.hpp"
#include "offline/lint/context.hpp"

namespace flinch::analysis {
namespace {

using Names = std::unordered_set<std::string_view>;

void gather(const Json& json, Names& names) {
  if (json.kind() == Json::Kind::string) names.insert(json.as_string());
  for (const Json& item : json.items()) gather(item, names);
  for (const Json::Member& member : json.members()) gather(member.value, names);
}

void gather(const std::vector<model::Action>& actions, Names& names) {
  for (const model::Action& action : actions) {
    gather(action.fields, names);
    gather(action.meta, names);
  }
}

/// A text in a field or in `meta` may name a parameter for the game to read: a tied field, or a blend tree's.
Names find_named(const detail::Program& program) {
  Names names;
  gather(program.model().meta, names);
  for (const model::Decision& decision : program.model().decisions) gather(decision.fields, names);
  for (const model::Reaction& reaction : program.model().reactions) {
    gather(reaction.meta, names);
    gather(reaction.actions, names);
  }
  for (const detail::StateRecord& state : program.states) {
    gather(program.written(state).meta, names);
    gather(program.written(state).actions, names);
    for (const model::Transition& written : program.written(state).transitions) gather(written.meta, names);
  }
  for (const detail::Alias& alias : program.linkage->bindings.aliases) {
    if (alias.kind == detail::Alias::Kind::parameter) names.insert(alias.name);
  }
  // A field may be tied to a parameter by default.
  const auto gather_defaults = [&](const TypeInfo& type) {
    for (const FieldInfo& field : type.fields) gather(field.default_value, names);
  };
  for (const auto& binding : program.linkage->bindings.entries) gather_defaults(binding->info);
  return names;
}

/// In a variant, it is most often the misspelt name of one that was meant to change.
void check_constants(LintContext& lint, const Names& named) {
  const Model& model = lint.program.model();
  for (const std::uint32_t index : lint.program.unused_constants) {
    const model::Constant& constant = model.constants[index];
    if (named.contains(constant.name.text) || !lint.is_enabled("unused", {})) continue;
    detail::Suggestion nearest{constant.name.text};
    for (const model::Constant& other : model.constants) {
      if (&other != &constant) nearest.consider(other.name.text);
    }
    lint.warn("unused", "the constant " + detail::cite(constant.name.text) + " is unused" + nearest.hint(),
              constant.name.place, constant.place);
  }
}

}  // namespace

void check_unused(LintContext& lint) {
  const detail::Program& program = lint.program;
  const Names named = find_named(program);
  check_constants(lint, named);
  if (lint.has_callbacks()) return;
  std::vector<bool> used(program.parameters.size());
  for (const detail::Node& node : program.nodes) {
    for_parameters(program, node, [&](std::uint32_t parameter) { used[parameter] = true; });
  }
  const auto use = [&](const detail::Operand& input) {
    if (is_parameter(input)) used[input.value] = true;
  };
  for (const detail::Op& op : program.ops) {
    if (op.parameter != no_index) used[op.parameter] = true;
    for_each_input(program, op.value, use);
  }
  for (const detail::Transition& transition : program.transitions)
    for_each_input(program, transition.weight, use);
  for (const detail::MotionNode& motion : program.motions) {
    for (const detail::Operand& input : {motion.by_x, motion.by_y, motion.weight})
      for_each_input(program, input, use);
  }
  for (const detail::StatePlay& play : program.state_plays) {
    for (const detail::Operand& input : {play.speed, play.progress, play.cycle_offset, play.mirror})
      for_each_input(program, input, use);
  }
  for (const detail::PlayerRecord& player : program.players) for_each_input(program, player.look.weight, use);
  for (const detail::SyncedLayer& layer : program.synced_layers)
    for_each_input(program, layer.look.weight, use);
  for (std::size_t index = 0; index < used.size(); ++index) {
    const model::Parameter& parameter = program.model().parameters[index];
    if (used[index] || named.contains(parameter.name.text) || !lint.is_enabled("unused", parameter.meta))
      continue;
    lint.warn("unused",
              "the parameter " + detail::cite(parameter.name.text) +
                  " is unused: no condition, effect or field names it",
              parameter.name.place, parameter.place);
  }
}

}  // namespace flinch::analysis
