#include "persist/pairing.hpp"

#include <algorithm>
#include <iterator>

namespace flinch::detail {

Pairing::Owners::Owners(const SaveSchema& schema) : parts_(schema.parts), by_owner_(schema.owner_count()) {
  for (std::uint32_t index = 0; index < parts_.size(); ++index)
    by_owner_[parts_[index].owner].push_back(index);
}

void Pairing::Owners::add_entered(OwnerIndex owner, bool suspended, PartList& list) const {
  const PartList& own = by_owner_[owner];
  const auto stays_entered = [&](std::uint32_t part) {
    return parts_[part].kind == Part::Kind::state && parts_[part].paired;
  };
  if (suspended && std::none_of(own.begin(), own.end(), stays_entered)) return;
  std::copy_if(own.begin(), own.end(), std::back_inserter(list),
               [&](std::uint32_t part) { return parts_[part].is_entered_while(suspended); });
}

Pairing::Pairing(const SaveSchema& from, const SaveSchema& to, const Mapping& mapping)
    : from_(from),
      to_(to),
      old_owners_(from),
      new_owners_(to),
      heirs_(mapping.parts),
      to_enter_(to.parts.size()) {
  for (std::size_t old = 0; old < heirs_.size(); ++old) {
    if (heirs_[old] != no_index && to.parts[heirs_[old]].owner != mapping.owners[from.parts[old].owner])
      heirs_[old] = no_index;
  }
}

void Pairing::restart_changed_parts() {
  for (std::size_t old = 0; old < heirs_.size(); ++old) {
    if (heirs_[old] == no_index) continue;
    const Part& before = from_.parts[old];
    const Part& after = to_.parts[heirs_[old]];
    if (before.code != after.code || (before.paired && after.paired && before.settings != after.settings))
      heirs_[old] = no_index;
  }
}

PartList Pairing::entered_before(const StateCopy& state) const {
  PartList all;
  for (const TimedState& active : state.active_states) old_owners_.add_entered(active.state, false, all);
  for (const TimedState& saved : state.saved_states) old_owners_.add_entered(saved.state, true, all);
  for (const std::size_t reaction : state.true_reactions)
    old_owners_.add_entered(static_cast<OwnerIndex>(from_.states.size() + reaction), false, all);
  std::sort(all.begin(), all.end());
  PartList entered;
  std::set_difference(all.begin(), all.end(), state.new_parts.begin(), state.new_parts.end(),
                      std::back_inserter(entered));
  return entered;
}

PartList Pairing::entered_after(Instance& agent) const {
  PartList entered;
  if (agent.life != Life::running) return entered;
  const AgentView view{agent};
  for (const LayerRecord& layer : view.program.layers) {
    view.for_each_active(layer.root,
                         [&](StateIndex state) { new_owners_.add_entered(state, false, entered); });
    const StackView stack = view.stack(layer);
    for (std::size_t frame = 0; frame < stack.depth(); ++frame) {
      for (const StateIndex state : stack.states(frame)) {
        if (state != no_state) new_owners_.add_entered(state, true, entered);
      }
    }
  }
  for (std::uint32_t reaction = 0; reaction < view.program.reactions.count(); ++reaction) {
    if (view.is_reacting(reaction))
      new_owners_.add_entered(view.program.states.count() + reaction, false, entered);
  }
  return entered;
}

Pairing::Owed Pairing::owed(const StateCopy& before, Instance& after) {
  const PartList wanted = entered_after(after);
  for (const std::uint32_t part : wanted) ++to_enter_[part];
  Owed result;
  for (const std::uint32_t old : entered_before(before)) {
    if (heirs_[old] != no_index && to_enter_[heirs_[old]] != 0) {
      --to_enter_[heirs_[old]];
    } else {
      result.exits.push_back(old);
    }
  }
  for (const std::uint32_t part : wanted)
    result.new_parts.insert(result.new_parts.end(), std::exchange(to_enter_[part], 0), part);

  std::sort(result.new_parts.begin(), result.new_parts.end());
  std::stable_sort(result.exits.begin(), result.exits.end(), [&](std::uint32_t a, std::uint32_t b) {
    return from_.parts[a].owner > from_.parts[b].owner;
  });
  return result;
}

}  // namespace flinch::detail
