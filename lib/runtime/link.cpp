#include "runtime/link.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <vector>

#include "runtime/tick/stage_code.hpp"

namespace flinch::detail {
namespace {

/// The ops as one plain call, or `otherwise`. Null if none of them works.
DirectCall direct_call(const Program& program, Range range, DirectCall otherwise) {
  const auto ops = program.ops[range];
  const auto works = [](const Op& op) { return op.works(); };
  const auto first = std::find_if(ops.begin(), ops.end(), works);
  if (first == ops.end()) return {};
  if (first->code.call_each == nullptr || std::any_of(first + 1, ops.end(), works)) return otherwise;
  return {first->code.call, first->target, first->data};
}

template <class Record, void (*Run)(Executor&, const Record&)>
DirectCall executor_call(const Record& record) {
  return {[](const void* target, void*, void*, Step& step) {
            Run(static_cast<Executor&>(step), *static_cast<const Record*>(target));
          },
          &record};
}

template <std::size_t Count>
using Length = std::integral_constant<std::size_t, Count>;

/// Gives `make` the count as a constant if it is one of `Fixed`, and else `std::dynamic_extent`.
template <std::size_t... Fixed, class Make>
Stage::Run by_count(std::size_t count, const Make& make) {
  Stage::Run run = make(Length<std::dynamic_extent>{});
  ((run = count == Fixed ? make(Length<Fixed>{}) : run), ...);
  return run;
}

class StageList {
 public:
  explicit StageList(Table<Stage>& stages) : stages_(stages) {}

  void add(Stage::Run run, const void* row = nullptr) {
    if (stages_.size() % 64 == 63) stages_.push_back({stages::pause, nullptr});
    stages_.push_back({run, row});
  }

  void add_match(const GuardTable& table) {
    add(by_count<0, 1>(table.flags.size(),
                       [&](auto words) {
                         return by_count<0, 1, 2, 3, 4>(table.numbers.size(), [](auto numbers) -> Stage::Run {
                           return stages::match_table<numbers, decltype(words)::value>;
                         });
                       }),
        &table);
  }

  void add_windows(std::span<const WindowGroup> groups) {
    const GuardTable* matched = nullptr;
    for (const WindowGroup& group : groups) {
      if (std::exchange(matched, group.table) != group.table) add_match(*group.table);
      if ((group.clauses & group.table->unconfirmed) != 0) add(stages::confirm_windows, &group);
      add(group.held ? windows_stage<true, 1>(group) : windows_stage<false, 1, 2, 3, 4>(group), &group);
    }
  }

 private:
  template <bool Held, std::size_t... Fixed>
  static Stage::Run windows_stage(const WindowGroup& group) {
    if (group.by_parameter) return stages::windows<std::dynamic_extent, Held, true>;
    return by_count<Fixed...>(group.windows.size(),
                              [](auto count) -> Stage::Run { return stages::windows<count, Held, false>; });
  }

  Table<Stage>& stages_;
};

class Linker {
 public:
  explicit Linker(Program& program) : program_(program), list_(program.stages) {}

  void link() {
    program_.track_work.resize(program_.states.size() + 1);
    for (std::uint32_t track = 0; track < program_.layout.track_count; ++track)
      program_.tracks.push_back(
          {program_.track_work.data(), program_.layout.tips + track * std::uint32_t{sizeof(StateIndex)}});
    link_reaction_calls();

    add_sample();
    add_decide();
    list_.add(by_count<0, 1>(program_.reaction_banks.size(),
                             [](auto banks) -> Stage::Run { return stages::react_and_move<banks>; }),
              program_.reaction_banks.data());
    for (const std::uint16_t track : link_updates()) list_.add(stages::updates, &program_.tracks[track]);
    list_.add(stages::end);
  }

 private:
  void add_sample() {
    if (program_.has_coroutines) list_.add(stages::count_tick);
    for (const TriggerWord& word : program_.trigger_words) {
      if (word.cell != 0) list_.add(stages::triggers, &word);
      if (word.buffers.empty()) continue;
      list_.add(by_count<1, 2, 3>(word.buffers.size(),
                                  [](auto count) -> Stage::Run { return stages::buffers<count>; }),
                &word);
    }
    list_.add_windows(program_.window_groups[program_.global_window_groups]);
    for (const std::uint16_t track : link_helds()) list_.add(stages::helds, &program_.tracks[track]);
  }

