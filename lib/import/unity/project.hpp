#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "import/unity/asset.hpp"
#include "import/unity/report.hpp"

namespace flinch::unity {

/// Finds assets by the GUIDs in their `.meta` files. A folder is searched only once a GUID is wanted that the
/// folders before it lack.
class Project {
 public:
  /// Searches `folders`, then the project around `controller` if that is not empty.
  Project(const std::vector<std::string>& folders, const std::string& controller, Report& report);

  /// A project may have a hundred thousand `.meta` files, so only those of the kind wanted are opened.
  enum class Kind : std::uint8_t { animation, script };

  /// Empty if no asset has the GUID.
  [[nodiscard]] std::string path_of(const std::string& guid, Kind kind = Kind::animation);
  /// The file's name without folders or extension. Empty likewise.
  [[nodiscard]] std::string name_of(const std::string& guid, Kind kind = Kind::animation);
  /// Null if it is absent or is not a text asset.
  [[nodiscard]] Asset* open(const std::string& guid);
  /// Frees an asset that nothing points into. It is read again if it is wanted.
  void close(const std::string& guid) { assets_.erase(guid); }
  /// The importer's settings in the asset's `.meta` file, or null.
  [[nodiscard]] const yaml::Node* settings_of(const std::string& guid);

 private:
  struct Folder {
    std::string path;
    bool recursive = true;
  };
  struct Index {
    /// The `.meta` files that have been listed, of which so many have been opened.
    std::vector<std::string> metas{};
    std::size_t opened = 0;
    std::unordered_map<std::string, std::string> paths{};
  };

  void add_surroundings(const std::string& controller);
  void search(const Folder& folder);

  Report& report_;
  std::vector<Folder> folders_;
  std::size_t searched_ = 0;
  std::unordered_set<std::string> visited_;
  std::array<Index, 2> indices_;
  std::map<std::string, std::unique_ptr<Asset>> assets_;
  std::map<std::string, yaml::Document> settings_;
};

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(std::string_view path);
[[nodiscard]] bool is_plain_file(const std::string& path);

}  // namespace flinch::unity
