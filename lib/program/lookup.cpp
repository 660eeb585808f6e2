#include <algorithm>

#include "program/access.hpp"

namespace flinch::detail {
namespace {

template <class Entries>
auto first_with(const Entries& entries, std::uint64_t hash) {
  return std::partition_point(entries.begin(), entries.end(),
                              [&](const auto& entry) { return entry.hash < hash; });
}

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

}  // namespace

Found Access::find(const Program& program, const ParameterId& id) {
  const std::size_t count = program.parameters.size();
  if (id.id_.type != TypeId::none) return by_alias(program, Alias::Kind::parameter, id.id_);
  if (!id.by_handle_) return by_name(program, parameter_hash(id.name_), id.name_, program.parameter_labels);

  const Parameter& handle = id.handle_;
  if (is_current(program, handle)) return {handle.index_};
  // From another revision, perhaps: its key still holds the name, mixed with the type and the old cell.
  for (const auto type : {ParameterType::boolean, ParameterType::integer, ParameterType::real,
                          ParameterType::trigger, ParameterType::enumeration, ParameterType::id}) {
    const std::uint64_t hash =
        handle.key_ ^ program.linkage->family ^ parameter_salt(type, {handle.cell_, handle.bit_});
    const Found found = by_hash(program, hash, count, Status::foreign_handle);
    if (found)
      return program.parameters[found.index].type == type ? found : Found{.status = Status::wrong_type};
  }
  return {.status = Status::foreign_handle};
}

Found Access::find(const Program& program, const StateId& id) {
  if (id.by_handle_) return by_key(program, program.states, id.handle_);
  if (id.id_.type != TypeId::none) return by_alias(program, Alias::Kind::state, id.id_);
  const auto matches = match_tail(program, program.by_tail, id.name_);
  return matches.size() == 1 ? Found{matches.front()} : Found{.status = Status::unknown_name};
}

Found Access::find(const Program& program, const ReactionId& id) {
  if (id.by_handle_) return by_key(program, program.reactions, id.handle_);
  if (id.id_.type != TypeId::none) return by_alias(program, Alias::Kind::reaction, id.id_);
  return by_name(program, reaction_hash(id.name_), id.name_, program.reaction_labels);
}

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

}  // namespace flinch::detail
