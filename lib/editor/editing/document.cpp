#include "editor/editing/document.hpp"

#include <algorithm>
#include <filesystem>

#include "editor/editing/formerly.hpp"
#include "editor/editing/references.hpp"
#include "editor/editing/states.hpp"
#include "flinch/io.hpp"

namespace flinch::ui {
namespace {

std::filesystem::path native(const std::string& path) { return std::u8string{path.begin(), path.end()}; }

/// Each step holds a whole model, so a large one gets fewer.
std::size_t most_steps(Model& model) {
  std::size_t elements = 1 + model.parameters.size() + model.reactions.size();
  for_each_state(model, [&](const model::State& state) { elements += 1 + state.transitions.size(); });
  return std::max<std::size_t>(300'000 / elements, 16);
}

}  // namespace

bool file_exists(const std::string& path) {
  std::error_code error;
  return std::filesystem::status(native(path), error).type() != std::filesystem::file_type::not_found;
}

Result<Document> Document::open(const std::string& path) {
  Document document;
  document.path_ = path;
  if (!file_exists(path)) {
    add_layer(document.model_);
    document.saved_ = document.model_;
  } else if (const auto loaded = document.reload(); !loaded) {
    return loaded.diagnostics();
  }
  document.steps_ = {Step{.model = document.model_, .version = document.saved_version_}};
  document.current_ = 0;
  return document;
}

void Document::commit(Selection before, Selection after, bool amend) {
  if (amend && can_undo() && !can_redo() && has_unsaved_changes()) {
    before = steps_.back().before;
    --current_;
  }
  while (can_redo()) steps_.pop_back();
  steps_.push_back({model_, before, after, ++versions_});
  for (const std::size_t most = most_steps(model_); steps_.size() > most;) steps_.pop_front();
  current_ = steps_.size() - 1;
}

Selection Document::undo() {
  if (!can_undo()) return {};
  model_ = steps_[--current_].model;
  return steps_[current_ + 1].before;
}

Selection Document::redo() {
  if (!can_redo()) return {};
  model_ = steps_[++current_].model;
  return steps_[current_].after;
}

bool Document::changed_on_disk() const {
  if (!file_exists(path_)) return false;
  const auto bytes = io::read_file(path_);
  return !bytes || *bytes != bytes_on_disk_;
}

bool Document::touched_on_disk() {
  std::error_code error;
  const auto time = std::filesystem::last_write_time(native(path_), error).time_since_epoch().count();
  return std::exchange(time_on_disk_, static_cast<std::int64_t>(time)) != static_cast<std::int64_t>(time);
}

Result<void> Document::save(const std::string& path) {
  Model written = model_;
  drop_unsaved_former_names(written, saved_);
  if (auto result = io::save(written, path); !result) return result;
  path_ = path;
  bytes_on_disk_ = io::to_text(written);
  saved_ = std::move(written);
  saved_version_ = version();
  return {};
}

Result<void> Document::reload() {
  auto bytes = io::read_file(path_);
  if (!bytes) return bytes.diagnostics();
  const bool blank = bytes->find_first_not_of(" \t\r\n") == std::string::npos;
  auto loaded = blank ? Result<Model>{Model{}} : io::parse(*bytes, path_);
  if (!loaded) return loaded.diagnostics();
  if (blank) add_layer(*loaded);
  // It opens even if they do not, and each that is missing is then a problem at the place that names it.
  static_cast<void>(io::read_used_files(*loaded));
  saved_ = *std::move(loaded);
  bytes_on_disk_ = *std::move(bytes);
  revert();
  return {};
}

void Document::revert() {
  model_ = saved_;
  commit({}, {});
  saved_version_ = version();
}

}  // namespace flinch::ui
