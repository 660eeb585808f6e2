// Reactions that never run, and reactions that overwrite each other.

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/suggest.hpp"
#include "offline/lint/context.hpp"

namespace flinch::analysis {
namespace {

using detail::Op;

/// The last write to a parameter in one phase of a reaction.
struct Write {
  std::uint32_t reaction;
  bool on_exit;
  const Op* op;
  const model::Text* effect;
};

class ReactionCheck {
 public:
  explicit ReactionCheck(LintContext& lint)
      : lint_(lint),
        program_(lint.program),
        groups_(program_.group_count),
        writes_(program_.parameters.size()) {}

  void check(std::uint32_t reaction) {
    const detail::ReactionRecord& record = program_.reactions[reaction];
    if (!can_run(reaction)) return;
    if (record.group != no_index && groups_[record.group].size() < max_rivals)
      groups_[record.group].push_back(reaction);

    const model::Reaction& written = program_.model().reactions[reaction];
    std::map<std::pair<std::uint32_t, bool>, Write> last;
    const auto gather = [&](detail::Range range, const model::Effects& effects, bool on_exit) {
      for (std::uint32_t i = 0; i < std::min<std::size_t>(range.size(), effects.size()); ++i) {
        const Op& op = program_.ops[range.begin + i];
        if (op.kind != Op::Kind::assign && op.kind != Op::Kind::update && op.kind != Op::Kind::assign_truth)
          continue;
        const Write write{reaction, on_exit, &op, &effects[i]};
        if (!reads_old_value(op)) check_overwrite(write);
        last.insert_or_assign({op.parameter, on_exit}, write);
      }
    };
    gather(record.enter, written.enter, false);
    gather(record.run, written.run, false);
    gather(record.exit, written.exit, true);
    for (const auto& entry : last) writes_[entry.first.first].push_back(entry.second);
  }

 private:
  [[nodiscard]] std::uint32_t condition(std::uint32_t reaction) const {
    return program_.reactions[reaction].condition;
  }
  [[nodiscard]] std::string cite(std::uint32_t reaction) const {
    return detail::cite(program_.model().reactions[reaction].name.text);
  }

  [[nodiscard]] bool reads_old_value(const Op& op) const {
    bool reads = false;
    for_each_input(program_, op.value, [&](const detail::Operand& input) {
      reads |= is_parameter(input) && input.value == op.parameter;
    });
    for_parameters_in(program_, op.condition,
                      [&](std::uint32_t parameter) { reads |= parameter == op.parameter; });
    return reads;
  }

  /// Requires that its condition holds, and that those ahead of it in its group do not.
  void require_running(std::uint32_t reaction, std::vector<Constraint>& constraints) const {
    constraints.push_back({condition(reaction)});
    const std::uint32_t group = program_.reactions[reaction].group;
    if (group == no_index) return;
    for (const std::uint32_t other : groups_[group]) {
      if (other < reaction && lint_.solver.size(condition(other)) <= max_rival_nodes)
        constraints.push_back({condition(other), false});
    }
  }

  bool can_run(std::uint32_t reaction) {
    const model::Reaction& written = program_.model().reactions[reaction];
    std::vector<Constraint> constraints;
    require_running(reaction, constraints);
    const bool is_never = lint_.solver.is_impossible({constraints.data(), 1});
    if (!is_never && (constraints.size() == 1 || !lint_.solver.is_impossible(constraints))) return true;
    const char* kind = is_never ? "never" : "shadowed";
    if (lint_.is_enabled(kind, written.meta) && !lint_.is_tuned_elsewhere(written.when)) {
      const std::string why = is_never ? detail::cite(written.when.text) + " can never hold"
                                       : "whenever it holds, so does an earlier one of the group " +
                                             detail::cite(written.group.value_or(""));
      lint_.warn(kind, "the reaction " + cite(reaction) + " never runs: " + why, written.when.place,
                 written.place);
    }
    return false;
  }

  bool can_coincide(const Write& earlier, const Write& later) {
    // An `exit` that resets a value before a later reaction sets it loses nothing.
    if (earlier.on_exit && !later.on_exit) return false;
    if (lint_.solver.size(condition(earlier.reaction)) > max_rival_nodes) return false;
    const std::uint32_t group = program_.reactions[later.reaction].group;
    const bool share_group = group != no_index && group == program_.reactions[earlier.reaction].group;
    std::vector<Constraint> constraints;
    require_running(earlier.reaction, constraints);
    if (earlier.on_exit == later.on_exit) {
      // Two can end together only if they ran together.
      if (share_group) return false;
      if (later.on_exit && (condition(earlier.reaction) == no_index || condition(later.reaction) == no_index))
        return false;
      require_running(later.reaction, constraints);
    } else if (!share_group) {
      constraints.push_back({condition(later.reaction), false});
    }
    return lint_.solver.is_possible(constraints);
  }

  void check_overwrite(const Write& later) {
    const model::Reaction& written = program_.model().reactions[later.reaction];
    const std::vector<Write>& writes = writes_[later.op->parameter];
    const model::Parameter& parameter = program_.model().parameters[later.op->parameter];
    if (!checked_.emplace(later.reaction, later.op->parameter, later.on_exit).second) return;
    if (!lint_.is_enabled("overwrite", written.meta) || !lint_.is_enabled("overwrite", parameter.meta))
      return;
    for (std::size_t i = writes.size(); i-- > writes.size() - std::min(writes.size(), max_rivals);) {
      const Write& earlier = writes[i];
      const bool is_same_value = earlier.op->kind == Op::Kind::assign && later.op->kind == Op::Kind::assign &&
                                 earlier.op->value.upper == later.op->value.upper &&
                                 earlier.op->value.kind == later.op->value.kind &&
                                 earlier.op->value.value == later.op->value.value;
      if (is_same_value || !can_coincide(earlier, later)) continue;
      return lint_.warn("overwrite",
                        "the reactions " + cite(earlier.reaction) + " and " + cite(later.reaction) +
                            " can both assign " + detail::cite(parameter.name.text) + " in one tick, and " +
                            detail::cite(earlier.effect->text) + lint_.line_of(earlier.effect->place) +
                            " is then lost; " +
                            (later.on_exit ? "declare this one first"
                                           : "put them in one group, or make their conditions exclusive"),
                        later.effect->place, written.place);
    }
  }

  LintContext& lint_;
  const detail::Program& program_;
  /// The reactions so far that can run, by group; and their writes, by parameter.
  std::vector<std::vector<std::uint32_t>> groups_;
  std::vector<std::vector<Write>> writes_;
  std::set<std::tuple<std::uint32_t, std::uint32_t, bool>> checked_;
};

}  // namespace

void check_reactions(LintContext& lint) {
  ReactionCheck reactions(lint);
  for (std::uint32_t reaction = 0; reaction < lint.program.reactions.count(); ++reaction)
    reactions.check(reaction);
}

}  // namespace flinch::analysis
