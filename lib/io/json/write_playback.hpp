#pragma once

#include "flinch/model.hpp"

namespace flinch::io {

/// A plain number is written as one, and anything else as text.
[[nodiscard]] Json number_json(const model::Text& text);
[[nodiscard]] Json clip_json(const model::Clip& clip);
[[nodiscard]] Json motion_json(const model::Motion& motion);
[[nodiscard]] Json plays_json(const std::vector<model::SyncedPlay>& plays);

}  // namespace flinch::io
