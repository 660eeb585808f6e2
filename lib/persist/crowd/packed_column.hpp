#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "crowd/storage/index_set.hpp"
#include "persist/crowd/chunk_writer.hpp"

namespace flinch::detail::crowd {

/// Some of a block's lanes, ascending.
class LaneList {
 public:
  explicit LaneList(const std::uint64_t* plane) {
    for_each_lane(plane, [&](Lane lane) { lanes_[size_++] = lane; });
  }

  [[nodiscard]] std::span<const Lane> lanes() const { return {lanes_.data(), size_}; }

  template <class Wanted>
  void keep(const Wanted& wanted) {
    const std::span<const Lane> all = lanes();
    size_ = 0;
    for (const Lane lane : all) {
      if (wanted(lane)) lanes_[size_++] = lane;
    }
  }

 private:
  std::array<Lane, agents_per_block> lanes_;
  std::size_t size_ = 0;
};

/// A *packed column* has a word for each of some lanes, all in as few bytes as the largest needs.
void write_words(std::span<const std::uint64_t> words, ChunkWriter& out);
/// `in` fails if a word is over `most`, and all are then 0.
void read_words(ByteReader& in, std::uint64_t most, std::span<std::uint64_t> words);

template <class WordOf>
void write_packed(std::span<const Lane> lanes, ChunkWriter& out, const WordOf& word_of) {
  std::array<std::uint64_t, agents_per_block> words;
  for (std::size_t i = 0; i < lanes.size(); ++i) words[i] = word_of(lanes[i]);
  write_words({words.data(), lanes.size()}, out);
}

/// Calls `take(lane, word)` for each lane.
template <class Take>
void read_packed(std::span<const Lane> lanes, ByteReader& in, std::uint64_t most, const Take& take) {
  std::array<std::uint64_t, agents_per_block> words;
  read_words(in, most, {words.data(), lanes.size()});
  for (std::size_t i = 0; i < lanes.size(); ++i) take(lanes[i], words[i]);
}

}  // namespace flinch::detail::crowd
