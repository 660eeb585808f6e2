#include "debug/recording.hpp"

#include <algorithm>
#include <cassert>
#include <memory>
#include <utility>

#include "flinch/controller.hpp"
#include "flinch/explain.hpp"
#include "program/access.hpp"
#include "runtime/tick/evaluate.hpp"
#include "runtime/watchers.hpp"

namespace flinch {
namespace detail {
namespace {

std::uint32_t node_count(const Program& program, std::uint32_t condition) {
  return condition == no_index ? 0 : program.nodes[condition].end - condition;
}

/// The most that `weigh` can add up to over the transitions tried in a tick: those of the states that are
/// active together, and any that belongs to an instant state or waits on a message.
template <class Weigh>
std::size_t most_tried(const Program& program, const Weigh& weigh) {
  const auto is_polled_once = [&](const Transition& transition) {
    return transition.message == no_index && program.states[transition.source].instant == no_state;
  };
  std::uint64_t total = heaviest_configuration(program, [&](const Transition& transition) {
    return is_polled_once(transition) ? weigh(transition) : 0U;
  });
  for (const Transition& transition : program.transitions)
    total += is_polled_once(transition) ? 0U : weigh(transition);
  return static_cast<std::size_t>(total);
}

}  // namespace

Recording::Recording(Instance& agent, std::size_t capacity)
    : agent_(&agent), definition_(program_of(agent).self), ring_(capacity) {
  reserve();
  Watchers& watchers = watch(agent);
  watchers.observers.push_back(this);
  next_ = std::exchange(watchers.probe, this);
}

void Recording::detach() {
  if (agent_ == nullptr) return;
  Watchers& watchers = *agent_->watchers;
  Probe** link = &watchers.probe;
  while (*link != this) link = &static_cast<Recording*>(*link)->next_;
  *link = std::exchange(next_, nullptr);
  std::replace(watchers.observers.begin(), watchers.observers.end(), static_cast<Observer*>(this),
               static_cast<Observer*>(nullptr));
  prune_watchers(*std::exchange(agent_, nullptr));
}

const Program& Recording::program() const { return Access::program(definition_); }

void Recording::reserve() {
  definition_ = program_of(*agent_).self;
  const Program& all = program();
  size_ = 0;
  reaction_nodes_ = 0;
  for (const ReactionRecord& reaction : all.reactions) {
    if (reaction.condition != no_index)
      reaction_nodes_ = std::max(reaction_nodes_, all.nodes[reaction.condition].end);
  }
  const std::size_t trials = most_tried(all, [](const Transition&) { return 1U; });
  const std::size_t readings =
      most_tried(all, [&](const Transition& transition) { return node_count(all, transition.condition); });
  for (TickRecord& record : ring_) {
    record.cells.resize(all.initial_cells.size());
    record.reacting.resize(all.block.reaction_words);
    record.active.resize(all.block.slot_count);
    record.readings.reserve(reaction_nodes_ + readings);
    record.trials.reserve(trials);
    record.fired.reserve(trials);
  }
  trial_places_.assign(all.transitions.size(), 0);
  fates_.assign(all.parameters.size(), {});
}

void Recording::open_record(std::uint64_t number) {
  if (size_ == ring_.size()) {
    oldest_ = (oldest_ + 1) % ring_.size();
  } else {
    ++size_;
  }
  TickRecord& record = latest();
  record.number = number;
  record.clock = agent_->clock;
  record.decided = false;
  std::copy_n(agent_->cells(), record.cells.size(), record.cells.begin());
  std::fill(record.reacting.begin(), record.reacting.end(), 0U);
  std::copy_n(AgentView{*agent_}.active(), record.active.size(), record.active.begin());
  record.readings.resize(reaction_nodes_);
  record.trials.clear();
  record.fired.clear();
}

void Recording::rewind() {
  while (size_ != 0 && latest().clock > agent_->clock) --size_;
  if (size_ != 0 && (latest().clock != agent_->clock || agent_->life != Life::running)) size_ = 0;
  for (TriggerFate& trigger : fates_) {
    if (size_ == 0 || trigger.tick > latest().number) trigger = {};
  }
  if (size_ != 0) std::copy_n(AgentView{*agent_}.active(), latest().active.size(), latest().active.begin());
}

void Recording::on_event(const Event& event, Step& /*step*/) {
  using Kind = Event::Kind;
  if (event.kind == Kind::tick_began) return open_record(size_ == 0 ? 1 : latest().number + 1);
  if (size_ == 0) return;
  if (event.kind == Kind::state_entered || event.kind == Kind::state_exited) {
    const auto state = static_cast<StateIndex>(index_hint(event.state));
    latest().active[program().states[state].slot] = event.kind == Kind::state_entered ? state : no_state;
  } else if (event.kind == Kind::transition) {
    note_fired(event);
  } else if (event.kind == Kind::trigger_fired) {
    fates_[index_hint(event.parameter)] = {};
  } else if (event.kind == Kind::trigger_used || event.kind == Kind::trigger_lapsed) {
    // A buffer runs out as a tick begins, so that tick never saw it.
    fates_[index_hint(event.parameter)] = {event.kind == Kind::trigger_used ? Fate::used : Fate::lapsed,
                                           latest().number - (latest().decided ? 0 : 1)};
  }
}

void Recording::note_fired(const Event& event) {
  TickRecord& record = latest();
  for (Trial& trial : record.trials) {
    const Transition& transition = program().transitions[trial.transition];
    if (trial.outcome != Outcome::chosen || trial.fired) continue;
    if (transition.source != index_hint(event.state) || transition.declared != event.transition) continue;
    trial.fired = true;
    record.fired.push_back(trial.transition);
  }
}

void Recording::started() {
  size_ = 0;
  std::fill(fates_.begin(), fates_.end(), TriggerFate{});
  open_record(0);
  if (next_ != nullptr) next_->started();
}

void Recording::round_began(Engine& engine, RoundKind kind) {
  round_ = kind;
  if (size_ == 0) open_record(0);
  if (next_ != nullptr) next_->round_began(engine, kind);
}

void Recording::rule_tried(Engine& engine, std::uint32_t transition, Outcome outcome, std::uint32_t other) {
  if (size_ != 0) note_trial(engine, transition, outcome, other);
  if (next_ != nullptr) next_->rule_tried(engine, transition, outcome, other);
}

void Recording::note_trial(Engine& engine, std::uint32_t transition, Outcome outcome, std::uint32_t other) {
  TickRecord& record = latest();
  const Transition& tried = program().transitions[transition];
  std::uint32_t& place = trial_places_[transition];
  if (place >= record.trials.size() || record.trials[place].transition != transition) {
    place = static_cast<std::uint32_t>(record.trials.size());
    record.trials.push_back(
        {.transition = transition, .readings = static_cast<std::uint32_t>(record.readings.size())});
    record.readings.resize(record.readings.size() + node_count(program(), tried.condition));
  }
  Trial& trial = record.trials[place];
  if (trial.fired) return;
  trial.outcome = outcome;
  trial.other = other;
  trial.target = tried.target;
  if (tried.move == model::Move::pop) {
    const StackView stack = engine.view().stack(program().layers[program().states[tried.source].layer]);
    if (stack.depth() != 0) trial.target = stack.outermost(stack.depth() - 1);
  }
  // Later transitions may ask more decisions. A message's round cannot wait for them: its handlers may write.
  trial.open = round_ != RoundKind::message;
  if (!trial.open) read_condition(engine, tried.condition, trial.readings);
}

void Recording::round_decided(Engine& engine, RoundKind kind) {
  if (next_ != nullptr) next_->round_decided(engine, kind);
  if (size_ == 0) return;
  TickRecord& record = latest();
  for (Trial& trial : record.trials) {
    if (std::exchange(trial.open, false))
      read_condition(engine, program().transitions[trial.transition].condition, trial.readings);
  }
  if (kind != RoundKind::tick) return;
  record.decided = true;
  record.clock = agent_->clock;
  std::copy_n(agent_->cells(), record.cells.size(), record.cells.begin());
  std::copy_n(engine.work<std::uint32_t>(program().block.work.reacting), record.reacting.size(),
              record.reacting.begin());
  for (const ReactionRecord& reaction : program().reactions)
    read_condition(engine, reaction.condition, reaction.condition);
}

void Recording::read_condition(Engine& engine, std::uint32_t condition, std::uint32_t first_reading) {
  for (std::uint32_t offset = 0; offset < node_count(program(), condition); ++offset) {
    latest().readings[first_reading + offset] = read_node(engine, condition + offset);
  }
}

Reading Recording::read_node(Engine& engine, std::uint32_t index) {
  const AgentView view = engine.view();
  const Node& node = view.program.nodes[index];
  const auto limit_bits = [&](const Interval& interval) {
    return interval.parameter == no_index ? 0 : view.bits(view.program.parameters[interval.parameter]);
  };
  Reading reading{.truth = recall(engine, index)};
  if (node.kind == Node::Kind::compare) {
    reading.first = read(engine, node.left);
    reading.second = read(engine, node.right);
  } else if (node.kind == Node::Kind::after) {
    reading.first = view.time_in(static_cast<StateIndex>(node.index));
    reading.second = limit_bits(node.interval);
  } else if (node.kind == Node::Kind::window) {
    const std::int64_t stamp = view.window_stamps()[node.index];
    reading.first = stamp == never ? never : view.agent.clock - stamp;
    reading.second = limit_bits(view.program.windows[node.index].interval);
  } else if (node.kind == Node::Kind::trigger) {
    const TriggerFate& past = fates_[node.left.value];
    reading.first = static_cast<std::int64_t>(latest().number - past.tick);
    reading.fate = view.flag(AgentView::pending(node.left.cell)) ? Fate::pending : past.fate;
    if (round_ == RoundKind::message) reading.fate = Fate::hidden;
  }
  return reading;
}

void Recording::replaced(Instance& agent, Replacement how) {
  agent_ = &agent;
  if (next_ != nullptr) next_->replaced(agent, how);
  if (how == Replacement::snapshot) {
    rewind();
  } else {
    reserve();
  }
}

void Recording::agent_destroyed() {
  agent_ = nullptr;
  if (next_ != nullptr) std::exchange(next_, nullptr)->agent_destroyed();
}

}  // namespace detail

Recorder::Recorder(std::size_t ticks) : capacity_(std::max<std::size_t>(ticks, 1)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

void Recorder::attach(AnyController& controller) {
  if (is_attached_to(controller)) return;
  recording_ = std::make_unique<detail::Recording>(*detail::Access::instance(controller), capacity_);
}

void Recorder::detach() {
  if (recording_) recording_->detach();
}

bool Recorder::is_attached_to(const AnyController& controller) const {
  return recording_ && recording_->agent() == &detail::Access::instance(controller);
}

std::size_t Recorder::size() const { return recording_ ? recording_->size() : 0; }

RecordedTick Recorder::operator[](std::size_t index) const {
  assert(index < size() && "this tick has not been recorded: see size()");
  return {*recording_, (*recording_)[index]};
}

}  // namespace flinch
