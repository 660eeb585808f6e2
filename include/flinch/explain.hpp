#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/duration.hpp"
#include "flinch/fwd.hpp"
#include "flinch/handles.hpp"
#include "flinch/result.hpp"
#include "flinch/value.hpp"

/// Why a reaction or a transition did or did not fire. Nothing here calls the game's code.
namespace flinch {

namespace detail {
class Recording;
struct TickRecord;
}  // namespace detail

/// Picks a transition as the model declares it.
struct TransitionId {
  State source{};
  /// Its place in the source's `transitions`.
  std::uint32_t index = 0;
  /// The branch that its `else` adds.
  bool otherwise = false;
  /// Which of its weighted targets.
  std::uint32_t option = 0;

  bool operator==(const TransitionId&) const = default;
};

enum class Verdict : std::uint8_t {
  fired,
  source_inactive,  ///< When the tick decided.
  condition_false,
  outranked,        ///< By `rival_transition`, or by `rival_reaction` of the same group.
  blocked_by_hold,  ///< `rival_transition` holds a state that it would exit.
  target_active,
  stack_full,
  stack_empty,
  no_message,  ///< The message that it waits on did not reach its source.
  changing,    ///< A change of no lower priority was waiting on a coroutine.
  locked,      ///< It would exit `locked_state`.
  no_weight,   ///< A weighted target whose weight was not above 0.
  not_drawn,   ///< A weighted target that lost the draw to `rival_transition`.
};

/// A name, a comparison, or an `in`, `after`, `every`, `held` or `within`, with any `!` that stands right
/// before it.
struct Term {
  /// Bytes of the `when` text.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  /// Of those bytes. Absent for a decision that did not need to be asked.
  std::optional<bool> truth{};
  /// Whether it is one of the reasons why the whole condition was true, or was false.
  bool decisive = false;
  /// What it read: a name's value, both sides of a comparison, or the seconds elapsed and the limit.
  std::vector<Value> values{};
  /// Such as `grounded is false`, `vx < 8 but vx is 8.3` or `jump lapsed 2 ticks ago`.
  std::string sentence{};
};

struct Explanation {
  /// What is explained: one of the two is empty.
  Reaction reaction{};
  TransitionId transition{};

  Verdict verdict = Verdict::fired;
  Reaction rival_reaction{};
  TransitionId rival_transition{};
  State locked_state{};
  /// In the order written. Empty if it has no condition, or was not tried.
  std::vector<Term> terms{};

  /// Such as `reaction Jump` or `Body/Idle -> Body/Run`.
  std::string subject{};
  /// Such as `fired` or `grounded is false`.
  std::string sentence{};
};

/// `subject: sentence`.
[[nodiscard]] std::string to_string(const Explanation& explanation);

/// One tick, with the messages sent from outside between it and the next. It is a view into its recorder,
/// valid until the controller next runs, is restored or is reloaded.
class RecordedTick {
 public:
  /// What came between it and the tick recorded before it.
  enum class Gap : std::uint8_t { none, restore, reload };

  /// The first tick recorded is 1. A start is 0, and the count begins again there.
  [[nodiscard]] std::uint64_t number() const;
  /// The controller's clock.
  [[nodiscard]] Duration time() const;
  /// What the controller ran then.
  [[nodiscard]] const AnyDefinition& definition() const;
  [[nodiscard]] Gap gap() const;

  /// As the conditions saw it. A trigger reads as whether this tick saw it.
  [[nodiscard]] Value value(const ParameterId& parameter) const;
  [[nodiscard]] bool is_reacting(const ReactionId& reaction) const;
  /// Of a decision, by its place in the model. Nothing if the tick's own round did not ask it.
  [[nodiscard]] std::optional<bool> answer(std::size_t decision) const;
  /// Those that fired, in order.
  [[nodiscard]] std::vector<TransitionId> transitions() const;
  /// When the tick ended. The list is in tree order, layers included.
  [[nodiscard]] bool is_active(const StateId& state) const;
  [[nodiscard]] std::vector<State> active_states() const;

  [[nodiscard]] Result<Explanation> explain(const ReactionId& reaction) const;
  [[nodiscard]] Result<Explanation> explain(const TransitionId& transition) const;
  /// The reaction of that name, then every transition that can enter the state of that name.
  [[nodiscard]] Result<std::vector<Explanation>> why(std::string_view name) const;

 private:
  friend class Recorder;

  explicit RecordedTick(const detail::TickRecord& record) : record_(&record) {}

  const detail::TickRecord* record_;
};

/// Keeps one controller's latest ticks. It takes its memory when it is attached, so ticks still allocate
/// nothing. Either of the two may be moved or destroyed first, but not from one of the controller's
/// callbacks.
class Recorder {
 public:
  enum class Keep : std::uint8_t {
    /// Restoring a snapshot forgets the ticks since it was taken. A start, a reload or a loaded game forgets
    /// them all.
    in_step,
    /// None of those forgets anything, and the ticks' numbers go on rising.
    everything,
  };

  /// Keeps the latest `ticks`, and at least one.
  explicit Recorder(std::size_t ticks = 1, Keep keep = Keep::in_step);
  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;
  ~Recorder();

  /// Leaves any other controller, forgets what it had, and records from the next tick on.
  /// Does nothing if it is attached to this one already.
  void attach(AnyController& controller);
  /// What has been recorded can still be read.
  void detach();
  [[nodiscard]] bool is_attached_to(const AnyController& controller) const;
  /// One that has the same ticks and is attached to nothing, to read while this one goes on.
  [[nodiscard]] Recorder copy() const;

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool empty() const { return size() == 0; }
  /// Oldest first. These stop the program if the tick is not there; see failure.hpp.
  [[nodiscard]] RecordedTick operator[](std::size_t index) const;
  [[nodiscard]] RecordedTick latest() const { return (*this)[size() - 1]; }

 private:
  std::size_t capacity_;
  Keep keep_;
  std::unique_ptr<detail::Recording> recording_;
};

}  // namespace flinch
