#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <type_traits>
#include <vector>

#include "flinch/column.hpp"
#include "flinch/controller.hpp"
#include "flinch/selection.hpp"

namespace flinch {

namespace detail::crowd {

class Store;

/// A column of contexts, with their type erased. `first` is null for `NoContext`.
struct Contexts {
  void* first = nullptr;
  std::size_t size = SIZE_MAX;
  std::size_t stride = 0;
  bool overlap = false;

  static Contexts of() { return {}; }
  template <class Context>
  static Contexts of(Column<Context> column) {
    return {column.data(), column.size(), column.stride(), column.overlaps()};
  }
};

/// A column of one of the game's enums, with its type erased.
struct EnumColumn {
  template <class E>
  static EnumColumn of(Column<E> column) {
    using Item = std::remove_const_t<E>;
    return {{reinterpret_cast<std::byte*>(const_cast<Item*>(column.data())), column.size(), column.stride()},
            column.overlaps(),
            list_values<Item>,
            [](const void* item) { return static_cast<std::int64_t>(*static_cast<const Item*>(item)); },
            [](void* item, std::int64_t number) { *static_cast<Item*>(item) = static_cast<Item>(number); }};
  }

  Column<std::byte> items;
  bool overlap;
  ListValues values;
  std::int64_t (*read)(const void* item);
  void (*write)(void* item, std::int64_t number);
};

/// Makes the controllers that `visit` lends.
struct ControllerType {
  AnyController* (*make)(const AnyDefinition& definition, std::pmr::memory_resource* memory);
  void (*destroy)(AnyController* controller, std::pmr::memory_resource* memory);
};

}  // namespace detail::crowd

/// A crowd of any context type: many agents that run one definition, each as a controller of its own would.
///
/// A call that fails changes nothing and returns the cause; a query answers false, zero or an empty handle.
/// The tick under way, or else the next, returns the cause too.
/// Moving a crowd moves a pointer; the source may then only be destroyed or assigned to. Destroying
/// it or assigning to it from its own callback stops the program.
class AnyCrowd {
 public:
  AnyCrowd(const AnyCrowd&) = delete;
  AnyCrowd& operator=(const AnyCrowd&) = delete;

  /// A new agent at the lowest free index. The next tick to begin starts it. Within a split tick the id is
  /// empty: `end_tick` makes the agent, and `added` then has it.
  AgentId add();
  /// Runs no callback. During a tick or a visit, it takes effect when that is over.
  Status remove(AgentId agent);

  [[nodiscard]] bool contains(AgentId agent) const { return agent && at(agent.index) == agent; }
  /// The agent at an index, or an empty id.
  [[nodiscard]] AgentId at(std::size_t index) const;
  /// The agent whose callback was given `step`.
  [[nodiscard]] AgentId agent_of(const Step& step) const;

  /// How many agents there are.
  [[nodiscard]] std::size_t size() const;
  /// One past the highest index ever given out: the length of a whole column.
  [[nodiscard]] std::size_t extent() const;
  [[nodiscard]] Blocks blocks() const { return {0, (extent() + agents_per_block - 1) / agents_per_block}; }
  [[nodiscard]] const AnyDefinition& definition() const;

  /// Stores a column, whose first item is for the index `first`. Items at free indices are ignored.
  Status set(Bool parameter, Mask values, std::size_t first = 0);
  Status set(Bool parameter, Column<const bool> values, std::size_t first = 0);
  Status set(Int parameter, Column<const std::int32_t> values, std::size_t first = 0);
  Status set(Float parameter, Column<const float> values, std::size_t first = 0);
  Status set(Id parameter, Column<const IdValue> values, std::size_t first = 0);
  Status set(Id parameter, Column<const std::uint64_t> values, std::size_t first = 0);
  /// An item that the parameter does not list is passed over, and the call returns `Status::unknown_value`.
  template <class E>
  Status set(const Enum<E>& parameter, std::type_identity_t<Column<const E>> values, std::size_t first = 0) {
    return write_enums(parameter, detail::crowd::EnumColumn::of(values), first);
  }
  /// Fires the trigger for each agent whose item is true.
  Status fire(Trigger trigger, Mask fired, std::size_t first = 0);
  Status fire(Trigger trigger, Column<const bool> fired, std::size_t first = 0);
  /// Fills a column. What it puts at free indices means nothing.
  Status get(Int parameter, Column<std::int32_t> values, std::size_t first = 0) const;
  Status get(Float parameter, Column<float> values, std::size_t first = 0) const;
  Status get(Id parameter, Column<IdValue> values, std::size_t first = 0) const;
  Status get(Id parameter, Column<std::uint64_t> values, std::size_t first = 0) const;
  template <class E>
  Status get(const Enum<E>& parameter, std::type_identity_t<Column<E>> values, std::size_t first = 0) const {
    return read_enums(parameter, detail::crowd::EnumColumn::of(values), first);
  }

