#pragma once

#include "base/inline.hpp"
#include "program/outcome.hpp"
#include "program/tree.hpp"

/// The logic that both executors share, for a set of agents that has one member or none.
namespace flinch::detail::one_lane {

using Lanes = bool;

inline bool any(bool lanes) { return lanes; }
inline bool both(bool one, bool other) { return one && other; }
inline bool either(bool one, bool other) { return one || other; }
inline bool without(bool lanes, bool others) { return lanes && !others; }
inline void assign(bool& lanes, bool value) { lanes = value; }

template <auto Feature, auto Method, class... Arguments>
auto call_feature(const Program& program, Arguments&&... arguments) {
  return (program.features.*Feature)(arguments...);
}

#include "program/choose.inl"
#include "program/enter.inl"

}  // namespace flinch::detail::one_lane
