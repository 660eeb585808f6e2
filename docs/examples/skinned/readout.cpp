#include "readout.hpp"

#include <imgui.h>

#include <cstdio>
#include <string>
#include <vector>

namespace skinned {
namespace {

template <class Visit>
void for_each_sample(const flinch::AnyController& controller, Visit visit) {
  std::vector<flinch::Sample> room(controller.definition().most_samples());
  for (const flinch::State& layer : controller.definition().layers()) {
    for (const flinch::Sample& sample : controller.samples(layer, room))
      visit(controller.definition().path(layer), std::string{sample.clip->source}, sample);
  }
}

}  // namespace

void show_panel(const flinch::AnyController& controller, bool with_keys) {
  ImGui::SetNextWindowPos({8, 8});
  ImGui::Begin("Samples", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
  if (with_keys) {
    ImGui::TextUnformatted(
        "Walk: Up, or the left stick\nRun: Shift and Up\nJump: Space, or A\nCut a jump short: Down, or "
        "B\nWave: hold E, or X");
    ImGui::Separator();
  }
  for_each_sample(controller,
                  [](const std::string& layer, const std::string& clip, const flinch::Sample& sample) {
                    ImGui::ProgressBar(sample.weight, {40, ImGui::GetFontSize()}, "");
                    ImGui::SameLine();
                    ImGui::Text("%s: %s", layer.c_str(), clip.c_str());
                  });
  ImGui::End();
}

void print_samples(const flinch::AnyController& controller, double seconds) {
  for_each_sample(
      controller, [&](const std::string& layer, const std::string& clip, const flinch::Sample& sample) {
        std::printf("%.2f s: %s shows %s at %.2f of its length, with weight %.2f\n", seconds, layer.c_str(),
                    clip.c_str(), sample.time / sample.clip->length, double{sample.weight});
      });
}

}  // namespace skinned
