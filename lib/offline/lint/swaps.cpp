// Pairs of states that would hand over to each other on every tick while the inputs stand still.

#include <algorithm>
#include <set>

#include "base/suggest.hpp"
#include "offline/lint/survey.hpp"

namespace flinch::analysis {
namespace {

using detail::Op;
using detail::Transition;

/// Parameters by index, and after them decisions.
using Inputs = std::set<std::uint32_t>;

/// Half of a swap: a transition fires while the layer is in `from`, and leaves it in `to`.
struct Leg {
  std::uint32_t rank;
  StateIndex from;
  StateIndex to;
};

class SwapCheck {
 public:
  explicit SwapCheck(Survey& survey)
      : survey_(survey),
        program_(survey.program),
        tree_(survey.tree),
        landings_(program_.transitions.size(), no_state),
        reported_(program_.transitions.size()) {
    for (std::uint32_t rank = 0; rank < program_.transitions.count(); ++rank) landings_[rank] = landing(rank);
    for (const detail::ReactionRecord& reaction : program_.reactions) {
      if (reaction.condition == no_index) continue;
      const auto nodes = program_.nodes[{reaction.condition, program_.nodes[reaction.condition].end}];
      const auto is_in = [](const detail::Node& node) { return node.kind == detail::Node::Kind::in; };
      if (std::none_of(nodes.begin(), nodes.end(), is_in)) continue;
      for (const detail::Range ops : {reaction.enter, reaction.run, reaction.exit}) {
        for (const Op& op : program_.ops[ops]) follows_states_.insert(op.parameter);
      }
    }
  }

  void check(std::uint32_t rank) {
    const StateIndex there = landings_[rank];
    if (there == no_state) return;
    for (const std::uint32_t other : survey_.transitions_at(there)) {
      const StateIndex here = landings_[other];
      if (other <= rank || here == no_state || reported_[other]) continue;
      const Leg out{rank, here, there};
      const Leg back{other, there, here};
      if (is_leg(out) && is_leg(back) && would_swap(out, back)) report(out, back);
    }
  }

 private:
  /// The leaf in which a plain transition surely ends, or none.
  [[nodiscard]] StateIndex landing(std::uint32_t rank) const {
    const Transition& transition = program_.transitions[rank];
    if (survey_.dead[rank] || transition.move != model::Move::to || transition.message != no_index ||
        survey_.solver.size(transition.condition) > rival_nodes) {
      return no_state;
    }
    const StateIndex leaf = tree_.landing(transition.target);
    if (program_.states[leaf].parallel ||
        (transition.history != model::History::none && leaf != transition.target))
      return no_state;
    return leaf;
  }

  [[nodiscard]] bool is_leg(const Leg& leg) const {
    const Transition& transition = program_.transitions[leg.rank];
    if (!tree_.contains(transition.source, leg.from) || !tree_.exclusive(leg.from, transition.target))
      return false;
    const auto tried = survey_.transitions_at(leg.from);
    return std::binary_search(tried.begin(), tried.end(), leg.rank);
  }

  [[nodiscard]] Claim claim(const Transition& transition, const Leg& leg, bool truth) const {
    return {transition.condition, truth, leg.from,
            tree_.contains(transition.source, leg.to) ? Moment::lasting : Moment::restarted};
  }

  /// That nothing tried before the leg's transition fires or holds. False if that is too much to find out.
  bool claim_unopposed(const Leg& leg, std::vector<Claim>& claims) const {
    const Transition& transition = program_.transitions[leg.rank];
    for (const std::uint32_t other : survey_.transitions_at(leg.from)) {
      if (other >= leg.rank) break;
      const Transition& first = program_.transitions[other];
      const bool is_passed_over =
          first.target != no_state && !first.reenter && tree_.contains(first.target, leg.from);
      const bool is_holding =
          first.hold && first.source == transition.source && !tree_.contains(first.target, leg.to);
      if (is_passed_over && !is_holding) continue;
      if (survey_.solver.size(first.condition) > rival_nodes) return false;
      claims.push_back(claim(first, leg, false));
    }
    return true;
  }

  [[nodiscard]] Inputs inputs(const Transition& transition) const {
    Inputs found;
    for (std::uint32_t i = 0; i < survey_.solver.size(transition.condition); ++i) {
      const detail::Node& node = program_.nodes[transition.condition + i];
      for_parameters(program_, node, [&](std::uint32_t parameter) { found.insert(parameter); });
      if (node.kind == detail::Node::Kind::decision) found.insert(program_.parameters.count() + node.index);
    }
    return found;
  }

