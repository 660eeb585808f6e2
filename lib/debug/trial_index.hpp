#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "debug/tick_record.hpp"

namespace flinch::detail {

/// What became of each transition in a recorded tick. It is made for a question, so that recording need not
/// keep it.
class TrialIndex {
 public:
  TrialIndex(const Program& its_program, const TickRecord& its_record);

  /// Nothing if the transition was not tried.
  [[nodiscard]] std::optional<Trial> find(std::uint32_t transition) const;
  /// The transitions that fired on the message, in order.
  [[nodiscard]] std::span<const std::uint32_t> fired_on(std::uint32_t message) const;

  const Program& program;
  const TickRecord& record;

 private:
  std::unordered_map<std::uint32_t, const Trial*> listed_;
  std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> fired_on_;
};

}  // namespace flinch::detail
