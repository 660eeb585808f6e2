#include "io/encoding.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <utility>

#include "base/utf8.hpp"
#include "flinch/limits.hpp"
#include "flinch/source.hpp"

namespace flinch::io {
namespace {

constexpr std::size_t npos = std::string_view::npos;

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names these.
/// RapidJSON reads zeros past the end, which must be told from zeros in the file.
struct ByteInput : rapidjson::MemoryStream {
  using MemoryStream::MemoryStream;

  Ch Take() {
    exhausted = src_ == end_;
    return MemoryStream::Take();
  }

  bool exhausted = false;
};

struct TextOutput {
  using Ch = char;
  void Put(char byte) const { *text += byte; }

  std::string* text;
};
// NOLINTEND(readability-identifier-naming)

/// Returns the offset in `text` of the first malformed character, or `npos`.
std::size_t transcode(std::string_view bytes, std::string& text) {
  using Transcoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
  ByteInput raw(bytes.data(), bytes.size());
  rapidjson::AutoUTFInputStream<unsigned, ByteInput> input(raw);
  if (input.GetType() == rapidjson::kUTF8) {
    text = bytes;
  } else {
    TextOutput output{&text};
    while (!raw.exhausted) {
      if (!Transcoder::Transcode(input, output)) return text.size();
    }
    if (input.Peek() != 0) return text.size();  // It ends in a part of a character.
  }
  return utf8::find_malformed(text);
}

Diagnostic refuse(const std::string& name, std::string text, std::size_t offset, std::string message) {
  return Source(name, std::move(text))
      .diagnose(Severity::error, std::move(message), static_cast<Place>(offset));
}

}  // namespace

Diagnostic too_large(const std::string& name) {
  return {
      .message = "the file is larger than the limit of " + std::to_string(limits::file_bytes >> 20U) + " MB",
      .file = name};
}

Result<std::string> decode(std::string_view bytes, const std::string& name) {
  if (bytes.size() > limits::file_bytes) return too_large(name);
  std::string text;
  const std::size_t malformed = transcode(bytes, text);
  if (const std::size_t at = text.find('\0'); at != npos) {
    return refuse(name, std::move(text), at, "a zero byte: this is not a text file in UTF-8 or UTF-16");
  }
  if (malformed != npos) {
    return refuse(name, std::move(text), malformed,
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
