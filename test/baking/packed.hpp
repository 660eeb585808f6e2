#pragma once

#include <vector>

#include "flinch/baked.hpp"
#include "offline/bake/bake.hpp"

namespace flinch::test {

/// What the generated source would hold, with no more code than that names.
class Packed {
 public:
  explicit Packed(const AnyDefinition& definition) : packed_(detail::pack(definition)) {
    for (const detail::NamedFeature& feature : packed_.features) features_.push_back(feature.add);
    for (const bool is_used : packed_.stages)
      stages_.push_back(is_used ? detail::all_stage_makers()[stages_.size()] : nullptr);
  }

  [[nodiscard]] Baked baked() const {
    return {{reinterpret_cast<const unsigned char*>(packed_.bytes.data()), packed_.bytes.size()},
            features_,
            stages_,
            packed_.has_json ? detail::read_json : nullptr,
            packed_.has_clip_files ? detail::read_clip_files : nullptr};
  }

 private:
  detail::Packed packed_;
  std::vector<detail::AddFeature> features_;
  std::vector<detail::MakeStage> stages_;
};

}  // namespace flinch::test
