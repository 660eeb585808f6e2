#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "flinch/io.hpp"
#include "io/file/descriptor.hpp"

namespace flinch::io {

/// For a path that a file names: a file must not make its reader wait on a pipe, or read a device.
inline Result<std::string> read_plain_file(const std::string& path) {
  std::error_code error;
  if (std::filesystem::is_other(native(path), error))
    return Diagnostic{.message = "cannot read the file: it is not a plain file", .file = path};
  return read_file(path);
}

}  // namespace flinch::io
