#include <fcntl.h>

#include <charconv>
#include <filesystem>
#include <optional>
#include <system_error>

#include "flinch/io.hpp"
#include "flinch/limits.hpp"
#include "io/encoding.hpp"
#include "io/file/descriptor.hpp"
#include "io/file/replace.hpp"

namespace flinch::io {
namespace {

namespace fs = std::filesystem;

Diagnostic failure(const std::string& path, std::string_view verb, const std::string& cause) {
  return {.message = "cannot " + std::string(verb) + " the file: " + cause, .file = path};
}

/// The number in a path such as `/dev/fd/1`, which is where `/dev/stdout` leads.
std::optional<int> descriptor_named(const fs::path& path) {
  std::error_code error;
  if (!fs::equivalent(path.parent_path(), "/dev/fd", error)) return std::nullopt;
  const std::string name = path.filename().string();
  int number = 0;
  const auto [end, fault] = std::from_chars(name.data(), name.data() + name.size(), number);
  return fault == std::errc() && end == name.data() + name.size() ? std::optional(number) : std::nullopt;
}

/// Unlike `canonical`, this also follows a link to a file that is yet to be made. It stops at a descriptor,
/// whose file the shell may have opened for appending.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int count = 0; count < most_links && fs::is_symlink(path, error) && !descriptor_named(path); ++count) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

/// For a pipe or a device, which must not be replaced.
std::error_code write_in_place(const fs::path& target, std::string_view bytes) {
  Descriptor file(target, O_WRONLY);
  if (!file) return last_error();
  const std::error_code error = write_all(file.number(), bytes);
  return error ? error : file.close();
}

}  // namespace

Result<std::string> read_file(const std::string& path) {
  const fs::path source = native(path);
  std::error_code error;
  if (fs::is_directory(source, error)) return failure(path, "read", "it is a folder");
  const std::uintmax_t size = fs::file_size(source, error);
  if (!error && size > limits::file_bytes) return too_large(path);
  std::string bytes;
  if (!error) bytes.reserve(static_cast<std::size_t>(size));

  const Descriptor file(source, O_RDONLY);
  error = file ? file.read_all(bytes, limits::file_bytes) : last_error();
  if (error) return failure(path, "read", error.message());
  if (bytes.size() > limits::file_bytes) return too_large(path);
  return bytes;
}

Result<std::string> read_text(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  return bytes ? decode_plain(*bytes, path) : bytes;
}

Result<void> write_file(const std::string& path, std::string_view bytes) {
  const fs::path target = follow_links(native(path));
  std::error_code error;
  const fs::file_status old = fs::status(target, error);
  constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;

  if (const std::optional<int> descriptor = descriptor_named(target)) {
    error = write_all(*descriptor, bytes);
  } else if (fs::is_directory(old)) {
    return failure(path, "write", "it is a folder");
  } else if ((old.permissions() & writable) == fs::perms::none) {
    return failure(path, "write", "it is read-only");
  } else if (fs::is_other(old)) {
    error = write_in_place(target, bytes);
  } else if (fs::status_known(old)) {
    if (const std::optional<std::string> cause = replace_file(target, bytes))
      return failure(path, "write", *cause);
    return {};
  }
  if (error) return failure(path, "write", error.message());
  return {};
}

bool would_overwrite(const std::string& path) {
  const fs::path target = follow_links(native(path));
  std::error_code error;
  return !descriptor_named(target) && fs::is_regular_file(target, error) && fs::file_size(target, error) != 0;
}

}  // namespace flinch::io
