#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/catalog.hpp"
#include "flinch/clip_file.hpp"
#include "flinch/json.hpp"
#include "flinch/model.hpp"
#include "flinch/result.hpp"

/// Files and their text. Link `flinch::io`. Paths and text are UTF-8 on every platform. A `parse` function
/// also takes text with a byte order mark, or in UTF-16; its `name` stands for the file in diagnostics.
namespace flinch::io {

/// Gives a file's bytes, for a game that keeps them in its own archives.
using FileReader = std::function<Result<std::string>(const std::string& path)>;

/// Reads a definition file, those that it extends and includes, and their clip files, from the disk unless
/// there is a `reader`. Only their form is checked: names, conditions and references are for `compile`.
Result<Model> load(const std::string& path, const FileReader& reader = {});
/// Reads no other file.
Result<Model> parse(std::string_view text, std::string name = {});
/// Reads `model.files` and the contents of `model.clip_files` anew. Paths are relative to the name of
/// `model.source`.
Result<void> read_used_files(Model& model, const FileReader& reader = {});

/// As much of a definition as could be read, so that compiling it can list the remaining errors too.
struct Salvage {
  /// Absent if the text is not JSON, is of a newer format, or is past a limit.
  std::optional<Model> model{};
  Diagnostics diagnostics{};
};

[[nodiscard]] Salvage salvage(std::string_view text, std::string name = {});

/// What `model.source` had is kept as it was written, and comments follow their element, found by its
/// `place`. Of an expanded model, it gives the file's own part.
[[nodiscard]] std::string to_text(const Model& model);
/// Writes `to_text(model)` as `write_file` does. A model that would not load again is refused, and so is an
/// expanded one.
Result<void> save(const Model& model, const std::string& path);

/// Comments that stand together in a definition file.
struct Comment {
  /// The `place` of the declaration, state, transition or event that it belongs to. None for the file itself.
  Place element = Place::none;
  /// The key of that element which it stands by, if any.
  std::string key{};
  /// Without `//`, `/*` and `*/`.
  std::string text{};
  /// Its bytes in the file. They are equal for one that is to be added.
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// In the order of the file.
[[nodiscard]] std::vector<Comment> comments_in(const Source& source);
/// The file's text with that comment rewritten, added before its element, or removed if its text is empty.
[[nodiscard]] std::string with_comment(const Source& source, const Comment& comment);

/// Comments and trailing commas are allowed.
Result<Json> parse_json(std::string_view text, std::string name = {});
/// On one line if it fits, with no final newline.
[[nodiscard]] std::string to_text(const Json& json);

/// An Aseprite sheet's JSON, or glTF as text or binary, told apart by content. Of a binary glTF file on the
/// disk only the JSON is read, so it may be larger than `limits::file_bytes`.
Result<ClipFile> load_clip_file(const std::string& path, const FileReader& reader = {});
/// A sheet with no tags is one clip, which is called `name` less its folders and its extension.
Result<ClipFile> parse_clip_file(std::string_view bytes, const std::string& name = {});

/// The type files of `flinch check --types` and the editor.
Result<Catalog> load_catalog(const std::string& path);
Result<Catalog> parse_catalog(std::string_view text, std::string name = {});
[[nodiscard]] std::string to_text(const Catalog& catalog);

/// A file's bytes, up to `limits::file_bytes`.
Result<std::string> read_file(const std::string& path);
/// A text file as UTF-8, with no byte order mark and with `\n` ending its lines, however it was saved.
Result<std::string> read_text(const std::string& path);
/// Replaces the file in one step, and succeeds only once it is on the disk. Keeps its owner and permissions
/// or refuses, and follows symbolic links. A pipe, a device or a descriptor such as `/dev/stdout` is written
/// to.
Result<void> write_file(const std::string& path, std::string_view bytes);
/// Whether `write_file` would replace a file that has something in it.
[[nodiscard]] bool would_overwrite(const std::string& path);

}  // namespace flinch::io
