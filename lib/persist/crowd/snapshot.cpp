#include "persist/crowd/snapshot.hpp"

#include <algorithm>
#include <cstring>

#include "crowd/population.hpp"
#include "crowd/storage/transfer.hpp"
#include "persist/crowd/block_format.hpp"
#include "persist/crowd/soundness.hpp"
#include "persist/envelope.hpp"
#include "persist/snapshot.hpp"

// A crowd's snapshot is a sealed head, and then a body: the blocks and, where agents have homes, each agent
// as a controller's snapshot has it.
namespace flinch {

using namespace detail;
using namespace detail::crowd;

namespace {

/// The envelope, and three words: the fingerprint, the extent and the body's hash.
constexpr std::size_t head_size = 8 + 3 * 8;
constexpr std::size_t hash_offset = 4 + 2 * 8;
constexpr std::size_t largest_extent = 0xFFFFFFFF;

/// Stands in for the envelope's checksum, which would take several times as long as all the rest.
std::uint64_t hash_body(std::span<const std::byte> body) {
  constexpr std::size_t lane_count = 4;
  std::uint64_t lanes[lane_count] = {1, 2, 3, 4};
  const std::byte* at = body.data();
  const std::byte* const end = at + body.size();
  for (; static_cast<std::size_t>(end - at) >= sizeof lanes; at += sizeof lanes) {
    for (std::size_t i = 0; i < lane_count; ++i) {
      std::uint64_t word = 0;
      std::memcpy(&word, at + i * sizeof word, sizeof word);
      word = (lanes[i] ^ word) * 0xBF58476D1CE4E5B9U;
      lanes[i] = word << 29U | word >> 35U;
    }
  }
  std::uint64_t hash = hash_word(body.size());
  for (; at != end; ++at) hash = hash_word(static_cast<std::uint64_t>(*at), hash);
  for (const std::uint64_t lane : lanes) hash = hash_word(lane, hash);
  return hash;
}

/// Calls `visit(lane, agent)` for each agent that is stored by itself, with that agent gathered.
template <class Visit>
void for_each_stored_agent(const Store& store, const Visit& visit) {
  if (!is_stored_by_agent(store.layout.program)) return;
  const OwnedInstance agent{create_bare_instance(store.layout.program, store.layout.memory)};
  for (std::size_t index = 0; index < store.extent; ++index) {
    if (!store.at(index)) continue;
    gather(store.lane(index), *agent);
    visit(store.lane(index), *agent);
  }
}

std::size_t lanes_from(std::size_t first, std::size_t extent) {
  return std::min(extent - first, agents_per_block);
}

bool check_body(const BlockLayout& layout, ByteReader in, std::size_t extent) {
  void* bytes = layout.memory->allocate(layout.size, layout.alignment);
  const Finally freeing{[&] { layout.memory->deallocate(bytes, layout.size, layout.alignment); }};
  Block& block = *::new (bytes) Block;
  std::size_t homes = 0;
  for (std::size_t index = 0; index < blocks_for(extent); ++index) {
    const std::size_t lanes = lanes_from(index * agents_per_block, extent);
    read_block(layout, in, lanes, block);
    if (!in.ok() || !is_sound(layout, block, lanes)) return false;
    if (is_stored_by_agent(layout.program))
      for_each_lane(block.words(layout.present), [&](Lane /*lane*/) { ++homes; });
  }
  for (; homes != 0; --homes) {
    ByteReader agent{in.block()};
    if (!check_agent(layout.program, agent)) return false;
  }
  return in.ok() && in.remaining() == 0;
}

}  // namespace

void detail::crowd::seal_snapshot(std::span<std::byte> bytes) {
  if (bytes.size() < head_size) return;
  const std::uint64_t hash = hash_body(bytes.subspan(head_size));
  std::memcpy(&bytes[hash_offset], &hash, sizeof hash);
  reseal(bytes.first(head_size));
}

Result<void> take_snapshot(const AnyCrowd& crowd, std::vector<std::byte>& bytes) {
  const Population& population = Population::of(crowd);
  if (population.busy())
    return Diagnostic{.message = "cannot take a crowd's snapshot during a tick or a visit"};
  const Store& store = population.store();
  if (auto savable = check_data_savable(store.layout.program, Saving::encode, "take a snapshot"); !savable)
    return savable;

  begin_envelope(bytes, Stored::crowd);
  ByteWriter out{bytes};
  out.fixed(store.layout.program.fingerprint, 8);
  out.fixed(store.extent, 8);
  bytes.resize(head_size);
  for (Block* block : store.blocks) {
    write_block(store.layout, store.clock, *block, lanes_from(block->first, store.extent), bytes);
  }
  for_each_stored_agent(store, [&](const LaneView& /*lane*/, Instance& agent) {
    out.block([&](std::vector<std::byte>& part) {
      ByteWriter agent_out{part};
      write_agent(agent, agent_out);
    });
  });

  seal_snapshot(bytes);
  return {};
}

Result<void> restore_snapshot(AnyCrowd& crowd, std::span<const std::byte> bytes) {
  const Population& population = Population::of(crowd);
  if (population.busy())
    return Diagnostic{.message = "cannot restore a crowd's snapshot during a tick or a visit"};
  Store& store = population.store();
  const BlockLayout& layout = store.layout;
  const auto contents = open_envelope(bytes.first(std::min(bytes.size(), head_size)), Stored::crowd);
  if (!contents) return contents.diagnostics();
  if (bytes.size() < head_size) return malformed(Stored::crowd);
  ByteReader head{*contents};
  if (head.fixed(8) != layout.program.fingerprint) {
    return Diagnostic{.message = "the crowd's snapshot is of another definition"};
  }
  const std::uint64_t stated_extent = head.fixed(8);
  const auto extent = static_cast<std::size_t>(stated_extent);
  const auto body = bytes.subspan(head_size);
  if (head.fixed(8) != hash_body(body)) {
    return Diagnostic{.message = "the crowd's snapshot is cut short or corrupt: its checksum is wrong"};
  }
  ByteReader in{body};
  if (stated_extent > largest_extent || !check_body(layout, in, extent)) return malformed(Stored::crowd);

  store.resize(blocks_for(extent));
  store.clock = {};
  for (Block* block : store.blocks) {
    read_block(layout, in, lanes_from(block->first, extent), *block);
    derive_the_rest(layout, *block);
  }
  store.recount(extent);
  for_each_stored_agent(store, [&](const LaneView& lane, Instance& agent) {
    ByteReader bytes_of_agent{in.block()};
    load_agent(agent, bytes_of_agent);
    scatter(lane, agent);
  });
  return {};
}

}  // namespace flinch
