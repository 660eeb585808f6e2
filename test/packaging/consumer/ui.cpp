// Draws the inspector into the game's own Dear ImGui context.
#include <imgui.h>

#include "flinch/flinch.hpp"
#include "flinch/ui/inspector.hpp"

int main() {
  flinch::Builder b;
  b.layer("Door").state("Shut");
  flinch::ReactionController door{*b.build()};
  flinch::ui::Inspector inspector;

  ImGui::CreateContext();
  ImGui::GetIO().DisplaySize = {800, 600};
  ImGui::GetIO().IniFilename = nullptr;
#if IMGUI_VERSION_NUM < 19200
  ImGui::GetIO().Fonts->Build();
#else
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#endif
  for (int frame = 0; frame < 3; ++frame) {
    door.tick(1 / 60.F);
    ImGui::NewFrame();
    inspector.show(door);
    ImGui::Render();
  }
  const bool drew = ImGui::GetDrawData()->TotalVtxCount > 0;
  ImGui::DestroyContext();
  return drew ? 0 : 1;
}
