#include "runtime/explain/verdicts.hpp"

#include <algorithm>
#include <utility>

#include "runtime/access.hpp"
#include "runtime/explain/terms.hpp"

namespace flinch::detail {
namespace {

std::string subject_of(const Tables& tables, const Rule& rule) {
  std::string text = path_of(tables, rule.source) + " -> ";
  if (rule.move == model::Move::pop) return text + "pop";
  if (rule.move == model::Move::push) text += "push ";
  if (rule.is_else) text += "else ";
  return text + path_of(tables, rule.target);
}

class RuleJudge {
 public:
  RuleJudge(const Tables& tables, const TickRecord& record, std::uint32_t index)
      : tables_(tables), record_(record), rule_(tables.rules[index]), trial_(find_trial(record, index)) {
    result_.transition = transition_id(tables, index);
    result_.subject = subject_of(tables, rule_);
  }

  Explanation judge() && {
    if (trial_ == nullptr) {
      judge_untried();
    } else if (!read_terms()) {
      conclude(Verdict::condition_false,
               (rule_.is_else ? "the condition holds: " : "") + reasons(result_.terms));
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
  std::string rival(std::uint32_t rule) {
    result_.rival_transition = transition_id(tables_, rule);
    return subject_of(tables_, tables_.rules[rule]);
  }

  /// Returns false if the condition was false, even where the round had no need to look at it.
  bool read_terms() {
    if (rule_.condition == no_index) return true;
    const Reading* readings = &record_.readings[trial_->readings];
    const std::uint32_t negations = rule_.is_else ? 1 : 0;
    const std::string& text = tables_.states[rule_.source].model->transitions[rule_.declared].when.text;
    result_.terms = explain_terms(tables_, rule_.condition + negations, text, readings + negations);
    return readings->truth != false;
  }

  void judge_untried() {
    const StateRecord& source = tables_.states[rule_.source];
    for (const std::uint32_t index : record_.fired) {
      const Rule& fired = tables_.rules[index];
      if (rule_.message == no_index || fired.message != rule_.message) continue;
      if (fired.source < rule_.source || fired.source >= source.end) continue;
      return conclude(Verdict::outranked, "the message was taken first by " + rival(index));
    }
    const std::string path = path_of(tables_, rule_.source);
    if (record_.active[source.slot] != rule_.source)
      return conclude(Verdict::source_inactive, path + " is not active");
    if (rule_.message == no_index) {
      return conclude(Verdict::source_inactive,
                      path + (record_.decided ? " was not active yet when the tick decided"
                                              : " has not seen a tick yet"));
    }
    conclude(Verdict::no_message,
             "no message " + syntax::quote_name(tables_.messages[rule_.message].name) + " reached " + path);
  }

  void judge_outcome() {
    if (trial_->fired) return conclude(Verdict::fired, "fired");
    switch (trial_->outcome) {
      case Outcome::changing:
        return conclude(Verdict::changing, "a change of no lower priority is under way");
      case Outcome::outranked: return conclude(Verdict::outranked, "outranked by " + rival(trial_->other));
      case Outcome::stack_taken:
        return conclude(Verdict::outranked,
                        "outranked by " + rival(trial_->other) + ", which used the stack first");
      case Outcome::stack_empty: return conclude(Verdict::stack_empty, "the stack is empty");
      case Outcome::stack_full: return conclude(Verdict::stack_full, "the stack is full");
      case Outcome::target_active:
        return conclude(Verdict::target_active, path_of(tables_, rule_.target) + " is already active");
      case Outcome::held_back:
        return conclude(Verdict::blocked_by_hold, "held back by " + rival(trial_->other));
      case Outcome::condition_false: return conclude(Verdict::condition_false, reasons(result_.terms));
      case Outcome::chosen: break;
    }
    conclude(Verdict::outranked, "it was chosen, but another change came first");
  }

  const Tables& tables_;
  const TickRecord& record_;
  const Rule& rule_;
  const Trial* trial_;
  Explanation result_;
};

}  // namespace

TransitionId transition_id(const Tables& tables, std::uint32_t rule) {
  return {Access::state(tables, tables.rules[rule].source), tables.rules[rule].declared,
          tables.rules[rule].is_else};
}

const Trial* find_trial(const TickRecord& record, std::uint32_t rule) {
  const auto found = std::find_if(record.trials.begin(), record.trials.end(),
                                  [&](const Trial& trial) { return trial.rule == rule; });
  return found == record.trials.end() ? nullptr : &*found;
}

Explanation explain_rule(const Tables& tables, const TickRecord& record, std::uint32_t rule) {
  return RuleJudge{tables, record, rule}.judge();
}

Explanation explain_reaction(const Tables& tables, const TickRecord& record, std::uint32_t reaction) {
  const model::Reaction& source = tables.model.reactions[reaction];
  const ReactionRecord& compiled = tables.reactions[reaction];
  Explanation result{.reaction = Access::reaction(tables, reaction),
                     .subject = "reaction " + source.name.text};
  const auto conclude = [&](Verdict verdict, std::string sentence) {
    result.verdict = verdict;
    result.sentence = std::move(sentence);
    return std::move(result);
  };
  if (!record.decided) return conclude(Verdict::source_inactive, "no tick has decided it yet");

  bool holds = true;
  if (compiled.condition != no_index) {
    result.terms =
        explain_terms(tables, compiled.condition, source.when.text, &record.readings[compiled.condition]);
    holds = record.readings[compiled.condition].truth != false;
  }
  if (record.is_reacting(reaction)) return conclude(Verdict::fired, "fired");
  for (std::uint32_t other = 0; holds && compiled.group != no_index && other < reaction; ++other) {
    if (tables.reactions[other].group != compiled.group || !record.is_reacting(other)) continue;
    result.rival_reaction = Access::reaction(tables, other);
    return conclude(Verdict::outranked, "outranked by " + tables.model.reactions[other].name.text +
                                            " in the group " + *source.group);
  }
  return conclude(Verdict::condition_false, reasons(result.terms));
}

}  // namespace flinch::detail
