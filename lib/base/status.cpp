#include "flinch/status.hpp"

namespace flinch {

std::string_view to_string(Status status) {
  switch (status) {
    case Status::ok: return "ok";
    case Status::unknown_name: return "no one parameter, state, reaction or message has that name or id";
    case Status::wrong_type:
      return "the value or the operation does not suit that parameter, message or state";
    case Status::foreign_handle: return "the handle is empty, or belongs to another definition";
    case Status::unknown_event: return "no clip has an event of that name";
    case Status::bad_dt: return "a time is negative, not finite, or beyond the clock's range";
    case Status::nested_call: return "a callback cannot tick or start its own controller";
    case Status::stopped: return "the controller is stopped";
    case Status::queue_full: return "the queue of requests and messages is full; declare a larger \"queue\"";
    case Status::endless_chain:
      return "requests, messages or writes kept causing more; the rest were dropped";
    case Status::instant_cycle: return "an instant state was entered twice in one tick";
    case Status::stack_full: return "the layer's stack is full; declare a deeper \"stack\"";
    case Status::stack_empty: return "the layer's stack is empty";
    case Status::changing: return "a change is under way in that layer";
    case Status::out_of_frames: return "no room for a coroutine's frame; reserve more in the registry";
    case Status::unknown_agent: return "the agent is not in the crowd";
    case Status::out_of_range:
      return "a column, the contexts or a range does not fit the crowd, or samples do not fit their room";
    case Status::undescribed_data:
      return "a checksum left out per-agent data whose describe() does not cover every member";
    case Status::too_wide:
      return "the integer does not fit that parameter or field; an int has 32 bits and a sign";
    case Status::unknown_message:
      return "the definition neither declares nor handles exactly this type; register it as a message, and "
             "send it by value";
    case Status::unhandled: return "nothing handled the message";
    case Status::queued:
      return "the message waits in the queue, so whether it will be handled is not known yet";
    case Status::dropped:
      return "a request or a message was dropped: the controller was stopped, or nothing handled it";
    case Status::unseeded:
      return "the agent drew on chance without a seed, so all such agents act alike; call seed()";
    case Status::unknown_value: return "the enum has no such value, in the definition or in the game";
  }
  return "unknown status";
}

}  // namespace flinch
