#include "flinch/crowd.hpp"

#include "crowd/population.hpp"
#include "program/numbers.hpp"
#include "runtime/agent_view.hpp"
#include "runtime/watchers.hpp"

// A crowd's life, its ticks, and what concerns one agent.
namespace flinch {

using namespace detail;
using namespace detail::crowd;

namespace {

/// One agent, in its lane or, while a callback or a visitor has it, in an `Instance`.
class Member {
 public:
  explicit Member(const Seat& seat)
      : seat_(seat),
        program_(seat.columns.program),
        away_(seat.block.busy != nullptr ? seat.block.busy->find(seat.lane) : nullptr) {}

  /// Nothing, and a fault, if the agent is not there.
  static std::optional<Member> find(const Population& population, AgentId agent) {
    if (agent && population.store().at(agent.index) == agent)
      return Member{population.store().seat(agent.index)};
    population.fault(Status::unknown_agent);
    return std::nullopt;
  }

  /// For a trigger, 1 fires it and 0 resets it.
  void write(std::uint32_t parameter, std::uint32_t bits) const {
    const ParameterRecord& record = program_.parameters[parameter];
    const ParameterPlan& plan = seat_.columns.parameters[parameter];
    const bool resets = record.type == ParameterType::trigger && bits == 0;
    if (away_ != nullptr) {
      store(*away_, parameter, bits);
      if (resets) AgentView{*away_}.set_flag(record.cell, false);
    } else if (record.is_flag()) {
      seat_.put(plan.value, bits != 0);
      if (resets && plan.kept != 0) seat_.put(plan.kept, false);
    } else {
      seat_.put_number(plan, bits);
    }
  }

  [[nodiscard]] std::uint32_t read(std::uint32_t parameter) const {
    const ParameterRecord& record = program_.parameters[parameter];
    const ParameterPlan& plan = seat_.columns.parameters[parameter];
    if (away_ != nullptr) return AgentView{*away_}.bits(record);
    if (!record.is_flag()) return seat_.cell<std::uint32_t>(plan.value);
    return seat_.has(plan.value) || (plan.kept != 0 && seat_.has(plan.kept)) ? 1 : 0;
  }

  [[nodiscard]] bool is_reacting(std::uint32_t reaction) const {
    if (away_ != nullptr) return AgentView{*away_}.is_reacting(reaction);
    return seat_.has(seat_.columns.reactions[reaction].reacting);
  }

  [[nodiscard]] bool is_active(std::uint32_t state) const {
    if (away_ != nullptr) return AgentView{*away_}.is_active(static_cast<StateIndex>(state));
    return seat_.has(seat_.columns.states[state].active);
  }

  /// These two take an active state.
  [[nodiscard]] std::int64_t time_in(StateIndex state) const {
    if (away_ != nullptr) return AgentView{*away_}.time_in(state);
    return seat_.elapsed(Columns::timer_stamp(program_.states[state]));
  }
  [[nodiscard]] StateIndex innermost(StateIndex state) const {
    if (away_ != nullptr) return AgentView{*away_}.innermost(state);
    while (program_.states[state].end != state + 1) state = seat_.active_child(state);
    return state;
  }

