#pragma once

#include <cstdint>
#include <vector>

#include "persist/mapping.hpp"
#include "persist/state_copy.hpp"

namespace flinch::detail {

/// The part of a `Migration` that works out what an agent must exit and enter, for the two to pair up.
class Pairing {
 public:
  struct Owed {
    /// Of the old schema and of the new, each in the order to run them.
    PartList exits;
    PartList new_parts;
  };

  Pairing(const SaveSchema& from, const SaveSchema& to, const Mapping& mapping);

  /// Has a part exit and enter again if its code or its paired settings have changed. Only a reload can.
  void restart_changed_parts();

  /// `after` is the agent that `before` has been carried to.
  [[nodiscard]] Owed owed(const StateCopy& before, Instance& after);

 private:
  /// A schema's parts by their owner.
  class Owners {
   public:
    explicit Owners(const SaveSchema& schema);
    /// Adds those that stand entered while it is active, or for one frame of a stack.
    void add_entered(OwnerIndex owner, bool suspended, PartList& list) const;

   private:
    const Parts& parts_;
    std::vector<PartList> by_owner_;
  };

  [[nodiscard]] PartList entered_before(const StateCopy& state) const;
  [[nodiscard]] PartList entered_after(Instance& agent) const;

  const SaveSchema& from_;
  const SaveSchema& to_;
  Owners old_owners_;
  Owners new_owners_;
  /// For each old part, the new one that need not enter if it has.
  std::vector<std::uint32_t> heirs_;
  /// By new part. All are 0 between agents.
  std::vector<std::uint32_t> to_enter_;
};

}  // namespace flinch::detail
