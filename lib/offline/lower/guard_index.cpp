#include <algorithm>
#include <bit>
#include <tuple>

#include "offline/lower/candidates.hpp"
#include "offline/lower/compilation.hpp"
#include "program/numbers.hpp"

// Indexes the guards for one agent at a time, as program/guard_tables.hpp describes.
namespace flinch::detail {
namespace {

constexpr std::uint32_t most_held_rows = 16;

class GuardIndexer {
 public:
  explicit GuardIndexer(Program& program) : program_(program), builder_(program) {}

  void index() {
    measure_nesting();
    place_global_windows();
    place_reactions();
    program_.main_table = program_.guard_tables.count();
    place_helds();

    std::vector<Placement> transitions(program_.transitions.size());
    for (std::uint32_t index = 0; index < program_.transitions.count(); ++index) {
      const Transition& transition = program_.transitions[index];
      if (!transition.is_polled()) continue;
      builder_.make_room({transition.guard});
      transitions[index] = builder_.place(transition.guard, index, transition.source, true);
    }
    builder_.finish();

    for (std::size_t index = 0; index < banks_.size(); ++index) {
      program_.reaction_banks[index].table = &program_.guard_tables[banks_[index].table];
      program_.reaction_banks[index].rivals = program_.rivals[banks_[index].rows];
    }
    list_candidates(program_, transitions);
  }

 private:
  /// What a bank will point to, once the tables have stopped moving.
  struct Extent {
    std::uint32_t table;
    Range rows;
  };

  /// A window is sampled after those inside it, which come before it in `Program::windows`.
  void measure_nesting() {
    for (const Window& window : program_.windows) {
      const std::uint32_t end =
          program_.nodes[window.until != no_index ? window.until : window.condition].end;
      std::uint32_t level = 0;
      for (const Node& node : program_.nodes[Range{window.condition, end}]) {
        if (node.kind == Node::Kind::window)
          level = std::max(level, program_.window_rows[node.index].level + 1);
      }
      program_.window_rows.push_back({.level = level});
    }
  }

  void place_window(std::uint32_t index) {
    const Window& window = program_.windows[index];
    WindowRow& row = program_.window_rows[index];
    row.condition = builder_.place(window.guard, index, window.source).clauses;
    if (window.until != no_index)
      row.until = builder_.place(window.until_guard, index, window.source).clauses;
  }

  /// Sorts them so that those which one stage can sample are neighbours.
  void place_global_windows() {
    const auto kind = [&](std::uint32_t index) {
      const Window& window = program_.windows[index];
      return std::tuple{program_.window_rows[index].level, window.interval.parameter != no_index, window.held,
                        window.until != no_index};
    };
    auto& order = program_.global_windows;
    std::stable_sort(order.begin(), order.end(),
                     [&](auto one, auto other) { return kind(one) < kind(other); });
    for (const std::uint32_t index : order) {
      const Window& window = program_.windows[index];
      if (window.interval.parameter == no_index) {
        builder_.make_room({window.guard, window.until_guard});
        place_window(index);
      }
      builder_.sample_here(index);
    }
  }

  /// Only transitions read them, so they are sampled from the main table, of which they take a few rows at
  /// most.
  void place_helds() {
    const std::uint32_t end = program_.table_rows.count() + most_held_rows;
    for (const StateRecord& state : program_.states) {
      for (const std::uint32_t index : program_.lists[state.sampled_helds]) {
        const Window& window = program_.windows[index];
        if (window.interval.parameter == no_index && program_.table_rows.count() < end &&
            builder_.has_room({window.guard}))
          place_window(index);
        builder_.sample_here(index);
        program_.has_state_helds = true;
      }
    }
  }

  void place_reactions() {
    // By group: its latest row of `Program::rivals`.
    std::vector<std::uint32_t> rivals(program_.group_count, no_index);
    for (std::uint32_t index = 0; index < program_.reactions.count(); ++index) {
      ReactionRecord& reaction = program_.reactions[index];
      builder_.make_room({reaction.guard});
      const Placement placement = builder_.place(reaction.guard, index, no_state);
      if (banks_.empty() || banks_.back().table != placement.table) {
        program_.reaction_banks.emplace_back();
        banks_.push_back({placement.table, {program_.rivals.count(), program_.rivals.count()}});
      }
      ReactionBank& bank = program_.reaction_banks.back();
      reaction.bank = program_.reaction_banks.count() - 1;
      reaction.bit = std::bit_floor(placement.clauses);
      bank.own_bits |= reaction.bit;
      bank.other_bits |= placement.clauses ^ reaction.bit;
      if (program_.guards[reaction.guard].uses != 0) bank.using_triggers |= reaction.bit;
      if (reaction.group == no_index) continue;
      std::uint32_t& row = rivals[reaction.group];
      if (!banks_.back().rows.contains(row)) {
        program_.rivals.push_back({.group = reaction.group, .continued = row != no_index});
        row = banks_.back().rows.end++;
      }
      program_.rivals[row].members |= reaction.bit;
      program_.rivals[row].clauses |= placement.clauses;
    }
  }

  Program& program_;
  TableBuilder builder_;
  std::vector<Extent> banks_;
};

}  // namespace

void index_guards(Program& program) { GuardIndexer{program}.index(); }

}  // namespace flinch::detail
