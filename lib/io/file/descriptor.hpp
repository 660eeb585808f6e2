#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace flinch::io {

/// A path in UTF-8 as the system wants it.
[[nodiscard]] std::filesystem::path native(const std::string& path);
/// `errno`.
[[nodiscard]] std::error_code last_error();

/// An open file, which it closes.
class Descriptor {
 public:
  /// `flags` and `mode` are those of POSIX's `open`. On failure it is false, and `last_error` says why.
  Descriptor(const std::filesystem::path& path, int flags, unsigned mode = 0666);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

  /// Stops soon after `most` bytes, since a pipe or a device may never end.
  [[nodiscard]] std::error_code read_all(std::string& bytes, std::size_t most) const;
  /// Waits until what was written is on the disk.
  [[nodiscard]] std::error_code sync() const;
  std::error_code close();

 private:
  int number_;
};

[[nodiscard]] std::error_code write_all(int descriptor, std::string_view bytes);

}  // namespace flinch::io
