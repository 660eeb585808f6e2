#pragma once

#include <string>
#include <string_view>

#include "flinch/result.hpp"

namespace flinch::io {

/// Bytes in UTF-8, UTF-16 or UTF-32 as valid UTF-8 with no NUL. A UTF-8 byte order mark and `\r\n` are kept,
/// so that a file can be written back as it was.
Result<std::string> decode(std::string_view bytes, const std::string& name);
/// The same without the mark, and with `\n` ending each line.
Result<std::string> decode_plain(std::string_view bytes, const std::string& name);

[[nodiscard]] Diagnostic too_large(const std::string& name);

}  // namespace flinch::io