  [[nodiscard]] Selection all() const;
  /// Those that have not been started yet.
  [[nodiscard]] Selection added() const;
  [[nodiscard]] Selection where(Bool parameter) const;
  /// Those for whom the reaction was true in the latest tick.
  [[nodiscard]] Selection reacting(const ReactionId& reaction) const;
  [[nodiscard]] Selection active(const StateId& state) const;
  /// Those that have entered, or exited, the state since the latest tick began.
  [[nodiscard]] Selection entered(const StateId& state) const;
  [[nodiscard]] Selection exited(const StateId& state) const;
  /// Those whose latest tick raised a clip's event of this name.
  [[nodiscard]] Selection raised(std::string_view event) const;

  /// Lists the samples that the agents of `blocks` have in the layer, and returns how many rows it filled.
  /// Each agent's come in a controller's order, among those of others, and rows of one clip come in runs. The
  /// definition's `most_samples()` for each agent is always room enough. `ahead` and too little room are as
  /// for a controller. The rest of each column may be overwritten.
  std::size_t samples(const StateId& layer, const SampleColumns& columns, Blocks blocks,
                      TimeStep ahead = {}) const;
  std::size_t samples(const StateId& layer, const SampleColumns& columns, TimeStep ahead = {}) const {
    return samples(layer, columns, blocks(), ahead);
  }

  /// For one agent, these do what `Agent`'s do. `Crowd::visit` offers the rest.
  template <ParameterType Type, class T>
  Status set(AgentId agent, TypedParameter<Type> parameter, T value) {
    if (!detail::is_storable<Type>(value)) return set(agent, Parameter{parameter}, value);
    return write(agent, parameter, detail::to_cell(detail::to_stored<Type>(value)));
  }
  template <class E>
  Status set(AgentId agent, Enum<E> parameter, E value) {
    return set(agent, Parameter{parameter}, value);
  }
  template <class T>
  Status set(AgentId agent, const ParameterId& parameter, T value) {
    return write_value(agent, parameter, detail::to_value(value));
  }
  Status fire(AgentId agent, Trigger trigger) { return write(agent, trigger, 1); }
  Status fire(AgentId agent, const ParameterId& trigger) { return write_trigger(agent, trigger, true); }
  Status reset(AgentId agent, Trigger trigger) { return write(agent, trigger, 0); }
  Status reset(AgentId agent, const ParameterId& trigger) { return write_trigger(agent, trigger, false); }

  Status seed(AgentId agent, std::uint64_t seed);

  [[nodiscard]] bool get(AgentId agent, Bool parameter) const { return read(agent, parameter) != 0; }
  [[nodiscard]] bool get(AgentId agent, Trigger trigger) const { return read(agent, trigger) != 0; }
  [[nodiscard]] std::int32_t get(AgentId agent, Int parameter) const {
    return static_cast<std::int32_t>(read(agent, parameter));
  }
  [[nodiscard]] float get(AgentId agent, Float parameter) const {
    return std::bit_cast<float>(static_cast<std::uint32_t>(read(agent, parameter)));
  }
  [[nodiscard]] IdValue get(AgentId agent, Id parameter) const {
    return get<IdValue>(agent, Parameter{parameter});
  }
  template <class E>
  [[nodiscard]] E get(AgentId agent, Enum<E> parameter) const {
    return get<E>(agent, Parameter{parameter});
  }
  template <detail::NamedEnum E>
  [[nodiscard]] E get(AgentId agent, const ParameterId& parameter) const {
    return static_cast<E>(read_enum(agent, parameter, detail::list_values<E>));
  }
  template <detail::ValueType T>
  [[nodiscard]] T get(AgentId agent, const ParameterId& parameter) const;
  [[nodiscard]] bool is_reacting(AgentId agent, const ReactionId& reaction) const;
  [[nodiscard]] bool is_active(AgentId agent, const StateId& state) const;
  [[nodiscard]] Duration time_in(AgentId agent, const StateId& state) const;
  [[nodiscard]] State current(AgentId agent, const StateId& root) const;
  [[nodiscard]] State current(AgentId agent) const;

