#pragma once

#include <string>
#include <string_view>

#include "flinch/result.hpp"

namespace flinch::shell {

/// A kind of file that a program writes.
struct FileKind {
  /// As in "a PNG picture".
  std::string_view name;
  /// Whether the file at that path is one.
  bool (*matches)(const std::string& path);
};

extern const FileKind png_file;
extern const FileKind type_file;

/// An error if writing to `path` would destroy a file of another kind.
Result<void> check_output(const std::string& path, const FileKind& kind);
/// `io::write_file`, after `check_output`.
Result<void> write_output(const std::string& path, const FileKind& kind, std::string_view bytes);

}  // namespace flinch::shell
