#include "editor/forms/form.hpp"

#include <utility>

#include "editor/panels/why.hpp"

namespace flinch::ui {
namespace {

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

void Form::begin() {
  shown_problems_.clear();
  for (auto& [id, pending] : pending_) pending.is_shown = false;
}

bool Form::has_pending_text() const {
  return std::ranges::any_of(pending_, [](const auto& entry) { return entry.second.is_shown; });
}

void Form::show_problem(const void* field, const Box& item) {
  const Problem* problem = editor().problem_at(field);
  if (problem == nullptr) return;
  shown_problems_.insert(problem);
  stroke_box(item, colour::of(problem->severity), ImGui::GetStyle().FrameRounding, 1);
  paragraph(problem->message, colour::of(problem->severity));
}

void Form::show_other_problems() {
  for (const Problem& problem : editor().problems) {
    if (problem.element != context.selected || shown_problems_.contains(&problem)) continue;
    ImGui::Spacing();
    paragraph(problem.message, colour::of(problem.severity));
  }
}

void Form::flag(const char* name, const char* help, bool& value) {
  if (ImGui::Checkbox(name, &value)) editor().changed(&value);
  tooltip(help);
}

void Form::text(const char* name, const char* help, model::Text& value, const char* placeholder) {
  const IdScope scope{name};
  form_line(name, help);
  if (text_input("##text", value.text, placeholder)) editor().changed(&value);
  show_problem(&value, item_box());
}

bool Form::script(Grammar grammar, std::string_view message, std::string& text, const char* placeholder) {
  return scripts_.show({context.model, &editor().catalog, grammar, message}, text, placeholder);
}

void Form::show_script_problem(const model::Text& text, const Box& field) {
  underline(editor().problem_at(&text), text.text, field);
  if (width_of(text.text) > field.size().x - em(1))
    show_terms(text.text, nullptr, room().x, colour::soft_text);
  show_problem(&text, field);
}

void Form::expression(const char* name, const char* help, model::Text& value, const char* placeholder) {
  const IdScope scope{name};
  form_line(name, help);
  if (script(Grammar::expression, {}, value.text, placeholder)) editor().changed(&value);
  show_script_problem(value, item_box());
}

void Form::optional_count(const char* name, const char* help, std::optional<std::uint32_t>& count,
                          std::size_t most) {
  const IdScope scope{name};
  form_line(name, help);
  bool automatic = !count;
  if (ImGui::Checkbox("Automatic", &automatic)) {
    count = automatic ? std::nullopt : std::optional<std::uint32_t>{8};
    editor().changed(&count);
  }
  if (!count) return;
  double number = *count;
  ImGui::SameLine();
  fill_line();
  if (!number_input("##count", number, {true, 0, static_cast<double>(most)})) return;
  count = static_cast<std::uint32_t>(number);
  editor().changed(&count);
}

void Form::condition(model::Text& when, std::string_view message, const char* placeholder) {
  const IdScope scope{"condition"};
  if (script(Grammar::condition, message, when.text, placeholder)) editor().changed(&when);
  show_script_problem(when, item_box());
}

void Form::guard(model::Text& when, std::string_view message) {
  const IdScope scope{"when"};
  const float right = ImGui::GetCursorPosX() + room().x;
  heading("When");
  ImGui::SameLine(right - width_of("Always") - ImGui::GetFrameHeight() -
                  ImGui::GetStyle().ItemInnerSpacing.x);
  bool always = when.empty();
  std::string text = when.text == draft_condition ? "" : when.text;
  bool changed = ImGui::Checkbox("Always", &always);
  tooltip(message.empty() ? "It needs no condition" : "It needs no condition but its message");
  if (changed) text.clear();

  fill_line();
  if (editor().focus == DocumentEditor::Focus::condition && !ImGui::IsAnyMouseDown()) {
    ImGui::SetKeyboardFocusHere();
    ImGui::SetScrollHereY();
    editor().focus = DocumentEditor::Focus::none;
  }
  if (script(Grammar::condition, message, text, always ? "always" : "type a condition")) {
    changed = true;
    always = false;
  }
  if (text.empty() && !always) text = draft_condition;
  if (changed && std::exchange(when.text, text) != text) editor().changed(&when);
  show_script_problem(when, item_box());
}

void Form::effects(const char* name, const char* help, model::Effects& list, std::string_view message) {
  const IdScope scope{name};
  const bool is_included = !list.empty() && origin_of(list.front()) == Origin::part;
  ImGui::BeginDisabled(is_included);
  for (std::size_t index = 0; index < list.size() + (is_included ? 0 : 1); ++index) {
    const IdScope line{index};
    const bool blank = index == list.size();
    std::string added;
    form_line(index == 0 ? name : "", help, blank ? 0 : 2);
    const bool changed = script(Grammar::effect, message, blank ? added : list[index].text, "add an effect");
    if (changed) editor().changed(&list);
    if (blank) {
      if (changed) list.emplace_back(std::move(added));
      break;
    }
    const Box field = item_box();
    const bool emptied = list[index].empty() && ImGui::IsItemDeactivated();
    const bool raise = side_button(Icon::up, "Run it earlier", index > 0);
    const bool erase = side_button(Icon::cross, "Remove it") || emptied;
    show_script_problem(list[index], field);
    if (raise) reorder(list, index, index - 1);
    if (erase) erase_at(list, index);
    if (raise || erase) editor().changed(&list);
  }
  ImGui::EndDisabled();
}

void Form::names(const char* name, const char* help, std::vector<model::Text>& list) {
  const IdScope scope{name};
  for (std::size_t index = 0; index <= list.size(); ++index) {
    const IdScope line{index};
    const bool blank = index == list.size();
    std::string added;
    form_line(index == 0 ? name : "", help, blank ? 0 : 1);
    const bool changed = text_input("##name", blank ? added : list[index].text, "add one");
    const Box field = item_box();
    const bool erase = !blank && side_button(Icon::cross, "Remove it");
    if (!blank) show_problem(&list[index], field);
    if (changed && blank) list.emplace_back(std::move(added));
    if (erase) erase_at(list, index);
    if (changed || erase) editor().changed(&list);
    if (blank || erase) break;
  }
}

void Form::finished_text(const char* id, const std::string& current, const char* placeholder,
                         const Accept& accept, int lines) {
  const ImGuiID key = ImGui::GetID(id);
  if (pending_.contains(key) && pending_[key].original != current) pending_.erase(key);
  std::string shown = pending_.contains(key) ? pending_[key].text : current;
  const float height = em(static_cast<float>(lines)) + 2 * ImGui::GetStyle().FramePadding.y;
  if (lines > 1 ? text_area(id, shown, {room().x, height}, ImGuiInputTextFlags_CtrlEnterForNewLine)
                : text_input(id, shown, placeholder, ImGuiInputTextFlags_AutoSelectAll)) {
    pending_[key] = {current, shown};
  }
  if (!pending_.contains(key)) return;

  Pending& pending = pending_[key];
  pending.is_shown = true;
  if (!ImGui::IsItemActive()) {
    const bool gives_up = pending.text == current || (ImGui::IsItemDeactivated() && pressed(ImGuiKey_Escape));
    if (!gives_up && pending.refusal.empty()) {
      if (const Result<void> taken = accept(pending.text); !taken)
        pending.refusal = taken.diagnostics().front().message;
    }
    if (gives_up || pending.refusal.empty()) {
      pending_.erase(key);
      return;
    }
  }
  if (pending.refusal.empty()) return;
  stroke_box(item_box(), colour::fails, ImGui::GetStyle().FrameRounding, 1);
  refusal_ = pending.refusal;
}

void Form::show_refusal() {
  if (!refusal_.empty()) paragraph(std::exchange(refusal_, {}), colour::fails);
}

std::optional<std::size_t> show_order(const char* help, std::size_t rank, std::size_t count) {
  form_line("Order", help);
  const bool earlier = icon_button(Icon::up, "Earlier", rank > 0);
  const bool later = side_button(Icon::down, "Later", rank + 1 < count);
  ImGui::SameLine();
  label(std::to_string(rank + 1) + " of " + std::to_string(count));
  if (!earlier && !later) return {};
  return earlier ? rank - 1 : rank + 1;
}

bool choose_state(const PanelContext& context, StateIndex layer, std::string& reference,
                  const char* nothing) {
  if (!begin_choice("##state", reference.empty() ? nothing : reference)) return false;
  const StateTree& tree = context.tree;
  const std::string before = reference;
  const auto current = tree.resolve(before, layer);
  if (ImGui::Selectable(nothing, reference.empty())) reference.clear();
  for (StateIndex state = layer + 1; state < tree[layer].end; ++state) {
    const IdScope item{state};
    if (list_item(std::string_view{tree[state].path}.substr(tree[layer].path.size() + 1), state == current))
      reference = tree.reference_to(state, layer);
  }
  ImGui::EndCombo();
  return reference != before;
}

}  // namespace flinch::ui
