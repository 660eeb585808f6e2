#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "flinch/io.hpp"
#include "flinch/limits.hpp"
#include "io/encoding.hpp"

namespace flinch::io {
namespace {

namespace fs = std::filesystem;

constexpr unsigned chunk_bytes = 1U << 16U;

#ifdef _WIN32
fs::path native(const std::string& path) {
  return find_malformed(path) == std::string::npos ? fs::path(std::u8string(path.begin(), path.end()))
                                                   : fs::path();
}
int open_file(const fs::path& path, int flags) {
  return _wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}
int read_some(int file, char* bytes, unsigned count) { return _read(file, bytes, count); }
int write_some(int file, const char* bytes, unsigned count) { return _write(file, bytes, count); }
int flush_to_disk(int file) { return _commit(file); }
int close_file(int file) { return _close(file); }
#else
fs::path native(const std::string& path) { return path; }
int open_file(const fs::path& path, int flags) { return ::open(path.c_str(), flags | O_CLOEXEC, 0666); }
int read_some(int file, char* bytes, unsigned count) { return static_cast<int>(::read(file, bytes, count)); }
int write_some(int file, const char* bytes, unsigned count) {
  return static_cast<int>(::write(file, bytes, count));
}
int flush_to_disk(int file) { return ::fsync(file); }
int close_file(int file) { return ::close(file); }
#endif

std::error_code last_error() { return {errno, std::generic_category()}; }

Diagnostic failure(const std::string& path, std::string_view verb, const std::string& cause) {
  return {.message = "cannot " + std::string(verb) + " the file: " + cause, .file = path};
}

/// Stops soon after the limit, since a pipe or a device may never end.
std::error_code read_all(int file, std::string& bytes) {
  while (bytes.size() <= limits::file_bytes) {
    const std::size_t size = bytes.size();
    bytes.resize(size + chunk_bytes);
    const int count = read_some(file, &bytes[size], chunk_bytes);
    if (count < 0 && errno != EINTR) return last_error();
    bytes.resize(size + static_cast<std::size_t>(std::max(count, 0)));
    if (count == 0) break;
  }
  return {};
}

std::error_code write_and_close(int file, std::string_view bytes) {
  std::error_code error;
  while (!bytes.empty() && !error) {
    const auto wanted = static_cast<unsigned>(std::min<std::size_t>(bytes.size(), chunk_bytes));
    const int count = write_some(file, bytes.data(), wanted);
    if (count < 0 && errno != EINTR) error = last_error();
    bytes.remove_prefix(static_cast<std::size_t>(std::max(count, 0)));
  }
  // Pipes and some file systems cannot be flushed, which is no failure.
  if (!error && flush_to_disk(file) != 0 && (errno == EIO || errno == ENOSPC)) error = last_error();
  if (close_file(file) != 0 && !error) error = last_error();
  return error;
}

/// Unlike `canonical`, this also follows a link to a file that is yet to be made.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int count = 0; count < most_links && fs::is_symlink(path, error); ++count) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

/// Writes a new file beside the target, and then renames it over the target.
std::error_code replace(const fs::path& target, const fs::file_status& old, std::string_view bytes) {
  fs::path draft;
  int file = -1;
  for (unsigned attempt = 0; file < 0; ++attempt) {
    draft = target.parent_path() / (".flinch-" + std::to_string(attempt) + ".tmp");
    file = open_file(draft, O_WRONLY | O_CREAT | O_EXCL);
    if (file < 0 && errno != EEXIST) return last_error();
  }
  std::error_code ignored;  // Not every file system has permissions.
  if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
  std::error_code error = write_and_close(file, bytes);
  if (!error) fs::rename(draft, target, error);
  if (error) fs::remove(draft, ignored);
  return error;
}

}  // namespace

Result<std::string> read_file(const std::string& path) {
  const fs::path source = native(path);
  std::error_code error;
  if (fs::is_directory(source, error)) return failure(path, "read", "it is a folder");
  const std::uintmax_t size = fs::file_size(source, error);
  if (!error && size > limits::file_bytes) return too_large(path);
  std::string bytes;
  if (!error) bytes.reserve(static_cast<std::size_t>(size) + chunk_bytes);

  const int file = open_file(source, O_RDONLY);
  if (file < 0) return failure(path, "read", last_error().message());
  error = read_all(file, bytes);
  close_file(file);
  if (error) return failure(path, "read", error.message());
  if (bytes.size() > limits::file_bytes) return too_large(path);
  return bytes;
}

Result<std::string> read_text(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  return bytes ? decode_plain(*bytes, path) : bytes;
}

Result<void> write_file(const std::string& path, std::string_view bytes) {
  const fs::path target = native(path);
  std::error_code error;
  const fs::file_status old = fs::status(target, error);
  if (!fs::status_known(old)) return failure(path, "write", error.message());
  if (fs::is_directory(old)) return failure(path, "write", "it is a folder");
  constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if ((old.permissions() & writable) == fs::perms::none) return failure(path, "write", "it is read-only");

  if (fs::is_other(old)) {  // A pipe or a device must not be replaced.
    const int file = open_file(target, O_WRONLY);
    error = file < 0 ? last_error() : write_and_close(file, bytes);
  } else {
    error = replace(follow_links(target), old, bytes);
  }
  if (error) return failure(path, "write", error.message());
  return {};
}

}  // namespace flinch::io
