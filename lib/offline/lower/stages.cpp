#include <algorithm>
#include <bit>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "offline/lower/compilation.hpp"

// Lists the stages of a controller's Sample and Decide.
namespace flinch::detail {
namespace {

constexpr std::size_t stages_between_pauses = 32;

class StagePlanner {
 public:
  explicit StagePlanner(Program& program) : program_(program) {}

  void plan() {
    if (!program_.deferred.empty()) add({Kind::watch_waiting});
    for (std::uint32_t word = 0; word < program_.trigger_words.count(); ++word) add_triggers(word);
    if (!program_.players.empty()) add({Kind::advance_playback});
    add_windows(program_.global_windows);
    for (std::uint32_t bank = 0; bank < program_.reaction_banks.count(); ++bank) add_reactions(bank);
    add_match(program_.main_table);

    const std::vector<ClauseMask> staged = staged_transitions();
    std::map<std::uint16_t, Landing> continuations;
    for (std::uint32_t state = 0; state < program_.states.count(); ++state) {
      if (has_stages(state, staged)) continuations[program_.states[state].track] = {};
    }
    for (auto& [track, continuation] : continuations) {
      add({Kind::branch, {track}});
      continuation = here();
    }
    add({Kind::end});
    add_states(staged, continuations);
  }

 private:
  using Kind = StageRecord::Kind;

  /// Where a branch or a jump can lead.
  struct Landing {
    std::uint32_t stage = 0;
    /// How many stages run from here before a pause, or before the track's are done.
    std::size_t unpaused = 0;
  };

  [[nodiscard]] Landing here() const { return {program_.stage_records.count()}; }

  void add(const StageRecord& stage) {
    if (++unpaused_ % stages_between_pauses == 0) program_.stage_records.push_back({Kind::pause});
    program_.stage_records.push_back(stage);
  }

  /// How many of `total` are left for the stage that has `earlier` before it, if each takes `most`.
  static std::size_t share_of(std::size_t total, std::size_t earlier, std::size_t most) {
    return std::min(total - std::min(total, earlier * most), most);
  }

  void add_triggers(std::uint32_t index) {
    const TriggerWord& word = program_.trigger_words[index];
    if (word.cell != 0) add({Kind::see_triggers, {index}});
    for (std::uint32_t turn = 0; turn * most_turns < word.buffers.size(); ++turn)
      add({StageRecord::lapsing(share_of(word.buffers.size(), turn, most_turns)),
           {index, turn * most_turns}});
  }

  /// Makes the table's the match at hand, unless it is.
  void add_match(std::uint32_t index) {
    if (std::exchange(table_, index) == index) return;
    const GuardTable& table = program_.guard_tables[index];
    for (std::uint32_t turn = 0;; ++turn) {
      const std::size_t numbers = share_of(table.numbers.size(), turn, most_turns);
      const std::size_t words = share_of(table.flags.size(), turn, 1);
      if (turn != 0 && numbers + words == 0) return;
      add({StageRecord::matching(numbers, words), {index, turn}});
    }
  }

  /// For the untabled literals of some clauses in the match at hand.
  void add_tests(ClauseMask clauses) {
    const GuardTable& table = program_.guard_tables[table_];
    for (clauses &= table.staged; clauses != 0; clauses &= clauses - 1) {
      const auto bit = static_cast<std::uint32_t>(std::countr_zero(clauses));
      const TableRow& row = program_.table_rows[table.first_row + bit];
      for (std::uint32_t literal = row.untabled.begin; literal != row.untabled.end; ++literal) {
        const bool asks = program_.facts[program_.literals[literal].fact].kind == Fact::Kind::decision;
        add({asks ? Kind::test_decision : Kind::test_fact,
             {table.first_row + bit, bit, literal},
             row.guard & ~table.unconfirmed & ~clauses});
      }
    }
  }

  void add_windows(std::span<const std::uint32_t> windows) {
    const auto batch_of = [&](std::uint32_t index) {
      const Window& window = program_.windows[index];
      const WindowRow& row = program_.window_rows[index];
      return std::tuple{row.table,      row.level,   row.condition != 0,
                        row.until != 0, window.held, window.answer.index};
    };
    for (std::size_t count = 0; !windows.empty(); windows = windows.subspan(count)) {
      const WindowRow& first = program_.window_rows[windows.front()];
      add_match(first.table);
      count = 1;
      if (first.condition == 0) {
        add({Kind::sample_window, {windows.front()}});
        continue;
      }
      while (count < std::min<std::size_t>(windows.size(), most_turns) &&
             batch_of(windows[count]) == batch_of(windows.front()))
        ++count;
      const WindowKind kind = program_.windows[windows.front()].held ? WindowKind::held
                              : first.until == 0                     ? WindowKind::within
                                                                     : WindowKind::within_until;
      StageRecord stage{StageRecord::sampling(kind, count)};
      for (std::size_t place = 0; place < count; ++place) {
        const WindowRow& row = program_.window_rows[stage.operands[place] = windows[place]];
        add_tests(row.condition | row.until);
      }
      add(stage);
    }
  }

  void add_reactions(std::uint32_t index) {
    const ReactionBank& bank = program_.reaction_banks[index];
    add_match(static_cast<std::uint32_t>(bank.table - program_.guard_tables.data()));
    add_tests(bank.own_bits | bank.other_bits);
    if (program_.reaction_banks.size() > 1) add({Kind::decide_bank, {index}});
  }

  /// By state: the staged clauses of its transitions.
  [[nodiscard]] std::vector<ClauseMask> staged_transitions() const {
    std::vector<ClauseMask> staged(program_.states.size());
    const GuardTable& table = program_.guard_tables[program_.main_table];
    for (ClauseMask rest = table.staged; rest != 0; rest &= rest - 1) {
      const TableRow& row =
          program_.table_rows[table.first_row + static_cast<unsigned>(std::countr_zero(rest))];
      if (row.is_transition) staged[row.state] |= rest & (0 - rest);
    }
    return staged;
  }

  [[nodiscard]] bool has_stages(std::uint32_t state, const std::vector<ClauseMask>& staged) const {
    return staged[state] != 0 || !program_.states[state].sampled_helds.empty();
  }

  /// A state's stages go on with those of the nearest state above it that has any, and at last come back.
  void add_states(const std::vector<ClauseMask>& staged,
                  const std::map<std::uint16_t, Landing>& continuations) {
    std::vector<Landing> firsts(program_.states.size());
    for (std::uint32_t state = 0; state < program_.states.count(); ++state) {
      StateRecord& record = program_.states[state];
      const auto continuation = continuations.find(record.track);
      if (continuation == continuations.end()) continue;
      const Landing next = firsts[state] =
          record.above != no_state ? firsts[record.above] : continuation->second;
      if (has_stages(state, staged)) {
        firsts[state] = here();
        unpaused_ = next.unpaused;
        add_windows(program_.lists[record.sampled_helds]);
        add_tests(staged[state]);
        program_.stage_records.push_back({Kind::jump, {next.stage}});
        firsts[state].unpaused = unpaused_;
      }
      record.first_stage = firsts[state].stage;
      record.continuation = continuation->second.stage;
    }
  }

  Program& program_;
  /// The table whose match is at hand.
  std::uint32_t table_ = no_index;
  std::size_t unpaused_ = 0;
};

}  // namespace

void plan_stages(Program& program) { StagePlanner{program}.plan(); }

}  // namespace flinch::detail
