#include "debug/verdicts.hpp"

#include <algorithm>
#include <utility>

#include "debug/terms.hpp"
#include "program/access.hpp"

namespace flinch::detail {
namespace {

std::string subject_of(const Program& program, const Transition& transition) {
  if (transition.stays()) {
    const model::Effects& effects = program.written(transition.source).transitions[transition.declared].run;
    return path_of(program, transition.source) + " / " + effects.front().text +
           (effects.size() > 1 ? ", ..." : "");
  }
  std::string text = path_of(program, transition.source) + " -> ";
  if (transition.move == model::Move::pop) return text + "pop";
  if (transition.move == model::Move::push) text += "push ";
  if (transition.is_else) text += "else ";
  return text + path_of(program, transition.target);
}

class TransitionJudge {
 public:
  TransitionJudge(const TrialIndex& trials, std::uint32_t index)
      : program_(trials.program),
        record_(trials.record),
        transition_(program_.transitions[index]),
        trial_(trials.find(index)),
        takers_(trials.fired_on(transition_.message)) {
    result_.transition = transition_id(program_, index);
    result_.subject = subject_of(program_, transition_);
  }

  Explanation judge() && {
    if (!trial_) {
      judge_untried();
    } else if (!read_terms() && !trial_->fired) {
      conclude(Verdict::condition_false,
               (transition_.is_else ? "the condition holds: " : "") + reasons(result_.terms));
    } else {
      judge_outcome();
    }
    return std::move(result_);
  }

 private:
  void conclude(Verdict verdict, std::string sentence) {
    result_.verdict = verdict;
    result_.sentence = std::move(sentence);
  }

  /// Notes the rival, and returns its subject.
  std::string rival(std::uint32_t transition) {
    result_.rival_transition = transition_id(program_, transition);
    return subject_of(program_, program_.transitions[transition]);
  }

  /// Returns false if the condition was false, even where the round had no need to look at it.
  bool read_terms() {
    if (transition_.condition == no_index) return true;
    const std::vector<Reading> readings = record_.read(program_, transition_.condition, &*trial_);
    const std::uint32_t negations = transition_.is_else ? 1 : 0;
    const std::string& text =
        program_.written(transition_.source).transitions[transition_.declared].when.text;
    result_.terms = explain_terms(program_, transition_.condition + negations, text, &readings[negations]);
    return readings.front().truth != false;
  }

  void judge_untried() {
    const StateRecord& source = program_.states[transition_.source];
    for (const std::uint32_t index : takers_) {
      const Transition& fired = program_.transitions[index];
      if (fired.stays() || transition_.stays() || fired.source < transition_.source ||
          fired.source >= source.end)
        continue;
      return conclude(Verdict::outranked, "the message was taken first by " + rival(index));
    }
    const std::string path = path_of(program_, transition_.source);
    if (!record_.is_active(program_, transition_.source))
      return conclude(Verdict::source_inactive, path + " is not active");
    if (transition_.message == no_index) {
      return conclude(Verdict::source_inactive,
                      path + (record_.decided ? " was not active yet when the tick decided"
                                              : " has not seen a tick yet"));
    }
    const MessageRecord& message = program_.messages[transition_.message];
    std::string sentence = "no message " + syntax::quote_name(message.name) + " reached " + path;
    for (const std::uint32_t index : program_.lists[message.deferrers]) {
      const auto state = static_cast<StateIndex>(index);
      if (program_.states[state].layer != transition_.layer || !record_.is_active(program_, state)) continue;
      sentence += ", and " + path_of(program_, state) + " defers any that comes";
      break;
    }
    conclude(Verdict::no_message, std::move(sentence));
  }

  void judge_locked() {
    const StateRecord& state = program_.states[trial_->rival];
    result_.locked_state = Access::state(program_, trial_->rival);
    std::string sentence = path_of(program_, static_cast<StateIndex>(trial_->rival)) + " is locked";
    const Node& lock = program_.nodes[state.lock];
    // Only the tick's own round is kept whole.
    if (lock.kind != Node::Kind::truth || lock.left.kind != Operand::Kind::literal) {
      sentence +=
          trial_->readings == no_index && transition_.message == no_index
              ? ": " + reasons(explain_terms(program_, state.lock, program_.written(state).locked.text,
                                             record_.read(program_, state.lock).data()))
              : " while " + program_.written(state).locked.text;
    }
    conclude(Verdict::locked, std::move(sentence));
  }

