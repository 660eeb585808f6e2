#include "editor/editing/workspace.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "editor/editing/formerly.hpp"
#include "editor/editing/paths.hpp"
#include "editor/editing/walk.hpp"
#include "flinch/io.hpp"

namespace flinch::ui {
namespace {

constexpr std::size_t most_recent = 10;

void add_meaning(const Model& model, std::set<std::string>& seen, std::string& meaning) {
  if (model.source && !seen.insert(model.source->name()).second) return;
  Model bare = model;
  bare.source.reset();
  for_each_state(bare, [](model::State& state) { state.meta = without_positions(std::move(state.meta)); });
  meaning += io::to_text(bare);
  for (const model::UsedClipFile& file : model.clip_files) {
    if (file.contents.get() != nullptr) meaning += file_stamp(file.contents->path);
  }
  for (const model::UsedFile& file : model.files) add_meaning(as_written(*file.model), seen, meaning);
}

std::vector<std::string> read_lines(const std::string& path) {
  std::vector<std::string> lines;
  const Result<std::string> text = io::read_text(path);
  for (std::size_t begin = 0, end = 0; text && begin < text->size(); begin = end + 1) {
    end = std::min(text->find('\n', begin), text->size());
    lines.push_back(text->substr(begin, end - begin));
  }
  return lines;
}

}  // namespace

std::string meaning_of(const Model& model) {
  std::set<std::string> seen;
  std::string meaning;
  add_meaning(as_written(model), seen, meaning);
  return meaning;
}

OpenFile::OpenFile(std::size_t number, Document document, const std::optional<Catalog>& types)
    : id(number), editor(std::move(document), types), backup(editor.document) {}

bool OpenFile::uses(const OpenFile& other) const {
  const std::string wanted = full_path(other.path());
  return this == &other ||
         std::ranges::any_of(files_of(editor.document.written()),
                             [&](const std::string& used) { return full_path(used) == wanted; });
}

Workspace::Workspace(std::optional<Catalog> types, std::string recent_list)
    : types_(std::move(types)), recent_list_(std::move(recent_list)) {
  if (!recent_list_.empty()) recent_ = read_lines(recent_list_);
}

Workspace::~Workspace() { back_up(); }

OpenFile* Workspace::find(const std::string& path) {
  const std::string wanted = full_path(path);
  const auto found =
      std::ranges::find(files_, wanted, [](const OpenFile& file) { return full_path(file.path()); });
  return found == files_.end() ? nullptr : &*found;
}

Result<void> Workspace::open(const std::string& path) {
  OpenFile* file = find(path);
  if (file == nullptr) {
    Result<Document> document = Document::open(path);
    if (!document) return document.diagnostics();
    document->stand_in = [this](const std::string& used) {
      const OpenFile* other = find(used);
      return other != nullptr && other->settled ? &*other->settled : nullptr;
    };
    if (!files_.empty()) document->read_used_files();
    file = &files_.emplace_back(++opened_, *std::move(document), types_);
    if (file_exists(path)) remember(path);
  }
  current_ = file;
  if (running == nullptr) running = file;
  return {};
}

Result<void> Workspace::create(const std::string& path, const std::string& base) {
  if (file_exists(path) || find(path) != nullptr)
    return Diagnostic{.message = "there is already a file of that name", .file = path};
  const Model model =
      base.empty() ? Model{.layers = {{.name = "Main"}}} : Model{.extends = path_from(path, base)};
  if (auto saved = io::save(model, path); !saved) return saved;
  return open(path);
}

bool Workspace::can_close(const OpenFile& file) const {
  return files_.size() > 1 && !(keeps_running && &file == running);
}

void Workspace::close_files() {
  const auto file = std::ranges::find(files_, true, &OpenFile::is_closing);
  if (file == files_.end()) return;
  file->is_closing = false;
  if (!can_close(*file)) return;
  if (running == &*file) running = file == files_.begin() ? &files_.back() : &files_.front();
  if (current_ == &*file) current_ = running;
  back_up();
  files_.erase(file);
}

void Workspace::remember(const std::string& path) {
  // Another editor may have added to it.
  if (!recent_list_.empty()) recent_ = read_lines(recent_list_);
  std::erase(recent_, full_path(path));
  recent_.insert(recent_.begin(), full_path(path));
  recent_.resize(std::min(recent_.size(), most_recent));
  std::string text;
  for (const std::string& line : recent_) text += line + '\n';
  // The list is a convenience, and not worth an interruption.
  if (!recent_list_.empty()) static_cast<void>(io::write_file(recent_list_, text));
}

void Workspace::follow_disk() {
  for (OpenFile& file : files_) {
    Document& document = file.editor.document;
    document.follow_used_files();
    if (!document.touched_on_disk() || !document.changed_on_disk()) continue;
    if (document.has_unsaved_changes()) {
      file.editor.notice = file_name(file.path()) + " has been changed by another program.";
    } else if (file.editor.report(document.reload())) {
      file.editor.notice = "Reloaded " + file_name(file.path()) + " from the disk.";
    }
  }
}

void Workspace::back_up() {
  for (OpenFile& file : files_) file.editor.report(file.backup.update(file.editor.document));
}

bool Workspace::has_unsaved_changes() const {
  return std::ranges::any_of(files_,
                             [](const OpenFile& file) { return file.editor.document.has_unsaved_changes(); });
}

bool Workspace::settle(OpenFile& file) {
  const Model& written = file.editor.document.written();
  const std::optional<Model> before = std::exchange(file.settled, written);
  std::string meaning = meaning_of(written);
  const bool differs = meaning != file.meaning;
  file.meaning = std::move(meaning);
  // What has only been opened is as the game and the other files have it.
  if (!before && file.editor.document.version() == 1) return false;
  for (OpenFile& other : files_) {
    if (&other != &file && other.uses(file) && !file.uses(other)) other.editor.document.read_used_files();
  }
  if (!differs) return false;
  Model draft = written;
  if (before) add_running_names(draft, *before);
  file.draft = io::to_text(draft);
  file.draft_stamp = file_stamp(file.path());
  return true;
}

bool Workspace::settle(const std::function<void(OpenFile&)>& check) {
  bool differs = false;
  const auto is_due = [](const OpenFile& file) {
    return file.settled_revision != file.editor.document.revision();
  };
  for (auto file = files_.begin(); (file = std::ranges::find_if(files_, is_due)) != files_.end();) {
    check(*file);
    file->settled_revision = file->editor.document.revision();
    if (file->compiles) differs = settle(*file) || differs;
  }
  return differs;
}

Result<std::string> Workspace::read(const std::string& path) {
  const bool has_drafts =
      std::ranges::any_of(files_, [](const OpenFile& file) { return file.draft.has_value(); });
  const OpenFile* file = has_drafts ? find(path) : nullptr;
  if (file != nullptr && file->draft &&
      (file->editor.document.has_unsaved_changes() || file->draft_stamp == file_stamp(path))) {
    return *file->draft;
  }
  return io::read_file(path);
}

}  // namespace flinch::ui
