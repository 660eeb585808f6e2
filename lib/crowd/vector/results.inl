// From planes to counts and to lists of indices.

FLINCH_INLINE std::size_t count_bits(const std::uint64_t* words) {
  std::size_t total = 0;
  HWY_UNROLL(16)
  for (std::size_t word = 0; word < plane_words; ++word) total += hwy::PopCount(words[word]);
  return total;
}

std::size_t count(std::span<Block* const> blocks, Plane plane) {
  std::size_t total = 0;
  for (Block* block : blocks) total += count_bits(block->words(plane));
  return total;
}

/// For each byte, the places of its set bits.
constexpr auto bit_places = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    std::size_t found = 0;
    for (std::uint8_t bit = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1U) != 0) table[byte][found++] = bit;
    }
  }
  return table;
}();

/// How far past their last index the two functions below may write. Writing more than is needed, and then
/// stepping by the count, spares them the branches that no processor could predict.
constexpr std::size_t list_slack = 8;

void list_dense(const std::uint64_t* words, std::uint32_t first, std::uint32_t* out) {
  const hn::CappedTag<std::uint32_t, 8> tag;
  const hn::Rebind<std::uint8_t, decltype(tag)> narrow;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(words);
  auto base = hn::Set(tag, first);
  HWY_UNROLL(8)
  for (std::size_t at = 0; at < plane_bytes; ++at) {
    const std::uint8_t byte = bytes[at];
    for (std::size_t lane = 0; lane < 8; lane += hn::MaxLanes(tag)) {
      const auto places = hn::PromoteTo(tag, hn::LoadU(narrow, bit_places[byte].data() + lane));
      hn::StoreU(hn::Add(base, places), tag, out + lane);
    }
    out += hwy::PopCount(byte);
    base = hn::Add(base, hn::Set(tag, 8));
  }
}

template <std::size_t Batch>
void list_sparse(const std::uint64_t* words, std::uint32_t first, std::uint32_t* out) {
  for (std::size_t word = 0; word < plane_words; ++word, first += 64) {
    std::uint64_t rest = words[word];
    std::uint32_t* const end = out + hwy::PopCount(rest);
    do {
      HWY_UNROLL(4)
      for (std::size_t i = 0; i < Batch; ++i, rest &= rest - 1) {
        *out++ = first + static_cast<std::uint32_t>(std::countr_zero(rest));
      }
    } while (rest != 0);
    out = end;
  }
}

std::size_t list(std::span<Block* const> blocks, Plane plane, std::span<std::uint32_t> room) {
  std::size_t size = 0;
  for (Block* block : blocks) {
    const std::uint64_t* words = block->words(plane);
    const std::size_t members = count_bits(words);
    if (members == 0) continue;
    const std::uint32_t first = block->first;
    if (size + members + list_slack > room.size()) {
      for_each_lane(words, [&](Lane lane) {
        if (size < room.size()) room[size++] = first + lane;
      });
      continue;
    }
    if (members > 28) {
      list_dense(words, first, room.data() + size);
    } else if (members > 8) {
      list_sparse<4>(words, first, room.data() + size);
    } else {
      list_sparse<2>(words, first, room.data() + size);
    }
    size += members;
  }
  return size;
}
