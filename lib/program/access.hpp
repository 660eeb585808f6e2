#pragma once

#include <cstdint>
#include <string_view>

#include "flinch/agent.hpp"
#include "program/program.hpp"

namespace flinch::detail {

/// Gives parameters their cells in the order they are declared, so that a builder can hand out handles
/// before anything is compiled.
class CellAllocator {
 public:
  Cell allocate(ParameterType type) {
    if (type != ParameterType::boolean && type != ParameterType::trigger)
      return {take(VariableType{type}.words()), 0};
    if (next_bit_ == 32) {
      word_ = take(2);
      next_bit_ = 0;
    }
    return {word_, next_bit_++};
  }

  /// Past `UINT16_MAX`, the cells given out mean nothing.
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  std::uint16_t take(std::size_t cells) {
    count_ += cells;
    return static_cast<std::uint16_t>(count_ - cells);
  }

  std::size_t count_ = 2;
  std::uint16_t word_ = 0;
  std::uint8_t next_bit_ = 0;
};

/// A family for new handles, which no other builder or compilation in this process has had. Never 0.
[[nodiscard]] std::uint64_t new_family();
/// That of the file which the model comes from or, through any others, extends. A new one if there is none.
[[nodiscard]] std::uint64_t family_of(const Model& model);

/// What `Program::lookups` is sorted by. A state's hash goes on from its parent's, or from `layer_seed`.
inline std::uint64_t parameter_hash(std::string_view name) { return hash_text(name, hash_word(1)); }
inline std::uint64_t reaction_hash(std::string_view name) { return hash_text(name, hash_word(2)); }
inline constexpr std::uint64_t layer_seed = 3;
inline std::uint64_t state_hash(std::uint64_t parent, std::string_view name) {
  return hash_text(name, hash_word(parent));
}

/// What `Program::aliases` is sorted by. Two enums of one name share their hashes.
inline std::uint64_t alias_hash(Alias::Kind kind, EnumId id) {
  return hash_word(static_cast<std::uint64_t>(id.value),
                   hash_word(id.type.hash(), static_cast<std::uint64_t>(kind)));
}

/// The result of looking something up.
struct Found {
  std::uint32_t index = no_index;
  Status status = Status::ok;

  explicit operator bool() const { return status == Status::ok; }
};

/// The library's way into the private parts of its public types.
struct Access : HandleMaker {
  using HandleMaker::reaction;
  using HandleMaker::state;

  static Instance*& instance(Agent& agent) { return agent.instance_; }
  static Instance& instance(const Agent& agent) { return *agent.instance_; }
  static const Program& program(const AnyDefinition& definition) { return *definition.program_; }
  /// Takes over one reference.
  static AnyDefinition adopt(const Program* program) { return AnyDefinition{program}; }
  static std::uint64_t key(const Handle& handle) { return handle.key_; }

  /// A key is a name's hash mixed with the family; a parameter's also has its type and cell.
  static std::uint64_t parameter_salt(ParameterType type, Cell cell) {
    return static_cast<std::uint64_t>(type) | std::uint64_t{cell.bit} << 3U | std::uint64_t{cell.index} << 8U;
  }
  static std::uint64_t parameter_key(std::uint64_t family, std::string_view name, ParameterType type,
                                     Cell cell) {
    return parameter_hash(name) ^ family ^ parameter_salt(type, cell);
  }

  template <class P = Parameter>
  static P parameter(std::uint64_t key, std::uint32_t index, Cell cell) {
    return HandleMaker::parameter<P>(key, index, cell.index, cell.bit);
  }

  template <class P = Parameter>
  static P parameter(const Program& program, std::uint32_t index) {
    return parameter<P>(program.keys[index], index, program.parameters[index].cell);
  }
  /// Empty for `no_state`.
  static State state(const Program& program, std::uint32_t index) {
    if (index >= program.states.size()) return {};
    return state(program.states[index].key, index, program.states[index].id);
  }
  static Reaction reaction(const Program& program, std::uint32_t index) {
    return reaction(program.reactions[index].key, index);
  }

  static Cell cell(const ParameterHandle& handle) { return {handle.cell_, handle.bit_}; }
  /// Whether a handle's index and cell are those that it has in this program.
  static bool is_current(const Program& program, const ParameterHandle& handle) {
    return handle.index_ < program.keys.size() && program.keys[handle.index_] == handle.key_;
  }

  /// It does not allocate.
  template <class Picked>
  static Found find(const Program& program, const Pick<Picked>& id) {
    return id.find_(program, id);
  }

  /// Empty unless it is by a handle.
  template <class Picked>
  static const Picked& handle(const Pick<Picked>& id) {
    return id.handle_;
  }
  /// Empty unless it is by name.
  template <class Picked>
  static std::string_view name(const Pick<Picked>& id) {
    return id.name_;
  }
  /// Of no type unless it is by an enum value.
  template <class Picked>
  static EnumId enum_id(const Pick<Picked>& id) {
    return id.id_;
  }
};

/// The states whose paths end in `tail`, as a range of `sorted`, which is in the order of `Program::by_tail`.
/// If `tail` is a full path, just that state.
[[nodiscard]] std::span<const StateIndex> match_tail(const Program& program,
                                                     std::span<const StateIndex> sorted,
                                                     std::string_view tail);

/// Says that `tail` fits none of `sorted`, with the nearest that there is, or that it fits several.
[[nodiscard]] std::string why_no_state(const Program& program, std::span<const StateIndex> sorted,
                                       std::string_view tail);

[[nodiscard]] std::string path_of(const Program& program, StateIndex state);

/// Why `id` was not found, with the nearest right name.
[[nodiscard]] Diagnostic not_found(const Program& program, const ParameterId& id, Status status);
[[nodiscard]] Diagnostic not_found(const Program& program, const StateId& id, Status status);
[[nodiscard]] Diagnostic not_found(const Program& program, const ReactionId& id, Status status);

}  // namespace flinch::detail
