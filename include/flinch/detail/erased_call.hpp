#pragma once

#include <cstddef>
#include <cstdint>

#include "flinch/fwd.hpp"

/// A callback with its types erased, in two forms: for one agent, and as a loop over a crowd's agents that is
/// compiled with the callback inside it. `target` is the shared object that the code was registered with, and
/// `data` the agent's own. `context` is null for `NoContext`.
namespace flinch::detail {

/// Some agents of one block of a crowd, by their lanes.
struct Batch {
  const std::uint32_t* lanes;
  const std::uint32_t* lanes_end;
  /// Those of lane 0. Strides are in bytes.
  std::byte* contexts;
  std::size_t context_stride;
  std::byte* data;
  std::size_t data_stride;
  /// Set before each call, so that the `Step` stands for that agent.
  std::uint32_t* current_lane;
};

void link_coroutines(Program& program);

struct Callback {
  using One = void (*)(const void* target, void* data, void* context, Step& step);
  using Each = void (*)(const void* target, Batch batch, Step& step);

  /// `Code` is a lambda that captures nothing and takes what `One` does. A crowd runs no coroutines.
  template <bool Coroutine, class Code>
  static Callback of(Code code) {
    if constexpr (Coroutine) {
      return {code, nullptr, detail::link_coroutines};
    } else {
      return {code, [](const void* target, Batch batch, Step& step) {
                for (const std::uint32_t* next = batch.lanes; next != batch.lanes_end; ++next) {
                  const std::size_t lane = *batch.current_lane = *next;
                  Code{}(target, batch.data + lane * batch.data_stride,
                         batch.contexts + lane * batch.context_stride, step);
                }
              }};
    }
  }

  [[nodiscard]] bool is_coroutine() const { return link_coroutines != nullptr; }

  One call = nullptr;
  Each call_each = nullptr;
  /// Set if `call` launches a coroutine. A game that has none links none of the code for them.
  void (*link_coroutines)(Program& program) = nullptr;
};

struct Predicate {
  using One = bool (*)(const void* target, const void* context, const Step& step);
  /// `answers` is by lane.
  using Each = void (*)(const void* target, Batch batch, const Step& step, bool* answers);

  template <class Code>
  static Predicate of(Code code) {
    return {code, [](const void* target, Batch batch, const Step& step, bool* answers) {
              for (const std::uint32_t* next = batch.lanes; next != batch.lanes_end; ++next) {
                const std::size_t lane = *batch.current_lane = *next;
                answers[lane] = Code{}(target, batch.contexts + lane * batch.context_stride, step);
              }
            }};
  }

  One test = nullptr;
  Each test_each = nullptr;
};

}  // namespace flinch::detail
