#include <algorithm>

#include "base/concat.hpp"
#include "program/access.hpp"

namespace flinch::detail {
namespace {

template <class Entries>
auto first_with(const Entries& entries, std::uint64_t hash) {
  return std::partition_point(entries.begin(), entries.end(),
                              [&](const auto& entry) { return entry.hash < hash; });
}

template <class Picked>
constexpr Alias::Kind alias_kind = std::is_same_v<Picked, Parameter> ? Alias::Kind::parameter
                                   : std::is_same_v<Picked, State>   ? Alias::Kind::state
                                                                     : Alias::Kind::reaction;

Found by_alias(const Program& program, Alias::Kind kind, EnumId id) {
  const std::uint64_t hash = alias_hash(kind, id);
  for (auto entry = first_with(program.aliases, hash); entry != program.aliases.end() && entry->hash == hash;
       ++entry) {
    if (entry->type == id.type) return {entry->index};
  }
  return {.status = Status::unknown_name};
}

Found by_hash(const Program& program, std::uint64_t hash, std::size_t count, Status otherwise) {
  const auto entry = first_with(program.lookups, hash);
  if (entry == program.lookups.end() || entry->hash != hash || entry->index >= count)
    return {.status = otherwise};
  return {entry->index};
}

/// A former name has a hash too, but only handles may go by it.
Found by_name(const Program& program, std::uint64_t hash, std::string_view name,
              std::span<const Label> labels) {
  const Found found = by_hash(program, hash, labels.size(), Status::unknown_name);
  return found && labels[found.index].name == name ? found : Found{.status = Status::unknown_name};
}

/// For a state or a reaction.
template <class Records>
Found by_key(const Program& program, const Records& records, const Handle& handle) {
  const std::uint64_t key = Access::key(handle);
  if (index_hint(handle) < records.size() && records[index_hint(handle)].key == key) {
    return {index_hint(handle)};
  }
  return by_hash(program, key ^ program.linkage->family, records.size(), Status::foreign_handle);
}

struct TailOrder {
  /// Below, at or above zero as the state's path, read backwards, comes before the tail, ends in it, or
  /// comes after it.
  int sign;
  bool whole_path;
};

TailOrder compare_tail(const Program& program, StateIndex state, std::string_view tail) {
  for (; state != no_state; state = program.states[state].parent) {
    const std::size_t slash = tail.rfind('/');
    const std::string_view name = slash == std::string_view::npos ? tail : tail.substr(slash + 1);
    const int sign = program.state_labels[state].name.compare(name);
    if (sign != 0 || slash == std::string_view::npos) return {sign, program.states[state].parent == no_state};
    tail = tail.substr(0, slash);
  }
  return {-1, false};
}

Found by_parameter_key(const Program& program, const Parameter& handle) {
  if (Access::is_current(program, handle)) return {index_hint(handle)};
  // From another revision, perhaps: its key still holds the name, mixed with the type and the old cell.
  for (const auto type : {ParameterType::boolean, ParameterType::integer, ParameterType::real,
                          ParameterType::trigger, ParameterType::enumeration, ParameterType::id}) {
    const std::uint64_t hash =
        Access::key(handle) ^ program.linkage->family ^ Access::parameter_salt(type, Access::cell(handle));
    const Found found = by_hash(program, hash, program.parameters.size(), Status::foreign_handle);
    if (found)
      return program.parameters[found.index].type == type ? found : Found{.status = Status::wrong_type};
  }
  return {.status = Status::foreign_handle};
}

}  // namespace

template <class Picked>
Found find_by_handle(const Program& program, const Pick<Picked>& pick) {
  if constexpr (std::is_same_v<Picked, Parameter>) {
    return by_parameter_key(program, Access::handle(pick));
  } else if constexpr (std::is_same_v<Picked, State>) {
    return by_key(program, program.states, Access::handle(pick));
  } else {
    return by_key(program, program.reactions, Access::handle(pick));
  }
}

template <class Picked>
Found find_by_name(const Program& program, const Pick<Picked>& pick) {
  const std::string_view name = Access::name(pick);
  if constexpr (std::is_same_v<Picked, Parameter>) {
    return by_name(program, parameter_hash(name), name, program.parameter_labels);
  } else if constexpr (std::is_same_v<Picked, State>) {
    const auto matches = match_tail(program, program.by_tail, name);
    return matches.size() == 1 ? Found{matches.front()} : Found{.status = Status::unknown_name};
  } else {
    return by_name(program, reaction_hash(name), name, program.reaction_labels);
  }
}

template <class Picked>
Found find_by_enum(const Program& program, const Pick<Picked>& pick) {
  return by_alias(program, alias_kind<Picked>, Access::enum_id(pick));
}

template Found find_by_handle(const Program&, const ParameterId&);
template Found find_by_handle(const Program&, const StateId&);
template Found find_by_handle(const Program&, const ReactionId&);
template Found find_by_name(const Program&, const ParameterId&);
template Found find_by_name(const Program&, const StateId&);
template Found find_by_name(const Program&, const ReactionId&);
template Found find_by_enum(const Program&, const ParameterId&);
template Found find_by_enum(const Program&, const StateId&);
template Found find_by_enum(const Program&, const ReactionId&);

std::span<const StateIndex> match_tail(const Program& program, std::span<const StateIndex> sorted,
                                       std::string_view tail) {
  const auto first = std::partition_point(sorted.begin(), sorted.end(), [&](StateIndex state) {
    return compare_tail(program, state, tail).sign < 0;
  });
  const auto last = std::partition_point(
      first, sorted.end(), [&](StateIndex state) { return compare_tail(program, state, tail).sign == 0; });
  const std::span<const StateIndex> matches{first, last};
  return !matches.empty() && compare_tail(program, *first, tail).whole_path ? matches.first(1) : matches;
}

std::string path_of(const Program& program, StateIndex state) {
  const StateIndex parent = program.states[state].parent;
  const std::string_view name = program.state_labels[state].name;
  return parent != no_state ? concat({path_of(program, parent), "/", name}) : concat({name});
}

}  // namespace flinch::detail
