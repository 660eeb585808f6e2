#include "shell/backend.hpp"

#include <imgui.h>

#include <algorithm>
#include <bit>
#include <vector>

#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#elif __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

namespace flinch::shell {
namespace {

bool is_release(const SDL_Event& event) { return event.type == SDL_KEYUP || event.type == SDL_MOUSEBUTTONUP; }
bool is_press(const SDL_Event& event) {
  return event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN;
}

/// Text arrives as its own event, so a plain letter's key need not take a frame.
bool is_plain_letter(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return false;
  const SDL_Keysym key = event.key.keysym;
  const bool shortcut = (key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0;
  return ImGui::GetIO().WantTextInput && !shortcut && key.sym >= ' ' && key.sym <= '~';
}

/// The software renderer is slow to texture a triangle, and overflows on a large one. So for it, the runs of
/// triangles that are of plain colour go without their texture.
void draw(SDL_Renderer* renderer, const ImDrawList& list, const ImDrawCmd& command, bool software) {
  const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
  const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
  const auto is_plain = [&](unsigned index) {
    const ImVec2 uv = vertices[indices[index]].uv;
    return software && command.GetTexID() == atlas.TexID && uv.x == atlas.TexUvWhitePixel.x &&
           uv.y == atlas.TexUvWhitePixel.y;
  };
  for (unsigned begin = 0, end = 0; begin < command.ElemCount; begin = end) {
    const bool plain = is_plain(begin);
    while (end < command.ElemCount && is_plain(end) == plain) end += 3;
    // SDL checks every vertex that it is given, so give it only those of this run.
    const auto [low, high] = std::minmax_element(indices + begin, indices + end);
    std::vector<int> run(indices + begin, indices + end);
    for (int& index : run) index -= *low;
    const ImDrawVert& first = vertices[*low];
    constexpr int stride = sizeof(ImDrawVert);
    SDL_RenderGeometryRaw(renderer, plain ? nullptr : std::bit_cast<SDL_Texture*>(command.GetTexID()),
                          &first.pos.x, stride, std::bit_cast<const SDL_Color*>(&first.col), stride,
                          &first.uv.x, stride, *high - *low + 1, run.data(), static_cast<int>(run.size()),
                          sizeof(int));
  }
}

}  // namespace

bool is_software(SDL_Renderer* renderer) {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer, &info);
  return (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

Input::Input(SDL_Window* window, [[maybe_unused]] SDL_Renderer* renderer) {
#if IMGUI_VERSION_NUM < 18700
  ImGui_ImplSDL2_InitForSDLRenderer(window);
#else
  ImGui_ImplSDL2_InitForSDLRenderer(window, renderer);
#endif
}

Input::~Input() { ImGui_ImplSDL2_Shutdown(); }

void Input::apply(const SDL_Event& event) {
  ImGui_ImplSDL2_ProcessEvent(&event);
  if (event.type == SDL_MOUSEMOTION) mouse_ = {event.motion.x, event.motion.y};
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) modifiers_ = event.key.keysym.mod;
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    mouse_ = {event.button.x, event.button.y};
    const bool down = event.type == SDL_MOUSEBUTTONDOWN;
    if (event.button.button == SDL_BUTTON_LEFT) buttons_[ImGuiMouseButton_Left] = down;
    if (event.button.button == SDL_BUTTON_RIGHT) buttons_[ImGuiMouseButton_Right] = down;
    if (event.button.button == SDL_BUTTON_MIDDLE) buttons_[ImGuiMouseButton_Middle] = down;
  }
}

void Input::begin_frame() {
  // A press or release has a frame to itself, after the motion or text that came before it.
  for (bool first = true; !events_.empty(); first = false) {
    const SDL_Event event = events_.front();
    const bool alone = (is_press(event) || is_release(event)) && !is_plain_letter(event);
    if (alone && !first) break;
    events_.pop_front();
    apply(event);
    if (alone) break;
  }
  ImGui_ImplSDL2_NewFrame();
#if IMGUI_VERSION_NUM < 18700
  // This back end reads the devices as they are now, not as they were at the event.
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = {static_cast<float>(mouse_.x), static_cast<float>(mouse_.y)};
  for (std::size_t button = 0; button < buttons_.size(); ++button) io.MouseDown[button] = buttons_[button];
  io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
  io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
  io.KeyAlt = (modifiers_ & KMOD_ALT) != 0;
#endif
}

void Input::drop() {
  for (const SDL_Event& event : events_) {
    if (is_release(event) || event.type == SDL_MOUSEMOTION) apply(event);
  }
  events_.clear();
}

PlainRenderer::PlainRenderer(SDL_Renderer* renderer) : renderer_(renderer) {
  SDL_RenderGetScale(renderer_, &scale_.x, &scale_.y);
  SDL_RenderSetScale(renderer_, 1, 1);
  SDL_RenderGetViewport(renderer_, &viewport_);
  SDL_RenderGetClipRect(renderer_, &clip_);
  SDL_GetRenderDrawBlendMode(renderer_, &blend_);
  SDL_RenderSetViewport(renderer_, nullptr);
  SDL_RenderSetClipRect(renderer_, nullptr);
}

PlainRenderer::~PlainRenderer() {
  SDL_SetRenderDrawBlendMode(renderer_, blend_);
  // SDL multiplies the rectangles by the scale, and they were read at 1.
  SDL_RenderSetScale(renderer_, 1, 1);
  SDL_RenderSetViewport(renderer_, &viewport_);
  SDL_RenderSetClipRect(renderer_, SDL_RectEmpty(&clip_) == SDL_TRUE ? nullptr : &clip_);
  SDL_RenderSetScale(renderer_, scale_.x, scale_.y);
}

SDL_Texture* upload_font(SDL_Renderer* renderer) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
  SDL_Texture* texture =
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
  SDL_UpdateTexture(texture, nullptr, pixels, width * 4);
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
  atlas.SetTexID(std::bit_cast<ImTextureID>(texture));
  return texture;
}

void render(const ImDrawData& data, SDL_Renderer* renderer, float density) {
  const bool software = is_software(renderer);
  const PlainRenderer plain{renderer};
  SDL_RenderSetScale(renderer, density, density);
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList& list = *data.CmdLists[index];
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4 edges = command.ClipRect;
      const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y),
                          static_cast<int>(edges.z - edges.x), static_cast<int>(edges.w - edges.y)};
      if (command.ElemCount == 0 || SDL_RectEmpty(&clip) == SDL_TRUE) continue;
      SDL_RenderSetClipRect(renderer, &clip);
      draw(renderer, list, command, software);
    }
  }
}

}  // namespace flinch::shell
