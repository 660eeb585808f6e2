// From planes to counts and to lists of indices.

FLINCH_INLINE std::size_t count_bits(const std::uint64_t* words) {
  std::size_t total = 0;
  HWY_UNROLL(16)
  for (std::size_t word = 0; word < plane_words; ++word) total += hwy::PopCount(words[word]);
  return total;
}

std::size_t count(std::span<Block* const> blocks, Plane plane) {
#if HWY_TARGET == HWY_SCALAR
  std::size_t total = 0;
  for (Block* block : blocks) total += count_bits(block->words(plane));
  return total;
#else
  const hn::ScalableTag<std::uint8_t> tag;
  Words sums = hn::Zero(WordTag{});
  for (Block* block : blocks) {
    const Lanes bits = Lanes::load(block->words(plane));
    auto by_byte = hn::Zero(tag);
    FLINCH_EACH_VECTOR(i) by_byte = hn::Add(by_byte, hn::PopulationCount(hn::BitCast(tag, bits.parts[i])));
    sums = hn::Add(sums, hn::SumsOf8(by_byte));
  }
  return static_cast<std::size_t>(hn::GetLane(hn::SumOfLanes(WordTag{}, sums)));
#endif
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

/// Writes eight indices, of which as many count as `byte` has bits. Writing more than is needed spares the
/// branches that no processor could predict.
template <class Tag>
FLINCH_INLINE std::uint32_t* list_byte(Tag tag, std::size_t byte, hn::Vec<Tag> first, std::uint32_t* out) {
  const hn::Rebind<std::uint8_t, Tag> narrow;
  for (std::size_t lane = 0; lane < 8; lane += hn::MaxLanes(tag)) {
    hn::StoreU(hn::Add(first, hn::PromoteTo(tag, hn::LoadU(narrow, bit_places[byte].data() + lane))), tag,
               out + lane);
  }
  return out + hwy::PopCount(byte);
}

/// Returns the end of the indices, past which it may have written eight more.
FLINCH_INLINE std::uint32_t* list_plane(const std::uint8_t* bytes, std::uint32_t first, std::uint32_t* out) {
  const hn::CappedTag<std::uint32_t, 8> tag;
  for (const std::uint8_t* end = bytes + plane_bytes; bytes != end; bytes += 64, first += 8 * 64) {
    std::uint64_t rest = nonzero_bytes(bytes);
    if (hwy::PopCount(rest) > 40) {
      auto base = hn::Set(tag, first);
      HWY_UNROLL(8)
      for (std::size_t at = 0; at < 64; ++at, base = hn::Add(base, hn::Set(tag, 8)))
        out = list_byte(tag, bytes[at], base, out);
      continue;
    }
    for (; rest != 0; rest &= rest - 1) {
      const auto at = static_cast<std::uint32_t>(std::countr_zero(rest));
      out = list_byte(tag, bytes[at], hn::Set(tag, first + 8 * at), out);
    }
  }
  return out;
}

std::size_t list(std::span<Block* const> blocks, Plane plane, std::span<std::uint32_t> room) {
  std::size_t size = 0;
  for (Block* block : blocks) {
    const std::size_t left = room.size() - size;
    if (left >= agents_per_block + 8 || left >= count_bits(block->words(plane)) + 8) {
      size = static_cast<std::size_t>(list_plane(block->at<std::uint8_t>(plane), block->first, &room[size]) -
                                      room.data());
      continue;
    }
    for_each_lane(block->words(plane), [&](Lane lane) {
      if (size < room.size()) room[size++] = block->first + lane;
    });
  }
  return size;
}
