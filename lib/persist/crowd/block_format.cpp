#include "persist/crowd/block_format.hpp"

#include <algorithm>
#include <cstring>

#include "program/numbers.hpp"

namespace flinch::detail::crowd {
namespace {

using Members = std::array<std::uint64_t, plane_words>;
using Times = std::array<std::int64_t, agents_per_block>;

/// Takes `archive` through a block, in the order of the format.
template <class Archive>
class FormatOrder {
 public:
  FormatOrder(const BlockLayout& layout, Block& block, Archive& archive)
      : layout_(layout), block_(block), archive_(archive) {}

  void visit_ids_and_results() const {
    archive_.generations(layout_.generations);
    archive_.row(layout_.present);
    for (const StatePlanes& state : layout_.states) {
      archive_.row(state.entered());
      archive_.row(state.exited());
    }
  }

  void visit() const {
    visit_ids_and_results();
    archive_.row(layout_.fresh);
    archive_.row(layout_.running);
    archive_.clocks(layout_.stamps[BlockLayout::origin].times);
    for (std::size_t index = 0; index < layout_.parameters.size(); ++index) parameter(index);
    for (const Plane reacting : layout_.reacting) archive_.row(reacting);
    for (const WindowPlanes& window : layout_.windows) {
      archive_.row(window.answer);
      archive_.row(window.stamped);
      archive_.ages(layout_.stamps[window.stamp], members(window.stamped));
    }
    for (const StatePlanes& state : layout_.states) archive_.row(state.active);
    time_in_states();
    for (const LayerPlanes& layer : layout_.layers) rows(layer.previous);
    for (const StateCode& memory : layout_.memories) rows(memory);
  }

 private:
  [[nodiscard]] Members members(Plane plane) const {
    Members result;
    std::copy_n(block_.words(plane), plane_words, result.begin());
    return result;
  }

  void parameter(std::size_t index) const {
    const ParameterRecord& record = layout_.program.parameters[index];
    const ParameterPlanes& planes = layout_.parameters[index];
    if (!record.is_flag()) {
      const VariableType type = type_of(layout_.program, index);
      for (std::uint32_t word = 0; word < type.words(); ++word)
        archive_.numbers(planes.value + word * column_bytes, type);
      return;
    }
    archive_.row(planes.value);
    if (record.lasts()) archive_.row(planes.seen);
    if (planes.stamp != no_index) archive_.ages(layout_.stamps[planes.stamp], members(planes.seen));
  }

  void time_in_states() const {
    const Program& program = layout_.program;
    for (std::uint32_t timer = 0; timer < program.layout.timer_count; ++timer) {
      Members timed{};
      for (const std::uint32_t state : layout_.lists[layout_.stamps[timer + 1].states]) {
        const std::uint64_t* active = block_.words(layout_.states[state].active);
        for (std::size_t word = 0; word < plane_words; ++word) timed[word] |= active[word];
      }
      archive_.ages(layout_.stamps[timer + 1], timed);
    }
  }

  void rows(const StateCode& code) const {
    for (std::uint32_t bit = 0; bit < code.bits; ++bit) archive_.row(code.planes + bit * plane_bytes);
  }

  const BlockLayout& layout_;
  Block& block_;
  Archive& archive_;
};

/// Calls `visit(lane)` for each bit that is not set.
template <class Visit>
void for_each_other(const std::uint64_t* members, const Visit& visit) {
  Members others;
  std::transform(members, members + plane_words, others.begin(), [](std::uint64_t word) { return ~word; });
  for_each_lane(others.data(), visit);
}

/// Eight bits as the low bit of eight bytes.
std::uint64_t spread(std::uint8_t bits) {
  const std::uint64_t apart = bits * 0x0101010101010101U & 0x8040201008040201U;
  return (apart + 0x7F7F7F7F7F7F7F7FU) >> 7U & 0x0101010101010101U;
}

class BlockWriter {
 public:
  BlockWriter(const BlockLayout& layout, const Clock& clock, Block& block, std::size_t lanes,
              ChunkWriter& out)
      : layout_(layout), clock_(clock), block_(block), lanes_(lanes), out_(out) {
    for (std::size_t age = 0; age <= oldest_age; ++age) {
      readings_[age] = {0, -1};
      readings_[oldest_age + 1 + age] = {clock.at(block.ticks - age), 0};
    }
  }

  void generations(Offset column) const { append(block_.at<std::uint32_t>(column), lanes_); }
  void row(Plane plane) const { append(block_.at<std::byte>(plane), (lanes_ + 7) / 8); }

  void numbers(Offset column, const VariableType& type) const {
    std::array<std::uint32_t, agents_per_block> cells;
    std::copy_n(block_.at<std::uint32_t>(column), cells.size(), cells.begin());
    if (type.kind == ParameterType::real) {
      for (std::uint32_t& cell : cells) cell = (cell & 0x7FFFFFFFU) > 0x7F800000U ? quiet_nan : cell;
    }
    append_for(block_.words(layout_.present), cells);
  }

  void clocks(Offset origins) {
    const auto* stored = block_.at<std::int64_t>(origins);
    std::transform(stored, stored + agents_per_block, clocks_.begin(),
                   [now = clock_.now()](std::int64_t origin) { return now - origin; });
    presents_.fill(clock_.now());
    for_each_other(block_.words(layout_.running),
                   [&](Lane lane) { presents_[lane] = clocks_[lane] = stored[lane]; });
    append_for(block_.words(layout_.present), clocks_);
  }