 private:
  Seat seat_;
  const Program& program_;
  Instance* away_;
};

Status write_found(const Population& population, AgentId agent, Found parameter, std::uint32_t bits) {
  if (!parameter) return parameter.status;
  const auto member = Member::find(population, agent);
  if (!member) return Status::unknown_agent;
  member->write(parameter.index, bits);
  return Status::ok;
}

void destroy(Population* population) {
  if (population != nullptr) Disposer<Population>{population->columns().memory}(population);
}

}  // namespace

Result<Population*> AnyCrowd::populate(const AnyDefinition& definition, ControllerType type,
                                       std::pmr::memory_resource* memory) {
  auto store = Population::make_store(Access::program(definition), memory);
  if (!store) return store.diagnostics();
  return make_owned<Population>(memory, std::move(*store), type).release();
}

AnyCrowd& AnyCrowd::operator=(AnyCrowd&& other) noexcept {
  destroy(std::exchange(population_, std::exchange(other.population_, nullptr)));
  return *this;
}

AnyCrowd::~AnyCrowd() { destroy(population_); }

AgentId AnyCrowd::add() { return population_->add(); }
Status AnyCrowd::remove(AgentId agent) { return population_->remove(agent); }
AgentId AnyCrowd::at(std::size_t index) const { return population_->store().at(index); }
std::size_t AnyCrowd::size() const { return population_->store().size; }
std::size_t AnyCrowd::extent() const { return population_->store().extent; }
const AnyDefinition& AnyCrowd::definition() const { return population_->columns().definition; }

AgentId AnyCrowd::agent_of(const Step& step) const {
  const Watchers* watchers = Access::instance(step).watchers;
  if (watchers == nullptr || watchers->observers.empty()) return {};
  const Desk* desk = population_->store().find_desk(watchers->observers.front());
  return desk != nullptr ? at(desk->agent_index()) : AgentId{};
}

Status AnyCrowd::start_all(Contexts contexts) { return population_->start(contexts); }
Status AnyCrowd::tick_all(Contexts contexts, Duration dt) { return population_->tick(contexts, dt); }
Status AnyCrowd::begin_tick(Duration dt) { return population_->begin_split_tick(dt); }
Status AnyCrowd::tick_some(Contexts contexts, Blocks blocks) {
  return population_->tick_blocks(contexts, blocks);
}
Status AnyCrowd::end_tick() { return population_->end_split_tick(); }

Status AnyCrowd::lend(AgentId agent, void* visitor, Status (*call)(void*, AnyController&)) {
  return population_->lend(agent, visitor, call);
}

Status AnyCrowd::write(AgentId agent, Parameter parameter, std::uint32_t bits) {
  return write_found(*population_, agent, population_->find(parameter), bits);
}

Status AnyCrowd::write_value(AgentId agent, const ParameterId& parameter, const Value& value) {
  const Found found = population_->find(parameter);
  if (!found) return found.status;
  const auto bits = to_bits(population_->columns().program.parameters[found.index].type, value);
  return bits ? write_found(*population_, agent, found, *bits) : population_->fault(Status::wrong_type);
}

Status AnyCrowd::write_trigger(AgentId agent, const ParameterId& trigger, bool fired) {
  const Found found = population_->find(trigger);
  if (found && population_->columns().program.parameters[found.index].type != ParameterType::trigger) {
    return population_->fault(Status::wrong_type);
  }
  return write_found(*population_, agent, found, fired ? 1 : 0);
}

std::uint32_t AnyCrowd::read(AgentId agent, Parameter parameter) const {
  const Found found = population_->find(parameter);
  const auto member = Member::find(*population_, agent);
  return found && member ? member->read(found.index) : 0;
}

template <detail::ValueType T>
T AnyCrowd::get(AgentId agent, const ParameterId& parameter) const {
  const Found found = population_->find(parameter);
  const auto member = Member::find(*population_, agent);
  if (!found || !member) return {};
  const ParameterType type = population_->columns().program.parameters[found.index].type;
  const std::optional<T> value = read_as<T>(type, member->read(found.index));
  if (!value) population_->fault(Status::wrong_type);
  return value.value_or(T{});
}

template bool AnyCrowd::get(AgentId, const ParameterId&) const;
template std::int32_t AnyCrowd::get(AgentId, const ParameterId&) const;
template float AnyCrowd::get(AgentId, const ParameterId&) const;

bool AnyCrowd::is_reacting(AgentId agent, const ReactionId& reaction) const {
  const Found found = population_->find(reaction);
  const auto member = Member::find(*population_, agent);
  return found && member && member->is_reacting(found.index);
}

bool AnyCrowd::is_active(AgentId agent, const StateId& state) const {
  const Found found = population_->find(state);
  const auto member = Member::find(*population_, agent);
  return found && member && member->is_active(found.index);
}

Duration AnyCrowd::time_in(AgentId agent, const StateId& state) const {
  const Found found = population_->find(state);
  const auto member = Member::find(*population_, agent);
  if (!found || !member || !member->is_active(found.index)) return {};
  return Duration::from_units(member->time_in(static_cast<StateIndex>(found.index)));
}

State AnyCrowd::current(AgentId agent, const StateId& root) const {
  const Found found = population_->find(root);
  const auto member = Member::find(*population_, agent);
  if (!found || !member || !member->is_active(found.index)) return {};
  return Access::state(population_->columns().program,
                       member->innermost(static_cast<StateIndex>(found.index)));
}

State AnyCrowd::current(AgentId agent) const {
  return current(agent, Access::state(population_->columns().program, 0));
}

}  // namespace flinch