  /// A split tick, for the game's job system: `begin_tick`, then `Crowd::tick_blocks` once for every block,
  /// on any threads, then `end_tick`, which returns what `tick` would. A block left out misses this tick,
  /// though its time passes. Meanwhile a thread may write and read the agents of its own blocks, and `add`
  /// and `remove` any.
  Status begin_tick(TimeStep dt);
  Status end_tick();

 protected:
  using Contexts = detail::crowd::Contexts;
  using Population = detail::crowd::Population;

  static Result<Population*> populate(const AnyDefinition& definition, detail::crowd::ControllerType type,
                                      std::pmr::memory_resource* memory);

  explicit AnyCrowd(Population* population) : population_(population) {}
  AnyCrowd(AnyCrowd&& other) noexcept : population_(other.population_) { other.population_ = nullptr; }
  AnyCrowd& operator=(AnyCrowd&& other) noexcept;
  /// Runs no callback.
  ~AnyCrowd();

  Status start_all(Contexts contexts);
  Status tick_all(Contexts contexts, Duration dt);
  Status tick_some(Contexts contexts, Blocks blocks);
  Status lend(AgentId agent, void* visitor, Status (*call)(void* visitor, AnyController& controller));

 private:
  friend Population;

  Status write(AgentId agent, Parameter parameter, detail::Bits bits);
  Status write_value(AgentId agent, const ParameterId& parameter, const Value& value);
  Status write_trigger(AgentId agent, const ParameterId& trigger, bool fired);
  [[nodiscard]] detail::Bits read(AgentId agent, Parameter parameter) const;
  [[nodiscard]] std::int64_t read_enum(AgentId agent, const ParameterId& parameter,
                                       detail::ListValues values) const;
  Status write_enums(const Parameter& parameter, const detail::crowd::EnumColumn& column, std::size_t first);
  [[nodiscard]] Status read_enums(const Parameter& parameter, const detail::crowd::EnumColumn& column,
                                  std::size_t first) const;
  template <class Id>
  [[nodiscard]] Selection select(Selection::Kind kind, const Id& id) const;

  Population* population_;
};

namespace detail::crowd {

/// The calls that may run callbacks. `Context` is the game's context, or nothing.
template <class... Context>
class Ticks : public AnyCrowd {
 public:
  /// Starts the agents that have not been started. A tick does that too.
  Status start(Column<Context>... contexts) { return start_all(Contexts::of(contexts...)); }

  /// Ticks every agent that has not been stopped. Returns a fault from before the tick if there was one,
  /// else that of the agent with the lowest index that had any.
  Status tick(Column<Context>... contexts, TimeStep dt) {
    return tick_all(Contexts::of(contexts...), dt.duration());
  }

  /// Part of a split tick; see `begin_tick`. `contexts` is still that of the whole crowd.
  Status tick_blocks(Column<Context>... contexts, Blocks blocks) {
    return tick_some(Contexts::of(contexts...), blocks);
  }

 protected:
  using AnyCrowd::AnyCrowd;
};

template <class Context>
using TicksFor = std::conditional_t<std::is_same_v<Context, NoContext>, Ticks<>, Ticks<Context>>;

}  // namespace detail::crowd

/// Calls that may run callbacks take a column of contexts first, by agent index, unless it is `NoContext`.
template <class Context = NoContext>
class Crowd final : public detail::crowd::TicksFor<Context> {
 public:
  /// An empty crowd, or an error that names each coroutine in the definition: a crowd cannot run those.
  /// `memory` must outlive the crowd. Adding agents takes from it, and so does a tick that needs more room
  /// than any before it.
  static Result<Crowd> create(const Definition<Context>& definition,
                              std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
    const auto population = AnyCrowd::populate(definition, {make_controller, destroy_controller}, memory);
    if (!population) return population.diagnostics();
    return Crowd{*population};
  }

