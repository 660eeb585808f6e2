#include "persist/crowd/snapshot.hpp"

#include "persist/crowd/agent_records.hpp"
#include "persist/crowd/block_format.hpp"
#include "persist/crowd/data_columns.hpp"
#include "persist/crowd/debts.hpp"
#include "persist/crowd/format_1.hpp"
#include "persist/crowd/soundness.hpp"
#include "persist/crowd/stack_columns.hpp"
#include "persist/format_1/envelope.hpp"
#include "persist/snapshot.hpp"

namespace flinch {
namespace detail::crowd {
namespace {

/// Reads the groups into a spare block, one after another.
bool check_groups(const BlockLayout& layout, ByteReader in, std::size_t extent) {
  void* bytes = layout.memory->allocate(layout.size, layout.alignment);
  const Finally freeing{[&] { layout.memory->deallocate(bytes, layout.size, layout.alignment); }};
  Block& block = *::new (bytes) Block;
  DebtReader debts{layout};
  for (std::size_t index = 0; index < blocks_for(extent); ++index) {
    const std::size_t lanes = lanes_from(index * agents_per_block, extent);
    read_block(layout, in, lanes, block);
    if (!in.ok() || !is_sound(layout, block, lanes)) return false;
    read_stacks(layout, in, block);
    read_generators(layout, in, block);
    read_waiting_messages(layout, in, block);
    read_players(layout, nullptr, in, block);
    read_data(layout, in, block, nullptr);
    debts.check(in, block);
  }
  return in.expect(in.remaining() == 0);
}

void read_groups(Store& store, ByteReader& in, std::size_t extent) {
  const BlockLayout& layout = store.layout;
  store.resize(blocks_for(extent));
  store.clock = {};
  DebtReader debts{layout};
  for (Block* block : store.blocks) {
    store.refill(*block, [&] { read_block(layout, in, lanes_from(block->first, extent), *block); });
    derive_the_rest(layout, *block);
    read_stacks(layout, in, *block);
    read_generators(layout, in, *block);
    read_waiting_messages(layout, in, *block);
    read_players(layout, &store, in, *block);
    read_data(layout, in, *block, block->data_of(layout, 0));
    debts.load(in, *block);
  }
  store.recount(extent);
}

}  // namespace

Result<void> check_idle(const Population& population, const char* attempt) {
  if (!population.busy()) return {};
  return Diagnostic{.message = std::string{"cannot "} + attempt + " during a tick or a visit"};
}

void write_contents(const Store& store, ChunkWriter& out) {
  out.fixed(store.layout.program.fingerprint, 8);
  out.fixed(store.extent, 4);
  for (Block* block : std::span{store.blocks}.first(blocks_for(store.extent))) {
    write_block(store.layout, store.clock, *block, lanes_from(block->first, store.extent), out);
    write_stacks(store.layout, *block, out);
    write_generators(store.layout, *block, out);
    write_waiting_messages(store.layout, *block, out);
    write_players(store, *block, out);
    write_data(store.layout, *block, out);
    write_debts(*block, out);
  }
  out.flush();
}

}  // namespace detail::crowd

using namespace detail;
using namespace detail::crowd;

Result<void> take_snapshot(const AnyCrowd& crowd, std::vector<std::byte>& bytes) {
  const Population& population = Population::of(crowd);
  if (auto idle = check_idle(population, "take a crowd's snapshot"); !idle) return idle;
  if (auto savable = check_data_savable(population.program(), Saving::encode, "take a snapshot"); !savable)
    return savable;
  begin_envelope(bytes, Stored::crowd);
  VectorWriter out{bytes};
  write_contents(population.store(), out);
  seal(bytes, xxh3);
  return saved_without_exits(any_owes_exits(population.store()));
}

Result<void> restore_snapshot(AnyCrowd& crowd, std::span<const std::byte> bytes) {
  const Population& population = Population::of(crowd);
  if (auto idle = check_idle(population, "restore a crowd's snapshot"); !idle) return idle;
  std::vector<std::byte> upgraded;
  const auto contents = format_1::is_format_1(bytes)
                            ? format_1::upgrade_crowd(bytes, population.program(), upgraded)
                            : open_envelope(bytes, Stored::crowd, xxh3);
  if (!contents) return contents.diagnostics();
  ByteReader in{*contents};
  if (in.fixed(8) != population.program().fingerprint) return of_another_definition();
  const auto extent = static_cast<std::size_t>(in.fixed(4));
  if (!check_groups(population.layout(), in, extent)) return malformed(Stored::crowd);
  read_groups(population.store(), in, extent);
  return {};
}

}  // namespace flinch
