#include "flinch/crowd.hpp"

#include "crowd/population.hpp"
#include "flinch/failure.hpp"
#include "program/numbers.hpp"
#include "runtime/agent_view.hpp"

// A crowd's life, its ticks, and what concerns one agent.
namespace flinch {

using namespace detail;
using namespace detail::crowd;

namespace {

/// One agent, wherever it is to be read: in its lane, as it was when the tick began, or lent to the scalar
/// executor.
class Member {
 public:
  /// Nothing, and a fault, if the agent is not there.
  static std::optional<Member> find(const Population& population, AgentId agent) {
    if (!population.has(agent)) return std::nullopt;
    const LaneView lane = population.store().lane(agent.index);
    if (Worker* caller = population.caller(); caller != nullptr && population.is_other(*caller, agent.index))
      return Member{lane.earlier(), nullptr, caller};
    return Member{lane, lane.block.lent != nullptr ? lane.block.lent->find(lane.lane) : nullptr, nullptr};
  }

  /// For a trigger, 1 fires it and 0 resets it.
  void write(std::uint32_t parameter, Bits bits) const {
    if (writer_ != nullptr) return writer_->defer_write(lane_.index(), parameter, bits);
    lent_ != nullptr ? write_parameter(*lent_, parameter, bits) : lane_.write(parameter, bits);
  }

  /// Calls `ask` with an `AgentView` or a `LaneView`.
  template <class Ask>
  auto query(const Ask& ask) const {
    return lent_ != nullptr ? ask(AgentView{*lent_}) : ask(lane_);
  }
  void seed(std::uint64_t seed) const {
    if (writer_ != nullptr) return writer_->defer_seed(lane_.index(), seed);
    query([&](const auto& view) { view.generator() = {seed, 1}; });
  }

  [[nodiscard]] Bits read(std::uint32_t parameter) const {
    return query([&](const auto& view) { return view.read(parameter); });
  }
  [[nodiscard]] bool is_active(std::uint32_t state) const {
    return query([&](const auto& view) { return view.is_active(static_cast<StateIndex>(state)); });
  }

 private:
  Member(const LaneView& lane, Instance* lent, Worker* writer) : lane_(lane), lent_(lent), writer_(writer) {}

  LaneView lane_;
  Instance* lent_;
  Worker* writer_;
};

Status write_found(const Population& population, AgentId agent, Found parameter, Bits bits) {
  if (!parameter) return parameter.status;
  const auto member = Member::find(population, agent);
  if (!member) return Status::unknown_agent;
  member->write(parameter.index, bits);
  return Status::ok;
}

void destroy(Population* population) {
  if (population == nullptr) return;
  if (population->calling_out())
    fail("a crowd was destroyed or assigned to from its own callback or visitor");
  Disposer<Population>{population->layout().memory}(population);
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
const AnyDefinition& AnyCrowd::definition() const { return population_->layout().definition; }

AgentId AnyCrowd::agent_of(const Step& step) const { return population_->agent_of(Access::instance(step)); }

Status AnyCrowd::start_all(Contexts contexts) { return population_->start(contexts); }
Status AnyCrowd::tick_all(Contexts contexts, Duration dt) { return population_->tick(contexts, dt); }
Status AnyCrowd::begin_tick(TimeStep dt) { return population_->begin_split_tick(dt.duration()); }
Status AnyCrowd::tick_some(Contexts contexts, Blocks blocks) {
  return population_->tick_blocks(contexts, blocks);
}
Status AnyCrowd::end_tick() { return population_->end_split_tick(); }

Status AnyCrowd::lend(AgentId agent, void* visitor, Status (*call)(void*, AnyController&)) {
  return population_->visit(agent, visitor, call);
}

Status AnyCrowd::write(AgentId agent, Parameter parameter, Bits bits) {
  return write_found(*population_, agent, population_->find(parameter), bits);
}

Status AnyCrowd::write_value(AgentId agent, const ParameterId& parameter, const Value& value) {
  const Found found = population_->find(parameter);
  if (!found) return found.status;
  const VariableType type = type_of(population_->program(), found.index);
  const auto bits = to_bits(type, value);
  if (!bits) return population_->fault(why_unsuited(type.kind, value), Concern::parameter(found.index));
  return write_found(*population_, agent, found, *bits);
}

Status AnyCrowd::write_trigger(AgentId agent, const ParameterId& trigger, bool fired) {
  const Found found = population_->find(trigger);
  if (found && population_->program().parameters[found.index].type != ParameterType::trigger) {
    return population_->fault(Status::wrong_type, Concern::parameter(found.index));
  }
  return write_found(*population_, agent, found, fired ? 1 : 0);
}

Bits AnyCrowd::read(AgentId agent, Parameter parameter) const {
  const Found found = population_->find(parameter);
  const auto member = Member::find(*population_, agent);
  return found && member ? member->read(found.index) : 0;
}

template <detail::ValueType T>
T AnyCrowd::get(AgentId agent, const ParameterId& parameter) const {
  const Found found = population_->find(parameter);
  const auto member = Member::find(*population_, agent);
  if (!found || !member) return {};
  const VariableType type = type_of(population_->program(), found.index);
  const std::optional<T> value = read_as<T>(type, member->read(found.index));
  if (!value) population_->fault(Status::wrong_type, Concern::parameter(found.index));
  return value.value_or(T{});
}

template bool AnyCrowd::get(AgentId, const ParameterId&) const;
template std::int32_t AnyCrowd::get(AgentId, const ParameterId&) const;
template float AnyCrowd::get(AgentId, const ParameterId&) const;
template EnumValue AnyCrowd::get(AgentId, const ParameterId&) const;
template IdValue AnyCrowd::get(AgentId, const ParameterId&) const;

std::int64_t AnyCrowd::read_enum(AgentId agent, const ParameterId& parameter, ListValues values) const {
  const Found found = population_->find(parameter);
  const auto member = Member::find(*population_, agent);
  if (!found || !member) return 0;
  const VariableType type = type_of(population_->program(), found.index);
  const auto number = read_as_enum(type, member->read(found.index), values);
  if (!number) population_->fault(why_unsuited(type.kind, EnumValue{}), Concern::parameter(found.index));
  return number.value_or(0);
}

Status AnyCrowd::seed(AgentId agent, std::uint64_t seed) {
  const auto member = Member::find(*population_, agent);
  if (member && population_->program().has_chance) member->seed(seed);
  return member ? Status::ok : Status::unknown_agent;
}

bool AnyCrowd::is_reacting(AgentId agent, const ReactionId& reaction) const {
  const Found found = population_->find(reaction);
  const auto member = Member::find(*population_, agent);
  return found && member && member->query([&](const auto& view) { return view.is_reacting(found.index); });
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
  return Duration::from_units(
      member->query([&](const auto& view) { return view.time_in(static_cast<StateIndex>(found.index)); }));
}

State AnyCrowd::current(AgentId agent, const StateId& root) const {
  const Found found = population_->find(root);
  const auto member = Member::find(*population_, agent);
  if (!found || !member || !member->is_active(found.index)) return {};
  return Access::state(population_->program(), member->query([&](const auto& view) {
    return view.innermost(static_cast<StateIndex>(found.index));
  }));
}

State AnyCrowd::current(AgentId agent) const {
  return current(agent, Access::state(population_->program(), 0));
}

}  // namespace flinch
