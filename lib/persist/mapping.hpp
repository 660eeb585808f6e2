#pragma once

#include <cstdint>
#include <vector>

#include "persist/save_schema.hpp"

namespace flinch::detail {

/// Where each part of an old definition is in a new one: `no_index` or `no_state` if it is gone.
/// No two old parts have the same successor.
struct Mapping {
  /// By name alone, whatever has become of the type.
  std::vector<std::uint32_t> parameters;
  std::vector<std::uint32_t> reactions;
  std::vector<StateIndex> states;
  /// In the new `Program::actions`; by owner and type name, whatever has become of the data.
  std::vector<std::uint32_t> data;

  /// Windows that watch the same thing share a stamp. For each old and each new window, the first old one
  /// that does.
  std::vector<std::uint32_t> old_window_kin;
  std::vector<std::uint32_t> new_window_kin;
  /// For each new window, the old one with the same place among its kin.
  std::vector<std::uint32_t> new_window_twins;
};

[[nodiscard]] Mapping map_schema(const SaveSchema& from, const Program& to);

}  // namespace flinch::detail
