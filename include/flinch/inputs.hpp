#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include "flinch/agent.hpp"
#include "flinch/definition.hpp"

namespace flinch {

namespace detail {

/// Flags that follow each other both in the game's word and in one of the agent's.
struct FlagRun {
  void write(std::uint32_t* cells, std::uint32_t flags) const {
    std::uint32_t* word = cells + cell;
    flags = std::rotl(flags, rotation);
    word[0] ^= (word[0] ^ flags) & bools;
    word[1] |= flags & triggers;
  }

  std::uint32_t cell = 0;
  int rotation = 0;
  std::uint32_t bools = 0;
  std::uint32_t triggers = 0;
};

struct InputFlags {
  explicit InputFlags(const AnyDefinition& owner);

  const ProgramHead* program = nullptr;
  FlagRun first_run;
  std::vector<FlagRun> other_runs;
  /// The flags, then the numbers.
  std::vector<Parameter> members;
  /// Keeps another definition from taking the address in `program`.
  AnyDefinition definition;
};

Result<InputFlags> find_inputs(const AnyDefinition& definition, std::span<const ParameterId> flags,
                               std::span<const ParameterId> numbers, std::span<const ParameterType> types,
                               std::span<std::uint32_t> cells);

Status write_inputs(Instance& agent, const InputFlags& inputs, std::uint32_t flags,
                    std::initializer_list<std::uint32_t> numbers);

}  // namespace detail

/// A handle to everything that a game feeds an agent each frame, so that one call, checked once, sets it
/// all: up to 32 bools and triggers as the bits of a word, such as a pad's buttons, and then a value for each
/// of `Numbers`, which are `Int` or `Float`.
template <class... Numbers>
class Inputs {
  static_assert(((std::is_same_v<Numbers, Int> || std::is_same_v<Numbers, Float>)&&...),
                "flinch: the numbers of Inputs are flinch::Int or flinch::Float");

 public:
  /// The first of `flags` is the lowest bit.
  static Result<Inputs> find(const AnyDefinition& definition, std::initializer_list<ParameterId> flags,
                             const std::array<ParameterId, sizeof...(Numbers)>& numbers = {}) {
    constexpr std::array<ParameterType, sizeof...(Numbers)> types{Numbers::type...};
    Cells cells{};
    auto found = detail::find_inputs(definition, flags, numbers, types, cells);
    if (!found) return found.diagnostics();
    return Inputs{*std::move(found), cells};
  }

  /// Sets each bool to its bit, fires each trigger whose bit is 1, and sets the numbers. If an integer does
  /// not fit its parameter, it sets nothing.
  template <class... Values>
  Status set(Agent& agent, std::uint32_t flags, Values... values) const {
    static_assert(sizeof...(Values) == sizeof...(Numbers), "flinch: give a value for each of the numbers");
    if (!(detail::is_storable<Numbers::type>(values) && ...)) [[unlikely]]
      return refuse(agent, values...);
    detail::Instance& instance = *agent.instance_;
    if (flags_.program != instance.program || instance.writable == 0) [[unlikely]] {
      return detail::write_inputs(instance, flags_, flags, {bits<Numbers>(values)...});
    }
    flags_.first_run.write(instance.cells(), flags);
    for (const detail::FlagRun& run : flags_.other_runs) run.write(instance.cells(), flags);
    [[maybe_unused]] const std::uint32_t* cell = cells_.data();
    ((instance.cells()[*cell++] = bits<Numbers>(values)), ...);
    return Status::ok;
  }

 private:
  using Cells = std::array<std::uint32_t, sizeof...(Numbers)>;

  Inputs(detail::InputFlags flags, const Cells& cells) : flags_(std::move(flags)), cells_(cells) {}

  /// Offers the agent just the values that it refuses, so that its faults name them.
  template <class... Values>
  Status refuse([[maybe_unused]] Agent& agent, Values... values) const {
    [[maybe_unused]] std::size_t member = flags_.members.size() - sizeof...(Numbers);
    ((detail::is_storable<Numbers::type>(values) ? Status::ok : agent.set(flags_.members[member], values),
      ++member),
     ...);
    return Status::too_wide;
  }

  template <class Handle, class T>
  static std::uint32_t bits(T value) {
    return detail::to_cell(detail::to_stored<Handle::type>(value));
  }

  detail::InputFlags flags_;
  Cells cells_;
};

}  // namespace flinch