  /// The transitions are tried from the match of the last bank, whose table is the main one.
  void add_decide() {
    const bool groups_cross = std::any_of(program_.rivals.begin(), program_.rivals.end(),
                                          [](const Rivals& rivals) { return rivals.continued; });
    const auto add_main = [&] {
      list_.add_match(program_.guard_tables[program_.main_table]);
      list_.add(by_count<1, 2, 3>(program_.layout.track_count,
                                  [](auto count) -> Stage::Run { return stages::transitions<count>; }),
                &program_);
    };
    if (program_.reaction_banks.empty()) add_main();
    for (const ReactionBank& bank : program_.reaction_banks) {
      const bool last = &bank == &program_.reaction_banks.back();
      last ? add_main() : list_.add_match(*bank.table);
      if (((bank.own_bits | bank.other_bits) & bank.table->unconfirmed) != 0)
        list_.add(stages::confirm_reactions, &bank);
      list_.add(by_count<0, 1, 2, 3>(bank.rivals.size(),
                                     [](auto count) -> Stage::Run { return stages::groups<count>; }),
                &bank);
      if (groups_cross) list_.add(stages::groups_across_banks, &bank);
      if (!last) list_.add(stages::decide_bank, &bank);
    }
  }

  void link_reaction_calls() {
    std::vector<std::size_t> firsts;
    for (const ReactionBank& bank : program_.reaction_banks) {
      firsts.push_back(program_.reaction_calls.size());
      program_.reaction_calls.resize(firsts.back() +
                                     static_cast<std::size_t>(64 - std::countl_zero(bank.own_bits)));
    }
    for (const ReactionRecord& reaction : program_.reactions) {
      ReactionBank& bank = program_.reaction_banks[reaction.bank];
      const DirectCall whole = executor_call<ReactionRecord, react>(reaction);
      const DirectCall call = reaction.has_edges() ? whole : direct_call(program_, reaction.run, whole);
      bank.calls = &program_.reaction_calls[firsts[reaction.bank]];
      program_
          .reaction_calls[firsts[reaction.bank] + static_cast<std::size_t>(std::countr_zero(reaction.bit))] =
          call;
      if (call.call != nullptr) bank.acting |= reaction.bit;
    }
  }

  /// Each state's stages end by going on with those of the nearest state above it that has any. Returns the
  /// tracks that have such states.
  std::set<std::uint16_t> link_helds() {
    std::set<std::uint16_t> tracks;
    StageList list{program_.held_stages};
    std::vector<Range> lists(program_.states.size());
    for (const StateHelds& helds : program_.state_helds) {
      lists[helds.state].begin = program_.held_stages.count();
      list.add_windows(program_.window_groups[helds.groups]);
      list.add(stages::end);
      lists[helds.state].end = program_.held_stages.count();
      tracks.insert(program_.states[helds.state].track);
    }
    for (std::uint32_t state = 0; state < program_.states.count(); ++state) {
      const Stage* above = program_.track_work[row_of(program_.states[state].above)].helds;
      const Range own = lists[state];
      if (!own.empty() && above != nullptr) program_.held_stages[own.end - 1] = {stages::jump, above};
      program_.track_work[state + 1].helds = own.empty() ? above : &program_.held_stages[own.begin];
    }
    return tracks;
  }

  /// Returns the tracks on which any state has a `do`.
  std::set<std::uint16_t> link_updates() {
    std::set<std::uint16_t> tracks;
    // By state: whether the update of one of its regions runs in place of its own.
    std::vector<bool> overridden(program_.states.size());
    for (const StateRecord& state : program_.states) {
      if (state.overrides_parent && state.parent != no_state && program_.states[state.parent].parallel)
        overridden[state.parent] = true;
    }
    Table<DirectCall>& calls = program_.update_calls;
    std::vector<Range> lists(program_.states.size() + 1);
    for (std::uint32_t index = 0; index < program_.states.count(); ++index) {
      const StateRecord& state = program_.states[index];
      Range list = lists[row_of(state.above)];
      if (!list.empty() && calls[list.end - 1].owner == state.above &&
          (state.overrides_parent || overridden[state.above]))
        --list.end;
      if (!state.run.empty()) {
        std::vector<DirectCall> own{calls[list].begin(), calls[list].end()};
        own.push_back(update_call(static_cast<StateIndex>(index)));
        list = calls.append(own);
        tracks.insert(state.track);
      }
      lists[index + 1] = list;
    }
    for (std::size_t row = 0; row < lists.size(); ++row) {
      program_.track_work[row].updates = calls.data() + lists[row].begin;
      program_.track_work[row].updates_end = calls.data() + lists[row].end;
    }
    return tracks;
  }

  [[nodiscard]] DirectCall update_call(StateIndex index) const {
    const StateRecord& state = program_.states[index];
    const DirectCall whole = executor_call<StateRecord, update_state>(state);
    DirectCall call = direct_call(program_, state.run, whole);
    if (call.call == nullptr || program_.layers[state.layer].has_async_changes) call = whole;
    call.owner = index;
    return call;
  }

  Program& program_;
  StageList list_;
};

}  // namespace

void link_tick(Program& program) { Linker{program}.link(); }

}  // namespace flinch::detail
