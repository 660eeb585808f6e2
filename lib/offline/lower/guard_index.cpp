#include <algorithm>
#include <bit>
#include <tuple>

#include "offline/lower/candidates.hpp"
#include "offline/lower/compilation.hpp"
#include "program/numbers.hpp"

// Indexes the guards for one agent at a time, as program/guard_tables.hpp describes.
namespace flinch::detail {
namespace {

class GuardIndexer {
 public:
  explicit GuardIndexer(Program& program) : program_(program), builder_(program) {}

  void index() {
    measure_nesting();
    program_.global_window_groups = place_windows(program_.global_windows);
    builder_.close_table();
    for (std::uint32_t state = 0; state < program_.states.count(); ++state) {
      const Range groups = place_windows(program_.lists[program_.states[state].sampled_helds]);
      if (!groups.empty()) program_.state_helds.push_back({static_cast<StateIndex>(state), groups});
    }
    builder_.close_table();
    place_reactions();
    program_.main_table = program_.guard_tables.count();
    std::vector<Placement> transitions(program_.transitions.size());
    for (std::uint32_t index = 0; index < program_.transitions.count(); ++index) {
      const Transition& transition = program_.transitions[index];
      if (transition.message != no_index) continue;
      builder_.make_room({transition.guard});
      transitions[index] = builder_.place(transition.guard, index, transition.source);
    }
    builder_.finish();

    for (std::size_t index = 0; index < groups_.size(); ++index) {
      program_.window_groups[index].table = &program_.guard_tables[groups_[index].table];
      program_.window_groups[index].windows = program_.window_samples[groups_[index].rows];
    }
    for (std::size_t index = 0; index < banks_.size(); ++index) {
      program_.reaction_banks[index].table = &program_.guard_tables[banks_[index].table];
      program_.reaction_banks[index].rivals = program_.rivals[banks_[index].rows];
    }
    list_candidates(program_, transitions);
  }

 private:
  /// What a group or a bank will point to, once the tables have stopped moving.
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
        if (node.kind == Node::Kind::window) level = std::max(level, levels_[node.index] + 1);
      }
      levels_.push_back(level);
    }
  }

  /// Returns their range of `Program::window_groups`.
  Range place_windows(std::span<const std::uint32_t> windows) {
    std::vector<std::uint32_t> order{windows.begin(), windows.end()};
    const auto kind = [&](std::uint32_t index) {
      return std::tuple{levels_[index], program_.windows[index].held,
                        program_.windows[index].interval.parameter != no_index};
    };
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return kind(a) < kind(b); });
    const std::uint32_t first_group = program_.window_groups.count();
    std::uint32_t last = order.empty() ? 0 : order.front();
    for (const std::uint32_t index : order) {
      const Window& window = program_.windows[index];
      if (levels_[last] != levels_[index]) builder_.close_table();
      builder_.make_room({window.guard, window.until_guard});
      const Placement condition = builder_.place(window.guard, index, window.source);
      const Placement until = builder_.place(window.until_guard, index, window.source);
      if (program_.window_groups.count() == first_group || groups_.back().table != condition.table ||
          program_.window_groups.back().cell != window.answer.index || kind(last) != kind(index)) {
        program_.window_groups.push_back({.cell = window.answer.index,
                                          .held = window.held,
                                          .by_parameter = window.interval.parameter != no_index});
        groups_.push_back({condition.table, {program_.window_samples.count(), 0}});
      }
      program_.window_samples.push_back(
          {.condition = condition.clauses,
           .until = until.clauses,
           .limit = window.interval.units + (window.held ? -time_tolerance : time_tolerance),
           .stamp = program_.layout.window_stamps + index * std::uint32_t{sizeof(std::int64_t)},
           .mask = window.answer.mask(),
           .limit_parameter = window.interval.parameter});
      last = index;
      groups_.back().rows.end = program_.window_samples.count();
      program_.window_groups.back().clauses |= condition.clauses | until.clauses;
      program_.window_groups.back().answers |= window.answer.mask();
    }
    return {first_group, program_.window_groups.count()};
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
      if (reaction.has_edges()) bank.edged |= reaction.bit;
      if (reaction.group == no_index) continue;
      std::uint32_t& row = rivals[reaction.group];
      if (!banks_.back().rows.contains(row)) {
        program_.rivals.push_back({.group = reaction.group, .continued = row != no_index});
        row = banks_.back().rows.end++;
      }
      program_.rivals[row].members |= reaction.bit;
    }
  }

  Program& program_;
  TableBuilder builder_;
  /// By window: how deep others are nested inside it.
  std::vector<std::uint32_t> levels_;
  std::vector<Extent> groups_;
  std::vector<Extent> banks_;
};

}  // namespace

void index_guards(Program& program) { GuardIndexer{program}.index(); }

}  // namespace flinch::detail
