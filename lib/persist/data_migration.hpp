#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "persist/losses.hpp"
#include "persist/tuning.hpp"

namespace flinch::detail {

/// The part of a `Migration` that carries per-agent data.
class DataMigration {
 public:
  DataMigration(const SaveSchema& from, const SaveSchema& to, const Mapping& mapping, Losses& losses)
      : from_(from), to_(to), mapping_(mapping), losses_(losses) {}

  /// For each of the old program's actions: the new action that its very object goes to, or none.
  [[nodiscard]] std::vector<std::uint32_t> moves(const Program& from, const Program& to) const;

  /// Moves each object whose type is the same, and copies the members of any other. `to` is a new agent.
  void carry(const Instance& from, const Instance& to);

  /// `blocks` has the saved members of each of the old schema's data.
  [[nodiscard]] bool can_load(std::span<const std::span<const std::byte>> blocks) const;
  void load(std::span<const std::span<const std::byte>> blocks, const Instance& to);

 private:
  /// The new action, if there is one and it has data.
  [[nodiscard]] std::uint32_t successor(std::size_t old, const Program& to) const;
  /// Returns whether the new type is described, and the old one was.
  bool match(std::size_t old, std::span<const std::byte> bytes, const DataAction& action, const Instance& to);

  const SaveSchema& from_;
  const SaveSchema& to_;
  const Mapping& mapping_;
  Losses& losses_;
  std::vector<std::byte> bytes_;
};

}  // namespace flinch::detail
