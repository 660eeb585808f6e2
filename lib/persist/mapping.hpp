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
  /// The last two together, by `OwnerIndex`.
  std::vector<OwnerIndex> owners;
  /// An action with data may have gone to another owner.
  std::vector<std::uint32_t> parts;

  /// Windows that watch the same thing share a stamp. For each old and each new window, the first old one
  /// that does.
  std::vector<std::uint32_t> old_window_kin;
  std::vector<std::uint32_t> new_window_kin;
  /// For each new window, the old one with the same place among its kin.
  std::vector<std::uint32_t> new_window_twins;
};

/// `to` is the schema of `program`.
[[nodiscard]] Mapping map_schema(const SaveSchema& from, const SaveSchema& to, const Program& program);
/// The step of that which follows the parameters and the owners.
[[nodiscard]] std::vector<std::uint32_t> map_parts(const SaveSchema& from, const SaveSchema& to,
                                                   const Mapping& mapping);

}  // namespace flinch::detail
