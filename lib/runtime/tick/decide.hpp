#pragma once

#include <array>
#include <cstdint>

#include "runtime/tick/guards.hpp"
#include "runtime/tick/match.hpp"
#include "runtime/tick/reactions.hpp"

/// The stages that work out a match, and those of Decide, which read it.
namespace flinch::detail::stages {

/// Runs some of a table's lookups. A table's first stage forgets the match before it.
template <std::size_t Numbers, std::size_t Words>
struct Match {
  ClauseMask operator()(Executor& /*executor*/, Instance& agent, ClauseMask matched) const {
    matched = (matched | forgotten) & clauses;
    for (const NumberLookup& lookup : numbers) matched &= look_up(lookup, agent);
    for (const FlagLookup& lookup : flags) matched &= look_up(lookup, agent);
    return matched;
  }

  ClauseMask forgotten = 0;
  ClauseMask clauses = 0;
  std::array<FlagLookup, Words> flags{};
  std::array<NumberLookup, Numbers> numbers{};
};

/// Tests an untabled literal, if its clause still stands and none of `settled` makes its guard hold anyway.
template <class Source>
struct TestLiteral {
  ClauseMask operator()(Executor& executor, Instance& /*agent*/, ClauseMask matched) const {
    if ((matched & (clause | settled)) != clause) return matched;
    executor.owner = owner;
    return matched & kept[holds(executor, source) ? 1 : 0];
  }

  ClauseMask clause;
  ClauseMask settled;
  std::array<ClauseMask, 2> kept;
  /// A fact, or a `Question`.
  Source source;
  StateIndex owner;
};

/// For a definition whose reactions fill several tables.
struct DecideBank {
  ClauseMask operator()(Executor& executor, Instance& /*agent*/, ClauseMask matched) const {
    return decide_bank(executor, *bank, matched);
  }

  const ReactionBank* bank;
};

}  // namespace flinch::detail::stages
