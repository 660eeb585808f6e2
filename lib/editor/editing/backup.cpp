#include "editor/editing/backup.hpp"

#include <utility>

#include "base/utf8_path.hpp"
#include "editor/editing/paths.hpp"
#include "flinch/io.hpp"

namespace flinch::ui {
namespace {

std::string backup_path(const Document& document) {
  return path_beside(document.path(), '.' + file_name(document.path()) + ".unsaved");
}

std::optional<std::uint64_t> unsaved_version(const Document& document) {
  return document.has_unsaved_changes() ? std::optional{document.version()} : std::nullopt;
}

}  // namespace

Backup::Backup(const Document& document) {
  Result<std::string> text = io::read_file(backup_path(document));
  if (!text) return;
  path_ = backup_path(document);
  found_ = *std::move(text);
  if (found_ == document.text()) discard();
}

void Backup::restore(Document& document) { document.replace_text(*std::exchange(found_, {})); }

void Backup::discard() {
  found_.reset();
  remove();
}

void Backup::remove() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove(to_path(std::exchange(path_, {})), ignored);
}

bool Backup::is_behind(const Document& document) const {
  return !found_ && (version_ != unsaved_version(document) || (!version_ && !path_.empty()));
}

Result<void> Backup::update(const Document& document) {
  if (!is_behind(document)) return {};
  version_ = unsaved_version(document);
  if (!version_ || path_ != backup_path(document)) remove();
  if (!version_) return {};
  const bool is_first = std::exchange(path_, backup_path(document)).empty();
  const Result<void> written = io::write_file(path_, document.text());
  if (written || !is_first) return {};
  return Diagnostic{.message = "Unsaved work cannot be backed up: " + written.diagnostics().front().message};
}

}  // namespace flinch::ui
