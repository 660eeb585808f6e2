#include "io/clips/gltf.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/suggest.hpp"
#include "io/clips/names.hpp"

namespace flinch::io {
namespace {

class GltfReader {
 public:
  explicit GltfReader(ExportReader& reader) : reader_(reader) {}

  ClipFile read(const Node& root) {
    if (!has_known_version(root)) return {};
    const Node* animations = reader_.member(&root, "animations");
    if (animations == nullptr || (animations->kind == Node::Kind::array && !animations->has_children()))
      reader_.error(root.place(), "this glTF file has no animations");
    reader_.each(reader_.member(&root, "accessors"), Node::Kind::array,
                 [&](const Node& accessor) { accessors_.push_back({&accessor}); });

    ClipFile file;
    reader_.each_object(animations, Node::Kind::array, [&](const Node& animation) {
      file.clips.push_back(read_animation(animation, static_cast<std::uint32_t>(file.clips.size())));
    });
    make_names_unique(file.clips, "animation");
    return file;
  }

 private:
  struct Accessor {
    const Node* node = nullptr;
    /// Kept, since many samplers share one.
    std::optional<double> last_time{};
  };

  bool has_known_version(const Node& root) {
    const Node* asset = reader_.member(&root, "asset", Node::Kind::object);
    const Node* version = reader_.needed(asset, "a glTF file's 'asset'", "version");
    if (version == nullptr) return false;
    if (version->text().starts_with("2.")) return true;
    reader_.error(version->place(),
                  "this is glTF " + detail::cite(version->text()) + ", and flinch reads only glTF 2");
    return false;
  }

  ImportedClip read_animation(const Node& animation, std::uint32_t index) {
    ImportedClip clip{.name = reader_.name(&animation), .index = index};
    const std::string owner =
        "the animation " + (clip.name.empty() ? std::to_string(index) : detail::cite(clip.name));
    const Node* samplers = reader_.member(&animation, "samplers");
    if (samplers == nullptr) reader_.error(animation.place(), owner + " has no 'samplers'");
    reader_.each_object(samplers, Node::Kind::array, [&](const Node& sampler) {
      clip.length = std::max(clip.length, end_of(sampler, owner));
    });
    return clip;
  }

  double end_of(const Node& sampler, const std::string& owner) {
    const Node* input = reader_.needed(&sampler, "a sampler", "input");
    const std::optional<std::int64_t> index =
        reader_.integer(input, 0, std::numeric_limits<std::int32_t>::max());
    if (!index) return 0;
    if (std::cmp_greater_equal(*index, accessors_.size())) {
      reader_.error(input->place(), owner + " takes its times from accessor " + std::to_string(*index) +
                                        ", but the file has " + std::to_string(accessors_.size()) +
                                        " accessors");
      return 0;
    }
    Accessor& accessor = accessors_[static_cast<std::size_t>(*index)];
    if (!accessor.last_time) accessor.last_time = last_time(*accessor.node, owner);
    return *accessor.last_time;
  }

  double last_time(const Node& accessor, const std::string& owner) {
    if (!reader_.is(&accessor, Node::Kind::object, "an object in { }")) return 0;
    const Node* max = reader_.member(&accessor, "max");
    if (max == nullptr || max->kind != Node::Kind::array || max->count_children() != 1) {
      reader_.error(
          (max != nullptr ? max : &accessor)->place(),
          "the length of " + owner + " is unknown: the accessor of its times needs a 'max' with one number");
      return 0;
    }
    return reader_.number(&*max->begin()).value_or(syntax::Number{}).value;
  }

  ExportReader& reader_;
  std::vector<Accessor> accessors_;
};

}  // namespace

ClipFile read_gltf(const Node& root, ExportReader& reader) { return GltfReader{reader}.read(root); }

}  // namespace flinch::io
