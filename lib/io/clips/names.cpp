#include "io/clips/names.hpp"

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace flinch::io {

void make_names_unique(std::span<ImportedClip> clips, std::string_view kind) {
  // Each name that is taken, with the last number that was put after it.
  std::map<std::string, std::size_t> taken;
  std::vector<ImportedClip*> to_name;
  for (ImportedClip& clip : clips) {
    if (clip.name.empty() || !taken.emplace(clip.name, 1).second) to_name.push_back(&clip);
  }
  for (ImportedClip* clip : to_name) {
    const std::string stem =
        clip->name.empty() ? std::string{kind} + '_' + std::to_string(clip->index) : clip->name;
    clip->name = stem;
    while (!taken.emplace(clip->name, 1).second) clip->name = stem + '_' + std::to_string(++taken[stem]);
  }
}

}  // namespace flinch::io
