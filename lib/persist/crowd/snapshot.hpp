#pragma once

#include <cstddef>
#include <span>

namespace flinch::detail::crowd {

/// Makes both checksums of a crowd's snapshot agree with the rest. Does nothing if it has no whole head.
void seal_snapshot(std::span<std::byte> bytes);

}  // namespace flinch::detail::crowd
