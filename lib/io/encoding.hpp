#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "flinch/result.hpp"

namespace flinch::io {

/// Bytes in UTF-8 or UTF-16 as valid UTF-8 with no NUL. A UTF-8 byte order mark and `\r\n` are kept, so that
/// a file can be written back as it was.
Result<std::string> decode(std::string_view bytes, const std::string& name);
/// The same without the mark, and with `\n` ending each line.
Result<std::string> decode_plain(std::string_view bytes, const std::string& name);

/// The offset of the first byte that is not part of a UTF-8 character, or `npos`.
[[nodiscard]] std::size_t find_malformed(std::string_view text);

[[nodiscard]] Diagnostic too_large(const std::string& name);

}  // namespace flinch::io
