#include "flinch/definition.hpp"

#include <algorithm>

#include "base/concat.hpp"
#include "base/suggest.hpp"
#include "program/access.hpp"

namespace flinch {
namespace {

using detail::Access;
using detail::Found;

const detail::StateRecord* find_state(const detail::Program& program, const StateId& id) {
  const Found found = Access::find(program, id);
  return found ? &program.states[found.index] : nullptr;
}

template <class Picked>
std::optional<std::size_t> index_in(const detail::Program& program, const Pick<Picked>& id) {
  const Found found = Access::find(program, id);
  return found ? std::optional<std::size_t>{found.index} : std::nullopt;
}

/// The states from `first` up to `end` that are not beneath another of them.
std::vector<State> siblings(const detail::Program& program, std::uint32_t first, std::uint32_t end) {
  std::vector<State> result;
  for (; first < end; first = program.states[first].end) result.push_back(Access::state(program, first));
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

AnyDefinition::AnyDefinition(const AnyDefinition& other) noexcept : DefinitionQueries(other) {
  detail::retain(*program_);
}

AnyDefinition& AnyDefinition::operator=(const AnyDefinition& other) noexcept {
  if (this == &other) return *this;
  detail::retain(*other.program_);
  detail::release(*std::exchange(program_, other.program_));
  return *this;
}

AnyDefinition::~AnyDefinition() { detail::release(*program_); }

namespace detail {

Result<Parameter> DefinitionQueries::find_parameter(const ParameterId& id, HandleType wanted) const {
  const Found found = Access::find(*program_, id);
  if (!found) return not_found(*program_, id, found.status);
  const VariableType type = type_of(*program_, found.index);
  if (wanted.type && type.kind != wanted.type) return not_found(*program_, id, Status::wrong_type);
  for (const model::Text& value : type.values) {
    if (wanted.values == nullptr || number_in(wanted.values, value.text)) continue;
    return error_at(*program_,
                    concat({"the game's enum has no value named ", cite(value.text), ", which ",
                            cite(program_->parameter_labels[found.index].name), " lists"}),
                    value.place);
  }
  return Access::parameter(*program_, found.index);
}

Result<State> DefinitionQueries::state(const StateId& id) const {
  const Found found = Access::find(*program_, id);
  if (!found) return not_found(*program_, id, found.status);
  return Access::state(*program_, found.index);
}

Result<Reaction> DefinitionQueries::reaction(const ReactionId& id) const {
  const Found found = Access::find(*program_, id);
  if (!found) return not_found(*program_, id, found.status);
  return Access::reaction(*program_, found.index);
}

std::vector<Parameter> DefinitionQueries::parameters() const {
  return handles(program_->parameters.count(),
                 [&](std::uint32_t index) { return Access::parameter(*program_, index); });
}

std::vector<Reaction> DefinitionQueries::reactions() const {
  return handles(program_->reactions.count(),
                 [&](std::uint32_t index) { return Access::reaction(*program_, index); });
}

std::vector<State> DefinitionQueries::states() const {
  return handles(program_->states.count(),
                 [&](std::uint32_t index) { return Access::state(*program_, index); });
}

std::vector<State> DefinitionQueries::layers() const {
  return siblings(*program_, 0, program_->states.count());
}

State DefinitionQueries::parent(const StateId& state) const {
  const StateRecord* record = find_state(*program_, state);
  return record != nullptr ? Access::state(*program_, record->parent) : State{};
}

std::vector<State> DefinitionQueries::children(const StateId& state) const {
  const Found found = Access::find(*program_, state);
  return found ? siblings(*program_, found.index + 1, program_->states[found.index].end)
               : std::vector<State>{};
}

std::string DefinitionQueries::path(const StateId& state) const {
  const Found found = Access::find(*program_, state);
  return found ? path_of(*program_, static_cast<StateIndex>(found.index)) : std::string{};
}

std::string_view DefinitionQueries::name(const StateId& state) const {
  const auto found = index(state);
  return found ? program_->state_labels[*found].name : std::string_view{};
}

const Json& DefinitionQueries::meta(const StateId& state) const {
  const auto found = index(state);
  return found ? *program_->state_labels[*found].meta : program_->no_meta;
}

std::string_view DefinitionQueries::name(const Parameter& parameter) const {
  const auto found = index(parameter);
  return found ? program_->parameter_labels[*found].name : std::string_view{};
}

const Json& DefinitionQueries::meta(const Parameter& parameter) const {
  const auto found = index(parameter);
  return found ? *program_->parameter_labels[*found].meta : program_->no_meta;
}

std::optional<std::size_t> DefinitionQueries::index(const Parameter& parameter) const {
  return index_in(*program_, ParameterId{parameter});
}

std::string_view DefinitionQueries::name(const Reaction& reaction) const {
  const auto found = index(reaction);
  return found ? program_->reaction_labels[*found].name : std::string_view{};
}

const Json& DefinitionQueries::meta(const Reaction& reaction) const {
  const auto found = index(reaction);
  return found ? *program_->reaction_labels[*found].meta : program_->no_meta;
}

std::optional<std::size_t> DefinitionQueries::index(const Reaction& reaction) const {
  return index_in(*program_, ReactionId{reaction});
}

std::optional<std::size_t> DefinitionQueries::index(const StateId& state) const {
  return index_in(*program_, state);
}

const Clip* DefinitionQueries::clip(ClipName name) const {
  const Clip* found = std::find(program_->clips.begin(), program_->clips.end(), name);
  return found != program_->clips.end() ? found : nullptr;
}

}  // namespace detail
}  // namespace flinch
