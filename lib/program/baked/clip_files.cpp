#include "program/baked/objects.hpp"

namespace flinch::detail {

void read_clip_files(Program& program, std::span<const std::byte> bytes) {
  ObjectReader reader{bytes, {}};
  const auto files = reader.next<std::vector<Shared<const ClipFile>>>();
  for (Clip& clip : program.clips) {
    if (!reader.next<bool>()) continue;
    clip.file = files[reader.next<std::size_t>()].get();
    clip.imported = &clip.file->clips[reader.next<std::size_t>()];
  }
  program.baked_clip_files = std::move(reader.shared);
}

}  // namespace flinch::detail
