#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "flinch/source.hpp"
#include "import/unity/yaml.hpp"

namespace flinch::unity {

/// Unity's numbers for its classes. Unity 4 has the same ones, with other fields.
enum class ClassId : std::int32_t {
  clip = 74,
  controller = 91,
  behaviour = 114,
  blend_tree = 206,
  override_controller = 221,
  state_transition = 1101,
  state = 1102,
  machine = 1107,
  transition = 1109,
};

enum class FileId : std::int64_t { null = 0, main_clip = 7400000, main_controller = 9100000 };

/// One `--- !u!class &id` document.
struct Object {
  ClassId type{};
  FileId id{};
  /// Of the `---` line, from 0.
  std::size_t line = 0;
  /// All beneath that line.
  std::string_view text{};
  /// Made on first use, so that orphans cost nothing and cannot spoil an import.
  std::optional<yaml::Document> parsed{};

  [[nodiscard]] const yaml::Document& document();
  /// The fields, beneath the class's name. Null if there are none.
  [[nodiscard]] const yaml::Node* body();
  /// Parses one field of the body, for objects such as clips that may be huge.
  [[nodiscard]] yaml::Node single_field(std::string_view key) const;
};

/// A text asset, split into its objects.
class Asset {
 public:
  /// `text` is UTF-8, with `\n` ending its lines. `guid` is empty for the controller that is being imported.
  Asset(std::string name, std::string text, std::string guid);
  Asset(const Asset&) = delete;
  Asset& operator=(const Asset&) = delete;

  [[nodiscard]] const std::string& guid() const { return guid_; }
  [[nodiscard]] const std::vector<std::string_view>& lines() const { return lines_; }
  [[nodiscard]] std::vector<Object>& objects() { return objects_; }
  /// The first object with that id, or null.
  [[nodiscard]] Object* find(FileId id);
  /// Unity writes objects by rising id. So an absent one that would stand before the last was not cut off.
  [[nodiscard]] bool may_be_cut_off(FileId id) const { return !sorted_ || id > objects_.back().id; }

  [[nodiscard]] Diagnostic diagnose(Severity severity, std::string message, yaml::Mark mark) const;

 private:
  Source source_;
  std::string guid_;
  std::vector<std::string_view> lines_;
  std::vector<Object> objects_;
  std::unordered_map<FileId, std::size_t> index_;
  bool sorted_ = true;
};

[[nodiscard]] std::string_view trim(std::string_view text);
/// Of the whole text, in any locale.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);
/// Unity's numbers are binary32. This gives the shortest decimal for one, so `.819999993` is 0.82.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

}  // namespace flinch::unity
