#include "shell/backend.hpp"

#include <imgui.h>

#include <algorithm>
#include <bit>
#include <cstdint>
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

// An id is a pointer in older versions, and 64 bits in newer ones.
#if IMGUI_VERSION_NUM < 19140
SDL_Texture* texture_of(ImTextureID id) { return static_cast<SDL_Texture*>(id); }
ImTextureID id_of(SDL_Texture* texture) { return texture; }
#else
SDL_Texture* texture_of(ImTextureID id) {
  return reinterpret_cast<SDL_Texture*>(static_cast<std::uintptr_t>(id));
}
ImTextureID id_of(SDL_Texture* texture) { return reinterpret_cast<std::uintptr_t>(texture); }
#endif

/// The software renderer is slow to texture a triangle, and overflows on a large one. So for it, the runs of
/// triangles that are of plain colour go without their texture.
void draw(SDL_Renderer* renderer, const ImDrawList& list, const ImDrawCmd& command, bool software) {
  const ImVec2 white = ImGui::GetIO().Fonts->TexUvWhitePixel;
  const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
  const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
  const auto is_plain = [&](unsigned index) {
    const ImVec2 uv = vertices[indices[index]].uv;
    return software && uv.x == white.x && uv.y == white.y;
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
    SDL_RenderGeometryRaw(renderer, plain ? nullptr : texture_of(command.GetTexID()), &first.pos.x, stride,
                          std::bit_cast<const SDL_Color*>(&first.col), stride, &first.uv.x, stride,
                          *high - *low + 1, run.data(), static_cast<int>(run.size()), sizeof(int));
  }
}

}  // namespace

void close_popup_on_escape() {
#if IMGUI_VERSION_NUM < 18700
  if (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) ImGui::CloseCurrentPopup();
#else
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
#endif
}

SDL_Keysym shortcut_key(SDL_Keysym key) {
  const bool is_in_letter_place = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  // Past the Latin blocks of Unicode. A key that types nothing has the mask.
  const bool is_other_script = key.sym >= 0x370 && (key.sym & SDLK_SCANCODE_MASK) == 0;
  if (is_in_letter_place && (is_other_script || key.sym == SDLK_UNKNOWN))
    key.sym = SDLK_a + (key.scancode - SDL_SCANCODE_A);
  if (key.sym >= SDLK_a && key.sym <= SDLK_z) {
    key.scancode = static_cast<SDL_Scancode>(SDL_SCANCODE_A + (key.sym - SDLK_a));
  } else if (is_in_letter_place) {
    key.scancode = SDL_SCANCODE_UNKNOWN;
  }
  return key;
}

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

Renderer::Renderer(SDL_Renderer* renderer) : renderer_(renderer) {
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if IMGUI_VERSION_NUM >= 19200
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#endif
}

Renderer::~Renderer() { std::ranges::for_each(textures_, SDL_DestroyTexture); }

SDL_Texture* Renderer::create_texture(const void* pixels, int width, int height) {
  SDL_Texture* texture = textures_.emplace_back(
      SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height));
  SDL_UpdateTexture(texture, nullptr, pixels, width * 4);
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
  return texture;
}

void Renderer::destroy_texture(SDL_Texture* texture) {
  if (std::erase(textures_, texture) != 0) SDL_DestroyTexture(texture);
}

void Renderer::take_fonts() {
  // Newer versions ask for their textures as they draw.
#if IMGUI_VERSION_NUM < 19200
  if (!textures_.empty()) destroy_texture(textures_.front());
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
  ImGui::GetIO().Fonts->SetTexID(id_of(create_texture(pixels, width, height)));
#endif
}

void Renderer::render(const ImDrawData& data, float density) {
#if IMGUI_VERSION_NUM >= 19200
  for (ImTextureData* texture : *data.Textures) {
    if (texture->Status == ImTextureStatus_WantCreate) {
      texture->SetTexID(id_of(create_texture(texture->GetPixels(), texture->Width, texture->Height)));
      texture->SetStatus(ImTextureStatus_OK);
    } else if (texture->Status == ImTextureStatus_WantUpdates) {
      const ImTextureRect& changed = texture->UpdateRect;
      const SDL_Rect area{changed.x, changed.y, changed.w, changed.h};
      SDL_UpdateTexture(texture_of(texture->TexID), &area, texture->GetPixelsAt(area.x, area.y),
                        texture->GetPitch());
      texture->SetStatus(ImTextureStatus_OK);
    } else if (texture->Status == ImTextureStatus_WantDestroy) {
      destroy_texture(texture_of(texture->TexID));
      texture->SetTexID(ImTextureID_Invalid);
      texture->SetStatus(ImTextureStatus_Destroyed);
    }
  }
#endif
  const bool software = is_software(renderer_);
  const PlainRenderer plain{renderer_};
  SDL_RenderSetScale(renderer_, density, density);
  SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList& list = *data.CmdLists[index];
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4 edges = command.ClipRect;
      const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y),
                          static_cast<int>(edges.z - edges.x), static_cast<int>(edges.w - edges.y)};
      if (SDL_RectEmpty(&clip) == SDL_TRUE) continue;
      SDL_RenderSetClipRect(renderer_, &clip);
      command.UserCallback != nullptr ? command.UserCallback(&list, &command)
                                      : draw(renderer_, list, command, software);
    }
  }
}

}  // namespace flinch::shell
