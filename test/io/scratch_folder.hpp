#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "io/helpers.hpp"

namespace flinch::test {

/// An empty folder that is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder() {
    for (int number = 0; path_.empty() || !std::filesystem::create_directory(path_); ++number) {
      path_ = std::filesystem::temp_directory_path() / ("flinch-test-" + std::to_string(number));
    }
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  /// The path of a file in it.
  [[nodiscard]] std::string operator/(const std::string& name) const { return path_.string() + '/' + name; }

  /// Returns the new file's path.
  std::string write(const std::string& name, std::string_view bytes) const {
    REQUIRE(io::write_file(*this / name, bytes));
    return *this / name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace flinch::test
