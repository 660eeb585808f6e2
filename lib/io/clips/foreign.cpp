#include "io/clips/foreign.hpp"

#include <array>
#include <cstddef>

namespace flinch::io {
namespace {

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  std::string_view advice;
};

constexpr std::array<Signature, 6> signatures{{
    {0, "\x89PNG", "it is a picture, so name the JSON data that was exported with it"},
    {4, "\xE0\xA5", "it is Aseprite's own document, so export a sprite sheet with JSON data"},
    {0, "Kaydara FBX", "it is FBX, so export it as glTF"},
    {0, "; FBX", "it is FBX, so export it as glTF"},
    {0, "BLENDER", "it is Blender's own document, so export it as glTF"},
    {0, "version https://git-lfs", "it is a Git LFS pointer, so run 'git lfs pull'"},
}};

/// Empty unless the bytes have one of the signatures.
std::string_view advice_for(std::string_view bytes) {
  for (const Signature& signature : signatures) {
    if (bytes.size() >= signature.offset && bytes.substr(signature.offset).starts_with(signature.bytes))
      return signature.advice;
  }
  return {};
}

}  // namespace

bool may_be_json_object(std::string_view bytes) {
  using namespace std::string_view_literals;
  constexpr std::string_view blanks_and_marks = " \t\r\n\0\xEF\xBB\xBF\xFE\xFF"sv;
  const std::size_t first = bytes.find_first_not_of(blanks_and_marks);
  return first != std::string_view::npos && (bytes[first] == '{' || bytes[first] == '/') &&
         advice_for(bytes).empty();
}

Diagnostic not_a_clip_file(std::string_view bytes, const std::string& name) {
  std::string message = "this is neither the JSON of an Aseprite sheet nor a glTF file";
  if (const std::string_view advice = advice_for(bytes); !advice.empty()) {
    message += "; " + std::string{advice};
  } else if (bytes.empty()) {
    message += "; it is empty";
  } else if (may_be_json_object(bytes)) {
    message += "; it has no 'frames' and no 'asset'";
  }
  return {.message = message, .file = name};
}

}  // namespace flinch::io
