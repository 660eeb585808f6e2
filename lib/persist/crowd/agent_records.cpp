#include "persist/crowd/agent_records.hpp"

#include "persist/crowd/packed_column.hpp"
#include "persist/stored_values.hpp"
#include "program/generator.hpp"

namespace flinch::detail::crowd {
namespace {

struct AgentRecords {
  [[nodiscard]] std::byte* of(Lane lane) const { return block.at<std::byte>(layout.stacks + lane * layout.stack_bytes); }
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
  read_packed(records.present.lanes(), in, UINT64_MAX, [&](Lane lane, std::uint64_t word) { records.generator(lane).state = word; });
  read_packed(records.present.lanes(), in, 1, [&](Lane lane, std::uint64_t word) { records.generator(lane).seeded = word; });
}

void write_waiting_messages(const BlockLayout& layout, Block& block, ChunkWriter& out) {
  if (layout.program.deferred.empty()) return;
  const AgentRecords records{layout, block};
  for (const Lane lane : records.present.lanes()) {
    out.number(records.waiting(lane).size());
    write_waiting(layout.program, records.waiting(lane), out);
  }
}

void read_waiting_messages(const BlockLayout& layout, ByteReader& in, Block& block) {
  if (layout.program.deferred.empty()) return;
  const AgentRecords records{layout, block};
  for (const Lane lane : records.present.lanes()) {
    records.waiting(lane).clear();
    repeat(in, in.count(), [&] {
      const WaitingMessage message = read_waiting(layout.program, in);
      in.expect(in.ok() && block.set(layout.running).has(lane) && add_waiting(layout.program, records.waiting(lane), message));
    });
  }
}

}  // namespace flinch::detail::crowd
