#include "io/clips/aseprite.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/suggest.hpp"
#include "flinch/limits.hpp"
#include "io/clips/names.hpp"

namespace flinch::io {
namespace {

/// Of pixels, milliseconds and frame numbers. Two such numbers can be added in 32 bits.
constexpr std::int32_t largest = 1'000'000'000;

/// The order in which a tag shows its frames.
struct Route {
  [[nodiscard]] std::uint64_t width() const { return std::uint64_t{to} - from + 1; }

  /// A ping-pong does not show its turning frames twice.
  [[nodiscard]] std::uint64_t steps() const {
    if (!ping_pong) return width() * std::max(passes, 1U);
    return passes == 0 ? there_and_back() : 1 + (width() - 1) * passes;
  }

  [[nodiscard]] std::uint32_t frame(std::uint64_t step) const {
    step %= ping_pong ? there_and_back() : width();
    const auto distance = static_cast<std::uint32_t>(step < width() ? step : there_and_back() - step);
    return reverse ? to - distance : from + distance;
  }

  [[nodiscard]] std::uint64_t there_and_back() const { return std::max<std::uint64_t>(2 * width() - 2, 1); }

  std::uint32_t from = 0;
  std::uint32_t to = 0;
  bool reverse = false;
  bool ping_pong = false;
  /// 0 is a loop.
  std::uint32_t passes = 0;
};

class SheetReader {
 public:
  explicit SheetReader(ExportReader& reader) : reader_(reader) {}

  ClipFile read(const Node& root, std::string untagged_name) {
    const Node& frames = *reader_.member(&root, "frames");
    if (!read_frames(frames)) return {};
    const Node* meta = reader_.member(&root, "meta", Node::Kind::object);
    sheet_.image = reader_.string(meta, "image");
    for_each(meta, "slices", [&](const Node& slice) { read_slice(slice); });
    for_each(meta, "layers", [&](const Node& layer) { read_layer(layer); });

    const Node* tags = reader_.member(meta, "frameTags", Node::Kind::array);
    reader_.each_object(tags, Node::Kind::array, [&](const Node& tag) { read_tag(tag); });
    if (tags == nullptr || !tags->has_children())
      add_clip({.name = std::move(untagged_name)}, {.to = last_frame()}, frames.place());
    make_names_unique(sheet_.clips, "tag");
    return std::move(sheet_);
  }

 private:
  template <class Visit>
  void for_each(const Node* object, std::string_view key, Visit visit) {
    reader_.each_object(reader_.member(object, key), Node::Kind::array, visit);
  }

  [[nodiscard]] std::uint32_t last_frame() const {
    return static_cast<std::uint32_t>(sheet_.frames.size() - 1);
  }

  std::int32_t whole(const Node* object, std::string_view owner, std::string_view key, std::int32_t least) {
    const Node* node = reader_.needed(object, owner, key);
    return static_cast<std::int32_t>(reader_.integer(node, least, largest).value_or(0));
  }

  std::uint32_t frame_number(const Node& object, std::string_view owner) {
    return static_cast<std::uint32_t>(whole(&object, owner, "frame", 0));
  }

  std::optional<Pixel> point(const Node* node) {
    if (!reader_.is(node, Node::Kind::object, "an object in { }")) return std::nullopt;
    const std::string owner = detail::cite(node->key());
    return Pixel{whole(node, owner, "x", -largest), whole(node, owner, "y", -largest)};
  }

  std::optional<Pixel> size(const Node* node) {
    if (!reader_.is(node, Node::Kind::object, "an object in { }")) return std::nullopt;
    const std::string owner = detail::cite(node->key());
    return Pixel{whole(node, owner, "w", 0), whole(node, owner, "h", 0)};
  }

  std::optional<PixelRect> rect(const Node* node) {
    const std::optional<Pixel> corner = point(node);
    if (!corner) return std::nullopt;
    const Pixel extent = *size(node);
    return PixelRect{corner->x, corner->y, extent.x, extent.y};
  }

  /// False if the rest of the file is not worth reading.
  bool read_frames(const Node& frames) {
    if (!frames.is_container()) {
      reader_.mismatch(frames, "a list in [ ] or an object in { }");
      return false;
    }
    if (!frames.has_children() || frames.count_children() > limits::frames) {
      reader_.error(frames.place(), "a sheet has from 1 to " + std::to_string(limits::frames) +
                                        " frames, and this has " + std::to_string(frames.count_children()));
      return false;
    }
    bool is_timed = false;
    for (const Node& frame : frames) is_timed = is_timed || find_member(frame, "duration") != nullptr;
    if (!is_timed) {
      reader_.error(frames.place(),
                    "no frame has a 'duration', so this is not a sheet that Aseprite exported");
      return false;
    }
    // Frames count by their order, so those that a file name format gives one key are all kept.
    for (const Node& frame : frames)
      read_frame(reader_.is(&frame, Node::Kind::object, "an object in { }") ? &frame : nullptr);
    return true;
  }

