#pragma once

#include <cstdint>
#include <string_view>

#include "flinch/xlib.hpp"

namespace flinch {

/// How a call on a running controller went. Reporting one never allocates.
enum class Status : std::uint8_t {
  ok,
  unknown_name,      ///< No parameter, state or message has that name or id, or more than one has.
  wrong_type,        ///< The value or the operation does not suit the parameter, message or state.
  foreign_handle,    ///< The handle is empty, or from another definition.
  bad_dt,            ///< A time is negative, not finite, or past the clock's 200 years.
  nested_call,       ///< A callback called `tick` or `start`.
  stopped,           ///< The controller was stopped; `start` runs it again.
  queue_full,        ///< The request or message was refused: the definition's `queue` has no room.
  endless_chain,     ///< Requests kept causing requests; those still waiting were dropped.
  instant_cycle,     ///< An instant state was entered twice in a tick, and the controller rests there.
  stack_full,        ///< The push was passed over.
  stack_empty,       ///< The pop was passed over.
  changing,          ///< A `try_` request declined, because a change is under way in that layer.
  out_of_frames,     ///< A coroutine did not run, because the reserved frame storage is used up.
  unknown_agent,     ///< The agent was removed from the crowd, or never in it.
  out_of_range,      ///< A column, the contexts or a range does not fit the crowd, or samples their room.
  undescribed_data,  ///< A checksum left out per-agent data whose `describe` does not cover every member.
  too_wide,          ///< An integer does not fit its parameter, or its field of a message.
  unknown_message,   ///< The definition neither declares the message's type nor has a handler for it.
  unhandled,         ///< `try_send` delivered its message, and nothing handled it.
  queued,            ///< `try_send` was called from a callback, so its message has yet to be delivered.
  dropped,           ///< A request met a stopped controller, or a queued `try_send` went unhandled.
  unseeded,          ///< The agent drew on chance before the game gave it a seed.
  unknown_value,     ///< The parameter, the field or the game's enum does not list that value.
  unknown_event,     ///< No clip has an event of that name.
};

/// The cause, as a short sentence.
[[nodiscard]] std::string_view to_string(Status status);

}  // namespace flinch
