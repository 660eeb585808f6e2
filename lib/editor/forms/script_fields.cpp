#include "editor/editing/names.hpp"
#include "editor/panels/fields.hpp"

namespace flinch::ui {
namespace {

constexpr std::size_t most_shown = 9;

/// Underlines the word that an error points at, if the text has not scrolled.
void underline(const Problem* problem, std::string_view text, const Box& field) {
  const float left = field.min.x + ImGui::GetStyle().FramePadding.x;
  if (problem == nullptr || problem->severity != Severity::error || left + width_of(text) > field.max.x)
    return;
  const std::size_t begin = std::min<std::size_t>(problem->offset, text.size());
  const float from = left + width_of(text.substr(0, begin));
  const float to =
      std::max(left + width_of(text.substr(0, text.find_first_of(" ),", begin))), from + em(0.5F));
  ImGui::GetWindowDrawList()->AddRectFilled({from, field.max.y - 4}, {to, field.max.y - 2}, colour::fails);
}

}  // namespace

void show_problem(const DocumentEditor& editor, const void* field, const Box& item) {
  const Problem* problem = editor.problem_at(field);
  if (problem == nullptr) return;
  const ImU32 ink = colour::of(problem->severity);
  ImGui::GetWindowDrawList()->AddRect(im(item.min), im(item.max), ink, ImGui::GetStyle().FrameRounding);
  paragraph(problem->message, ink);
}

void ScriptFields::on_event(ImGuiInputTextCallbackData& data, void* fields) {
  ScriptFields& self = *static_cast<ScriptFields*>(fields);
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

void ScriptFields::show_candidates(const Box& field) {
  ImGui::SetNextWindowPos({field.min.x, field.max.y + 2});
  ImGui::SetNextWindowSize({field.size().x, 0});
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

bool ScriptFields::input(const CompletionSource& source, std::string& text, const char* placeholder) {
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
    if (!completion_.candidates.empty() && !ImGui::IsItemActivated()) show_candidates(item_box());
  }
  return changed;
}

void ScriptFields::condition(DocumentEditor& editor, model::Text& when, std::string_view message,
                             const char* absent) {
  const IdScope scope{"when"};
  fill_line();
  if (editor.focus == DocumentEditor::Focus::condition && !ImGui::IsAnyMouseDown()) {
    ImGui::SetKeyboardFocusHere();
    editor.focus = DocumentEditor::Focus::none;
  }
  if (input({&editor.document.model(), &editor.catalog, Grammar::condition, message}, when.text, absent))
    editor.changed(&when);
  const Box field = item_box();
  if (width_of(when.text) > field.size().x && !ImGui::IsItemActive()) tooltip(when.text);
  underline(editor.problem_at(&when), when.text, field);
  show_problem(editor, &when, field);
}

void ScriptFields::effects(DocumentEditor& editor, const char* name, const char* help, model::Effects& list,
                           std::string_view message) {
  const IdScope scope{name};
  const CompletionSource source{&editor.document.model(), &editor.catalog, Grammar::effect, message};
  for (std::size_t index = 0; index <= list.size(); ++index) {
    const IdScope line{index};
    const bool blank = index == list.size();
    std::string added;
    form_line(index == 0 ? name : "", help, blank ? 0 : 2);
    const bool changed = input(source, blank ? added : list[index].text, "add an effect");
    if (changed) editor.changed(&list);
    if (blank) {
      if (changed) list.emplace_back(std::move(added));
      break;
    }
    const Box field = item_box();
    const bool emptied = list[index].empty() && ImGui::IsItemDeactivated();
    const bool raise = side_button(Icon::up, "Run it earlier", index > 0);
    const bool erase = side_button(Icon::cross, "Remove it") || emptied;
    underline(editor.problem_at(&list[index]), list[index].text, field);
    show_problem(editor, &list[index], field);
    if (raise) reorder(list, index, index - 1);
    if (erase) erase_at(list, index);
    if (raise || erase) editor.changed(&list);
  }
}

}  // namespace flinch::ui
