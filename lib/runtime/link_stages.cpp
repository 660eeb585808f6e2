#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "runtime/link.hpp"
#include "runtime/tick/decide.hpp"
#include "runtime/tick/sample.hpp"
#include "runtime/tick/stages.hpp"

namespace flinch::detail {
namespace {

using namespace stages;

/// A stage's loop has at most this many turns, and is compiled for each number of them: a loop that short
/// would otherwise cost as much as its body.
constexpr std::size_t most_turns = FLINCH_SMALL ? 1 : 4;
constexpr std::size_t stages_between_pauses = 32;

/// Calls `use` with `count`, which is from `Least` to `Most`, as a constant.
template <std::size_t Least, std::size_t Most, class Use>
void with_constant(std::size_t count, const Use& use) {
  if (count == Least) return use(std::integral_constant<std::size_t, Least>{});
  if constexpr (Least < Most) with_constant<Least + 1, Most>(count, use);
}

template <class T>
std::span<const T> take_front(std::span<const T>& rows, std::size_t most) {
  const auto front = rows.first(std::min(rows.size(), most));
  rows = rows.subspan(front.size());
  return front;
}

std::uint32_t offset_of_cell(std::uint32_t cell) {
  return static_cast<std::uint32_t>(sizeof(Instance) + cell * sizeof(std::uint32_t));
}

/// It is marked cold so that it is compiled for size, and the stages for speed.
class StageLinker {
 public:
  explicit StageLinker(Program& program) : program_(program) {}

  [[gnu::cold]] void link() {
    if (program_.has_coroutines) add(CountTick{});
    if (program_.layout.waiting_words != 0) add(WatchWaiting{});
    for (const TriggerWord& word : program_.trigger_words) add_triggers(word);
    if (!program_.players.empty()) add(AdvancePlayback{});
    add_windows(program_.global_windows);
    for (const ReactionBank& bank : program_.reaction_banks) add_reactions(bank);
    add_match(program_.main_table);

    const std::vector<ClauseMask> staged = staged_transitions();
    std::map<std::uint16_t, Place> continuations;
    for (std::uint32_t state = 0; state < program_.states.count(); ++state) {
      if (has_stages(state, staged)) continuations[program_.states[state].track] = {};
    }
    for (auto& [track, continuation] : continuations) {
      put(Branch{{}, program_.track_work.data(), tip_of(track)});
      continuation = here();
    }
    put(End{});
    add_states(staged, continuations);
  }

 private:
  struct Place {
    std::int32_t bytes = 0;
    /// How many stages run from here before a pause, or before the track's are done.
    std::size_t unpaused = 0;
  };

  [[nodiscard]] Place here() const {
    return {static_cast<std::int32_t>(program_.stages.size() * sizeof(Stage))};
  }

  [[nodiscard]] std::uint32_t tip_of(std::uint32_t track) const {
    return program_.layout.tips + track * std::uint32_t{sizeof(StateIndex)};
  }

  template <class Kind>
  void append(const Kind& stage) {
    (::new (program_.stages.extend(sizeof stage)) Kind{stage})->run = Kind::code;
  }

  [[gnu::noinline]] void pause_if_due() {
    if (++unpaused_ % stages_between_pauses == 0) append(Pause{});
  }

  template <class Kind>
  void put(const Kind& stage) {
    pause_if_due();
    append(stage);
  }

  template <class Operation>
  void add(const Operation& operation) {
    put(Plain<Operation>{{}, operation});
  }

  [[gnu::cold]] void add_triggers(const TriggerWord& word) {
    if (word.cell != 0) add(SeeTriggers{offset_of_cell(word.cell)});
    for (std::span<const Buffer> rest = word.buffers; !rest.empty();) {
      const auto buffers = take_front(rest, most_turns);
      with_constant<1, most_turns>(buffers.size(), [&](auto count) {
        LapseBuffers<count> stage{offset_of_cell(word.cell)};
        stage.kept.fill(~0U);
        for (std::size_t place = 0; place < count; ++place) {
          stage.buffers[place] = buffers[place];
          for (std::size_t lapsed = 0; lapsed < stage.kept.size(); ++lapsed)
            stage.kept[lapsed] &= (lapsed >> (count - 1 - place) & 1U) != 0 ? ~buffers[place].mask : ~0U;
        }
        add(stage);
      });
    }
  }

  /// Makes the table's the match at hand, unless it is.
  [[gnu::cold]] void add_match(std::uint32_t index) {
    if (std::exchange(table_, index) == index) return;
    const GuardTable& table = program_.guard_tables[index];
    std::span<const NumberLookup> numbers_left = table.numbers;
    std::span<const FlagLookup> flags_left = table.flags;
    for (ClauseMask forgotten = ~ClauseMask{0};
         forgotten != 0 || !numbers_left.empty() || !flags_left.empty(); forgotten = 0) {
      const auto numbers = take_front(numbers_left, most_turns);
      const auto flags = take_front(flags_left, 1);
      with_constant<0, most_turns>(numbers.size(), [&](auto number_count) {
        with_constant<0, 1>(flags.size(), [&](auto flag_count) {
          Match<decltype(number_count)::value, flag_count> stage{forgotten, table.clauses};
          std::copy(flags.begin(), flags.end(), stage.flags.begin());
          std::copy(numbers.begin(), numbers.end(), stage.numbers.begin());
          add(stage);
        });
      });
    }
  }

