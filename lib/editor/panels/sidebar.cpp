#include "editor/panels/sidebar.hpp"

#include <charconv>

#include "editor/editing/names.hpp"
#include "editor/live/player.hpp"
#include "editor/panels/palette.hpp"
#include "editor/panels/why.hpp"
#include "editor/panels/widgets.hpp"

namespace flinch::ui {
namespace {

using Kind = Selection::Kind;

Value typed(ParameterType type, double number) {
  if (type == ParameterType::integer) return static_cast<std::int32_t>(number);
  if (type == ParameterType::real) return static_cast<float>(number);
  if (type == ParameterType::id) return no_id;
  return number != 0;
}

std::optional<Value> choose_value(const std::string& current, const std::vector<model::Text>& values) {
  std::optional<Value> chosen;
  if (!begin_choice("##value", current)) return chosen;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const IdScope scope{index};
    if (list_item(values[index].text, values[index].text == current)) chosen = EnumValue{values[index].text};
  }
  ImGui::EndCombo();
  return chosen;
}

std::optional<Value> id_input(std::string text) {
  if (text == "none") text.clear();
  if (!text_input("##value", text, "none", ImGuiInputTextFlags_CharsDecimal)) return {};
  std::uint64_t bits = no_id.as();
  std::from_chars(text.data(), text.data() + text.size(), bits);
  return IdValue{bits};
}

/// An element's name, to select it by. With `beside`, it leaves room on the line for a value.
void show_name(PanelContext& context, Selection element, bool beside, std::string_view note = {},
               ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text)) {
  const Problem* problem = context.editor != nullptr ? context.editor->problem_in(element) : nullptr;
  const float width = beside ? std::max(ImGui::GetContentRegionAvail().x - em(4.2F), 1.F) : 0;
  const std::string name = describe(context, element);
  if (beside) ImGui::AlignTextToFramePadding();
  if (list_item(name, context.selected == element, note, width,
                problem != nullptr ? colour::of(problem->severity) : ink)) {
    context.select(element);
  }
  if (problem != nullptr) {
    tooltip(problem->message);
  } else if (width_of(name) > item_box().size().x) {
    tooltip(name);
  }
  if (!beside) return;
  ImGui::SameLine();
  fill_line();
}

void show_value(PanelContext& context, std::size_t index) {
  const ParameterType type = context.model->parameters[index].type;
  const auto value = context.live.value(index);
  if (!value) {
    label(context.model->parameters[index].inherits_type ? "inherited" : to_string(type),
          ImGui::GetColorU32(ImGuiCol_TextDisabled));
    return;
  }
  ImGui::BeginDisabled(context.live.picked().has_value());
  if (type == ParameterType::trigger) {
    const bool set = to_number(*value) != 0;
    ImGui::PushStyleColor(ImGuiCol_Text, set ? colour::active : ImGui::GetColorU32(ImGuiCol_Text));
    if (ImGui::Button(set ? "Set###fire" : "Fire###fire", {ImGui::GetContentRegionAvail().x, 0})) {
      AnyController& controller = *context.live.controller();
      set ? controller.reset(context.live.parameter(index)) : controller.fire(context.live.parameter(index));
    }
    ImGui::PopStyleColor();
  } else if (const auto changed = value_input(type, *value, context.model->parameters[index].values)) {
    context.live.controller()->set(context.live.parameter(index), *changed);
  }
  ImGui::EndDisabled();
}

/// False if the section has nothing to show. `add` is what its plus button does.
bool show_heading(PanelContext& context, const char* title, const char* tip, bool empty,
                  Selection (*add)(Model&)) {
  if (context.editor == nullptr && empty) return false;
  if (!heading(title, context.editor != nullptr ? tip : nullptr)) return true;
  if (add == nullptr) {
    ImGui::OpenPopup("add");
  } else {
    context.editor->queue(add, DocumentEditor::Focus::name);
  }
  return true;
}

void show_parameters(PanelContext& context) {
  const IdScope scope{"parameters"};
  if (!show_heading(context, "Parameters", "Add a parameter", context.model->parameters.empty(), nullptr))
    return;
  if (begin_popup("add")) {
    for (const ParameterType type : parameter_types) {
      if (!ImGui::MenuItem(std::string{to_string(type)}.c_str())) continue;
      context.editor->queue([type](Model& model) { return add_parameter(model, type); },
                            DocumentEditor::Focus::name);
    }
    ImGui::EndPopup();
  }
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ImGui::GetStyle().FramePadding.x, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, 3});
  ImGuiListClipper visible;
  visible.Begin(static_cast<int>(context.model->parameters.size()));
  while (visible.Step()) {
    for (auto index = static_cast<std::size_t>(visible.DisplayStart);
         index < static_cast<std::size_t>(visible.DisplayEnd); ++index) {
      const IdScope item{index};
      show_name(context, {Kind::parameter, index}, true);
      show_value(context, index);
    }
  }
  ImGui::PopStyleVar(2);
}

