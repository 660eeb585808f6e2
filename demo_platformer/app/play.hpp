#pragma once

#include <string>

#include "app/session.hpp"

namespace demo {

/// Runs the session in a window until that is closed or a replay ends. `screenshot` is a path, or empty.
flinch::Result<void> play_in_window(Session& session, const std::string& screenshot);

/// Runs the session's replay as fast as it can, with no display.
flinch::Result<void> play_headless(Session& session, const std::string& screenshot);

}  // namespace demo
