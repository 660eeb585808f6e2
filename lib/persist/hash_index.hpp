#pragma once

#include <cstdint>
#include <map>

#include "program/table.hpp"

namespace flinch::detail {

/// Indices by the hash of what they are known by. Those with the same hash keep their order.
class HashIndex {
 public:
  void add(std::uint64_t hash, std::size_t index) {
    entries_.emplace(hash, static_cast<std::uint32_t>(index));
  }

  [[nodiscard]] std::uint32_t first(std::uint64_t hash) const {
    const auto found = entries_.lower_bound(hash);
    return found != entries_.end() && found->first == hash ? found->second : no_index;
  }

  /// The first, which is then a candidate no more.
  std::uint32_t take(std::uint64_t hash) {
    const std::uint32_t index = first(hash);
    if (index != no_index) entries_.erase(entries_.lower_bound(hash));
    return index;
  }

  /// None if there are several.
  [[nodiscard]] std::uint32_t only(std::uint64_t hash) const {
    auto found = entries_.lower_bound(hash);
    const bool several = found != entries_.end() && ++found != entries_.end() && found->first == hash;
    return several ? no_index : first(hash);
  }

 private:
  std::multimap<std::uint64_t, std::uint32_t> entries_;
};

}  // namespace flinch::detail
