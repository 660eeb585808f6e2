#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "flinch/step.hpp"
#include "program/records.hpp"

/// What a call keeps while it runs. `WorkLayout` says where each part lies.
namespace flinch::detail {

struct Promise;

constexpr std::uint32_t words_for(std::size_t bits) { return static_cast<std::uint32_t>((bits + 31) / 32); }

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
  /// The target, or any state in the layer meant.
  StateIndex state = no_state;
  /// The message, if the definition declares it, or a chosen transition that had to wait for a change.
  std::uint32_t index = no_index;
  FieldBits fields{};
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

/// A transition to try, and whether a screen has already found its condition true.
struct Candidate {
  std::uint32_t transition;
  bool proven;
};

struct Choice {
  std::uint32_t transition;
  /// The outermost state that it exits; none if a change under way has left nothing there.
  StateIndex exits;
  /// A request exited its source before it could fire.
  bool dropped;
  /// Where its triggers end in the round's `uses`.
  std::uint32_t uses_end;
};

/// The choices of one round, and the triggers that each will use if it fires.
struct Round {
  Choice* choices = nullptr;
  std::uint32_t* uses = nullptr;
  std::uint32_t count = 0;
};

/// What `Step` tells callbacks of the change under way.
struct Passage {
  StateIndex from = no_state;
  StateIndex to = no_state;
  Cause cause = Cause::none;
};

/// One transition, planned as a list of actions that follows this in memory. Planning first is what lets
/// it wait for a coroutine, and lets it be finished in silence after a callback has thrown.
struct Change {
  struct Action {
    enum class Kind : std::uint8_t { exit, suspend, run, enter, resume };

    Kind kind;
    StateIndex state;
    /// For a resume: how long the state had been active.
    std::int64_t age;
  };

  [[nodiscard]] Action* actions() { return reinterpret_cast<Action*>(this + 1); }

  std::uint32_t count = 0;
  std::uint32_t next = 0;
  /// The ops that the action at `next` has still to run, once it has begun.
  Range ops{};
  bool begun = false;
  Passage passage{};
  std::int32_t priority = 0;
  /// The transition's own effects.
  Range run{};
  /// The coroutine that it waits for.
  Promise* blocker = nullptr;

  /// Copies, which only a change that can wait needs.
  FieldBits fields;
  PayloadBox argument;

  [[nodiscard]] bool under_way() const { return next < count; }
};

}  // namespace flinch::detail
