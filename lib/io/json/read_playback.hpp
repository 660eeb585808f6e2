#pragma once

#include "io/json/part_reader.hpp"

namespace flinch::io {

/// Reads clips and blends.
class PlaybackReader : public PartReader {
 public:
  using PartReader::PartReader;

  model::Clip clip(const Node& node);
  model::ClipEvent event(const Node& node);
  model::Motion motion(const Node* node);
  model::BlendPoint point(const Node& node);
  model::SyncedPlay synced_play(const Node& node);
};

}  // namespace flinch::io
