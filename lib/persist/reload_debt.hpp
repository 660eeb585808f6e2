#pragma once

#include <memory>
#include <span>
#include <vector>

#include "flinch/result.hpp"
#include "persist/past_agent.hpp"
#include "runtime/debt.hpp"

namespace flinch::detail {

/// An agent's *new parts* stand in its state as entered, and have yet to enter. They are saved and restored
/// with it.
struct NewParts {
  /// Of the agent's program. It may be null while the list is empty.
  std::shared_ptr<const Parts> all{};
  /// Ascending.
  PartList list{};
};

/// The one kind of `Debt`. Its exits need old definitions, so they are neither saved nor cancelled by a
/// restore.
class ReloadDebt final : public Debt {
 public:
  /// Makes one if there is none.
  static ReloadDebt& in(std::shared_ptr<Debt>& slot);

  void pay(Executor& executor) override;
  [[nodiscard]] bool is_paid() const override;
  [[nodiscard]] bool has_past(const Instance& instance) const override;
  void copy_enters_to(Instance& agent) const override;
  void drop_enters() override { new_parts = {}; }
  [[nodiscard]] bool owes_exits() const override;
  [[nodiscard]] Result<void> warn_of_exits() const override;

  /// Oldest first. Each is the heir of the one before.
  std::vector<PastAgent> past;
  NewParts new_parts;

 private:
  void pay_exits(Executor& heir, std::size_t count, Watchers& watchers);
  void pay_enters(Executor& executor);
};

/// These take null for no debt.
[[nodiscard]] const NewParts* new_parts_of(const Debt* debt);
[[nodiscard]] std::span<const std::uint32_t> new_part_list(const Debt* debt);

/// Null is none.
void set_new_parts(std::shared_ptr<Debt>& slot, const NewParts* parts);
void set_new_parts(Instance& agent, const NewParts* parts);

/// A success, with a warning if exits are owed that what was just saved cannot hold.
Result<void> saved_without_exits(bool owed);

}  // namespace flinch::detail
