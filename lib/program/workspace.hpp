#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "flinch/step.hpp"
#include "program/guard_tables.hpp"
#include "program/motions.hpp"

/// What a controller keeps while a call runs. `WorkLayout` says where each part lies.
namespace flinch::detail {

struct Promise;

/// Returns whether the bit was already set.
inline bool test_and_set(std::uint32_t* words, std::uint32_t bit) {
  const bool was = (words[bit / 32] >> (bit % 32) & 1U) != 0;
  words[bit / 32] |= 1U << (bit % 32);
  return was;
}

using FieldBits = std::array<std::uint32_t, limits::message_fields>;

/// Owns a message or an argument. It has no destructor, so that raw memory can hold it: call `clear`.
class PayloadBox {
 public:
  void take(Payload payload) {
    if (payload.type != nullptr) payload.type->move(payload.object, storage_.data());
    type_ = payload.type;
  }
  void clear() {
    if (type_ != nullptr) type_->destroy(storage_.data());
    type_ = nullptr;
  }
  [[nodiscard]] Payload get() { return {type_, storage_.data()}; }

 private:
  const PayloadType* type_ = nullptr;
  alignas(std::max_align_t) std::array<std::byte, limits::payload_bytes> storage_;
};

/// What a request asks for.
struct Order {
  enum class Kind : std::uint8_t { verb, message, transition };

  Kind kind = Kind::verb;
  Verb verb = Verb::change;
  /// The target, or any state in the layer meant. A message that has none is for all layers.
  StateIndex state = no_state;
  /// The message, if the definition declares it, or a chosen transition that had to wait for a change.
  std::uint32_t index = no_index;
  FieldBits fields{};
  Entry entry{};
};

struct Request {
  Request* next = nullptr;
  Order order;
  PayloadBox payload;
};

/// The waiting requests in order, drawn from a fixed pool.
struct RequestQueue {
  Request* first = nullptr;
  Request* spare = nullptr;
  /// How much of the pool has ever been used.
  std::uint32_t touched = 0;
};

struct Choice {
  std::uint32_t transition;
  /// Where its triggers end in the round's `uses`.
  std::uint32_t uses_end;
  /// The outermost state that it enters, if any.
  StateIndex top;
  /// False once a request has exited its source, before it could fire.
  bool who;
};

/// A transition that is holding its target.
struct Hold {
  std::uint32_t transition;
  bool who;
};

/// The choices of one round, and the triggers that each will use if it fires.
struct Round {
  Choice* choices;
  std::uint32_t* uses;
  std::uint32_t count;
};

/// What `Step` tells callbacks of the change under way.
struct ChangeInfo {
  StateIndex from = no_state;
  StateIndex to = no_state;
  Cause cause = Cause::none;
};

/// One change of state, as a plan that follows this in memory. Planning first is what lets it wait for a
/// coroutine, and lets it be finished in silence after a callback has thrown.
struct Change {
  struct Item {
    /// In `Program::steps`.
    std::uint32_t step;
    /// For a resume: how long the state had been active.
    std::int64_t age;
  };

  [[nodiscard]] Item* items() { return reinterpret_cast<Item*>(this + 1); }
  [[nodiscard]] bool under_way() const { return next < count; }

  std::uint32_t count = 0;
  std::uint32_t next = 0;
  /// The ops that the step at `next` has still to run, once it has begun.
  Range ops{};
  bool begun = false;
  ChangeInfo info{};
  std::int32_t priority = 0;
  /// The coroutine that it waits for.
  Promise* blocker = nullptr;
  /// Only in a layer that has a player.
  Entry entry;
  /// Copies, which only a change that can wait needs.
  FieldBits fields;
  PayloadBox argument;
};

/// An agent's suspended coroutines, oldest first. The storage for their frames follows this in memory.
struct alignas(std::max_align_t) TaskList {
  static std::size_t bytes_for(std::size_t frame_bytes) {
    return sizeof(TaskList) + (frame_bytes / alignof(TaskList) + 2) * alignof(TaskList);
  }

  Promise* first = nullptr;
  std::uint64_t tick = 0;
};

/// How far a coroutine in a `do` has come since its state was entered.
enum class Body : std::uint8_t { waiting, running, finished };

}  // namespace flinch::detail
