#include "runtime/persist/snapshot.hpp"

#include <algorithm>
#include <cstring>

#include "crowd/population.hpp"
#include "crowd/soundness.hpp"
#include "runtime/numbers.hpp"
#include "runtime/persist/envelope.hpp"

// A crowd's snapshot is a sealed head, and then a body: the clock, each block's saved bytes and, where agents
// have homes, each agent as a controller's snapshot has it.
namespace flinch {

using namespace detail;
using namespace detail::crowd;

namespace {

/// The envelope, and three words: the fingerprint, the extent and the body's hash.
constexpr std::size_t head_size = 8 + 3 * 8;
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

std::size_t blocks_for(std::size_t extent) {
  return extent / agents_per_block + (extent % agents_per_block != 0 ? 1 : 0);
}

/// Calls `visit(agent)` for each agent that has a home, brought up to date, while it returns true.
template <class Visit>
void for_each_home(const Store& store, const Visit& visit) {
  const Offset homes = store.program.layout.homes;
  for (std::size_t index = 0; homes != 0 && index < store.extent; ++index) {
    if (!store.at(index)) continue;
    Instance& agent = *store.seat(index).cell<Instance*>(homes);
    gather(store.seat(index), agent);
    if (!visit(agent)) return;
  }
}

Clock read_clock(ByteReader& in) {
  Clock clock;
  clock.ticks = in.fixed(8);
  std::uint64_t earlier = 0;
  for (std::uint64_t age = Clock::length; age-- > 0;) {
    const std::uint64_t reading = in.fixed(8);
    in.expect(earlier <= reading && reading < end_of_time);
    earlier = reading;
    clock.readings[(clock.ticks - age) % Clock::length] = static_cast<std::int64_t>(reading);
  }
  return clock;
}

void read_block(const Layout& layout, ByteReader& in, Block& block) {
  const auto bytes = in.take(layout.saved.size());
  std::copy(bytes.begin(), bytes.end(), block.at<std::byte>(layout.saved.begin));
}

bool check_body(const Program& program, ByteReader in, std::size_t extent) {
  const Layout& layout = program.layout;
  const Clock clock = read_clock(in);
  if (!in.expect(blocks_for(extent) <= in.remaining() / layout.saved.size())) return false;

  void* bytes = program.memory->allocate(layout.saved.end, Block::alignment);
  const Finally freeing{[&] { program.memory->deallocate(bytes, layout.saved.end, Block::alignment); }};
  Block& block = *::new (bytes) Block;
  std::size_t homes = 0;
  for (std::size_t first = 0; first < extent; first += agents_per_block) {
    read_block(layout, in, block);
    if (!is_sound(program, clock, block, std::min(extent - first, agents_per_block))) return false;
    if (layout.homes != 0) for_each_lane(block.words(layout.present), [&](Lane /*lane*/) { ++homes; });
  }
  for (; homes != 0; --homes) {
    ByteReader agent{in.block()};
    if (!check_agent(program.tables, agent)) return false;
  }
  return in.ok() && in.remaining() == 0;
}

void load_homes(Store& store, ByteReader& in) {
  const Program& program = store.program;
  for (std::size_t index = 0; index < store.blocks.size() * agents_per_block; ++index) {
    Instance*& home = store.seat(index).cell<Instance*>(program.layout.homes);
    if (!store.at(index)) {
      destroy_instance(std::exchange(home, nullptr));
      continue;
    }
    if (home == nullptr) home = create_instance(program.tables, program.memory);
    ByteReader agent{in.block()};
    load_agent(*home, agent);
  }
}

}  // namespace

Result<void> take_snapshot(const AnyCrowd& crowd, std::vector<std::byte>& bytes) {
  const Population& population = Population::of(crowd);
  if (population.busy())
    return Diagnostic{.message = "cannot take a crowd's snapshot during a tick or a visit"};
  const Store& store = population.store();
  Result<void> savable;
  for_each_home(store, [&](Instance& agent) {
    savable = check_savable(agent, "take a snapshot");
    return static_cast<bool>(savable);
  });
  if (!savable) return savable;

  const Range saved = store.program.layout.saved;
  bytes.reserve(head_size + sizeof(Clock) + store.blocks.size() * saved.size());
  bytes.assign(head_size, {});
  ByteWriter out{bytes};
  out.fixed(store.clock.ticks, 8);
  for (std::uint64_t age = Clock::length; age-- > 0;) {
    out.fixed(static_cast<std::uint64_t>(store.clock.at(store.clock.ticks - age)), 8);
  }
  for (Block* block : store.blocks) {
    bytes.insert(bytes.end(), block->at<std::byte>(saved.begin), block->at<std::byte>(saved.end));
  }
  for_each_home(store, [&](Instance& agent) {
    out.block([&](std::vector<std::byte>& part) {
      ByteWriter agent_out{part};
      write_agent(agent, agent_out);
    });
    return true;
  });

  std::vector<std::byte> head;
  begin_envelope(head, Stored::crowd);
  ByteWriter head_out{head};
  head_out.fixed(store.program.tables.fingerprint, 8);
  head_out.fixed(store.extent, 8);
  head_out.fixed(hash_body(std::span{bytes}.subspan(head_size)), 8);
  seal(head);
  std::copy(head.begin(), head.end(), bytes.begin());
  return {};
}

Result<void> restore_snapshot(AnyCrowd& crowd, std::span<const std::byte> bytes) {
  const Population& population = Population::of(crowd);
  if (population.busy())
    return Diagnostic{.message = "cannot restore a crowd's snapshot during a tick or a visit"};
  Store& store = population.store();
  const Program& program = store.program;
  const auto contents = open_envelope(bytes.first(std::min(bytes.size(), head_size)), Stored::crowd);
  if (!contents) return contents.diagnostics();
  if (bytes.size() < head_size) return malformed(Stored::crowd);
  ByteReader head{*contents};
  if (head.fixed(8) != program.tables.fingerprint) {
    return Diagnostic{.message = "the crowd's snapshot is of another definition"};
  }
  const std::uint64_t stated_extent = head.fixed(8);
  const auto extent = static_cast<std::size_t>(stated_extent);
  const auto body = bytes.subspan(head_size);
  if (head.fixed(8) != hash_body(body)) {
    return Diagnostic{.message = "the crowd's snapshot is cut short or corrupt: its checksum is wrong"};
  }
  ByteReader in{body};
  if (stated_extent > largest_extent || !check_body(program, in, extent)) return malformed(Stored::crowd);

  store.resize(blocks_for(extent));
  store.clock = read_clock(in);
  for (Block* block : store.blocks) {
    read_block(program.layout, in, *block);
    derive_the_rest(program, store.clock, *block);
  }
  store.recount(extent);
  if (program.layout.homes != 0) load_homes(store, in);
  return {};
}

}  // namespace flinch
