#include "shell/editing.hpp"

#include <SDL.h>
#include <stb_image.h>

#include <algorithm>
#include <filesystem>
#include <memory>

#include "base/utf8_path.hpp"
#include "flinch/clip_file.hpp"
#include "flinch/io.hpp"

namespace flinch::shell {
namespace {

constexpr int rgba_bytes = 4;
constexpr int widest_sprite = 2048;

std::size_t offset_in(const ui::Picture& picture, std::int64_t x, std::int64_t y) {
  return static_cast<std::size_t>((y * picture.width + x) * rgba_bytes);
}

bool has_pixel(const ui::Picture& picture, std::int64_t x, std::int64_t y) {
  return x >= 0 && y >= 0 && x < picture.width && y < picture.height;
}

ui::Picture decode(const std::string& bytes) {
  ui::Picture picture;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels{
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &picture.width, &picture.height, nullptr, rgba_bytes),
      stbi_image_free};
  if (!pixels) return {};
  picture.rgba.assign(pixels.get(), pixels.get() + offset_in(picture, 0, picture.height));
  return picture;
}

}  // namespace

std::string recent_list_path() {
  const std::unique_ptr<char, void (*)(void*)> folder{SDL_GetPrefPath("", "flinch"), SDL_free};
  return folder ? std::string{folder.get()} + "recent.txt" : "";
}

const ui::Picture& SheetPictures::read(const ClipFile& file) {
  const std::filesystem::path path = to_path(file.path).parent_path() / to_path(file.image);
  const std::string name = to_utf8(path);
  std::error_code error;
  const auto time =
      static_cast<long long>(std::filesystem::last_write_time(path, error).time_since_epoch().count());
  Sheet& sheet = sheets_[name];
  if (sheet.time != time && std::filesystem::is_regular_file(path, error)) {
    const Result<std::string> bytes = io::read_file(name);
    sheet = {time, bytes ? decode(*bytes) : ui::Picture{}};
  }
  return sheet.picture;
}

ui::Picture SheetPictures::operator()(const Clip& clip, std::size_t frame) {
  if (clip.imported == nullptr || frame >= clip.imported->frames.size()) return {};
  const ui::Picture& sheet = read(*clip.file);
  if (sheet.width == 0) return {};
  const SheetFrame& place = clip.file->frames[clip.imported->frames[frame]];
  ui::Picture sprite{std::clamp(place.size.x, 0, widest_sprite), std::clamp(place.size.y, 0, widest_sprite)};
  sprite.rgba.resize(offset_in(sprite, 0, sprite.height));
  for (std::int64_t y = 0; y < std::min(place.rect.height, widest_sprite); ++y) {
    for (std::int64_t x = 0; x < std::min(place.rect.width, widest_sprite); ++x) {
      // A rotated frame has been turned a quarter clockwise.
      const std::int64_t from_x = place.rect.x + (place.rotated ? place.rect.height - 1 - y : x);
      const std::int64_t from_y = place.rect.y + (place.rotated ? x : y);
      if (!has_pixel(sheet, from_x, from_y) || !has_pixel(sprite, place.offset.x + x, place.offset.y + y))
        continue;
      std::copy_n(&sheet.rgba[offset_in(sheet, from_x, from_y)], rgba_bytes,
                  &sprite.rgba[offset_in(sprite, place.offset.x + x, place.offset.y + y)]);
    }
  }
  return sprite;
}

}  // namespace flinch::shell
