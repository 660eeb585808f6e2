#include "flinch/clip_file.hpp"

#include <fcntl.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

#include "flinch/io.hpp"
#include "io/clips/aseprite.hpp"
#include "io/clips/foreign.hpp"
#include "io/clips/glb.hpp"
#include "io/clips/gltf.hpp"
#include "io/encoding.hpp"
#include "io/file/descriptor.hpp"
#include "io/file/plain.hpp"

// Tells a clip file's kind by its content, and hands it to that kind's reader.
namespace flinch::io {
namespace {

std::string stem_of(std::string_view path) {
  path.remove_prefix(path.find_last_of("/\\") + 1);
  return std::string{path.substr(0, path.rfind('.'))};
}

Result<ClipFile> parse_export(std::string_view bytes, const std::string& name) {
  Result<std::string> text = decode(bytes, name);
  if (!text) return text.diagnostics();
  const Source source{name, *std::move(text)};
  Report report{source};
  const Document document{source, report, Document::Duplicates::allowed};
  if (!report.empty()) return report.take();

  const Node& root = *document.root();
  const bool is_gltf = root.kind == Node::Kind::object && find_member(root, "asset") != nullptr;
  const bool is_sheet = root.kind == Node::Kind::object && find_member(root, "frames") != nullptr;
  if (!is_gltf && !is_sheet) return not_a_clip_file(bytes, name);
  ExportReader reader{report};
  ClipFile file = is_gltf ? read_gltf(root, reader) : read_aseprite(root, reader, stem_of(name));
  if (!report.empty()) return report.take();
  file.path = name;
  return file;
}

Result<ClipFile> parse_glb(std::string_view start, std::uint64_t file_size, const std::string& name) {
  const Result<std::string_view> json = glb::json(start, file_size, name);
  if (!json) return json.diagnostics();
  Result<ClipFile> file = parse_export(*json, name);
  if (file) return file;
  Diagnostics errors = std::move(file).diagnostics();
  for (Diagnostic& error : errors)
    error.notes.emplace_back("in the file's JSON chunk, which begins at byte 20");
  return errors;
}

/// Reads no further than the JSON, so that the rest may be of any size. Absent unless the file is binary glTF
/// that can be read.
std::optional<Result<ClipFile>> load_glb(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(native(path), error);
  if (error) return std::nullopt;
  const Descriptor file{native(path), O_RDONLY};
  std::string start;
  if (!file || file.read_all(start, glb::header_bytes) || !glb::is_glb(start)) return std::nullopt;
  const Result<std::size_t> end = glb::json_end(start, size, path);
  if (end && file.read_all(start, *end)) return std::nullopt;
  return parse_glb(start, size, path);
}

}  // namespace

Result<ClipFile> parse_clip_file(std::string_view bytes, const std::string& name) {
  if (glb::is_glb(bytes)) return parse_glb(bytes, bytes.size(), name);
  if (!may_be_json_object(bytes)) return not_a_clip_file(bytes, name);
  return parse_export(bytes, name);
}

Result<ClipFile> load_clip_file(const std::string& path, const FileReader& reader) {
  if (!reader) {
    if (std::optional<Result<ClipFile>> file = load_glb(path)) return *std::move(file);
  }
  const Result<std::string> bytes = reader ? reader(path) : read_plain_file(path);
  if (!bytes) return bytes.diagnostics();
  return parse_clip_file(*bytes, path);
}

}  // namespace flinch::io
