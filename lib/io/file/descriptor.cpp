#include "io/file/descriptor.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#ifdef _WIN32
#include <io.h>

#include "base/utf8.hpp"
#include "base/utf8_path.hpp"
#else
#include <unistd.h>
#endif

namespace flinch::io {
namespace {

namespace fs = std::filesystem;

constexpr unsigned chunk_bytes = 1U << 16U;

#ifdef _WIN32
int open_file(const fs::path& path, int flags, unsigned /*mode*/) {
  return _wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}
int read_some(int file, char* bytes, unsigned count) { return _read(file, bytes, count); }
int write_some(int file, const char* bytes, unsigned count) { return _write(file, bytes, count); }
int flush_to_disk(int file) { return _commit(file); }
int close_file(int file) { return _close(file); }
#else
int open_file(const fs::path& path, int flags, unsigned mode) {
  return ::open(path.c_str(), flags | O_CLOEXEC, mode);
}
int read_some(int file, char* bytes, unsigned count) { return static_cast<int>(::read(file, bytes, count)); }
int write_some(int file, const char* bytes, unsigned count) {
  return static_cast<int>(::write(file, bytes, count));
}
int flush_to_disk(int file) { return ::fsync(file); }
int close_file(int file) { return ::close(file); }
#endif

}  // namespace

fs::path native(const std::string& path) {
#ifdef _WIN32
  if (utf8::find_malformed(path) != std::string::npos) return {};
  return to_path(path);
#else
  return path;
#endif
}

std::error_code last_error() { return {errno, std::generic_category()}; }

Descriptor::Descriptor(const fs::path& path, int flags, unsigned mode)
    : number_(open_file(path, flags, mode)) {}

std::error_code Descriptor::read_all(std::string& bytes, std::size_t most) const {
  std::string chunk(chunk_bytes, '\0');
  while (bytes.size() <= most) {
    const int count = read_some(number_, chunk.data(), chunk_bytes);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return last_error();
    bytes.append(chunk, 0, static_cast<std::size_t>(std::max(count, 0)));
  }
  return {};
}

std::error_code Descriptor::sync() const {
  while (flush_to_disk(number_) != 0) {
    if (errno != EINTR) return last_error();
  }
  return {};
}

std::error_code Descriptor::close() {
  return number_ < 0 || close_file(std::exchange(number_, -1)) == 0 ? std::error_code() : last_error();
}

std::error_code write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto wanted = static_cast<unsigned>(std::min<std::size_t>(bytes.size(), chunk_bytes));
    const int count = write_some(descriptor, bytes.data(), wanted);
    if (count < 0 && errno != EINTR) return last_error();
    bytes.remove_prefix(static_cast<std::size_t>(std::max(count, 0)));
  }
  return {};
}

}  // namespace flinch::io
