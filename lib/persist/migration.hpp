#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "persist/agent_state.hpp"
#include "persist/configuration.hpp"
#include "persist/data_migration.hpp"
#include "persist/pairing.hpp"
#include "persist/reload_debt.hpp"

namespace flinch::detail {

/// Carries agents from one definition to another. Build it once for any number of them.
/// What it is built from must last as long as agents are carried.
class Migration {
 public:
  Migration(SaveSchema from, const Program& to);
  Migration(const Program& from, const Program& to);
  Migration(const Migration&) = delete;
  Migration& operator=(const Migration&) = delete;

  /// Hot reload. `from` is at rest, and its actions' data is moved from. `to` is a new agent. `debt` is what
  /// the first owed, if anything, and becomes what the second does.
  void carry(Instance& from, Instance& to, std::shared_ptr<Debt>& debt);

  [[nodiscard]] Result<void> check_resemblance() const;
  /// A saved game: what `write_agent` wrote under the old definition, up to the end of `in`.
  /// Returns false, and leaves the agent as it was, if the bytes make no sense.
  [[nodiscard]] bool load(ByteReader& in, Instance& to);

  /// Warnings, each once, of what any agent so far has lost.
  [[nodiscard]] Diagnostics losses() const { return losses_.warnings(from_, schema_, mapping_); }
  [[nodiscard]] const Mapping& mapping() const { return mapping_; }

 private:
  /// Adds the exits to the debt, with what is left of `from` to run them on.
  void owe_exits(Instance& from, PartList exits, std::shared_ptr<Debt>& debt);
  void apply(Instance& to);
  void apply_parameter(const StateLoader& loader, std::size_t old);
  void apply_active_states(const StateLoader& loader);
  void apply_stacks(const StateLoader& loader, const AgentView& view);
  /// Fills `configuration_` with what survives of a frame, and returns its outermost state, if any.
  StateIndex rebuild_frame(std::span<const TimedState> saved, StateIndex root);
  void apply_windows(const StateLoader& loader, const AgentView& view);
  void apply_players(const AgentView& view);
  void apply_history(const StateLoader& loader);
  void apply_coroutines(const StateLoader& loader);
  /// Returns whether it can go on waiting.
  bool apply_waiting(const AgentView& view, const WaitingMessage& old);

  SaveSchema from_;
  const Program& to_;
  SaveSchema schema_;
  Mapping mapping_;
  Losses losses_;
  DataMigration data_{from_, schema_, mapping_, losses_};
  Pairing pairing_{from_, schema_, mapping_};

  /// What the agents' debts share. Only a reload has the last three.
  std::shared_ptr<const Parts> new_parts_;
  std::shared_ptr<const Parts> old_parts_;
  std::shared_ptr<const Successors> successors_;
  /// What earlier reloads' successors come to after this one.
  std::map<std::shared_ptr<const Successors>, std::shared_ptr<const Successors>> chained_;

  StateCopy state_;
  Configuration configuration_;
  std::vector<std::byte> bytes_;
  /// By old frame: its place on its new stack, or none.
  std::vector<std::uint32_t> new_frames_;
  /// By old window that is the first of its kin: its age, and whether a new window has taken that.
  std::vector<std::int64_t> kin_ages_;
  std::vector<bool> kin_carried_;
};

}  // namespace flinch::detail
