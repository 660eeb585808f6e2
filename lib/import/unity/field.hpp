#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "flinch/json.hpp"
#include "import/unity/asset.hpp"
#include "import/unity/project.hpp"
#include "import/unity/report.hpp"

namespace flinch::unity {

struct Reference {
  FileId id = FileId::null;
  /// Empty within the controller's own file.
  std::string guid{};

  [[nodiscard]] bool operator<(const Reference& other) const {
    return id != other.id ? id < other.id : guid < other.guid;
  }
};

/// A value in an asset, or the absence of one, since older files lack newer fields. What is absent reads as
/// the fallback. What is malformed is reported, and once the import has failed every field is absent.
class Field {
 public:
  /// The fields of an object.
  Field(Asset& asset, Object& object, Project& project, Report& report);

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] Field operator[](std::string_view key) const;
  /// No field, for a caller that has none to give.
  [[nodiscard]] Field absent() const { return at(nullptr); }

  [[nodiscard]] std::string text() const;
  [[nodiscard]] double number(double fallback = 0) const;
  [[nodiscard]] std::int64_t integer(std::int64_t fallback = 0) const;
  [[nodiscard]] bool flag(bool fallback = false) const;
  [[nodiscard]] std::vector<Field> items() const;
  /// The `first` and `second` of each entry of a map, however this version of Unity spells maps.
  [[nodiscard]] std::vector<std::pair<Field, Field>> pairs() const;
  /// `[x, y]`, or null.
  [[nodiscard]] Json point() const;
  /// A user's data, with Unity's own bookkeeping left out.
  [[nodiscard]] Json data() const;

  [[nodiscard]] Reference reference() const;
  /// The asset that this field refers into, or null.
  [[nodiscard]] Asset* referred_asset() const;
  /// The fields of the object that this one refers to. A broken reference is reported and gives none.
  [[nodiscard]] Field follow(std::initializer_list<ClassId> types, std::string_view noun) const;

  void report(Severity severity, std::string message) const;

 private:
  [[nodiscard]] Field at(const yaml::Node* node) const;
  void expected(std::string_view what) const;

  Asset* asset_;
  Project* project_;
  Report* report_;
  const yaml::Node* node_;
  /// Where to point when there is no node.
  yaml::Mark mark_;
};

/// JSON has no infinity or NaN, so those become text.
[[nodiscard]] Json json_number(double number);

}  // namespace flinch::unity
