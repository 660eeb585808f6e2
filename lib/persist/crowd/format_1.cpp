#include "persist/crowd/format_1.hpp"

#include <algorithm>
#include <cstring>

#include "crowd/storage/transfer.hpp"
#include "persist/crowd/block_format.hpp"
#include "persist/crowd/snapshot.hpp"
#include "persist/format_1/envelope.hpp"
#include "persist/snapshot.hpp"

namespace flinch::detail::format_1 {
namespace {

using namespace crowd;

/// Where a definition has a stack or per-agent data, the groups end after the results, and the agents follow
/// one by one.
void read_one_by_one(Store& store, ByteReader& in) {
  const Program& program = store.layout.program;
  const OwnedInstance agent{create_bare_instance(program, store.layout.memory)};
  std::vector<std::byte> room;
  for (std::size_t index = 0; index < store.extent; ++index) {
    const LaneView lane = store.lane(index);
    if (!lane.has(store.layout.present)) continue;
    const ByteReader own{upgrade_agent(in.block(), room)};
    if (!in.expect(check_agent(program, own))) return;
    point_at_data(*agent, lane.block.data_of(store.layout, lane.lane));
    load_agent(*agent, own);
    scatter(lane, *agent);
  }
}

bool read_body(Store& store, ByteReader in, std::size_t extent) {
  const BlockLayout& layout = store.layout;
  const bool one_by_one = layout.data != 0 || layout.stack_bytes != 0;
  while (store.blocks.size() < blocks_for(extent)) {
    store.resize(store.blocks.size() + 1);
    Block& block = *store.blocks.back();
    (one_by_one ? read_ids_and_results : read_block)(layout, in, lanes_from(block.first, extent), block);
    if (!in.ok()) return false;
  }
  store.recount(extent);
  if (one_by_one) read_one_by_one(store, in);
  return in.expect(in.remaining() == 0);
}

}  // namespace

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

Result<std::span<const std::byte>> upgrade_crowd(std::span<const std::byte> bytes, const Program& program,
                                                 std::vector<std::byte>& room) {
  auto contents = open(bytes.first(std::min(bytes.size(), crowd_head_size)), Stored::crowd);
  if (!contents) return contents;
  if (bytes.size() < crowd_head_size) return malformed(Stored::crowd);
  ByteReader head{*contents};
  if (head.fixed(8) != program.fingerprint) return of_another_definition();
  const std::uint64_t extent = head.fixed(8);
  const auto body = bytes.subspan(crowd_head_size);
  if (head.fixed(8) != hash_body(body)) return wrong_hash(Stored::crowd);

  Store store{program, std::pmr::new_delete_resource(), false};
  if (extent > UINT32_MAX || !read_body(store, ByteReader{body}, static_cast<std::size_t>(extent)))
    return malformed(Stored::crowd);
  VectorWriter out{room};
  write_contents(store, out);
  return std::span<const std::byte>{room};
}

}  // namespace flinch::detail::format_1