  /// As `Block::moment` for every lane, eight at a time.
  void ages(const Stamp& stamp, const Members& stamped) const {
    const auto* times = block_.at<std::int64_t>(stamp.times);
    Times result;
    for (std::size_t first = 0; first < lanes_; first += 8) {
      const auto eight = [&](Plane plane) { return spread(block_.at<std::uint8_t>(plane)[first / 8]); };
      std::uint64_t codes = eight(stamp.recent) << age_bits;
      for (std::uint32_t bit = 0; bit < age_bits; ++bit)
        codes |= eight(stamp.ages + bit * plane_bytes) << bit;
      const std::uint64_t restarted = eight(stamp.restarted);
      codes = (codes & ~(restarted * 0xFFU)) | restarted << age_bits;
      for (std::size_t lane = first; lane < first + 8; ++lane, codes >>= 8U) {
        const Reading& reading = readings_[codes & 0xFFU];
        result[lane] = presents_[lane] - (reading.moment | (times[lane] & reading.from_column));
      }
    }
    append_for(stamped.data(), result);
  }

 private:
  struct Reading {
    std::int64_t moment;
    /// All ones or none.
    std::int64_t from_column;
  };
  static_assert(age_bits < 8, "an age and whether it is recent share a byte");

  template <class T>
  void append(const T* items, std::size_t count) const {
    out_.append(std::as_bytes(std::span{items, count}));
  }

  /// What the other lanes hold is left over from before, and is written as 0.
  template <class T>
  void append_for(const std::uint64_t* members, std::array<T, agents_per_block>& items) const {
    for_each_other(members, [&](Lane lane) { items[lane] = 0; });
    append(items.data(), lanes_);
  }

  const BlockLayout& layout_;
  const Clock& clock_;
  Block& block_;
  std::size_t lanes_;
  ChunkWriter& out_;
  /// By lane: the agent's own clock, and the reading that its stamps count back from.
  Times clocks_;
  Times presents_;
  /// By a stamp's age, beneath a bit for whether it is recent.
  std::array<Reading, std::size_t{2} << age_bits> readings_;
};

class BlockReader {
 public:
  BlockReader(const BlockLayout& layout, ByteReader& in, std::size_t lanes, Block& block)
      : layout_(layout), in_(in), lanes_(lanes), block_(block) {
    std::memset(block.at<std::byte>(layout.agent_planes.begin), 0, layout.agent_planes.size());
  }

  void generations(Offset column) const { fill(block_.at<std::uint32_t>(column)); }
  void numbers(Offset column, const VariableType& type) const {
    const std::span cells{block_.at<std::uint32_t>(column), agents_per_block};
    fill(cells.data());
    in_.expect(type.values.empty() || std::ranges::max(cells) < type.values.size());
  }

  void row(Plane plane) const {
    const auto bytes = in_.take((lanes_ + 7) / 8);
    std::copy(bytes.begin(), bytes.end(), block_.at<std::byte>(plane));
  }

  void clocks(Offset origins) {
    fill(clocks_.data());
    std::uint64_t all = 0;
    for (const std::uint64_t clock : clocks_) all |= clock;
    in_.expect(all < end_of_time);
    for_each_lane(block_.words(layout_.fresh), [&](Lane lane) { in_.expect(clocks_[lane] == 0); });
    std::uint64_t* stored = block_.words(origins);
    std::transform(clocks_.begin(), clocks_.end(), stored, [](std::uint64_t clock) { return 0 - clock; });
    presents_.fill(0);
    for_each_other(block_.words(layout_.running),
                   [&](Lane lane) { presents_[lane] = stored[lane] = clocks_[lane]; });
  }

  void ages(const Stamp& stamp, const Members& /*stamped*/) const {
    std::uint64_t* times = block_.words(stamp.times);
    const auto bytes = in_.take(lanes_ * sizeof(std::uint64_t));
    std::uint64_t signs = 0;
    for (std::size_t lane = 0; lane < bytes.size() / sizeof(std::uint64_t); ++lane) {
      std::uint64_t age = 0;
      std::memcpy(&age, &bytes[lane * sizeof age], sizeof age);
      signs |= age | (clocks_[lane] - age);
      times[lane] = presents_[lane] - age;
    }
    in_.expect(signs >> 63U == 0);
  }

 private:
  template <class T>
  void fill(T* column) const {
    const auto bytes = in_.take(lanes_ * sizeof(T));
    const auto room = std::as_writable_bytes(std::span{column, agents_per_block});
    std::fill(std::copy(bytes.begin(), bytes.end(), room.begin()), room.end(), std::byte{});
  }

  const BlockLayout& layout_;
  ByteReader& in_;
  std::size_t lanes_;
  Block& block_;
  /// As a writer's. They are unsigned, so that sums of what has not been checked yet are defined.
  std::array<std::uint64_t, agents_per_block> clocks_;
  std::array<std::uint64_t, agents_per_block> presents_;
};

}  // namespace

void write_block(const BlockLayout& layout, const Clock& clock, Block& block, std::size_t lanes,
                 ChunkWriter& out) {
  BlockWriter writer{layout, clock, block, lanes, out};
  FormatOrder{layout, block, writer}.visit();
}

void read_block(const BlockLayout& layout, ByteReader& in, std::size_t lanes, Block& block) {
  BlockReader reader{layout, in, lanes, block};
  FormatOrder{layout, block, reader}.visit();
}

void read_ids_and_results(const BlockLayout& layout, ByteReader& in, std::size_t lanes, Block& block) {
  BlockReader reader{layout, in, lanes, block};
  FormatOrder{layout, block, reader}.visit_ids_and_results();
}

}  // namespace flinch::detail::crowd
