#include <algorithm>

#include "base/suggest.hpp"
#include "offline/lower/compilation.hpp"
#include "offline/lower/link.hpp"
#include "offline/lower/operands.hpp"

namespace flinch::detail {
namespace {

using Kind = syntax::Effect::Kind;

void compile_call(Compilation& unit, const model::Text& text, const syntax::Operand& function, Op& op) {
  const std::uint32_t linked = link_function(unit, function.name, text.place, function.span.begin);
  const Behaviour& behaviour = unit.program.behaviours[linked];
  op.code = behaviour.execute;
  op.target = behaviour.target.get();
  op.name = unit.program.function_names.emplace_front(function.name);
}

void compile_write(OperandResolver& resolver, const syntax::Effect& effect, Op& op) {
  const auto target = resolver.variable(effect.target);
  if (!target) return;
  const auto refuse = [&](const char* cause) {
    resolver.error(effect.target.span.begin, OperandResolver::describe(effect.target, target->type) + cause);
  };
  op.parameter = target->operand.value;
  const bool is_trigger = target->type == ParameterType::trigger;
  if (target->operand.kind == Operand::Kind::field) {
    refuse(" belongs to a message, and cannot be written");
  } else if (effect.kind == Kind::fire) {
    op.kind = Op::Kind::fire;
    if (!is_trigger) refuse(" is not a trigger, so it cannot be fired");
  } else if (is_trigger) {
    refuse(" cannot be assigned; write 'fire' before its name");
  } else if (target->type == ParameterType::boolean && effect.kind != Kind::assign) {
    refuse(" cannot be added to or subtracted from");
  } else {
    op.kind = Op::Kind::assign;
    if (effect.kind != Kind::assign) op.kind = effect.kind == Kind::add ? Op::Kind::add : Op::Kind::subtract;
    op.value = resolver.value_for(effect.target, target->type, effect.value).value_or(Operand{});
  }
}

std::uint32_t reserve_data(Compilation& unit, const DataType& type) {
  if (type.size == 0) return 0;
  unit.program.has_plain_data &= type.plain;
  const std::size_t offset = (unit.data_size + type.alignment - 1) / type.alignment * type.alignment;
  unit.data_size = offset + type.size;
  unit.data_alignment = std::max(unit.data_alignment, type.alignment);
  return static_cast<std::uint32_t>(offset);
}

}  // namespace

Range compile_effects(Compilation& unit, const model::Effects& effects, Origin origin) {
  const std::uint32_t begin = unit.program.ops.count();
  for (const model::Text& text : effects) {
    OperandResolver resolver{unit, text, origin};
    auto parsed = syntax::parse_effect(text.text);
    if (!parsed.value) {
      resolver.error(parsed.error.offset, std::move(parsed.error.message));
      continue;
    }
    Op op{.owner = origin.state};
    if (parsed.value->kind == Kind::call) {
      compile_call(unit, text, parsed.value->target, op);
    } else {
      compile_write(resolver, *parsed.value, op);
    }
    unit.program.ops.push_back(op);
  }
  return {begin, unit.program.ops.count()};
}

Range compile_actions(Compilation& unit, const std::vector<model::Action>& actions, Origin origin) {
  Program& program = unit.program;
  const std::uint32_t begin = program.actions.count();
  for (const model::Action& source : actions) {
    const std::uint32_t linked =
        link_behaviour(unit, TypeKind::action, source.type, source.fields, source.place);
    const std::uint32_t data = reserve_data(unit, program.behaviours[linked].data);
    program.actions.push_back({&source, linked, data, origin.state, unit.current_reaction});
  }
  return {begin, program.actions.count()};
}

Range compile_phase(Compilation& unit, const model::Effects& effects, Range actions,
                    Callback Behaviour::*phase, Origin origin) {
  Program& program = unit.program;
  const std::uint32_t begin = compile_effects(unit, effects, origin).begin;
  for (const ActionRecord& action : program.actions[actions]) {
    const Behaviour& behaviour = program.behaviours[action.behaviour];
    const Callback& callback = behaviour.*phase;
    if (callback.call == nullptr) continue;
    program.ops.push_back({.code = callback,
                           .target = behaviour.target.get(),
                           .data = action.data,
                           .kind = Op::Kind::action,
                           .owner = origin.state,
                           .name = action.model->type.text});
  }
  return {begin, program.ops.count()};
}

void refuse_coroutines(Compilation& unit, Range ops, Place place) {
  for (const Op& op : unit.program.ops[ops]) {
    if (op.code.coroutine) unit.error(place, cite(op.name) + " is a coroutine, which only a state can run");
  }
}

}  // namespace flinch::detail