  /// Whether the leg itself may change what the conditions read, or passes through an instant state.
  [[nodiscard]] bool may_settle(const Leg& leg, const Inputs& read, bool distrust_code) const {
    const auto may_write = [&](detail::Range range) {
      const auto ops = program_.ops[range];
      return ops.size() > rival_nodes || std::any_of(ops.begin(), ops.end(), [&](const Op& op) {
               if (op.kind == Op::Kind::call || op.kind == Op::Kind::action) return distrust_code;
               return op.kind == Op::Kind::fire || read.contains(op.parameter);
             });
    };
    for (StateIndex state = leg.to; !tree_.contains(state, leg.from); state = tree_.parent(state)) {
      const detail::StateRecord& record = program_.states[state];
      if (tree_.is_instant(state) || record.parallel) return true;
      if (may_write(record.enter) || may_write(record.run) || may_write(record.exit)) return true;
    }
    return may_write(program_.transitions[leg.rank].run);
  }

  bool would_swap(const Leg& out, const Leg& back) {
    const Transition& one = program_.transitions[out.rank];
    const Transition& other = program_.transitions[back.rank];
    std::vector<Claim> claims{claim(one, out, true), claim(other, back, true)};
    if (!survey_.solver.is_possible(claims)) return false;

    // Two states with a way each to the other, on unrelated inputs, are the ordinary case: the game keeps
    // those inputs apart, or the states' own code does. Two transitions of one source have no such excuse.
    const bool share_source = one.source == other.source;
    Inputs read = inputs(one);
    const Inputs read_back = inputs(other);
    const std::size_t most = std::max(read.size(), read_back.size());
    read.insert(read_back.begin(), read_back.end());
    if (!share_source && read.size() > most) return false;
    if (may_settle(out, read, !share_source) || may_settle(back, read, !share_source)) return false;
    if (std::any_of(read.begin(), read.end(),
                    [&](std::uint32_t input) { return follows_states_.contains(input); })) {
      return false;
    }
    return claim_unopposed(out, claims) && claim_unopposed(back, claims) &&
           survey_.solver.is_possible(claims);
  }

  [[nodiscard]] std::string cite_condition(const Transition& transition) const {
    const std::string& text = survey_.written(transition).when.text;
    return detail::cite(transition.is_else ? "!(" + text + ')' : text);
  }

  void report(const Leg& out, const Leg& back) {
    const Transition& one = program_.transitions[out.rank];
    const Transition& other = program_.transitions[back.rank];
    const model::Transition& first = survey_.written(one);
    const model::Transition& second = survey_.written(other);
    if (!survey_.wants("swap", first.meta, one.source) || !survey_.wants("swap", second.meta, other.source))
      return;
    reported_[back.rank] = true;

    std::vector<std::string> conditions;
    for (const Transition* transition : {&one, &other}) {
      if (transition->condition != no_index) conditions.push_back(cite_condition(*transition));
    }
    std::string message = "the states " + survey_.cite(one.target) + " and " + survey_.cite(other.target) +
                          " would swap every tick";
    if (!conditions.empty()) {
      const bool differ = conditions.front() != conditions.back();
      message +=
          " while " + conditions.front() + (differ ? " and " + conditions.back() + " both hold" : " holds");
    }
    if (one.source == other.source) {
      message += "; give the transition to " + survey_.cite(one.target) + survey_.line_of(first.place) +
                 " \"hold\": true, or nest the other states under a parent that it leaves";
    } else {
      message +=
          "; make the conditions exclusive, or move both transitions to a parent and give the first "
          "\"hold\": true";
    }
    survey_.warn("swap", std::move(message), second.when.place, second.place);
  }

  Survey& survey_;
  const detail::Program& program_;
  const Tree& tree_;
  std::vector<StateIndex> landings_;
  std::vector<bool> reported_;
  /// Written by a reaction that looks at the active states.
  Inputs follows_states_;
};

}  // namespace

void check_swaps(Survey& survey) {
  SwapCheck swaps(survey);
  for (std::uint32_t rank = 0; rank < survey.program.transitions.count(); ++rank) swaps.check(rank);
}

}  // namespace flinch::analysis
