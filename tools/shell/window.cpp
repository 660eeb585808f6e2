#include "shell/window.hpp"

#include <SDL.h>
#include <imgui.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "flinch/io.hpp"
#include "shell/backend.hpp"
#include "shell/look.hpp"
#include "shell/output.hpp"

namespace flinch::shell {
namespace {

template <auto destroy>
struct Deleter {
  template <class T>
  void operator()(T* object) const {
    destroy(object);
  }
};

template <class T, auto destroy>
using Owned = std::unique_ptr<T, Deleter<destroy>>;

Diagnostic sdl_error(const std::string& what) { return {.message = what + ": " + SDL_GetError()}; }

/// With no display SDL falls back on drivers that show nothing, which would look like a hang.
bool driver_shows_nothing() {
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return (driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr;
}

void shrink_to_fit_display(SDL_Window* window) {
  SDL_Rect room{};
  SDL_Point size{};
  SDL_GetWindowSize(window, &size.x, &size.y);
  if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &room) != 0) return;
  if (size.x <= room.w && size.y <= room.h) return;
  SDL_SetWindowSize(window, std::min(size.x, room.w), std::min(size.y, room.h * 15 / 16));
  SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

struct Video {
  Video() = default;
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video() {
    if (started) SDL_QuitSubSystem(SDL_INIT_VIDEO);
  }

  bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
};

void append_bytes(void* bytes, void* data, int size) {
  static_cast<std::string*>(bytes)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
}

}  // namespace

struct Window::Parts {
  std::optional<Video> video;
  Owned<SDL_Window, SDL_DestroyWindow> window;
  Owned<SDL_Surface, SDL_FreeSurface> surface;
  Owned<SDL_Renderer, SDL_DestroyRenderer> renderer;
  Owned<ImGuiContext, ImGui::DestroyContext> context;
  std::optional<Renderer> ui_renderer;
  std::optional<Input> input;
  Font font;
  int supersample = 1;
  bool had_ui = false;

  [[nodiscard]] SDL_Point pixels() const {
    SDL_Point size{};
    SDL_GetRendererOutputSize(renderer.get(), &size.x, &size.y);
    return size;
  }

  [[nodiscard]] SDL_Point points() const {
    SDL_Point size{pixels().x / supersample, pixels().y / supersample};
    if (window) SDL_GetWindowSize(window.get(), &size.x, &size.y);
    return size;
  }

