#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "editor/editing/backup.hpp"
#include "editor/editing/document_editor.hpp"

namespace flinch::ui {

struct OpenFile {
  OpenFile(std::size_t number, Document document, const std::optional<Catalog>& types);

  [[nodiscard]] const std::string& path() const { return editor.document.path(); }
  /// Whether it is, extends or includes the other.
  [[nodiscard]] bool uses(const OpenFile& other) const;

  /// No other file of its workspace ever has it.
  std::size_t id;
  DocumentEditor editor;
  Backup backup;
  bool is_closing = false;

  /// The document's revision that `editor.problems` are about, and whether that one compiles.
  std::uint64_t checked_revision = 0;
  bool compiles = false;

  /// The latest version that compiled and was not half typed. This is what runs, and what other files see.
  std::optional<Model> settled;
  std::uint64_t settled_revision = 0;
  /// All that matters to a run in `settled` and in the files that it uses.
  std::string meaning;
  /// The text for a game to load, and the file's stamp when that was made.
  std::optional<std::string> draft;
  std::string draft_stamp;
};

/// The files that are open in one editor.
class Workspace {
 public:
  /// `recent_list` is a file, or empty to keep that list only in memory.
  Workspace(std::optional<Catalog> types, std::string recent_list);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  /// Backs up what is unsaved.
  ~Workspace();

  /// Makes it the current one, opening it if need be.
  Result<void> open(const std::string& path);
  /// Writes a new file and opens it. With a `base`, it is a variant of that.
  Result<void> create(const std::string& path, const std::string& base = {});
  /// Closes those that are `is_closing`. Call it after `settle`, so that what was discarded has left the
  /// game.
  void close_files();
  /// Not the running one while `keeps_running`, nor the last.
  [[nodiscard]] bool can_close(const OpenFile& file) const;

  [[nodiscard]] std::list<OpenFile>& files() { return files_; }
  [[nodiscard]] OpenFile* find(const std::string& path);
  [[nodiscard]] OpenFile& current() const { return *current_; }
  void show(OpenFile& file) { current_ = &file; }

  /// Latest first.
  [[nodiscard]] const std::vector<std::string>& recent() const { return recent_; }
  void remember(const std::string& path);

  /// Takes up what other programs have changed, where that loses no work.
  void follow_disk();
  void back_up();
  [[nodiscard]] bool has_unsaved_changes() const;

  /// Settles each file that has changed and compiles. `check` brings a file's problems up to date. True if a
  /// file now runs differently.
  bool settle(const std::function<void(OpenFile&)>& check);
  /// A file's settled text if it has one that the disk lacks, and else its bytes.
  [[nodiscard]] Result<std::string> read(const std::string& path);

  /// The file that the controller runs, and whether a game has chosen it.
  OpenFile* running = nullptr;
  bool keeps_running = false;

 private:
  bool settle(OpenFile& file);

  std::optional<Catalog> types_;
  std::string recent_list_;
  std::vector<std::string> recent_;
  std::list<OpenFile> files_;
  OpenFile* current_ = nullptr;
  std::size_t opened_ = 0;
};

/// The text of a model and of the files that it uses, without comments or where cards stand.
[[nodiscard]] std::string meaning_of(const Model& model);

}  // namespace flinch::ui
