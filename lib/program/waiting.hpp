#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "program/program.hpp"

/// Messages that a state has deferred.
namespace flinch::detail {

/// One agent's waiting messages, oldest first. Each is its message, its layer and its fields.
class WaitingView {
 public:
  /// `records` is where that agent's stacks begin.
  WaitingView(const Program& program, std::byte* records)
      : words_(program.layout.waiting_words == 0
                   ? nullptr
                   : reinterpret_cast<std::uint32_t*>(records + program.layout.waiting)),
        stride_(program.layout.waiting_words) {}

  [[nodiscard]] std::uint32_t size() const { return words_ == nullptr ? 0 : words_[0]; }
  [[nodiscard]] std::uint32_t message(std::uint32_t index) const { return entry(index)[0]; }
  [[nodiscard]] std::uint32_t layer(std::uint32_t index) const { return entry(index)[1]; }
  [[nodiscard]] std::span<const std::uint32_t> fields(std::uint32_t index) const {
    return {entry(index) + 2, stride_ - 2};
  }

  /// There must be room. `fields` has at least as many as the widest deferred message.
  void push(std::uint32_t message, std::uint32_t layer, const std::uint32_t* fields) const {
    std::uint32_t* added = entry(words_[0]++);
    added[0] = message;
    added[1] = layer;
    std::copy_n(fields, stride_ - 2, added + 2);
  }
  void erase(std::uint32_t index) const {
    std::copy(entry(index + 1), entry(size()), entry(index));
    --words_[0];
  }
  void clear() const {
    if (words_ != nullptr) words_[0] = 0;
  }

 private:
  [[nodiscard]] std::uint32_t* entry(std::size_t index) const { return words_ + 1 + index * stride_; }

  std::uint32_t* words_;
  std::size_t stride_;
};

/// Whether an active state of the layer defers the message.
template <class Agent>
bool defers(const Program& program, const Agent& agent, std::uint32_t layer, std::uint32_t message) {
  return std::ranges::any_of(program.lists[program.messages[message].deferrers], [&](std::uint32_t state) {
    return program.states[state].layer == layer && agent.is_active(static_cast<StateIndex>(state));
  });
}

/// The oldest waiting message that nothing defers any more, or `no_index`.
template <class Agent>
std::uint32_t find_released(const Program& program, const Agent& agent) {
  const WaitingView waiting = agent.waiting();
  for (std::uint32_t index = 0; index < waiting.size(); ++index) {
    if (!defers(program, agent, waiting.layer(index), waiting.message(index))) return index;
  }
  return no_index;
}

}  // namespace flinch::detail
