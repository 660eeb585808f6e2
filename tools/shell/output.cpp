#include "shell/output.hpp"

#include "flinch/io.hpp"

namespace flinch::shell {
namespace {

bool is_png(const std::string& path) {
  const Result<std::string> bytes = io::read_file(path);
  return bytes && bytes->starts_with("\x89PNG\r\n\x1A\n");
}

bool is_type_file(const std::string& path) {
  const Result<std::string> bytes = io::read_file(path);
  if (!bytes) return false;
  const Result<Json> json = io::parse_json(*bytes);
  return json && json->find("flinch_types") != nullptr;
}

}  // namespace

const FileKind png_file{"a PNG picture", is_png};
const FileKind type_file{"a file of types", is_type_file};

Result<void> check_output(const std::string& path, const FileKind& kind) {
  if (!io::would_overwrite(path) || kind.matches(path)) return {};
  return Diagnostic{.message = "this file is not " + std::string(kind.name) +
                               ", so it is left as it is; give another path, or delete it first",
                    .file = path};
}

Result<void> write_output(const std::string& path, const FileKind& kind, std::string_view bytes) {
  const Result<void> allowed = check_output(path, kind);
  return allowed ? io::write_file(path, bytes) : allowed;
}

}  // namespace flinch::shell
