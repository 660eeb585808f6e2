#include "debug/recording.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "flinch/controller.hpp"
#include "flinch/explain.hpp"
#include "flinch/failure.hpp"
#include "program/access.hpp"
#include "runtime/tick/reactions.hpp"
#include "runtime/watchers.hpp"

namespace flinch {
namespace detail {
namespace {

/// The most that `weigh` can add up to over the transitions tried in a tick: those of the states that are
/// active together, and any that belongs to an instant state, waits on a message or can wait for a coroutine.
template <class Weigh>
std::size_t most_tried(const Program& program, const Weigh& weigh) {
  const auto is_polled_once = [&](const Transition& transition) {
    return transition.message == no_index && program.states[transition.source].instant == no_state &&
           !program.layers[transition.layer].has_async_changes;
  };
  std::uint64_t total = heaviest_configuration(program, [&](const Transition& transition) {
    return is_polled_once(transition) ? weigh(transition) : 0U;
  });
  for (const Transition& transition : program.transitions)
    total += is_polled_once(transition) ? 0U : weigh(transition);
  return static_cast<std::size_t>(total);
}

}  // namespace

Recording::Recording(Instance& agent, std::size_t capacity, Recorder::Keep keep)
    : agent_(&agent), definition_(program_of(agent).self), ring_(capacity), keep_(keep) {
  reserve();
  Watchers& watchers = watch(agent);
  watchers.observers.push_back(this);
  next_ = std::exchange(watchers.sink, this);
}

Recording::Recording(const Recording& other)
    : Observer(other),
      agent_(nullptr),
      definition_(other.definition_),
      ring_(other.ring_),
      oldest_(other.oldest_),
      size_(other.size_),
      keep_(other.keep_) {}

void Recording::detach() {
  if (agent_ == nullptr) return;
  Watchers& watchers = *agent_->watchers;
  TraceSink** link = &watchers.sink;
  while (*link != this) link = &static_cast<Recording*>(*link)->next_;
  *link = std::exchange(next_, nullptr);
  stop_watching(*std::exchange(agent_, nullptr), *this);
}

const Program& Recording::program() const { return Access::program(definition_); }

void Recording::reserve() {
  definition_ = program_of(*agent_).self;
  const Program& all = program();
  const std::size_t trials = most_tried(all, [](const Transition&) { return 1U; });
  const std::size_t readings =
      most_tried(all, [&](const Transition& transition) { return node_count(all, transition.condition); });
  for (TickRecord& record : ring_) {
    record.block.reserve((all.layout.plain_size + 7) / 8);
    record.decisions.reserve(2 * std::size_t{words_for(all.decisions.size())});
    record.fates.reserve(all.parameters.size());
    record.tips.reserve(all.layout.track_count);
    if (size_ == 0) record.definition.reset();
    record.readings.reserve(readings);
    record.trials.reserve(trials);
    record.fired.reserve(trials);
  }
  unread_.reserve(trials);
  trial_places_.assign(all.transitions.size(), 0);
  fates_.assign(all.parameters.size(), {});
}

void Recording::interrupt(RecordedTick::Gap gap) {
  if (keep_ == Recorder::Keep::in_step) size_ = 0;
  is_open_ = false;
  if (gap_ != RecordedTick::Gap::restore) gap_ = gap;
  std::fill(fates_.begin(), fates_.end(), TriggerFate{});
}

void Recording::open_record(std::uint64_t first) {
  const std::uint64_t number = size_ == 0 ? first : latest().number + 1;
  if (size_ == ring_.size()) {
    oldest_ = wrap(oldest_ + 1);
  } else {
    ++size_;
  }
  TickRecord& record = latest();
  if (record.definition != definition_) {
    const Program& all = program();
    record.definition = definition_;
    record.block.resize((all.layout.plain_size + 7) / 8);
    record.decisions.resize(2 * std::size_t{words_for(all.decisions.size())});
    record.fates.resize(all.parameters.size());
    record.tips.resize(all.layout.track_count);
  }
  is_open_ = true;
  record.gap = std::exchange(gap_, RecordedTick::Gap::none);
  record.number = number;
  record.clock = agent_->clock;
  record.decided = false;
  std::memcpy(record.block.data(), static_cast<const void*>(agent_), program().layout.plain_size);
  std::copy_n(AgentView{*agent_}.tips(), record.tips.size(), record.tips.begin());
  record.readings.clear();
  record.trials.clear();
  record.fired.clear();
}

void Recording::rewind() {
  while (size_ != 0 && latest().clock > agent_->clock) --size_;
  if (size_ != 0 && (latest().clock != agent_->clock || agent_->life != Life::running)) size_ = 0;
  for (TriggerFate& trigger : fates_) {
    if (size_ == 0 || trigger.tick > latest().number) trigger = {};
  }
  is_open_ = size_ != 0;
  if (is_open_) std::copy_n(AgentView{*agent_}.tips(), latest().tips.size(), latest().tips.begin());
}

void Recording::on_event(const Event& event, Step& /*step*/) {
  using Kind = Event::Kind;
  if (event.kind == Kind::tick_began) return open_record(1);
  if (!is_open_) return;
  if (event.kind == Kind::state_entered || event.kind == Kind::state_exited) {
    const auto state = static_cast<StateIndex>(index_hint(event.state));
    const StateRecord& record = program().states[state];
    latest().tips[record.track] = event.kind == Kind::state_entered ? state : record.above;
  } else if (event.kind == Kind::trigger_fired) {
    fates_[index_hint(event.parameter)] = {};
  } else if (event.kind == Kind::trigger_used || event.kind == Kind::trigger_lapsed) {
    // A buffer runs out as a tick begins, so that tick never saw it.
    fates_[index_hint(event.parameter)] = {event.kind == Kind::trigger_used ? Fate::used : Fate::lapsed,
                                           latest().number - (latest().decided ? 0 : 1)};
  }
}

void Recording::started() {
  interrupt(gap_);
  open_record(0);
  if (next_ != nullptr) next_->started();
}

void Recording::round_began(RoundKind kind) {
  round_ = kind;
  unread_.clear();
  if (!is_open_) open_record(0);
  if (next_ != nullptr) next_->round_began(kind);
}

Trial& Recording::trial_of(std::uint32_t transition) {
  std::vector<Trial>& trials = latest().trials;
  std::uint32_t& place = trial_places_[transition];
  if (place >= trials.size() || trials[place].transition != transition) {
    place = static_cast<std::uint32_t>(trials.size());
    trials.push_back({.transition = transition, .target = program().transitions[transition].target});
  }
  return trials[place];
}

void Recording::read_condition(Executor& executor, Trial& trial) {
  TickRecord& record = latest();
  const std::uint32_t condition = program().transitions[trial.transition].condition;
  if (trial.readings == no_index) {
    trial.readings = static_cast<std::uint32_t>(record.readings.size());
    record.readings.resize(record.readings.size() + node_count(program(), condition));
  }
  const WorkLayout& work = program().layout.work;
  RoundView{executor.view(),
            executor.work<std::uint32_t>(work.asked),
            executor.work<std::uint32_t>(work.answers),
            fates_.data(),
            record.number,
            executor.sees_triggers(),
            0,
            executor.delivering,
            executor.fields}
      .read(condition, record.readings.data() + trial.readings);
}

void Recording::tried(Executor& executor, std::uint32_t transition, Outcome outcome, std::uint32_t rival) {
  if (next_ != nullptr) next_->tried(executor, transition, outcome, rival);
  if (!is_open_) return;
  Trial& trial = trial_of(transition);
  if (trial.fired) return;
  trial.outcome = outcome;
  trial.rival = rival;
  if (const Transition& record = program().transitions[transition]; record.move == model::Move::pop) {
    const StackView stack = executor.view().stack(program().layers[record.layer]);
    trial.target = stack.depth() != 0 ? stack.top() : no_state;
  }
  // Later transitions may ask more decisions. A message's round cannot wait for them: its handlers may write.
  if (round_ == RoundKind::instant) unread_.push_back(transition);
  if (round_ == RoundKind::message) read_condition(executor, trial);
}

void Recording::round_decided(Executor& executor, RoundKind kind) {
  if (next_ != nullptr) next_->round_decided(executor, kind);
  if (!is_open_) return;
  for (const std::uint32_t transition : unread_) read_condition(executor, trial_of(transition));
  if (kind != RoundKind::tick) return;

  const Program& all = program();
  TickRecord& record = latest();
  record.decided = true;
  record.dt = executor.elapsed().units();
  record.clock = agent_->clock;
  std::memcpy(record.block.data(), static_cast<const void*>(agent_), all.layout.plain_size);
  for (std::size_t bank = 0; bank < all.reaction_banks.size(); ++bank)
    record.agent(all).reacting()[bank] = decided_reactions(executor, bank);
  const std::size_t words = record.decisions.size() / 2;
  std::copy_n(executor.work<std::uint32_t>(all.layout.work.asked), words, record.decisions.data());
  std::copy_n(executor.work<std::uint32_t>(all.layout.work.answers), words, record.decisions.data() + words);
  std::copy(fates_.begin(), fates_.end(), record.fates.begin());
}

void Recording::firing(Executor& executor, std::uint32_t transition) {
  if (next_ != nullptr) next_->firing(executor, transition);
  if (!is_open_) return;
  Trial& trial = trial_of(transition);
  if (trial.fired) return;
  // One that waited for a coroutine was chosen in an earlier tick.
  if (trial.outcome != Outcome::chosen) read_condition(executor, trial);
  trial.outcome = Outcome::chosen;
  trial.fired = true;
  latest().fired.push_back(transition);
}

void Recording::replaced(Instance& agent, Replacement how) {
  agent_ = &agent;
  if (next_ != nullptr) next_->replaced(agent, how);
  if (how == Replacement::migration) {
    interrupt(RecordedTick::Gap::reload);
    reserve();
  } else if (keep_ == Recorder::Keep::everything) {
    interrupt(RecordedTick::Gap::restore);
  } else {
    rewind();
  }
}

void Recording::agent_destroyed() {
  agent_ = nullptr;
  if (next_ != nullptr) std::exchange(next_, nullptr)->agent_destroyed();
}

}  // namespace detail

Recorder::Recorder(std::size_t ticks, Keep keep) : capacity_(std::max<std::size_t>(ticks, 1)), keep_(keep) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::attach(AnyController& controller) {
  if (is_attached_to(controller)) return;
  recording_ = std::make_unique<detail::Recording>(*detail::Access::instance(controller), capacity_, keep_);
}

void Recorder::detach() {
  if (recording_) recording_->detach();
}

bool Recorder::is_attached_to(const AnyController& controller) const {
  return recording_ && recording_->agent() == &detail::Access::instance(controller);
}

Recorder Recorder::copy() const {
  Recorder result{capacity_, keep_};
  if (recording_) result.recording_ = std::make_unique<detail::Recording>(*recording_);
  return result;
}

std::size_t Recorder::size() const { return recording_ ? recording_->size() : 0; }

RecordedTick Recorder::operator[](std::size_t index) const {
  if (index >= size()) detail::fail("a Recorder was asked for a tick that it does not have; check size()");
  return RecordedTick{(*recording_)[index]};
}

}  // namespace flinch
