#include <algorithm>
#include <boost/preprocessor/repetition/repeat.hpp>

#include "link/linker.hpp"
#include "runtime/tick/decide.hpp"
#include "runtime/tick/sample.hpp"
#include "runtime/tick/stages.hpp"

// Makes each stage from its record. That is marked cold so that it is compiled for size, and the stages for
// speed.
namespace flinch::detail {
namespace {

using namespace stages;
using StageKind = StageRecord::Kind;

std::uint32_t offset_of_cell(std::uint32_t cell) {
  return static_cast<std::uint32_t>(sizeof(Instance) + cell * sizeof(std::uint32_t));
}

template <std::size_t Count>
[[gnu::cold]] void make_lapse(Program& program, const TriggerWord& word, std::uint32_t first) {
  auto& stage = append_stage(program, LapseBuffers<Count>{offset_of_cell(word.cell)});
  stage.kept.fill(~0U);
  for (std::size_t place = 0; place < Count; ++place) {
    const Buffer& buffer = stage.buffers[place] = word.buffers[first + place];
    for (std::size_t lapsed = 0; lapsed < stage.kept.size(); ++lapsed)
      stage.kept[lapsed] &= (lapsed >> (Count - 1 - place) & 1U) != 0 ? ~buffer.mask : ~0U;
  }
}

template <WindowKind Kind, std::size_t Count>
[[gnu::cold]] void make_sample(Program& program, const std::array<std::uint32_t, most_turns>& batch) {
  auto& stage = append_stage(
      program, SampleWindows<Kind, Count>{offset_of_cell(program.windows[batch.front()].answer.index)});
  stage.kept.fill(~ClauseMask{0});
  for (std::size_t place = 0; place < Count; ++place) {
    const Window& window = program.windows[batch[place]];
    const WindowRow& row = program.window_rows[batch[place]];
    stage.windows[place] = {
        row.condition, row.until,
        window.interval.units + (window.held ? -time_tolerance : time_tolerance + 1),
        program.layout.window_stamps + batch[place] * std::uint32_t{sizeof(std::int64_t)}};
    stage.other_flags &= ~window.answer.mask();
    for (std::size_t answers = 0; answers < stage.kept.size(); ++answers) {
      const std::size_t answer = answers >> (Count - 1 - place) & 1U;
      stage.kept[answers] &= ~row.ruled_out[answer];
      stage.answer_flags[answers] |= answer != 0 ? window.answer.mask() : 0;
    }
  }
}

template <std::size_t Numbers, std::size_t Words>
[[gnu::cold]] void make_match(Program& program, const GuardTable& table, std::size_t earlier) {
  auto& stage =
      append_stage(program, Match<Numbers, Words>{earlier == 0 ? ~ClauseMask{0} : 0, table.clauses});
  if constexpr (Words != 0) stage.flags = {table.flags[earlier]};
  if constexpr (Numbers != 0)
    std::copy_n(&table.numbers[earlier * most_turns], Numbers, stage.numbers.data());
}

template <class Source>
[[gnu::cold]] void make_test(Program& program, const StageRecord& record, const Source& source) {
  const auto [row, bit, literal, unused] = record.operands;
  const ClauseMask clause = ClauseMask{1} << bit;
  std::array<ClauseMask, 2> kept{~ClauseMask{0}, ~ClauseMask{0}};
  kept[program.literals[literal].negated ? 1 : 0] = ~clause;
  append_stage(program,
               TestLiteral<Source>{clause, record.settled, kept, source, program.table_rows[row].state});
}

}  // namespace

template <unsigned Number>
void make_stage(Program& program, [[maybe_unused]] const StageRecord& record) {
  using enum StageRecord::Kind;
  constexpr auto kind = static_cast<StageKind>(Number);
  [[maybe_unused]] const std::uint32_t index = record.operands[0];
  if constexpr (kind == end) {
    append_stage(program, End{});
  } else if constexpr (kind == pause) {
    append_stage(program, Pause{});
  } else if constexpr (kind == branch) {
    append_stage(program, Branch{{}, program.track_work.data(), program.layout.tip(index)});
  } else if constexpr (kind == jump) {
    append_stage(program, Jump{{}, program.stage_records[index].place - record.place});
  } else if constexpr (kind == watch_waiting) {
    append_stage(program, WatchWaiting{});
  } else if constexpr (kind == advance_playback) {
    append_stage(program, AdvancePlayback{});
  } else if constexpr (kind == decide_bank) {
    append_stage(program, DecideBank{&program.reaction_banks[index]});
  } else if constexpr (kind == test_fact) {
    make_test(program, record, program.facts[program.literals[record.operands[2]].fact]);
  } else if constexpr (kind == test_decision) {
    make_test(program, record,
              Question{program, program.facts[program.literals[record.operands[2]].fact].index});
  } else if constexpr (kind == sample_window) {
    append_stage(program, SampleWindow{index});
  } else if constexpr (kind == see_triggers) {
    append_stage(program, SeeTriggers{offset_of_cell(program.trigger_words[index].cell)});
  } else if constexpr (kind < sample_windows) {
    constexpr unsigned variant = Number - static_cast<unsigned>(lapse_buffers);
    static_assert(kind == StageRecord::lapsing(variant + 1));
    make_lapse<variant + 1>(program, program.trigger_words[index], record.operands[1]);
  } else if constexpr (kind < match) {
    constexpr unsigned variant = Number - static_cast<unsigned>(sample_windows);
    constexpr auto window_kind = static_cast<WindowKind>(variant / most_turns);
    static_assert(kind == StageRecord::sampling(window_kind, variant % most_turns + 1));
    make_sample<window_kind, variant % most_turns + 1>(program, record.operands);
  } else {
    constexpr unsigned variant = Number - static_cast<unsigned>(match);
    static_assert(kind == StageRecord::matching(variant / 2, variant % 2));
    make_match<variant / 2, variant % 2>(program, program.guard_tables[index], record.operands[1]);
  }
}

// Baked definitions name these.
static_assert(static_cast<unsigned>(StageKind::count) == 37);
#define FLINCH_INSTANTIATE(depth, number, unused) \
  template void make_stage<number>(Program&, const StageRecord&);
BOOST_PP_REPEAT(37, FLINCH_INSTANTIATE, )
#undef FLINCH_INSTANTIATE

[[gnu::cold]] void link_stages(Program& program, std::span<const MakeStage> makers) {
  program.track_work.resize(program.states.size() + 1);
  for (StageRecord& record : program.stage_records) {
    record.place = static_cast<std::int32_t>(program.stages.bytes().size());
    makers[static_cast<std::size_t>(record.kind)](program, record);
  }
  TrackWork* work = program.track_work.data();
  for (const StateRecord& state : program.states) {
    (++work)->stages =
        program.stage_records[state.first_stage].place - program.stage_records[state.continuation].place;
  }
}

}  // namespace flinch::detail
