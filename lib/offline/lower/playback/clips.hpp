#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "offline/lower/compilation.hpp"

namespace flinch::detail {

/// Fills the program's clips: those that the model declares, and then those of its clip files as they are
/// asked for.
class ClipCompiler {
 public:
  explicit ClipCompiler(Compilation& unit);

  [[nodiscard]] bool has(std::string_view name) const {
    return names_.contains(name) || imports_.contains(name);
  }
  /// None after an error.
  std::uint32_t find(const model::Text& name);
  /// In `Program::marks`.
  [[nodiscard]] Range marks_of(std::uint32_t clip) const { return extents_[clip].marks; }
  /// Points the clips at their frames and events, once no more will come.
  void finish();

 private:
  struct Import {
    const model::UsedClipFile* file;
    const ImportedClip* clip;
  };
  struct Extent {
    Range frames;
    Range marks;
  };

  void add(const model::Clip& written, std::string_view name);
  /// Null if there is none. With `is_needed`, that is an error.
  const Import* find_import(const model::Clip& written, bool is_needed);
  /// Each frame's seconds, of which there may be none.
  std::vector<double> durations_of(const model::Clip& written, const ImportedClip* imported);
  void add_events(const model::Clip& written, const Clip& clip, std::span<const double> starts);

  Compilation& unit_;
  Program& program_;
  NameIndex names_;
  std::unordered_map<std::string_view, std::vector<Import>> imports_;
  std::vector<Extent> extents_;
};

}  // namespace flinch::detail