  /// For the untabled literals of some clauses in the match at hand.
  [[gnu::cold]] void add_tests(ClauseMask clauses) {
    const GuardTable& table = program_.guard_tables[table_];
    for (clauses &= table.staged; clauses != 0; clauses &= clauses - 1) {
      const ClauseMask clause = clauses & (0 - clauses);
      const TableRow& row =
          program_.table_rows[table.first_row + static_cast<unsigned>(std::countr_zero(clause))];
      const ClauseMask settled = row.guard & ~table.unconfirmed & ~clauses;
      for (const Literal& literal : program_.literals[row.untabled]) {
        std::array<ClauseMask, 2> kept{~ClauseMask{0}, ~ClauseMask{0}};
        kept[literal.negated ? 1 : 0] = ~clause;
        const Fact& fact = program_.facts[literal.fact];
        if (fact.kind == Fact::Kind::decision) {
          add(TestLiteral<Question>{clause, settled, kept, {program_, fact.index}, row.state});
        } else {
          add(TestLiteral<Fact>{clause, settled, kept, fact, row.state});
        }
      }
    }
  }

  [[gnu::cold]] void add_windows(std::span<const std::uint32_t> windows) {
    const auto batch_of = [&](std::uint32_t index) {
      const Window& window = program_.windows[index];
      const WindowRow& row = program_.window_rows[index];
      return std::tuple{row.table,      row.level,   row.condition != 0,
                        row.until != 0, window.held, window.answer.index};
    };
    while (!windows.empty()) {
      const WindowRow& first = program_.window_rows[windows.front()];
      add_match(first.table);
      if (first.condition == 0) {
        add(SampleWindow{take_front(windows, 1).front()});
        continue;
      }
      std::size_t count = 1;
      while (count < std::min(windows.size(), most_turns) &&
             batch_of(windows[count]) == batch_of(windows.front()))
        ++count;
      const auto batch = take_front(windows, count);
      with_constant<1, most_turns>(count, [&](auto fixed) {
        if (program_.windows[batch.front()].held) return add_batch<WindowKind::held, fixed>(batch);
        first.until == 0 ? add_batch<WindowKind::within, fixed>(batch)
                         : add_batch<WindowKind::within_until, fixed>(batch);
      });
    }
  }

  template <WindowKind Kind, std::size_t Count>
  [[gnu::cold]] void add_batch(std::span<const std::uint32_t> batch) {
    SampleWindows<Kind, Count> stage{offset_of_cell(program_.windows[batch.front()].answer.index)};
    stage.kept.fill(~ClauseMask{0});
    for (std::size_t place = 0; place < Count; ++place) {
      const Window& window = program_.windows[batch[place]];
      const WindowRow& row = program_.window_rows[batch[place]];
      add_tests(row.condition | row.until);
      stage.windows[place] = {
          row.condition, row.until,
          window.interval.units + (window.held ? -time_tolerance : time_tolerance + 1),
          program_.layout.window_stamps + batch[place] * std::uint32_t{sizeof(std::int64_t)}};
      stage.other_flags &= ~window.answer.mask();
      for (std::size_t answers = 0; answers < stage.kept.size(); ++answers) {
        const std::size_t answer = answers >> (Count - 1 - place) & 1U;
        stage.kept[answers] &= ~row.ruled_out[answer];
        stage.answer_flags[answers] |= answer != 0 ? window.answer.mask() : 0;
      }
    }
    add(stage);
  }

  void add_reactions(const ReactionBank& bank) {
    add_match(static_cast<std::uint32_t>(bank.table - program_.guard_tables.data()));
    add_tests(bank.own_bits | bank.other_bits);
    if (program_.reaction_banks.size() > 1) add(DecideBank{&bank});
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
  [[gnu::cold]] void add_states(const std::vector<ClauseMask>& staged,
                                const std::map<std::uint16_t, Place>& continuations) {
    std::vector<Place> firsts(program_.states.size());
    for (std::uint32_t state = 0; state < program_.states.count(); ++state) {
      const StateRecord& record = program_.states[state];
      const auto continuation = continuations.find(record.track);
      if (continuation == continuations.end()) continue;
      const Place next = firsts[state] =
          record.above != no_state ? firsts[record.above] : continuation->second;
      if (has_stages(state, staged)) {
        firsts[state] = here();
        unpaused_ = next.unpaused;
        add_windows(program_.lists[record.sampled_helds]);
        add_tests(staged[state]);
        append(Jump{{}, next.bytes - here().bytes});
        firsts[state].unpaused = unpaused_;
      }
      program_.track_work[state + 1].stages = firsts[state].bytes - continuation->second.bytes;
    }
  }

  Program& program_;
  /// The table whose match is at hand.
  std::uint32_t table_ = no_index;
  std::size_t unpaused_ = 0;
};

}  // namespace

void link_stages(Program& program) { StageLinker{program}.link(); }

}  // namespace flinch::detail