  [[nodiscard]] const std::string& weight() const {
    return program_.written(transition_.source)
        .transitions[transition_.declared]
        .targets[transition_.option]
        .weight.text;
  }

  void judge_outcome() {
    if (trial_->fired) return conclude(Verdict::fired, "fired");
    switch (trial_->outcome) {
      case Outcome::changing:
        return conclude(Verdict::changing, "a change of no lower priority is under way");
      case Outcome::outranked: return conclude(Verdict::outranked, "outranked by " + rival(trial_->rival));
      case Outcome::stack_taken:
        return conclude(Verdict::outranked,
                        "outranked by " + rival(trial_->rival) + ", which used the stack first");
      case Outcome::stack_empty: return conclude(Verdict::stack_empty, "the stack is empty");
      case Outcome::stack_full: return conclude(Verdict::stack_full, "the stack is full");
      case Outcome::target_active:
        return conclude(Verdict::target_active, path_of(program_, transition_.target) + " is already active");
      case Outcome::held_back:
        return conclude(Verdict::blocked_by_hold, "held back by " + rival(trial_->rival));
      case Outcome::condition_false: return conclude(Verdict::condition_false, reasons(result_.terms));
      case Outcome::locked: return judge_locked();
      case Outcome::no_weight:
        return conclude(Verdict::no_weight, "its weight, " + weight() + ", is not above 0");
      case Outcome::not_drawn:
        return conclude(Verdict::not_drawn, "the draw went to " + rival(trial_->rival));
      case Outcome::chosen: break;
    }
    conclude(Verdict::outranked, "it was chosen, but another change came first");
  }

  const Program& program_;
  const TickRecord& record_;
  const Transition& transition_;
  std::optional<Trial> trial_;
  /// Those that fired on its message.
  std::span<const std::uint32_t> takers_;
  Explanation result_;
};

}  // namespace

TransitionId transition_id(const Program& program, std::uint32_t transition) {
  return {Access::state(program, program.transitions[transition].source),
          program.transitions[transition].declared, program.transitions[transition].is_else,
          program.transitions[transition].option};
}

Explanation explain_transition(const TrialIndex& trials, std::uint32_t transition) {
  return TransitionJudge{trials, transition}.judge();
}

Explanation explain_reaction(const Program& program, const TickRecord& record, std::uint32_t reaction) {
  const model::Reaction& source = program.model().reactions[reaction];
  const ReactionRecord& compiled = program.reactions[reaction];
  Explanation result{.reaction = Access::reaction(program, reaction),
                     .subject = "reaction " + source.name.text};
  const auto conclude = [&](Verdict verdict, std::string sentence) {
    result.verdict = verdict;
    result.sentence = std::move(sentence);
    return std::move(result);
  };
  if (!record.decided) return conclude(Verdict::source_inactive, "no tick has decided it yet");

  bool holds = true;
  if (compiled.condition != no_index) {
    const std::vector<Reading> readings = record.read(program, compiled.condition);
    result.terms = explain_terms(program, compiled.condition, source.when.text, readings.data());
    holds = readings.front().truth != false;
  }
  if (record.is_reacting(program, reaction)) return conclude(Verdict::fired, "fired");
  for (std::uint32_t other = 0; holds && compiled.group != no_index && other < reaction; ++other) {
    if (program.reactions[other].group != compiled.group || !record.is_reacting(program, other)) continue;
    result.rival_reaction = Access::reaction(program, other);
    return conclude(Verdict::outranked, "outranked by " + program.model().reactions[other].name.text +
                                            " in the group " + *source.group);
  }
  return conclude(Verdict::condition_false, reasons(result.terms));
}

}  // namespace flinch::detail
