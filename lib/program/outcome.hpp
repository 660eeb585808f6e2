#pragma once

#include <cstdint>

namespace flinch::detail {

/// What became of a transition that was tried, in the order in which the reasons are checked.
enum class Outcome : std::uint8_t {
  condition_false,
  changing,       ///< A change of no lower priority is waiting on a coroutine.
  outranked,      ///< The rival exits its source, or something that it would exit.
  stack_taken,    ///< The rival has already pushed, popped or cleared in this layer and round.
  stack_empty,    ///< A pop.
  stack_full,     ///< A push.
  target_active,  ///< And it does not re-enter.
  held_back,      ///< It would exit the state that the rival holds.
  locked,         ///< It would exit the rival, which here is a state, and that is locked.
  no_weight,      ///< A weighted target whose weight is not above 0.
  not_drawn,      ///< A weighted target, where the rival was drawn.
  chosen,         ///< It will fire.
};

}  // namespace flinch::detail