  void read_frame(const Node* frame) {
    const PixelRect area = rect(reader_.needed(frame, "a frame", "frame")).value_or(PixelRect{});
    sheet_.frames.push_back(
        {.rect = area,
         .offset = point(reader_.member(frame, "spriteSourceSize")).value_or(Pixel{}),
         .size = size(reader_.member(frame, "sourceSize")).value_or(Pixel{area.width, area.height}),
         .rotated = reader_.boolean(reader_.member(frame, "rotated")).value_or(false)});
    milliseconds_.push_back(whole(frame, "a frame", "duration", 1));
  }

  void read_slice(const Node& node) {
    Slice slice{.name = reader_.name(&node), .data = reader_.string(&node, "data")};
    for_each(&node, "keys", [&](const Node& key) {
      slice.keys.push_back(
          {.frame = frame_number(key, "a slice's key"),
           .bounds = rect(reader_.needed(&key, "a slice's key", "bounds")).value_or(PixelRect{}),
           .pivot = point(reader_.member(&key, "pivot")),
           .centre = rect(reader_.member(&key, "center"))});
    });
    std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
    sheet_.slices.push_back(std::move(slice));
  }

  void read_layer(const Node& node) {
    SheetLayer layer{.name = reader_.name(&node), .data = reader_.string(&node, "data")};
    for_each(&node, "cels", [&](const Node& cel) {
      std::string data = reader_.string(&cel, "data");
      if (!data.empty()) layer.cels.push_back({frame_number(cel, "a cel"), std::move(data)});
    });
    sheet_.layers.push_back(std::move(layer));
  }

  /// Aseprite writes the count as a string.
  std::uint32_t passes(const Node* repeat) {
    if (repeat == nullptr) return 0;
    std::uint32_t count = 0;
    const char* end = repeat->text().data() + repeat->text().size();
    const std::from_chars_result read = std::from_chars(repeat->text().data(), end, count);
    if (read.ec != std::errc{} || read.ptr != end)
      reader_.mismatch(*repeat, R"(a count of passes, such as "3")");
    return count;
  }

  void read_tag(const Node& tag) {
    ImportedClip clip{.name = reader_.name(&tag), .data = reader_.string(&tag, "data")};
    const std::string direction = reader_.string(&tag, "direction");
    const std::uint32_t count = passes(reader_.member(&tag, "repeat"));
    const auto from = reader_.integer(reader_.needed(&tag, "a tag", "from"), -largest, largest);
    const auto to = reader_.integer(reader_.needed(&tag, "a tag", "to"), -largest, largest);
    if (!from || !to) return;

    const std::string covers = "the tag " + detail::cite(clip.name) + " is frames " + std::to_string(*from) +
                               " to " + std::to_string(*to);
    if (*from > *to) return reader_.error(tag.place(), covers + ", so it ends before it begins");
    if (*from < 0 || *to > last_frame()) {
      return reader_.error(tag.place(),
                           covers + ", but the sheet has only 0 to " + std::to_string(last_frame()) +
                               "; export all the frames, empty ones too, and do not split the layers");
    }
    add_clip(std::move(clip),
             {.from = static_cast<std::uint32_t>(*from),
              .to = static_cast<std::uint32_t>(*to),
              .reverse = direction == "reverse" || direction == "pingpong_reverse",
              .ping_pong = direction == "pingpong" || direction == "pingpong_reverse",
              .passes = count},
             tag.place());
  }

  void add_clip(ImportedClip clip, const Route& route, Place place) {
    const std::uint64_t steps = route.steps();
    if (steps > frames_left_) {
      return reader_.error(place, "the tag " + detail::cite(clip.name) + " shows " + std::to_string(steps) +
                                      " frames, and a sheet's tags may show " +
                                      std::to_string(limits::frames) + " in all, with their repeats");
    }
    frames_left_ -= steps;
    std::int64_t milliseconds = 0;
    for (std::uint64_t step = 0; step < steps; ++step) {
      const std::uint32_t frame = route.frame(step);
      clip.frames.push_back(frame);
      clip.durations.push_back(milliseconds_[frame] / 1000.0);
      milliseconds += milliseconds_[frame];
    }
    clip.index = static_cast<std::uint32_t>(sheet_.clips.size());
    clip.length = static_cast<double>(milliseconds) / 1000;
    clip.loop = route.passes == 0;
    sheet_.clips.push_back(std::move(clip));
  }

  ExportReader& reader_;
  ClipFile sheet_;
  /// By the sheet's frames.
  std::vector<std::int32_t> milliseconds_;
  std::uint64_t frames_left_ = limits::frames;
};

}  // namespace

ClipFile read_aseprite(const Node& root, ExportReader& reader, std::string untagged_name) {
  return SheetReader{reader}.read(root, std::move(untagged_name));
}

}  // namespace flinch::io
