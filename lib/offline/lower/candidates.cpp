#include "offline/lower/candidates.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <map>

#include "program/numbers.hpp"
#include "program/tree.hpp"

namespace flinch::detail {
namespace {

class CandidateLister {
 public:
  CandidateLister(Program& program, std::span<const Placement> placements)
      : program_(program), placements_(placements), timers_(program.clauses.size(), no_index) {
    for (std::uint32_t clause = 0; clause < program.clauses.count(); ++clause) {
      for (const Literal& literal : program.literals[program.clauses[clause].literals]) {
        const Fact& fact = program.facts[literal.fact];
        if (fact.kind == Fact::Kind::timer && !literal.negated && fact.interval.parameter == no_index &&
            fact.index != no_state && program.states[fact.index].timer != no_state) {
          timers_[clause] = literal.fact;
        }
      }
    }
  }

  void list() {
    program_.candidates.resize(program_.states.size() + 1, empty());
    for (std::uint32_t state = 0; state < program_.states.count(); ++state)
      list(static_cast<StateIndex>(state));
  }

 private:
  [[nodiscard]] Candidates empty() const {
    return {.timer = offsetof(Instance, clock), .table = program_.main_table};
  }

  /// Begins with the chain of the state above, and merges into its head or adds a link for each table.
  void list(StateIndex state) {
    const StateRecord& record = program_.states[state];
    std::map<std::uint32_t, ClauseMask> own;
    for (const std::uint32_t transition : program_.lists[record.transitions])
      own[placements_[transition].table] |= placements_[transition].clauses;

    Candidates head = program_.candidates[row_of(record.above)];
    if (const auto same = own.find(head.table); same != own.end()) {
      head.all |= same->second;
      own.erase(same);
    }
    for (const auto& [table, clauses] : own) {
      if (head.all != 0) {
        narrow(head, state);
        program_.candidates.push_back(head);
        head.next = program_.candidates.count() - 1;
      }
      head.table = table;
      head.all = clauses;
    }
    narrow(head, state);
    program_.candidates[row_of(state)] = head;
  }

  /// Calls `visit(bit, row, transition)` in the order of rank.
  template <class Visit>
  void for_each_row(const Candidates& link, ClauseMask clauses, const Visit& visit) const {
    for (; clauses != 0; clauses &= clauses - 1) {
      const TableRow& row = program_.table_rows[program_.guard_tables[link.table].first_row +
                                                static_cast<unsigned>(std::countr_zero(clauses))];
      visit(clauses & (0 - clauses), row, program_.transitions[row.owner]);
    }
  }

  [[nodiscard]] bool finds_target_active(const Transition& transition, StateIndex state) const {
    return !transition.reenter && !transition.stays() && transition.options == 0 &&
           contains(program_, transition.target, state);
  }

  /// Works out which of a link's clauses can matter while `state` is active. Leaving one in is always safe.
  void narrow(Candidates& link, StateIndex state) const {
    ClauseMask open = link.all & program_.guard_tables[link.table].clauses;
    for_each_row(link, open, [&](ClauseMask bit, const TableRow&, const Transition& transition) {
      if (finds_target_active(transition, state) && !transition.hold) open ^= bit;
    });
    link.open = {open, open};
    link.elsewhere = link.table != program_.main_table || link.next != 0 ? 1 : 0;
    gate_by_timer(link);
    settle_holds(link, state);
  }

  /// Takes the timer of the innermost source that has an `after`, and the shortest wait on it.
  void gate_by_timer(Candidates& link) const {
    const Fact* gate = nullptr;
    const auto timer_of = [&](const TableRow& row) {
      return timers_[row.clause] == no_index ? nullptr : &program_.facts[timers_[row.clause]];
    };
    for_each_row(link, link.open[1], [&](ClauseMask, const TableRow& row, const Transition&) {
      const Fact* timer = timer_of(row);
      if (timer == nullptr || (gate != nullptr && timer->index < gate->index)) return;
      if (gate == nullptr || timer->index > gate->index || timer->interval.units < gate->interval.units)
        gate = timer;
    });
    link.timer = empty().timer;
    link.wait = 0;
    if (gate == nullptr) return;
    link.timer =
        program_.layout.entered + program_.states[gate->index].timer * std::uint32_t{sizeof(std::int64_t)};
    link.wait = gate->interval.units - time_tolerance;
    for_each_row(link, link.open[1], [&](ClauseMask bit, const TableRow& row, const Transition&) {
      if (timer_of(row) != nullptr && timer_of(row)->index == gate->index) link.open[0] ^= bit;
    });
  }

  /// For the first source that can hold here, if all its transitions are in this link, and each later one is
  /// held back by all the earlier holders or by none.
  void settle_holds(Candidates& link, StateIndex state) const {
    link.holding = 0;
    ClauseMask held_back = 0;
    StateIndex source = no_state;
    std::vector<StateIndex> held;
    bool clear_cut = true;
    for_each_row(link, link.open[1], [&](ClauseMask bit, const TableRow&, const Transition& transition) {
      if (transition.stays() || (source != no_state && transition.source != source)) return;
      const bool sure =
          (program_.guard_tables[link.table].unconfirmed & bit) == 0 && !transition.touches_stack();
      if (sure && finds_target_active(transition, state)) {
        source = transition.source;
        held.push_back(transition.target);
        link.holding |= bit;
      } else if (source != no_state) {
        const auto exits = [&](StateIndex target) {
          return change_exits(program_, transition.target, target);
        };
        const bool has_one_target = transition.target != no_state && transition.options == 0;
        if (has_one_target && std::all_of(held.begin(), held.end(), exits)) {
          held_back |= bit;
        } else {
          clear_cut = clear_cut && has_one_target && std::none_of(held.begin(), held.end(), exits);
        }
      }
    });
    if (source == no_state) return;
    const auto transitions = program_.lists[program_.states[source].transitions];
    if (!clear_cut || placements_[transitions.front()].table != placements_[transitions.back()].table)
      link.holding = 0;
    link.unheld = ~held_back;
    for (ClauseMask& open : link.open) open &= ~link.holding;
  }

  Program& program_;
  std::span<const Placement> placements_;
  /// By clause: a fact for an `after` that it needs, with a fixed time and a state's timer, or none.
  std::vector<std::uint32_t> timers_;
};

}  // namespace

void list_candidates(Program& program, std::span<const Placement> placements) {
  CandidateLister{program, placements}.list();
}

}  // namespace flinch::detail