  /// Calls `visitor(controller)` with the agent as a `ReactionController<Context>&`: for requests, messages,
  /// snapshots and all else that a controller can do. The controller must not be kept. A reload of it is
  /// refused, and moving it or assigning to it stops the program. An observer or a recorder that is added to
  /// it lasts only for the visit.
  ///
  /// Returns the `Status` that `visitor` returns, if it returns one. Refused with `Status::nested_call`
  /// within a split tick, and for an agent whose callback is running.
  template <class Visitor>
  Status visit(AgentId agent, Visitor visitor) {
    return this->lend(agent, &visitor, [](void* erased, AnyController& lent) {
      auto& controller = static_cast<Controller&>(lent);
      if constexpr (std::is_void_v<std::invoke_result_t<Visitor&, Controller&>>) {
        (*static_cast<Visitor*>(erased))(controller);
        return Status::ok;
      } else {
        static_assert(std::is_same_v<std::invoke_result_t<Visitor&, Controller&>, Status>,
                      "flinch: a visitor returns nothing, or a Status");
        return (*static_cast<Visitor*>(erased))(controller);
      }
    });
  }

 private:
  using Controller = ReactionController<Context>;

  explicit Crowd(detail::crowd::Population* population) : detail::crowd::TicksFor<Context>(population) {}

  static AnyController* make_controller(const AnyDefinition& definition, std::pmr::memory_resource* memory) {
    const auto typed = detail::Typed::cast<Context, AnyDefinition>(definition);
    return std::pmr::polymorphic_allocator<>{memory}.new_object<Controller>(*typed, memory);
  }
  static void destroy_controller(AnyController* controller, std::pmr::memory_resource* memory) {
    std::pmr::polymorphic_allocator<>{memory}.delete_object(static_cast<Controller*>(controller));
  }
};

/// As for a controller, but of every agent, with their ids and the latest results. The bytes are the same on
/// every platform, and fit any crowd of the same definition. None of these may be called during a tick.
Result<void> take_snapshot(const AnyCrowd& crowd, std::vector<std::byte>& bytes);
Result<void> restore_snapshot(AnyCrowd& crowd, std::span<const std::byte> bytes);

/// A copy of one crowd's state, as it lies in memory. It keeps its definition alive.
class CrowdCheckpoint {
 public:
  /// Empty. `take_checkpoint` takes as many blocks from `memory` as the crowd has, and it must outlive this.
  explicit CrowdCheckpoint(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : memory_(memory) {}
  CrowdCheckpoint(CrowdCheckpoint&& other) noexcept;
  CrowdCheckpoint& operator=(CrowdCheckpoint&& other) noexcept;
  ~CrowdCheckpoint();

  [[nodiscard]] bool empty() const { return copy_ == nullptr; }

 private:
  friend Result<void> take_checkpoint(const AnyCrowd& crowd, CrowdCheckpoint& checkpoint);
  friend Result<void> restore_checkpoint(AnyCrowd& crowd, const CrowdCheckpoint& checkpoint);

  std::pmr::memory_resource* memory_;
  detail::crowd::Store* copy_ = nullptr;
};

/// As for a controller, in checkpoint.hpp. They also allocate for more blocks than the checkpoint, or the
/// crowd, has ever had.
Result<void> take_checkpoint(const AnyCrowd& crowd, CrowdCheckpoint& checkpoint);
Result<void> restore_checkpoint(AnyCrowd& crowd, const CrowdCheckpoint& checkpoint);

/// A hash of what the crowd's snapshot holds, which allocates nothing. It reports faults as a controller's
/// checksum does.
[[nodiscard]] std::uint64_t checksum(const AnyCrowd& crowd);

/// Moves every agent to `definition`, as for a controller. Ids are kept, and each warning is given once.
Result<void> reload(AnyCrowd& crowd, const AnyDefinition& definition);

template <class Context, class Other>
Result<void> reload(Crowd<Context>& crowd, const Definition<Other>& definition) {
  static_assert(std::is_same_v<Context, Other>, "flinch: a crowd reloads a definition of its own context");
  return reload(static_cast<AnyCrowd&>(crowd), static_cast<const AnyDefinition&>(definition));
}

}  // namespace flinch
