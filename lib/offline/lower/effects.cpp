#include <algorithm>

#include "base/suggest.hpp"
#include "offline/lower/compilation.hpp"
#include "offline/lower/expressions.hpp"
#include "offline/lower/link.hpp"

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

syntax::Operation operation_of(Kind kind) {
  using syntax::Operation;
  if (kind == Kind::add || kind == Kind::subtract)
    return kind == Kind::add ? Operation::add : Operation::subtract;
  return kind == Kind::multiply ? Operation::multiply : Operation::divide;
}

void compile_value(OperandResolver& resolver, const syntax::Effect& effect, const TypedOperand& target,
                   Op& op) {
  op.kind = effect.kind == Kind::assign ? Op::Kind::assign : Op::Kind::update;
  ExpressionCompiler value{resolver};
  if (op.kind == Op::Kind::update) value.push(effect.target);
  if (!value.push(effect.value, &target)) return;
  if (op.kind == Op::Kind::update && !value.operate(operation_of(effect.kind), effect.value.span)) return;
  if (target.type.kind == ParameterType::real) value.make_float();
  const std::string subject = resolver.describe(effect.target, target.type.kind);
  const std::string given = resolver.quote(effect.value.span);
  if (value.type() == target.type.kind) {
    op.value = value.finish();
  } else if (target.type.kind == ParameterType::boolean) {
    resolver.error(effect.value.span.begin, subject + " takes true, false or a condition, not " +
                                                resolver.describe(effect.value, value.type()));
  } else if (value.type() != ParameterType::real) {
    resolver.error(effect.value.span.begin,
                   subject + " takes a number, not " + resolver.describe(effect.value, value.type()));
  } else if (effect.kind == Kind::divide) {
    resolver.error(
        effect.target.span.begin,
        subject + " cannot take '/=', since '/' gives a float; assign floor, ceil or round of that");
  } else {
    resolver.error(effect.value.span.begin,
                   subject + " takes a whole number, not " + given + "; use floor, ceil or round");
  }
}

void compile_write(OperandResolver& resolver, const model::Text& text, const syntax::Effect& effect, Op& op) {
  const auto target = resolver.variable(effect.target);
  if (!target) return;
  const auto refuse = [&](const char* cause) {
    resolver.error(effect.target.span.begin, resolver.describe(effect.target, target->type.kind) + cause);
  };
  op.parameter = target->operand.value;
  const bool is_trigger = target->type.kind == ParameterType::trigger;
  const bool is_bool = target->type.kind == ParameterType::boolean;
  if (effect.kind == Kind::fire || effect.kind == Kind::reset) {
    op.kind = effect.kind == Kind::fire ? Op::Kind::fire : Op::Kind::reset;
    if (!is_trigger)
      refuse(effect.kind == Kind::fire ? " is not a trigger, so it cannot be fired"
                                       : " is not a trigger, so it cannot be reset");
  } else if (is_trigger) {
    refuse(" cannot be assigned; write 'fire' or 'reset' before its name");
  } else if ((is_bool || target->type.is_symbolic()) && effect.kind != Kind::assign) {
    refuse(" takes no arithmetic, only '='");
  } else if (!effect.condition && target->type.is_symbolic()) {
    op.kind = Op::Kind::assign;
    op.value = resolver.symbol(effect.value, effect.target, target->type).value_or(Operand{});
  } else if (!effect.condition) {
    compile_value(resolver, effect, *target, op);
  } else if (is_bool) {
    op.kind = Op::Kind::assign_truth;
    op.condition = compile_assigned_condition(resolver.unit(), text, *effect.condition, resolver.origin());
  } else {
    refuse(" takes a value, not a condition");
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
    OperandResolver resolver{unit, text, {origin.state, origin.message, true}};
    auto parsed = syntax::parse_effect(text.text);
    if (!parsed.value) {
      resolver.error(parsed.error.offset, std::move(parsed.error.message));
      continue;
    }
    Op op{.owner = origin.state};
    if (parsed.value->kind == Kind::call) {
      compile_call(unit, text, parsed.value->target, op);
    } else {
      compile_write(resolver, text, *parsed.value, op);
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
