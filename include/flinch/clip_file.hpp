#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// What flinch takes from an Aseprite sheet or a glTF file. Lengths on a sheet are pixels, and y grows
/// downwards.
namespace flinch {

struct Pixel {
  std::int32_t x = 0;
  std::int32_t y = 0;

  bool operator==(const Pixel&) const = default;
};

struct PixelRect {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;

  bool operator==(const PixelRect&) const = default;
};

/// A named area of a sprite, such as a hit box, from one of the sheet's frames on.
struct SliceKey {
  std::uint32_t frame = 0;
  /// Within the untrimmed sprite.
  PixelRect bounds{};
  /// Both within `bounds`.
  std::optional<Pixel> pivot{};
  std::optional<PixelRect> centre{};
};

struct Slice {
  /// Null before its first key, and where it is hidden.
  [[nodiscard]] const SliceKey* at(std::uint32_t frame) const {
    const SliceKey* found = nullptr;
    for (const SliceKey& key : keys) found = key.frame <= frame ? &key : found;
    return found != nullptr && found->bounds.width > 0 && found->bounds.height > 0 ? found : nullptr;
  }

  std::string name{};
  /// In the order of their frames.
  std::vector<SliceKey> keys{};
  std::string data{};
};

/// The user data of a layer at one of the sheet's frames.
struct Cel {
  std::uint32_t frame = 0;
  std::string data{};
};

struct SheetLayer {
  std::string name{};
  std::string data{};
  /// Only those that have user data.
  std::vector<Cel> cels{};
};

struct SheetFrame {
  /// On the sheet.
  PixelRect rect{};
  /// Where that goes within the untrimmed sprite, and the size of that sprite.
  Pixel offset{};
  Pixel size{};
  bool rotated = false;
};

/// A tag of a sheet, or an animation of a glTF file.
struct ImportedClip {
  /// Unique within its file: a second `fall` is `fall_2`, and one with no name is as `animation_0` or
  /// `tag_0`.
  std::string name{};
  /// Its place among the file's tags or animations.
  std::uint32_t index = 0;
  double length = 0;
  bool loop = false;
  /// For a tag, by the clip's frames: their seconds, and their places in `ClipFile::frames`.
  std::vector<double> durations{};
  std::vector<std::uint32_t> frames{};
  /// A tag's user data.
  std::string data{};
};

struct ClipFile {
  /// As it was read.
  std::string path{};
  std::vector<ImportedClip> clips{};
  /// The rest is for a sheet. Its picture is as the file names it.
  std::string image{};
  std::vector<SheetFrame> frames{};
  std::vector<Slice> slices{};
  std::vector<SheetLayer> layers{};
};

}  // namespace flinch