  [[nodiscard]] float density() const {
    return static_cast<float>(std::max(pixels().x, 1)) / static_cast<float>(std::max(points().x, 1));
  }
};

Window::Window(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Window::Window(Window&&) noexcept = default;
Window& Window::operator=(Window&&) noexcept = default;
Window::~Window() = default;

Result<Window> Window::open(const WindowOptions& options) {
  auto parts = std::make_unique<Parts>();
  if (options.offscreen) {
    parts->supersample = std::max(options.supersample, 1);
    parts->surface.reset(SDL_CreateRGBSurfaceWithFormat(0, options.width * parts->supersample,
                                                        options.height * parts->supersample, 32,
                                                        SDL_PIXELFORMAT_RGB888));
    if (parts->surface) parts->renderer.reset(SDL_CreateSoftwareRenderer(parts->surface.get()));
  } else {
    if (!parts->video.emplace().started) return sdl_error("cannot open a window");
    if (driver_shows_nothing()) return Diagnostic{.message = "cannot open a window: there is no display"};
    parts->window.reset(SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED,
                                         SDL_WINDOWPOS_CENTERED, options.width, options.height,
                                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    if (!parts->window) return sdl_error("cannot open a window");
    shrink_to_fit_display(parts->window.get());
    parts->renderer.reset(SDL_CreateRenderer(parts->window.get(), -1, SDL_RENDERER_PRESENTVSYNC));
    if (!parts->renderer) parts->renderer.reset(SDL_CreateRenderer(parts->window.get(), -1, 0));
  }
  if (!parts->renderer) return sdl_error("cannot draw");

  parts->context.reset(ImGui::CreateContext());
  ImGui::GetIO().IniFilename = nullptr;
  parts->ui_renderer.emplace(parts->renderer.get());
  ImGui::GetIO().ConfigDragClickToInputText = true;
  ImGui::GetIO().ConfigInputTextCursorBlink = false;
  ImGui::GetIO().ConfigWindowsMoveFromTitleBarOnly = true;
  apply_theme();
  if (parts->window) parts->input.emplace(parts->window.get(), parts->renderer.get());
  return Window{std::move(parts)};
}

SDL_Renderer* Window::renderer() const { return parts_->renderer.get(); }
SDL_Window* Window::handle() const { return parts_->window.get(); }

void Window::feed(SDL_Event event) {
  if (!parts_->input) return;
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) event.key.keysym = shortcut_key(event.key.keysym);
  if (event.type == SDL_TEXTINPUT) include_glyphs(&event.text.text[0]);
  if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_v &&
      (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
    const Owned<char, SDL_free> pasted{SDL_GetClipboardText()};
    if (pasted) include_glyphs(pasted.get());
  }
  parts_->input->feed(event);
}

bool Window::input_waiting() const { return parts_->input && parts_->input->waiting(); }

void Window::include_glyphs(std::string_view text) { parts_->font.include(text); }

void Window::include_glyphs_of(const std::string& definition) {
  include_glyphs(definition);
  Result<Model> model = io::load(definition);
  for (const std::string& path : model ? files_of(*model) : std::vector{definition}) {
    if (!path.ends_with(".json")) continue;
    const Result<std::string> text = io::read_text(path);
    // It is also written afresh, because a file may spell a name with escapes.
    const Result<Json> json = text ? io::parse_json(*text) : Result<Json>{Json{}};
    include_glyphs((text ? *text : "") + (json ? io::to_text(*json) : ""));
  }
}

void Window::begin_ui() {
  const bool filtered = !is_software(renderer());
  if (parts_->font.build(parts_->density(), filtered)) parts_->ui_renderer->take_fonts();
  ImGui::GetStyle().AntiAliasedLinesUseTex = filtered;
  ImGui::GetStyle().AntiAliasedLines = ImGui::GetStyle().AntiAliasedFill = filtered;

  if (parts_->input) parts_->input->begin_frame();
  const SDL_Point size = parts_->points();
  ImGui::GetIO().DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
  ImGui::GetIO().DisplayFramebufferScale = {parts_->density(), parts_->density()};
  ImGui::NewFrame();
  parts_->had_ui = true;
}

void Window::end_ui() {
  ImGui::Render();
  parts_->ui_renderer->render(*ImGui::GetDrawData(), parts_->density());
}

void Window::discard_ui() { ImGui::Render(); }

Result<void> Window::save_png(const std::string& path) const {
  constexpr int channels = 3;
  const auto image_of = [](SDL_Point size) {
    return std::vector<std::uint8_t>(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y) *
                                     channels);
  };
  SDL_Point size = parts_->pixels();
  std::vector<std::uint8_t> image = image_of(size);
  {
    const PlainRenderer plain{renderer()};
    if (SDL_RenderReadPixels(renderer(), nullptr, SDL_PIXELFORMAT_RGB24, image.data(), size.x * channels) !=
        0) {
      return sdl_error("cannot read the picture back");
    }
  }
  if (parts_->supersample > 1) {
    const SDL_Point small = parts_->points();
    std::vector<std::uint8_t> shrunk = image_of(small);
    stbir_resize_uint8_generic(image.data(), size.x, size.y, 0, shrunk.data(), small.x, small.y, 0, channels,
                               STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP, STBIR_FILTER_BOX,
                               STBIR_COLORSPACE_LINEAR, nullptr);
    image = std::move(shrunk);
    size = small;
  }

  std::string png;
  stbi_write_png_to_func(append_bytes, &png, size.x, size.y, channels, image.data(), 0);
  return write_output(path, png_file, png);
}

void Window::present() {
  SDL_RenderPresent(renderer());
  if (parts_->input && !parts_->had_ui) parts_->input->drop();
  parts_->had_ui = false;
}

}  // namespace flinch::shell
