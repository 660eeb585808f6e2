#pragma once

namespace flinch {

/// A class lists its message handlers as `using Handlers = flinch::On<&Guard::hit, &Guard::heal>;`.
/// Each takes its message first. One that returns false passes the message on outward.
template <auto... Handlers>
struct On {};

}  // namespace flinch
