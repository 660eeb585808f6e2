#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <span>

#include "base/suggest.hpp"
#include "base/utf8_path.hpp"
#include "flinch/io.hpp"
#include "flinch/limits.hpp"
#include "io/file/descriptor.hpp"
#include "io/file/plain.hpp"
#include "program/expansion.hpp"

// A definition file with those that it uses.
namespace flinch::io {
namespace {

using detail::cite;
using SharedModel = detail::Shared<const Model>;
using SharedClips = detail::Shared<const ClipFile>;

/// On any platform, so that a file means the same on each.
bool is_absolute(std::string_view path) {
  return path.find_first_of("/\\") == 0 || (path.size() > 1 && path[1] == ':');
}

std::string normal(const std::filesystem::path& path) { return to_generic_utf8(path.lexically_normal()); }

class Loader {
 public:
  explicit Loader(const FileReader& reader) : reader_(reader) {}

  void read_uses(Model& model) {
    const std::filesystem::path own = native(model.source ? model.source->name() : "");
    open_.push_back(normal(own));
    model.files.clear();
    std::set<std::string_view> named;
    detail::for_each_used_path(model, [&](const model::Text& path) {
      if (errors.size() >= limits::diagnostics || !named.insert(path.text).second) return;
      const std::string full = normal(own.parent_path() / native(path.text));
      if (const std::string cause = why_refused(path.text, full); !cause.empty())
        return errors.push_back(diagnose(model, Severity::error, cause, path.place));
      if (!loaded_.contains(full)) loaded_[full] = read(full, model, path);
      if (loaded_[full].get() != nullptr) model.files.push_back({path.text, loaded_[full]});
    });
    for (model::UsedClipFile& file : model.clip_files)
      file.contents = use_clips(normal(own.parent_path() / native(file.path.text)), model, file.path);
    open_.pop_back();
  }

  Diagnostics errors;

 private:
  [[nodiscard]] static std::string why_not_portable(const std::string& written) {
    if (is_absolute(written))
      return "the path " + cite(written) + " is absolute; write it relative to this file";
    if (written.find_first_of(std::string_view{"\\\0", 2}) != std::string::npos)
      return "the path " + cite(written) +
             " has a character that not every platform takes; separate folders with '/'";
    return {};
  }

  [[nodiscard]] std::string why_refused(const std::string& written, const std::string& full) const {
    if (std::string cause = why_not_portable(written); !cause.empty()) return cause;
    if (std::ranges::find(open_, full) != open_.end())
      return "the files form a cycle: " + cite(written) + " uses itself";
    if (open_.size() > limits::file_depth)
      return "files use each other more than " + std::to_string(limits::file_depth) + " deep";
    if (!loaded_.contains(full) && (loaded_.size() >= limits::used_files || bytes_ > limits::file_bytes)) {
      return "a definition uses at most " + std::to_string(limits::used_files) + " files, of " +
             std::to_string(limits::file_bytes >> 20U) + " MB in all";
    }
    return {};
  }

  /// Null after an error.
  SharedModel read(const std::string& full, const Model& user, const model::Text& path) {
    const Result<std::string> bytes = reader_ ? reader_(full) : read_plain_file(full);
    if (!bytes) {
      errors.push_back(diagnose(user, Severity::error,
                                cite(full) + ": " + bytes.diagnostics().front().message, path.place));
      return {};
    }
    bytes_ += bytes->size();
    const std::size_t first = errors.size();
    Result<Model> model = parse(*bytes, full);
    errors.insert(errors.end(), model.diagnostics().begin(), model.diagnostics().end());
    if (model) read_uses(*model);
    add_note(first,
             detail::use_note(&path != &user.extends, diagnose(user, Severity::error, {}, path.place)));
    return errors.size() == first ? detail::own(new Model{*std::move(model)}) : SharedModel{};
  }

  [[nodiscard]] std::string why_clips_refused(const std::string& written, const std::string& full) const {
    if (written.empty()) return "the path of a clip file is empty";
    if (std::string cause = why_not_portable(written); !cause.empty()) return cause;
    if (!clips_.contains(full) && (clips_.size() >= limits::used_files || frames_ > limits::frames)) {
      return "a definition uses at most " + std::to_string(limits::used_files) +
             " clip files, whose tags show " + std::to_string(limits::frames) + " frames in all";
    }
    return {};
  }

  /// Null after an error.
  SharedClips use_clips(const std::string& full, const Model& user, const model::Text& path) {
    if (errors.size() >= limits::diagnostics) return {};
    if (const std::string cause = why_clips_refused(path.text, full); !cause.empty()) {
      errors.push_back(diagnose(user, Severity::error, cause, path.place));
      return {};
    }
    if (!clips_.contains(full)) clips_[full] = read_clips(full, user, path);
    return clips_[full];
  }

  SharedClips read_clips(const std::string& full, const Model& user, const model::Text& path) {
    Result<ClipFile> file = load_clip_file(full, reader_);
    if (file) {
      for (const ImportedClip& clip : file->clips) frames_ += clip.frames.size();
      return detail::own(new ClipFile{*std::move(file)});
    }
    const Diagnostics& causes = file.diagnostics();
    // What concerns the whole file is shown where it is named.
    if (causes.front().line == 0) {
      errors.push_back(
          diagnose(user, Severity::error, cite(full) + ": " + causes.front().message, path.place));
      return {};
    }
    const std::size_t first = errors.size();
    errors.insert(errors.end(), causes.begin(), causes.end());
    const Diagnostic from = diagnose(user, Severity::error, {}, path.place);
    add_note(first,
             "named in " + from.file + ':' + std::to_string(from.line) + ':' + std::to_string(from.column));
    return {};
  }

  /// To the errors from `first` on, which are in another file than the model's.
  void add_note(std::size_t first, const std::string& note) {
    for (Diagnostic& error : std::span{errors}.subspan(first)) {
      error.notes.push_back(note);
      error.place = Place::none;
    }
  }

  FileReader reader_;
  /// The files being read, outermost first.
  std::vector<std::string> open_;
  std::map<std::string, SharedModel> loaded_;
  std::size_t bytes_ = 0;
  std::map<std::string, SharedClips> clips_;
  std::size_t frames_ = 0;
};

}  // namespace

Result<void> read_used_files(Model& model, const FileReader& reader) {
  Loader loader{reader};
  loader.read_uses(model);
  return std::move(loader.errors);
}

Result<Model> load(const std::string& path, const FileReader& reader) {
  const Result<std::string> bytes = reader ? reader(path) : read_file(path);
  if (!bytes) return bytes.diagnostics();
  Result<Model> model = parse(*bytes, path);
  if (!model) return model;
  if (const Result<void> used = read_used_files(*model, reader); !used) return used.diagnostics();
  return model;
}

}  // namespace flinch::io
