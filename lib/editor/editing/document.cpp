#include "editor/editing/document.hpp"

#include <algorithm>
#include <utility>

#include "editor/editing/formerly.hpp"
#include "editor/editing/own_part.hpp"
#include "editor/editing/paths.hpp"
#include "editor/editing/references.hpp"
#include "flinch/io.hpp"

namespace flinch::ui {
namespace {

constexpr const char* empty_definition = "{\n  \"flinch\": 1,\n  \"layers\": [{\"name\": \"Main\"}]\n}\n";

bool is_blank(const std::string& text) { return text.find_first_not_of(" \t\r\n") == std::string::npos; }

/// Each step holds a whole model, so a large one gets fewer.
std::size_t most_steps(Model& model) {
  std::size_t elements = 1 + model.parameters.size() + model.reactions.size();
  for_each_state(model, [&](const model::State& state) { elements += 1 + state.transitions.size(); });
  return std::max<std::size_t>(300'000 / elements, 16);
}

std::vector<std::string> used_paths(Model& model) {
  std::vector<std::string> paths;
  rebase_paths(model, [&](const std::string& path) { return paths.emplace_back(path); });
  return paths;
}

std::string stamps_of_used_files(const Model& model) {
  std::string stamps;
  for (const std::string& path : files_of(model)) {
    if (!model.source || path != model.source->name()) stamps += file_stamp(path) + '\n';
  }
  return stamps;
}

}  // namespace

Result<void> check_is_definition(const std::string& path) {
  if (!io::would_overwrite(path)) return {};
  const Result<std::string> text = io::read_text(path);
  if (text &&
      (is_blank(*text) || text->find("\"flinch\"") != std::string::npos || path.ends_with(definition_suffix)))
    return {};
  if (!text && path.ends_with(definition_suffix)) return text.diagnostics();
  return Diagnostic{.message = "this file is not a definition, so it is left as it is", .file = path};
}

Result<Document> Document::open(const std::string& path) {
  Document document;
  document.path_ = path;
  if (!file_exists(path)) {
    document.saved_ = document.read("");
    document.revert();
  } else if (const auto checked = check_is_definition(path); !checked) {
    return checked.diagnostics();
  } else if (const auto loaded = document.reload(); !loaded) {
    return loaded.diagnostics();
  }
  return document;
}

Document::Step Document::read(const std::string& text) const {
  Result<Model> model = io::parse(is_blank(text) ? empty_definition : text, path_);
  if (model) return {*std::move(model)};
  return {.raw = RawText{text, model.diagnostics()}};
}

std::string Document::text() const { return raw() ? raw()->text : io::to_text(written_); }

void Document::push(Step step, bool joins) {
  if (joins && can_undo() && !can_redo() && has_unsaved_changes()) {
    step.before = steps_.back().before;
    --current_;
  }
  while (can_redo()) steps_.pop_back();
  step.version = ++versions_;
  const std::size_t most = most_steps(step.written);
  steps_.push_back(std::move(step));
  while (steps_.size() > most) steps_.pop_front();
  current_ = steps_.size() - 1;
  ++revision_;
}

void Document::show_current() {
  written_ = steps_[current_].written;
  read_used_files();
}

void Document::merge() {
  merged_ = merge_files(written_);
  ++revision_;
}

Result<void> Document::commit(Selection before, Selection after, Change change) {
  Result<Model> own = own_part(merged_.model, merged_.inheritance);
  if (!own) {
    merge();
    return own.diagnostics();
  }
  const bool uses_others = used_paths(*own) != used_paths(written_);
  written_ = *std::move(own);
  push({written_, {}, before, after}, change == Change::same_field);
  if (uses_others) {
    read_used_files();
  } else if (change == Change::structure) {
    merge();
  }
  return {};
}

void Document::replace(Model written, Selection selected, bool joins) {
  push({std::move(written), {}, selected, selected}, joins);
  show_current();
}

void Document::replace_text(const std::string& text, bool typing) {
  Step step = read(text);
  if (typing && !step.raw) step = {.raw = RawText{text, {}}};
  push(std::move(step), typing);
  show_current();
}

Selection Document::undo() {
  if (!can_undo()) return {};
  --current_;
  show_current();
  return steps_[current_ + 1].before;
}

Selection Document::redo() {
  if (!can_redo()) return {};
  ++current_;
  show_current();
  return steps_[current_].after;
}

bool Document::changed_on_disk() const {
  if (!file_exists(path_)) return false;
  const auto bytes = io::read_file(path_);
  return !bytes || *bytes != bytes_on_disk_;
}

bool Document::touched_on_disk() {
  const std::string stamp = file_stamp(path_);
  return std::exchange(stamp_, stamp) != stamp;
}

void Document::move_to(const std::string& path) {
  const auto move = [&](Model& model) {
    rebase_paths(model,
                 [&](const std::string& written) { return path_from(path, path_beside(path_, written)); });
    if (model.source) model.source = Source{path, model.source->text()};
  };
  for (Step& step : steps_) move(step.written);
  move(saved_.written);
  path_ = path;
  show_current();
}

Result<void> Document::save(const std::string& path) {
  if (auto checked = check_is_definition(path); !checked && path != path_) return checked;
  Step step = steps_[current_];
  if (path != path_) {
    rebase_paths(step.written,
                 [&](const std::string& written) { return path_from(path, path_beside(path_, written)); });
  }
  drop_unsaved_former_names(step.written, saved_.written);
  if (auto result = step.raw ? io::write_file(path, step.raw->text) : io::save(step.written, path); !result)
    return result;
  if (path != path_) move_to(path);
  bytes_on_disk_ = step.raw ? step.raw->text : io::to_text(step.written);
  if (step.written.source) step.written.source = written_.source;
  saved_ = std::move(step);
  return {};
}

Result<void> Document::reload() {
  auto bytes = io::read_file(path_);
  if (!bytes) return bytes.diagnostics();
  Step step = read(*bytes);
  if (step.raw) {
    const Result<std::string> text = io::read_text(path_);
    if (!text) return text.diagnostics();
    step.raw->text = *text;
  }
  saved_ = std::move(step);
  bytes_on_disk_ = *std::move(bytes);
  revert();
  return {};
}

void Document::revert() {
  push({saved_.written, saved_.raw}, false);
  saved_.version = version();
  show_current();
}

void Document::use_stand_ins(Model& model) const {
  for (model::UsedFile& file : model.files) {
    const Model* open = stand_in(file.model->source->name());
    if (open == nullptr && file.model->files.empty()) continue;
    Model copy = open != nullptr ? *open : *file.model;
    if (open == nullptr) use_stand_ins(copy);
    file.model = detail::own(new Model{std::move(copy)});
  }
}

void Document::read_used_files() {
  used_file_errors_ = io::read_used_files(written_).diagnostics();
  used_stamps_ = stamps_of_used_files(written_);
  if (stand_in) use_stand_ins(written_);
  merge();
}

void Document::follow_used_files() {
  bool changed = used_stamps_ != stamps_of_used_files(written_);
  if (!changed && !used_file_errors_.empty()) {
    // A file that could not be read has no stamp.
    Model again = written_;
    changed = to_string(io::read_used_files(again).diagnostics()) != to_string(used_file_errors_);
  }
  if (changed) read_used_files();
}

}  // namespace flinch::ui
