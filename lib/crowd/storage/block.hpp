#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "crowd/storage/index_set.hpp"
#include "crowd/storage/spin_lock.hpp"
#include "flinch/status.hpp"
#include "runtime/debt.hpp"

namespace flinch::detail::crowd {

/// The crowd's time at its latest ticks. A block is never more than one tick behind.
struct Clock {
  static constexpr std::size_t length = std::size_t{2} << age_bits;

  [[nodiscard]] std::int64_t at(std::uint64_t tick) const { return readings[tick % length]; }
  [[nodiscard]] std::int64_t now() const { return at(ticks); }
  void advance(std::int64_t units) {
    const std::int64_t next = now() + units;
    readings[++ticks % length] = next;
  }

  std::uint64_t ticks = 0;
  std::array<std::int64_t, length> readings{};
};

/// A tick or a start in which callbacks may read other agents, and must find them as they were when it began.
struct Epoch {
  /// Counts up. 0 between them, and for a definition that calls no code.
  std::uint64_t number = 0;
  /// `Clock::ticks` when it began.
  std::uint64_t ticks = 0;
};

/// How a comparison's plane stands. One that was `used` is worked out as its column is next written, while
/// the values are at hand; the others wait until a guard asks.
enum class Freshness : std::uint8_t { stale, fresh, used };

/// A column that the game has filled, and the address that it came from.
struct Feed {
  std::uintptr_t source = 0;
  Offset column = 0;
};

class LentAgent;

/// By lane: what a reload owes.
using Debts = std::array<std::shared_ptr<Debt>, agents_per_block>;

/// The head of the memory of 1024 agents. `BlockLayout` has the rest. During a split tick a block has one
/// owner, the thread that writes and ticks it.
struct Block {
  template <class T>
  [[nodiscard]] T* at(Offset offset) {
    return reinterpret_cast<T*>(reinterpret_cast<std::byte*>(this) + offset);
  }
  [[nodiscard]] std::uint64_t* words(Plane plane) { return at<std::uint64_t>(plane); }
  [[nodiscard]] IndexSet set(Offset offset) { return IndexSet{words(offset)}; }
  [[nodiscard]] std::byte* data_of(const BlockLayout& layout, Lane lane) {
    return layout.data == 0
               ? nullptr
               : at<std::byte>(layout.data) + std::size_t{lane} * layout.program.layout.data_size;
  }

  void mark_stale(const BlockLayout& layout, const ParameterPlanes& number) {
    for (const std::uint32_t comparison : layout.lists[number.comparisons])
      at<Freshness>(layout.freshness)[comparison] = Freshness::stale;
  }

  /// Copies these bytes of the agents to `BlockLayout::earlier`, unless that has been done in this epoch. The
  /// owner calls it before it writes them, and any thread before it reads the copy.
  void preserve(const BlockLayout& layout, const Epoch& epoch, Offset offset, std::size_t size) {
    if (epoch.number != 0 && size != 0) copy_pages(layout, epoch, offset, size);
  }
  /// An entry of a stamp's `times` as it was. The owner ages other lanes' entries without preserving them, so
  /// no other thread may copy those pages.
  [[nodiscard]] std::int64_t earlier_time(const BlockLayout& layout, const Epoch& epoch, Offset offset);

  [[nodiscard]] Debt* debt_at(Lane lane) const { return debts != nullptr ? (*debts)[lane].get() : nullptr; }
  /// Makes `debts` if need be.
  [[nodiscard]] std::shared_ptr<Debt>& debt_slot(const BlockLayout& layout, Lane lane);
  /// Frees the debts that are paid or whose agents are gone, and `debts` if that was all.
  void forget_settled_debts(const BlockLayout& layout);

  /// Keeps the first fault of the lowest lane.
  void note_fault(Lane lane, Status status) {
    if (status == Status::ok || (fault != Status::ok && fault_lane <= lane)) return;
    fault = status;
    fault_lane = lane;
  }

  /// The latest tick of the `Clock` that it has been through.
  std::uint64_t ticks = 0;
  /// No running agent started before this.
  std::int64_t earliest_origin = 0;
  /// The index of lane 0.
  std::uint32_t first = 0;
  Lane fault_lane = 0;
  Status fault = Status::ok;
  /// Whether its owner is running it now.
  bool ticking = false;
  SpinLock preserving;
  /// The latest of its agents to be lent to the scalar executor, while any is.
  LentAgent* lent = nullptr;
  /// Null but from a reload until the next tick.
  Debts* debts = nullptr;
  /// The first few since its last tick. They are only a hint for `Lookahead`.
  static constexpr std::size_t most_feeds = 3;
  std::array<Feed, most_feeds> feeds{};
  std::size_t feed_count = 0;
  /// Those to be removed after the tick. Any thread may add to it.
  std::array<std::atomic<std::uint64_t>, plane_words> leaving{};

 private:
  void copy_pages(const BlockLayout& layout, const Epoch& epoch, Offset offset, std::size_t size);
};

}  // namespace flinch::detail::crowd
