#include "editor/forms/script_input.hpp"

#include <utility>

namespace flinch::ui {
namespace {

constexpr std::size_t most_shown = 9;

}  // namespace

void ScriptInput::on_event(ImGuiInputTextCallbackData& data, void* fields) {
  ScriptInput& self = *static_cast<ScriptInput*>(fields);
  if (self.resume_at_) {
    data.CursorPos = std::min(static_cast<int>(*std::exchange(self.resume_at_, {})), data.BufTextLen);
    data.SelectionStart = data.SelectionEnd = data.CursorPos;
  }
  const std::size_t before = self.completion_.candidates.size();
  self.completion_ = complete(*self.source_, {data.Buf, static_cast<std::size_t>(data.BufTextLen)},
                              static_cast<std::size_t>(data.CursorPos));
  const std::size_t count = self.completion_.candidates.size();
  if (count != before) self.highlighted_ = 0;
  if (count == 0) return;

  if (data.EventFlag == ImGuiInputTextFlags_CallbackHistory) {
    self.highlighted_ = (self.highlighted_ + (data.EventKey == ImGuiKey_UpArrow ? count - 1 : 1)) % count;
  } else if (data.EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
    const int begin = static_cast<int>(self.completion_.begin);
    data.DeleteChars(begin, static_cast<int>(self.completion_.end) - begin);
    data.InsertChars(begin, self.completion_.candidates[self.highlighted_].text.c_str());
  }
}

void ScriptInput::show_candidates(const Box& field) {
  // Above the field if there is no room beneath it.
  const float height = ImGui::GetTextLineHeightWithSpacing() *
                       static_cast<float>(std::min(completion_.candidates.size(), most_shown) + 2);
  const bool above = field.max.y + height > ImGui::GetIO().DisplaySize.y;
  const float width = std::max(field.size().x, em(13));
  ImGui::SetNextWindowPos({field.max.x - width, above ? field.min.y - 2 : field.max.y + 2}, ImGuiCond_Always,
                          {0, above ? 1.F : 0.F});
  ImGui::SetNextWindowSize({width, 0});
  ImGui::Begin("##flinch candidates", nullptr,
               ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoSavedSettings |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  const std::size_t first = highlighted_ < most_shown ? 0 : highlighted_ + 1 - most_shown;
  hovered_.reset();
  for (std::size_t index = first; index < std::min(completion_.candidates.size(), first + most_shown);
       ++index) {
    const IdScope scope{index};
    const Candidate& candidate = completion_.candidates[index];
    const bool under_mouse = ImGui::IsMouseHoveringRect(
        ImGui::GetCursorScreenPos(),
        {field.max.x, ImGui::GetCursorScreenPos().y + ImGui::GetTextLineHeightWithSpacing()});
    list_item(candidate.text, index == highlighted_ || under_mouse, candidate.kind);
    if (under_mouse) hovered_ = index;
  }
  label("Tab completes", ImGui::GetColorU32(ImGuiCol_TextDisabled));
  ImGui::End();
}

bool ScriptInput::show(const CompletionSource& source, std::string& text, const char* placeholder) {
  const ImGuiID id = ImGui::GetID("##script");
  if (refocus_ && owner_ == id && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    ImGui::SetKeyboardFocusHere();
    refocus_ = false;
  }
  source_ = &source;
  bool changed = text_input("##script", text, placeholder,
                            ImGuiInputTextFlags_CallbackAlways | ImGuiInputTextFlags_CallbackCompletion |
                                ImGuiInputTextFlags_CallbackHistory,
                            on_event, this);
  const bool chosen =
      owner_ == id && hovered_ && ImGui::IsItemDeactivated() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  if (chosen && *hovered_ < completion_.candidates.size() && completion_.end <= text.size()) {
    const std::string& word = completion_.candidates[*hovered_].text;
    text.replace(completion_.begin, completion_.end - completion_.begin, word);
    resume_at_ = completion_.begin + word.size();
    changed = refocus_ = true;
  }
  if (ImGui::IsItemActive()) {
    owner_ = id;
    hovered_.reset();
    const bool has_typed = !text.empty() || source.grammar != Grammar::expression;
    if (has_typed && !completion_.candidates.empty() && !ImGui::IsItemActivated())
      show_candidates(item_box());
  }
  return changed;
}

}  // namespace flinch::ui
