#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "flinch/diagnostic.hpp"
#include "persist/agent_state.hpp"
#include "persist/configuration.hpp"
#include "persist/mapping.hpp"

namespace flinch::detail {

/// Carries agents from one definition to another. Build it once for any number of them.
/// What it is built from must last as long as agents are carried.
class Migration {
 public:
  Migration(SaveSchema from, const Program& to);
  Migration(const Program& from, const Program& to) : Migration(schema_of(from), to) {}

  /// Hot reload. `from` is at rest, and its actions' data is moved from. `to` is a new agent.
  void carry(Instance& from, Instance& to);

  /// A saved game: what `write_agent` wrote under the old definition, up to the end of `in`.
  /// Returns false, and leaves the agent as it was, if the bytes make no sense.
  [[nodiscard]] bool load(ByteReader& in, Instance& to);

  /// Warnings, each once, of what any agent so far has lost.
  [[nodiscard]] Diagnostics losses() const;

 private:
  enum class Loss : std::uint8_t { value, trigger, active, unentered, saved, stack, memory, reaction, data };

  /// A state class keeps its fields in its per-agent data, where the old values would hide an edit to the
  /// file.
  void update_fields(Instance& to, std::size_t old, bool even_if_same) const;
  void apply(Instance& to);
  void apply_parameter(const StateLoader& loader, std::size_t old);
  void apply_active_states(const StateLoader& loader);
  void apply_stacks(const StateLoader& loader, const AgentView& view);
  /// Fills `configuration_` with what survives of a frame, and returns its outermost state, if any.
  StateIndex rebuild_frame(std::span<const TimedState> saved, StateIndex root);
  void apply_windows(const StateLoader& loader, const AgentView& view);

  /// `subject` is in the old definition, except that an unentered state is in the new.
  void lose(Loss loss, std::size_t subject);
  [[nodiscard]] std::string describe(Loss loss, std::size_t subject) const;

  SaveSchema from_;
  const Program& to_;
  Mapping mapping_;
  std::map<std::pair<Loss, std::size_t>, std::string> losses_;

  StateCopy state_;
  Configuration configuration_;
  std::vector<std::byte> bytes_;
  /// By old window that is the first of its kin, and by new state.
  std::vector<std::int64_t> kin_ages_;
  std::vector<bool> carried_;
};

}  // namespace flinch::detail
