#include "io/encoding.hpp"

#include <algorithm>
#include <utility>

#include "base/utf8.hpp"
#include "flinch/limits.hpp"
#include "flinch/source.hpp"

namespace flinch::io {
namespace {

constexpr std::size_t npos = std::string_view::npos;

enum class Encoding : std::uint8_t { utf8, utf16_little, utf16_big };

/// Without a mark, UTF-16 shows by the zero half of an ASCII character at the start.
Encoding detect(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16_little;
  if (bytes.starts_with("\xFE\xFF")) return Encoding::utf16_big;
  if (bytes.size() < 2 || (bytes[0] == '\0') == (bytes[1] == '\0')) return Encoding::utf8;
  return bytes[0] == '\0' ? Encoding::utf16_big : Encoding::utf16_little;
}

/// What is not UTF-16 comes out as bytes that are not UTF-8, to be reported with their place.
std::string from_utf16(std::string_view bytes, Encoding encoding) {
  const std::size_t high = encoding == Encoding::utf16_big ? 0 : 1;
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0xD800;
    return static_cast<unsigned char>(bytes[at + high]) * 256U +
           static_cast<unsigned char>(bytes[at + 1 - high]);
  };
  std::string text;
  for (std::size_t at = unit(0) == 0xFEFF ? 2 : 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00U) == 0xD800 && (unit(at + 2) & 0xFC00U) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
    }
    utf8::append(text, code);
  }
  return text;
}

Diagnostic refuse(const std::string& name, std::string text, std::size_t offset, std::string message) {
  return Source(name, std::move(text))
      .diagnose(Severity::error, std::move(message), static_cast<Place>(offset));
}

}  // namespace

std::size_t find_malformed(std::string_view text) {
  const char* bytes = text.data();
  for (std::size_t at = 0, size = text.size(); at < size; ++at) {
    if (static_cast<unsigned char>(bytes[at]) < 0x80) continue;
    const utf8::Character character = utf8::first(text.substr(at));
    if (!character.valid) return at;
    at += character.bytes - 1;
  }
  return npos;
}

Diagnostic too_large(const std::string& name) {
  return {
      .message = "the file is larger than the limit of " + std::to_string(limits::file_bytes >> 20U) + " MB",
      .file = name};
}

Result<std::string> decode(std::string_view bytes, const std::string& name) {
  if (bytes.size() > limits::file_bytes) return too_large(name);
  const Encoding encoding = detect(bytes);
  std::string text = encoding == Encoding::utf8 ? std::string(bytes) : from_utf16(bytes, encoding);
  if (const std::size_t at = text.find('\0'); at != npos) {
    return refuse(name, std::move(text), at, "a zero byte: this is not a text file in UTF-8 or UTF-16");
  }
  if (const std::size_t at = find_malformed(text); at != npos) {
    return refuse(name, std::move(text), at,
                  "this character is neither UTF-8 nor UTF-16; save the file as UTF-8");
  }
  for (std::size_t at = text.find('\r'); at != npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

Result<std::string> decode_plain(std::string_view bytes, const std::string& name) {
  Result<std::string> text = decode(bytes, name);
  if (!text) return text;
  if (text->starts_with(utf8::byte_order_mark)) text->erase(0, utf8::byte_order_mark.size());
  std::erase(*text, '\r');
  return text;
}

}  // namespace flinch::io
