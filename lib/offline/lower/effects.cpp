#include "base/suggest.hpp"
#include "offline/lower/compilation.hpp"
#include "offline/lower/expressions.hpp"

namespace flinch::detail {
namespace {

using Kind = syntax::Effect::Kind;

void compile_call(Compilation& unit, const model::Text& text, const syntax::Operand& function, Op& op) {
  const std::uint32_t behaviour = name_function(unit, function.name, text.place, function.span.begin);
  op.name = unit.program.behaviour_records[behaviour].name;
  unit.program.calls.push_back({.op = unit.program.ops.count(), .behaviour = behaviour});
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
    program.actions.push_back(
        {.behaviour = name_type(unit, TypeKind::action, source.type, source.fields, source.place),
         .state = origin.state,
         .reaction = unit.current_reaction});
  }
  return {begin, program.actions.count()};
}

Range compile_phase(Compilation& unit, const model::Effects& effects, Range actions, CallRecord::Phase phase,
                    Origin origin) {
  Program& program = unit.program;
  const std::uint32_t begin = compile_effects(unit, effects, origin).begin;
  for (std::uint32_t action = actions.begin; action < actions.end; ++action) {
    const std::uint32_t behaviour = program.actions[action].behaviour;
    program.calls.push_back({program.ops.count(), behaviour, action, phase});
    program.ops.push_back(
        {.kind = Op::Kind::action, .owner = origin.state, .name = program.behaviour_records[behaviour].name});
  }
  return {begin, program.ops.count()};
}

void refuse_coroutines(Compilation& unit, Range ops, Place place) {
  Rows<CallRecord>& calls = unit.program.calls;
  for (std::size_t end = calls.size(); end != 0 && ops.contains(calls[end - 1].op); --end) {
    calls[end - 1].may_be_coroutine = false;
    calls[end - 1].reaction = unit.current_reaction;
    calls[end - 1].place = place;
  }
}

}  // namespace flinch::detail
