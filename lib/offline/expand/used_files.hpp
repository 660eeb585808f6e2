#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "offline/expand/relocate.hpp"
#include "program/expansion.hpp"

namespace flinch::detail {

/// One use of a file: a copy of its model, whose parts are moved into the expanded one.
struct FileCopy {
  Model model;
  std::uint32_t scope = 0;
  /// Which of the outermost file's chain brought it in, the first base being 0.
  std::uint32_t generation = 0;
};

/// A file after those that it extends.
using FileChain = std::vector<FileCopy*>;

/// Makes the copies, within the limits, and collects the errors of an expansion.
class UsedFiles {
 public:
  explicit UsedFiles(const Model& written);

  [[nodiscard]] FileChain outermost();
  /// Of the file that `user` names at `path`, in a new scope. Empty after an error.
  [[nodiscard]] FileChain include(const FileCopy& user, const model::Text& path);

  [[nodiscard]] Scope& scope(std::uint32_t index) { return expansion_->scopes[index]; }
  /// It has its files and its `expansion`, and nothing else yet.
  [[nodiscard]] Model& result() { return result_; }

  void error(Place place, std::string message);
  [[nodiscard]] Diagnostics& errors() { return errors_; }

 private:
  FileCopy* copy(const FileCopy& user, const model::Text& path, std::uint32_t scope, bool is_included);
  FileChain chain_of(FileCopy* last);

  Model result_;
  Expansion* expansion_;
  std::deque<FileCopy> copies_;
  Weight weight_;
  std::uint64_t next_place_ = FileUse::first_place;
  bool past_limit_ = false;
  Diagnostics errors_;
};

}  // namespace flinch::detail
