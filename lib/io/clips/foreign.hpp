#pragma once

#include <string>
#include <string_view>

#include "flinch/diagnostic.hpp"

namespace flinch::io {

/// Whether the bytes begin as a JSON object does, in any encoding.
[[nodiscard]] bool may_be_json_object(std::string_view bytes);

/// Refuses a file that holds no clips. Where its bytes tell what it is, this says what to give instead.
[[nodiscard]] Diagnostic not_a_clip_file(std::string_view bytes, const std::string& name);

}  // namespace flinch::io
