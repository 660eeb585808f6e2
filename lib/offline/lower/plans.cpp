#include "offline/lower/compilation.hpp"
#include "program/tree.hpp"

// Lowers exits, entries and transitions' effects to the steps that plans are made of.
namespace flinch::detail {
namespace {

class StepWriter {
 public:
  explicit StepWriter(Compilation& unit) : unit_(unit), program_(unit.program) {}

  void write_all() {
    for (std::uint32_t index = 0; index < program_.states.count(); ++index) {
      const auto state = static_cast<StateIndex>(index);
      // Any other state has been written as a part of its parent's default entry.
      if (program_.states[state].entry.empty()) write_entry(state);
    }
    for (std::uint32_t index = 0; index < program_.states.count(); ++index) {
      const auto state = static_cast<StateIndex>(index);
      StateRecord& record = program_.states[state];
      const auto other_way = [&](PlanStep::Kind kind, Range ops, std::uint32_t usual) {
        const Range usual_ops = program_.steps[usual].ops;
        return ops.begin == usual_ops.begin && ops.end == usual_ops.end ? usual : write(kind, state, ops);
      };
      record.exit_step = write(PlanStep::Kind::exit, state, record.exit);
      record.suspend_step = other_way(PlanStep::Kind::exit, record.suspend, record.exit_step);
      record.resume_step = other_way(PlanStep::Kind::enter, record.resume, record.entry.begin);
    }
    for (Transition& transition : program_.transitions) {
      if (!transition.run.empty())
        transition.effects_step = write(PlanStep::Kind::effects, transition.source, transition.run);
    }
  }

 private:
  void write_entry(StateIndex state) {
    StateRecord& record = program_.states[state];
    record.entry.begin = write(PlanStep::Kind::enter, state, record.enter);
    for_each_needed_child(
        program_, state, [] { return no_state; }, [&](StateIndex child) { write_entry(child); });
    record.entry.end = program_.steps.count();
  }

  std::uint32_t write(PlanStep::Kind kind, StateIndex state, Range ops) {
    const StateRecord& record = program_.states[state];
    PlanStep step{.ops = ops,
                  .helds = record.helds,
                  .state = state,
                  .track = record.track,
                  .tip = kind == PlanStep::Kind::exit ? record.above : state,
                  .timer = record.timer,
                  .kind = kind,
                  .instant = kind == PlanStep::Kind::enter && record.instant != no_state};
    step.shows =
        kind != PlanStep::Kind::effects && !program_.players.empty() && program_.state_plays[state].is_shown;
    if (const auto cell = unit_.active_cells.find(state); cell != unit_.active_cells.end()) {
      step.fact_cell = cell->second.index;
      step.fact_mask = cell->second.mask();
    }
    program_.steps.push_back(step);
    return program_.steps.count() - 1;
  }

  Compilation& unit_;
  Program& program_;
};

}  // namespace

void lower_plans(Compilation& unit) { StepWriter{unit}.write_all(); }

}  // namespace flinch::detail
