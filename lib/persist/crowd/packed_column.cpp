#include "persist/crowd/packed_column.hpp"

#include <algorithm>
#include <cstring>

namespace flinch::detail::crowd {
namespace {

template <class Narrow>
void write_as(std::span<const std::uint64_t> words, ChunkWriter& out) {
  std::array<Narrow, agents_per_block> items;
  std::transform(words.begin(), words.end(), items.begin(),
                 [](std::uint64_t word) { return static_cast<Narrow>(word); });
  out.byte(sizeof(Narrow));
  out.append(std::as_bytes(std::span{items.data(), words.size()}));
}

/// Returns whether no word is over `most`.
template <class Narrow>
bool read_as(ByteReader& in, std::uint64_t most, std::span<std::uint64_t> words) {
  const auto bytes = in.take(words.size() * sizeof(Narrow));
  Narrow largest = 0;
  for (std::size_t i = 0; i < bytes.size() / sizeof(Narrow); ++i) {
    Narrow item = 0;
    std::memcpy(&item, &bytes[i * sizeof item], sizeof item);
    largest = std::max(largest, item);
    words[i] = item;
  }
  return largest <= most;
}

}  // namespace

void write_words(std::span<const std::uint64_t> words, ChunkWriter& out) {
  std::uint64_t bits = 0;
  for (const std::uint64_t word : words) bits |= word;
  if (bits == 0) return out.byte(0);
  if (bits <= UINT8_MAX) return write_as<std::uint8_t>(words, out);
  if (bits <= UINT16_MAX) return write_as<std::uint16_t>(words, out);
  return bits <= UINT32_MAX ? write_as<std::uint32_t>(words, out) : write_as<std::uint64_t>(words, out);
}

void read_words(ByteReader& in, std::uint64_t most, std::span<std::uint64_t> words) {
  const std::uint8_t width = in.byte();
  switch (width) {
    case 1: in.expect(read_as<std::uint8_t>(in, most, words)); break;
    case 2: in.expect(read_as<std::uint16_t>(in, most, words)); break;
    case 4: in.expect(read_as<std::uint32_t>(in, most, words)); break;
    case 8: in.expect(read_as<std::uint64_t>(in, most, words)); break;
    default: in.expect(width == 0);
  }
  if (width == 0 || !in.ok()) std::fill(words.begin(), words.end(), 0);
}

}  // namespace flinch::detail::crowd