void show_decisions(PanelContext& context) {
  const IdScope scope{"decisions"};
  const std::vector<model::Decision>& decisions = context.model->decisions;
  if (!show_heading(context, "Decisions", "Add a decision, or drag one from the palette", decisions.empty(),
                    [](Model& model) { return add_decision(model, {}); }))
    return;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ImGui::GetStyle().FramePadding.x, 1});
  const bool answerable =
      context.player != nullptr && context.player->rehearsal.answers.size() == decisions.size();
  for (std::size_t index = 0; index < decisions.size(); ++index) {
    const IdScope item{index};
    show_name(context, {Kind::decision, index}, answerable,
              answerable ? std::string_view{} : decisions[index].type.text);
    if (!answerable) continue;
    bool answer = context.player->rehearsal.answers[index];
    if (ImGui::Checkbox("##answer", &answer)) context.player->rehearsal.answers[index] = answer;
    tooltip("What it answers while playing here");
  }
  ImGui::PopStyleVar();
}

void show_reactions(PanelContext& context) {
  const IdScope scope{"reactions"};
  const std::vector<model::Reaction>& reactions = context.model->reactions;
  if (!show_heading(context, "Reactions", "Add a reaction", reactions.empty(), add_reaction)) return;
  for (std::size_t index = 0; index < reactions.size(); ++index) {
    const IdScope item{index};
    const bool visible = ImGui::IsRectVisible({em(1), em(4)});
    const auto explanation = visible ? context.live.explain_reaction(index) : std::nullopt;
    const bool running = explanation && explanation->verdict == Verdict::fired;
    ImGui::BeginGroup();
    show_name(context, {Kind::reaction, index}, false, running ? "running" : "",
              running ? colour::active : ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 3);
    ImGui::Indent(em(0.6F));
    show_terms(reactions[index].when.text, explanation);
    ImGui::Unindent(em(0.6F));
    ImGui::EndGroup();
    if (const auto drop = context.editor != nullptr ? type_over(item_box(), *context.editor) : std::nullopt) {
      ImGui::GetWindowDrawList()->AddRect(im(item_box().min), im(item_box().max), colour::holds, 4, 0, 2);
      if (drop->released) use_type(*context.editor, *drop->type, {Kind::reaction, index});
    }
  }
}

void show_sender(Player& player, const model::Message& message) {
  if (ImGui::Button("Send", {ImGui::GetContentRegionAvail().x, 0})) {
    player.fields.clear();
    for (const model::MessageField& field : message.fields)
      player.fields.push_back(field.values.empty() ? typed(field.type, 0)
                                                   : player.kept(EnumValue{field.values[0].text}));
    if (message.fields.empty()) {
      player.request_message(message.name.text);
    } else {
      ImGui::OpenPopup("fields");
    }
  }
  ImGui::SetNextWindowSize({em(13), 0});
  if (!begin_popup("fields")) return;
  for (std::size_t index = 0; index < std::min(message.fields.size(), player.fields.size()); ++index) {
    const IdScope scope{index};
    form_line(message.fields[index].name.text);
    Value& value = player.fields[index];
    value = player.kept(
        value_input(message.fields[index].type, value, message.fields[index].values).value_or(value));
  }
  if (ImGui::Button("Send it")) player.request_message(message.name.text);
  ImGui::EndPopup();
}

void show_messages(PanelContext& context) {
  const IdScope scope{"messages"};
  if (!show_heading(context, "Messages", "Add a message", context.model->messages.empty(), add_message))
    return;
  for (std::size_t index = 0; index < context.model->messages.size(); ++index) {
    const IdScope item{index};
    show_name(context, {Kind::message, index}, context.player != nullptr);
    if (context.player != nullptr) show_sender(*context.player, context.model->messages[index]);
  }
}

}  // namespace

std::optional<Value> value_input(ParameterType type, const Value& value,
                                 const std::vector<model::Text>& values) {
  if (type == ParameterType::enumeration) return choose_value(to_string(value), values);
  if (type == ParameterType::id) return id_input(to_string(value));
  double number = to_number(value);
  if (type == ParameterType::boolean) {
    bool truth = number != 0;
    return ImGui::Checkbox("##value", &truth) ? std::optional<Value>{truth} : std::nullopt;
  }
  if (!number_input("##value", number, {.whole = type == ParameterType::integer})) return {};
  return typed(type, number);
}

void show_sidebar(PanelContext& context) {
  show_parameters(context);
  show_decisions(context);
  show_reactions(context);
  show_messages(context);
}

}  // namespace flinch::ui
