#include "flinch/definition.hpp"

#include "runtime/access.hpp"

namespace flinch {
namespace detail {

Tables::Tables(std::pmr::memory_resource* resource) : memory(resource), self(Access::adopt(this)) {}

// NOLINTNEXTLINE(modernize-use-equals-default): it must not destroy `self`, which holds no reference
Tables::~Tables() {}

void retain(const Tables& tables) { tables.references.fetch_add(1, std::memory_order_relaxed); }

void release(const Tables& tables) {
  if (tables.references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  std::pmr::memory_resource* memory = tables.memory;
  tables.~Tables();
  memory->deallocate(const_cast<Tables*>(&tables), sizeof(Tables), alignof(Tables));
}

}  // namespace detail

namespace {

using detail::Access;
using detail::Found;

const detail::StateRecord* find_state(const detail::Tables& tables, const StateId& id) {
  const Found found = Access::find(tables, id);
  return found ? &tables.states[found.index] : nullptr;
}

template <class Picked>
std::optional<std::size_t> index_in(const detail::Tables& tables, const Id<Picked>& id) {
  const Found found = Access::find(tables, id);
  return found ? std::optional<std::size_t>{found.index} : std::nullopt;
}

/// The states from `first` up to `end` that are not beneath another of them.
std::vector<State> siblings(const detail::Tables& tables, std::uint32_t first, std::uint32_t end) {
  std::vector<State> result;
  for (; first < end; first = tables.states[first].end) result.push_back(Access::state(tables, first));
  return result;
}

template <class Make>
auto handles(std::uint32_t count, const Make& make) {
  std::vector<decltype(make(0))> result;
  result.reserve(count);
  for (std::uint32_t index = 0; index < count; ++index) result.push_back(make(index));
  return result;
}

}  // namespace

AnyDefinition::AnyDefinition(const AnyDefinition& other) noexcept : tables_(other.tables_) {
  detail::retain(*tables_);
}

AnyDefinition& AnyDefinition::operator=(const AnyDefinition& other) noexcept {
  if (this == &other) return *this;
  detail::retain(*other.tables_);
  detail::release(*std::exchange(tables_, other.tables_));
  return *this;
}

AnyDefinition::~AnyDefinition() { detail::release(*tables_); }

template <class Handle>
Result<Handle> AnyDefinition::parameter(const ParameterId& id) const {
  const Found found = Access::find(*tables_, id);
  if (!found) return detail::not_found(*tables_, id, found.status);
  if constexpr (!std::is_same_v<Handle, Parameter>) {
    if (tables_->parameters[found.index].type != Handle::type)
      return detail::not_found(*tables_, id, Status::wrong_type);
  }
  return Access::parameter<Handle>(*tables_, found.index);
}

template Result<Parameter> AnyDefinition::parameter(const ParameterId&) const;
template Result<Bool> AnyDefinition::parameter(const ParameterId&) const;
template Result<Int> AnyDefinition::parameter(const ParameterId&) const;
template Result<Float> AnyDefinition::parameter(const ParameterId&) const;
template Result<Trigger> AnyDefinition::parameter(const ParameterId&) const;

Result<State> AnyDefinition::state(const StateId& id) const {
  const Found found = Access::find(*tables_, id);
  if (!found) return detail::not_found(*tables_, id, found.status);
  return Access::state(*tables_, found.index);
}

Result<Reaction> AnyDefinition::reaction(const ReactionId& id) const {
  const Found found = Access::find(*tables_, id);
  if (!found) return detail::not_found(*tables_, id, found.status);
  return Access::reaction(*tables_, found.index);
}

std::vector<Parameter> AnyDefinition::parameters() const {
  return handles(tables_->parameters.count(),
                 [&](std::uint32_t index) { return Access::parameter(*tables_, index); });
}

std::vector<Reaction> AnyDefinition::reactions() const {
  return handles(tables_->reactions.count(),
                 [&](std::uint32_t index) { return Access::reaction(*tables_, index); });
}

std::vector<State> AnyDefinition::states() const {
  return handles(tables_->states.count(),
                 [&](std::uint32_t index) { return Access::state(*tables_, index); });
}

std::vector<State> AnyDefinition::layers() const { return siblings(*tables_, 0, tables_->states.count()); }

State AnyDefinition::parent(const StateId& state) const {
  const detail::StateRecord* record = find_state(*tables_, state);
  return record != nullptr ? Access::state(*tables_, record->parent) : State{};
}

std::vector<State> AnyDefinition::children(const StateId& state) const {
  const Found found = Access::find(*tables_, state);
  return found ? siblings(*tables_, found.index + 1, tables_->states[found.index].end) : std::vector<State>{};
}

std::string AnyDefinition::path(const StateId& state) const {
  const Found found = Access::find(*tables_, state);
  return found ? detail::path_of(*tables_, static_cast<detail::StateIndex>(found.index)) : std::string{};
}

std::string_view AnyDefinition::name(const StateId& state) const {
  const detail::StateRecord* record = find_state(*tables_, state);
  return record != nullptr ? std::string_view{record->model->name.text} : std::string_view{};
}

const Json& AnyDefinition::meta(const StateId& state) const {
  const detail::StateRecord* record = find_state(*tables_, state);
  return record != nullptr ? record->model->meta : tables_->no_meta;
}

std::string_view AnyDefinition::name(const Parameter& parameter) const {
  const auto found = index(parameter);
  return found ? model().parameters[*found].name.text : std::string_view{};
}

const Json& AnyDefinition::meta(const Parameter& parameter) const {
  const auto found = index(parameter);
  return found ? model().parameters[*found].meta : tables_->no_meta;
}

std::optional<std::size_t> AnyDefinition::index(const Parameter& parameter) const {
  return index_in(*tables_, ParameterId{parameter});
}

std::string_view AnyDefinition::name(const Reaction& reaction) const {
  const auto found = index(reaction);
  return found ? model().reactions[*found].name.text : std::string_view{};
}

const Json& AnyDefinition::meta(const Reaction& reaction) const {
  const auto found = index(reaction);
  return found ? model().reactions[*found].meta : tables_->no_meta;
}

std::optional<std::size_t> AnyDefinition::index(const Reaction& reaction) const {
  return index_in(*tables_, ReactionId{reaction});
}

std::optional<std::size_t> AnyDefinition::index(const StateId& state) const {
  return index_in(*tables_, state);
}

const Model& AnyDefinition::model() const { return tables_->model; }

}  // namespace flinch
