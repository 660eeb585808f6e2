#pragma once

#include <map>
#include <memory>
#include <string>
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

  /// Empty if no asset has the GUID.
  [[nodiscard]] std::string path_of(const std::string& guid);
  /// The file's name without folders or extension. Empty likewise.
  [[nodiscard]] std::string name_of(const std::string& guid);
  /// Null if it is absent or is not a text asset.
  [[nodiscard]] Asset* open(const std::string& guid);
  /// The importer's settings in the asset's `.meta` file, or null.
  [[nodiscard]] const yaml::Node* settings_of(const std::string& guid);

 private:
  struct Folder {
    std::string path;
    bool recursive = true;
  };

  void add_surroundings(const std::string& controller);
  void search(const Folder& folder);

  Report& report_;
  std::vector<Folder> folders_;
  std::size_t searched_ = 0;
  std::unordered_set<std::string> visited_;
  std::unordered_map<std::string, std::string> paths_;
  std::map<std::string, std::unique_ptr<Asset>> assets_;
  std::map<std::string, yaml::Document> settings_;
};

}  // namespace flinch::unity
