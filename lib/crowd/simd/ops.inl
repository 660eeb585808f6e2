// Effects and callbacks, for a set of lanes at once.

HWY_NOINLINE void run_working_op(const BlockRun& run, const Op& op, const Lanes& lanes) {
  const Lanes who = run.unhalted(lanes);
  if (!any(who)) return;
  if (op.calls()) return run.worker.call(op, run.list_lanes(who));

  const ParameterPlanes& target = run.layout.parameters[op.parameter];
  if (!run.program.parameters[op.parameter].is_flag()) {
    write_number(run, op, who.stored());
  } else if (op.kind == Op::Kind::assign_truth) {
    run.planes.blend(target.value, who, Guards{run}.select(op.guard, who, op.owner));
  } else if (op.kind == Op::Kind::reset) {
    run.planes.remove(target.value, who);
    run.planes.remove(target.seen, who);
  } else if (op.value.kind == Operand::Kind::flag) {
    run.planes.blend(target.value, who, run.planes[run.layout.parameters[op.value.value].value]);
  } else if (op.kind == Op::Kind::fire || op.value.value != 0) {
    run.planes.add(target.value, who);
  } else {
    run.planes.remove(target.value, who);
  }
}

/// Each op runs for all of `who` before the next begins, so each agent still sees them in order.
FLINCH_INLINE void run_ops(const BlockRun& run, Range ops, const Lanes& who) {
  for (const Op& op : run.program.ops[ops]) {
    if (op.works()) run_working_op(run, op, Lanes{who});
  }
}
