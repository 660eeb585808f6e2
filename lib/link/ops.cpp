#include "base/concat.hpp"
#include "base/suggest.hpp"
#include "link/linker.hpp"

// Gives the ops their code and their per-agent data, and works out all that follows from those.
namespace flinch::detail {
namespace {

void link_call(Linker& linker, const CallRecord& call) {
  Program& program = linker.program;
  const Behaviour& behaviour = program.behaviours[call.behaviour];
  Op& op = program.ops[call.op];
  op.code = call.phase == CallRecord::Phase::enter  ? behaviour.enter
            : call.phase == CallRecord::Phase::exit ? behaviour.exit
                                                    : behaviour.execute;
  op.target = behaviour.target.get();
  if (op.kind == Op::Kind::action) op.data = program.actions[call.action].data;
  if (!op.code.is_coroutine() || call.may_be_coroutine) return;
  linker.within(op.owner, call.reaction);
  linker.error(call.place, concat({cite(op.name), " is a coroutine, which only a state can run"}));
}

}  // namespace

void link_ops(Linker& linker) {
  Program& program = linker.program;
  if (!program.actions.empty()) program.features.link_actions(linker);
  for (const CallRecord& call : program.calls) link_call(linker, call);
  if (!program.actions.empty()) program.features.drop_absent_phases(program);
  for (const Op& op : program.ops) {
    if (op.code.is_coroutine() && op.owner != no_state && !program.has_coroutines())
      op.code.link_coroutines(program);
  }
  for (PlanStep& step : program.steps) {
    step.works = step.shows || program.has_coroutines();
    for (const Op& op : program.ops[step.ops]) step.works |= op.works();
  }
}

}  // namespace flinch::detail
