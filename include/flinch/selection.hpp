#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "flinch/column.hpp"

namespace flinch {

class AnyCrowd;

namespace detail::crowd {
class Population;
}

/// An agent in a crowd. It is refused with `Status::unknown_agent` once the agent has been removed, even if
/// another has taken its index.
struct AgentId {
  /// Its row in every column, for as long as it lives.
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  /// False for an id that refers to nothing.
  explicit operator bool() const { return generation != 0; }
  bool operator==(const AgentId&) const = default;
};

/// A crowd keeps its agents in blocks of this many indices. Threads may work on different blocks at once.
inline constexpr std::size_t agents_per_block = 1024;

/// The blocks from `begin` up to `end`.
struct Blocks {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The agents of a crowd of whom something is true. It is a live view: look it up once, and read it after
/// each tick. It follows the crowd through a move, a restore and a reload, and must not outlive it.
class Selection {
 public:
  /// Nobody.
  Selection() = default;

  /// The part of it that lies in `blocks`.
  [[nodiscard]] Selection in(Blocks blocks) const {
    Selection part = *this;
    part.blocks_ = {(std::max)(blocks.begin, blocks_.begin), (std::min)(blocks.end, blocks_.end)};
    return part;
  }

  [[nodiscard]] bool contains(AgentId agent) const;
  [[nodiscard]] std::size_t count() const;

  /// A bit for each index in `block`, with nothing copied. Valid until the crowd is restored or reloaded.
  [[nodiscard]] Mask mask(std::size_t block) const;

  /// Writes the agents' indices to `room`, ascending, as many as fit, and returns the part that holds them.
  /// The rest of `room` may be overwritten too.
  [[nodiscard]] std::span<std::uint32_t> list(std::span<std::uint32_t> room) const;

  /// Calls `visit(index)` for each agent, ascending. It may add, remove and write to agents.
  template <class Visit>
  void for_each(Visit&& visit) const {
    const Blocks blocks = extent();
    for (std::size_t block = blocks.begin; block < blocks.end; ++block) {
      auto first = static_cast<std::uint32_t>(block * agents_per_block);
      for (const std::uint64_t& word : mask(block).words()) {
        for (std::uint64_t rest = word; rest != 0; rest &= (rest - 1) & word) {
          visit(first + static_cast<std::uint32_t>(std::countr_zero(rest)));
        }
        first += 64;
      }
    }
  }

 private:
  friend AnyCrowd;

  enum class Kind : std::uint8_t { present, added, flag, reacting, active, entered, exited, raised };

  [[nodiscard]] Blocks extent() const;
  [[nodiscard]] std::uint32_t live_plane() const;
  /// Its parameter, reaction or state in the crowd's present definition.
  [[nodiscard]] std::uint32_t look_up() const;
  /// Where these blocks have it for the caller, who may be a callback.
  [[nodiscard]] std::uint32_t plane(Blocks blocks) const;

  const detail::crowd::Population* population_ = nullptr;
  Blocks blocks_{0, SIZE_MAX};
  /// What finds the subject again, in a revised definition too: the parts of its handle.
  std::uint64_t key_ = 0;
  std::uint32_t index_ = 0;
  std::uint16_t cell_ = 0;
  std::uint8_t bit_ = 0;
  Kind kind_ = Kind::present;
};

}  // namespace flinch
