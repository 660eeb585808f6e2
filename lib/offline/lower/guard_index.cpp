#include <algorithm>
#include <bit>
#include <numeric>

#include "offline/lower/candidates.hpp"
#include "offline/lower/compilation.hpp"
#include "program/numbers.hpp"
#include "program/tree.hpp"

// Indexes the guards for one agent at a time, as program/guard_tables.hpp describes.
namespace flinch::detail {
namespace {

class GuardIndexer {
 public:
  explicit GuardIndexer(Program& program) : program_(program), builder_(program) {}

  void index() {
    measure_nesting();
    const Range global = place_windows(program_.global_windows);
    builder_.close_table();
    for (const StateRecord& state : program_.states)
      helds_.push_back(place_windows(program_.lists[state.sampled_helds]));
    builder_.close_table();
    const std::uint32_t main_table = program_.guard_tables.count();
    place_reactions();
    std::vector<Placement> transitions(program_.transitions.size());
    for (std::uint32_t index = 0; index < program_.transitions.count(); ++index) {
      const Transition& transition = program_.transitions[index];
      if (transition.message != no_index) continue;
      builder_.make_room({transition.guard});
      transitions[index] = builder_.place(transition.guard, index, transition.source);
    }
    builder_.finish();

    program_.main_table = &program_.guard_tables[main_table];
    for (std::size_t index = 0; index < groups_.size(); ++index) {
      program_.window_groups[index].table = &program_.guard_tables[groups_[index].table];
      program_.window_groups[index].windows = program_.window_samples[groups_[index].windows];
    }
    program_.global_window_groups = program_.window_groups[global];
    for (std::size_t bank = 0; bank < program_.reaction_banks.size(); ++bank)
      program_.reaction_banks[bank].table = program_.main_table + bank;
    list_candidates(program_, transitions);
    list_track_work();
  }

 private:
  struct Group {
    std::uint32_t table;
    Range windows;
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
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return levels_[a] < levels_[b]; });
    const std::uint32_t first_group = program_.window_groups.count();
    std::uint32_t level = 0;
    for (const std::uint32_t index : order) {
      const Window& window = program_.windows[index];
      if (std::exchange(level, levels_[index]) != levels_[index]) builder_.close_table();
      builder_.make_room({window.guard, window.until_guard});
      const Placement condition = builder_.place(window.guard, index, window.source);
      const Placement until = builder_.place(window.until_guard, index, window.source);
      if (program_.window_groups.count() == first_group || groups_.back().table != condition.table ||
          program_.window_groups.back().cell != window.answer.index) {
        program_.window_groups.push_back({.cell = window.answer.index});
        groups_.push_back({condition.table, {program_.window_samples.count(), 0}});
      }
      program_.window_samples.push_back(
          {.condition = condition.clauses,
           .until = until.clauses,
           .limit = window.interval.units + (window.held ? -time_tolerance : time_tolerance),
           .stamp = program_.layout.window_stamps + index * std::uint32_t{sizeof(std::int64_t)},
           .mask = window.answer.mask(),
           .limit_parameter = window.interval.parameter,
           .held = window.held});
      groups_.back().windows.end = program_.window_samples.count();
      program_.window_groups.back().clauses |= condition.clauses | until.clauses;
      program_.window_groups.back().answers |= window.answer.mask();
    }
    return {first_group, program_.window_groups.count()};
  }

  void place_reactions() {
    // By group: its latest row of `Program::rivals`.
    std::vector<std::uint32_t> rivals(program_.group_count, no_index);
    std::uint32_t table = no_index;
    for (std::uint32_t index = 0; index < program_.reactions.count(); ++index) {
      ReactionRecord& reaction = program_.reactions[index];
      builder_.make_room({reaction.guard});
      const Placement placement = builder_.place(reaction.guard, index, no_state);
      if (std::exchange(table, placement.table) != placement.table)
        program_.reaction_banks.push_back({.rivals = {program_.rivals.count(), program_.rivals.count()}});
      ReactionBank& bank = program_.reaction_banks.back();
      reaction.bank = program_.reaction_banks.count() - 1;
      reaction.bit = std::bit_floor(placement.clauses);
      bank.own_bits |= reaction.bit;
      bank.other_bits |= placement.clauses ^ reaction.bit;
      if (program_.guards[reaction.guard].uses != 0) bank.using_triggers |= reaction.bit;
      if (reaction.has_edges()) bank.edged |= reaction.bit;
      if (reaction.group == no_index) continue;
      std::uint32_t& row = rivals[reaction.group];
      if (!bank.rivals.contains(row)) {
        program_.rivals.push_back({.group = reaction.group, .continued = row != no_index});
        row = bank.rivals.end++;
      }
      program_.rivals[row].members |= reaction.bit;
    }
  }

  void list_track_work() {
    // By state: whether a child's update runs in place of its own, whichever of them is on its track.
    std::vector<bool> overridden(program_.states.size());
    for (const StateRecord& state : program_.states) {
      if (state.overrides_parent && state.parent != no_state && program_.states[state.parent].parallel)
        overridden[state.parent] = true;
    }
    std::set<std::uint16_t> held_tracks;
    std::set<std::uint16_t> update_tracks;
    program_.track_work.emplace_back();
    for (std::uint32_t index = 0; index < program_.states.count(); ++index) {
      const StateRecord& state = program_.states[index];
      TrackWork work = program_.track_work[row_of(state.above)];
      if (!helds_[index].empty()) {
        work.more_helds = work.helds.empty() ? no_state : state.above;
        work.helds = helds_[index];
        held_tracks.insert(state.track);
      }
      if (!work.updaters.empty() && program_.updaters[work.updaters.end - 1] == state.above &&
          (state.overrides_parent || overridden[state.above])) {
        --work.updaters.end;
      }
      if (!state.run.empty()) {
        const auto inherited = program_.updaters[work.updaters];
        std::vector<StateIndex> updaters{inherited.begin(), inherited.end()};
        updaters.push_back(static_cast<StateIndex>(index));
        work.updaters = program_.updaters.append(updaters);
        update_tracks.insert(state.track);
      }
      program_.track_work.push_back(work);
    }
    program_.held_tracks.append(held_tracks);
    program_.update_tracks.append(update_tracks);
  }

  Program& program_;
  TableBuilder builder_;
  /// By window: how deep others are nested inside it.
  std::vector<std::uint32_t> levels_;
  /// By window group.
  std::vector<Group> groups_;
  /// By state: its range of `Program::window_groups`.
  std::vector<Range> helds_;
};

}  // namespace

void index_guards(Program& program) { GuardIndexer{program}.index(); }

}  // namespace flinch::detail
