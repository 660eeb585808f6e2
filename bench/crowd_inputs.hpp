#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "flinch/crowd.hpp"
#include "workload.hpp"

namespace bench {

/// One tick of a workload as an ECS would hold it: an array for each number, and a bit array for each flag.
struct InputColumns {
  std::size_t agents = 0;
  std::vector<std::vector<std::uint64_t>> flags{};
  std::vector<std::vector<std::int32_t>> ints{};
  std::vector<std::vector<float>> floats{};
  /// Empty for a character without decisions.
  std::vector<std::uint16_t> answers{};
};

template <class Character>
[[nodiscard]] InputColumns transpose(const typename Character::Input* inputs, std::size_t agents) {
  InputColumns columns{agents};
  columns.flags.assign(Character::flag_names.size(), std::vector<std::uint64_t>((agents + 63) / 64));
  columns.ints.assign(Character::int_names.size(), std::vector<std::int32_t>(agents));
  columns.floats.assign(Character::float_names.size(), std::vector<float>(agents));
  for (std::size_t agent = 0; agent < agents; ++agent) {
    const auto row = Character::lay_out(inputs[agent]);
    for (std::size_t i = 0; i < columns.flags.size(); ++i)
      columns.flags[i][agent / 64] |= (std::uint64_t{row.flags} >> i & 1U) << agent % 64;
    for (std::size_t i = 0; i < row.ints.size(); ++i) columns.ints[i][agent] = row.ints[i];
    for (std::size_t i = 0; i < row.floats.size(); ++i) columns.floats[i][agent] = row.floats[i];
    if (Character::has_decisions) columns.answers.push_back(row.answers);
  }
  return columns;
}

/// By tick. Made on first use, and kept.
template <class Character>
[[nodiscard]] const std::vector<InputColumns>& columns_of(const Workload<Character>& workload) {
  static std::map<std::size_t, std::vector<InputColumns>> made;
  std::vector<InputColumns>& ticks = made[workload.agents()];
  while (ticks.size() < workload.ticks())
    ticks.push_back(transpose<Character>(workload.inputs(ticks.size()), workload.agents()));
  return ticks;
}

/// The handles of the parameters that the game writes.
struct Parameters {
  template <class Handle>
  struct Flag {
    Handle handle;
    std::size_t column;
  };
  using Names = std::span<const char* const>;

  template <class Character>
  static Parameters of(const flinch::AnyDefinition& definition) {
    return {definition, Character::flag_names, Character::int_names, Character::float_names};
  }
  Parameters(const flinch::AnyDefinition& definition, Names flag_names, Names int_names, Names float_names);

  /// Hands the crowd every input of the agents in `blocks`.
  void write(flinch::AnyCrowd& crowd, const InputColumns& inputs, flinch::Blocks blocks) const;

  std::vector<Flag<flinch::Bool>> bools;
  std::vector<Flag<flinch::Trigger>> triggers;
  std::vector<flinch::Int> ints;
  std::vector<flinch::Float> floats;
};

}  // namespace bench
