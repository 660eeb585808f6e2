#include "persist/crowd/agent_records.hpp"

#include <cstring>
#include "persist/crowd/packed_column.hpp"
#include "persist/player_loader.hpp"
#include "persist/stored_values.hpp"
#include "program/generator.hpp"

namespace flinch::detail::crowd {
namespace {

struct AgentRecords {
  [[nodiscard]] std::byte* of(Lane lane) const {
    return block.at<std::byte>(layout.stacks + lane * layout.stack_bytes);
  }
  [[nodiscard]] Generator& generator(Lane lane) const {
    return *reinterpret_cast<Generator*>(of(lane) + layout.program.layout.generator);
  }
  [[nodiscard]] WaitingView waiting(Lane lane) const { return {layout.program, of(lane)}; }

  const BlockLayout& layout;
  Block& block;
  LaneList present{block.words(layout.present)};
};

}  // namespace

void write_generators(const BlockLayout& layout, Block& block, ChunkWriter& out) {
  if (!layout.program.has_chance) return;
  const AgentRecords records{layout, block};
  write_packed(records.present.lanes(), out, [&](Lane lane) { return records.generator(lane).state; });
  write_packed(records.present.lanes(), out, [&](Lane lane) { return records.generator(lane).seeded; });
}

void read_generators(const BlockLayout& layout, ByteReader& in, Block& block) {
  if (!layout.program.has_chance) return;
  const AgentRecords records{layout, block};
  read_packed(records.present.lanes(), in, UINT64_MAX,
              [&](Lane lane, std::uint64_t word) { records.generator(lane).state = word; });
  read_packed(records.present.lanes(), in, 1,
              [&](Lane lane, std::uint64_t word) { records.generator(lane).seeded = word; });
}

void write_waiting_messages(const BlockLayout& layout, Block& block, ChunkWriter& out) {
  if (layout.program.deferred.empty()) return;
  const AgentRecords records{layout, block};
  for (const Lane lane : records.present.lanes()) {
    out.number(records.waiting(lane).size());
    write_waiting(layout.program, records.waiting(lane), out);
  }
}

void write_players(const BlockContext& shared, Block& block, ChunkWriter& out) {
  const Program& program = shared.layout.program;
  if (program.players.empty()) return;
  for_each_lane(block.words(shared.layout.running), [&](Lane lane) {
    for (const PlayerRecord& record : program.players)
      PlayerWriter{program, out}.write(LaneView{shared, block, lane}, record);
  });
}

void read_players(const BlockLayout& layout, const BlockContext* shared, ByteReader& in, Block& block) {
  const Program& program = layout.program;
  if (program.players.empty()) return;
  const auto read_all = [&](auto& sink) {
    repeat(in, program.players.size(), [&] { PlayerReader{in, program.states.size()}.read(sink); });
  };
  if (shared == nullptr) {
    IgnoredPlayers ignored;
    return for_each_lane(block.words(layout.running), [&](Lane /*lane*/) { read_all(ignored); });
  }
  std::memset(block.at<std::byte>(layout.answers), 0,
              layout.raised_plane(program.event_names.count()) - layout.answers);
  std::memset(block.at<std::byte>(layout.players.begin), 0, layout.players.size());
  for (std::uint32_t state = 0; state < program.states.count(); ++state)
    for_each_lane(block.words(layout.states[state].active), [&](Lane lane) {
      show_afresh(program, LaneView{*shared, block, lane}, static_cast<StateIndex>(state));
    });
  for_each_lane(block.words(layout.running), [&](Lane lane) {
    const LaneView view{*shared, block, lane};
    PlayerLoader loader{program, view};
    read_all(loader);
    view.note_raised();
  });
}

void read_waiting_messages(const BlockLayout& layout, ByteReader& in, Block& block) {
  if (layout.program.deferred.empty()) return;
  const AgentRecords records{layout, block};
  for (const Lane lane : records.present.lanes()) {
    records.waiting(lane).clear();
    repeat(in, in.count(), [&] {
      const WaitingMessage message = read_waiting(layout.program, in);
      in.expect(in.ok() && block.set(layout.running).has(lane) &&
                add_waiting(layout.program, records.waiting(lane), message));
    });
  }
}

}  // namespace flinch::detail::crowd
