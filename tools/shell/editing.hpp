#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "flinch/ui/editor.hpp"

/// What the programs give their editors.
namespace flinch::shell {

/// For `EditorOptions::recent_list`: a file among the user's own settings.
[[nodiscard]] std::string recent_list_path();

/// For `EditorOptions::picture`: the frames of Aseprite sheets.
class SheetPictures {
 public:
  /// Empty if the clip is from no sheet, or the sheet's picture cannot be read.
  [[nodiscard]] ui::Picture operator()(const Clip& clip, std::size_t frame);

 private:
  struct Sheet {
    /// The file's time when it was read.
    long long time = 0;
    ui::Picture picture{};
  };

  const ui::Picture& read(const ClipFile& file);

  std::map<std::string, Sheet> sheets_;
};

}  // namespace flinch::shell
