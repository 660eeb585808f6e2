#include "editor/panels/sidebar.hpp"

#include "editor/editing/names.hpp"
#include "editor/editing/summary.hpp"
#include "editor/live/player.hpp"
#include "editor/panels/palette.hpp"
#include "editor/widgets/values.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {
namespace {

using Kind = Selection::Kind;

/// An element's name, with room on the line for a value.
void show_name(PanelContext& context, Selection element) {
  ImGui::AlignTextToFramePadding();
  element_item(context, element, {}, std::max(room().x - std::max(em(4.2F), room().x * 0.36F), 1.F));
  ImGui::SameLine();
  fill_line();
}

/// Tight lines, of which only those in view are drawn.
void show_lines(PanelContext& context, Kind kind, std::size_t count,
                const std::function<void(std::size_t)>& show_beside) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ImGui::GetStyle().FramePadding.x, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, 3});
  for (std::size_t index = 0; index < count; ++index) {
    const Selection element{kind, index};
    if (!ImGui::IsRectVisible({1, ImGui::GetFrameHeight()}) && context.selected != element) {
      ImGui::Dummy({1, ImGui::GetFrameHeight()});
      continue;
    }
    const IdScope item{index};
    show_name(context, element);
    show_beside(index);
  }
  ImGui::PopStyleVar(2);
}

void show_value(PanelContext& context, std::size_t index) {
  const ParameterType type = context.model->parameters[index].type;
  const auto value = context.live.value(index);
  if (!value) {
    label(to_string(type), colour::faint_text);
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
  show_lines(context, Kind::parameter, context.model->parameters.size(),
             [&](std::size_t index) { show_value(context, index); });
}

void show_constants(PanelContext& context) {
  const IdScope scope{"constants"};
  std::vector<model::Constant>& constants = context.model->constants;
  show_heading(context, "Constants", "Add a constant", constants.empty(),
               [](Model& model) { return add_constant(model, "new_constant", 1.0); });
  if (constants.empty()) hint("A constant is a number to tune. It stands wherever a number can.");
  show_lines(context, Kind::constant, constants.size(), [&](std::size_t index) {
    Json& value = constants[index].value;
    if (context.editor == nullptr) return label(summary(value));
    if (constant_input(value)) context.editor->changed(&value);
  });
}

void show_decisions(PanelContext& context) {
  const IdScope scope{"decisions"};
  const std::vector<model::Decision>& decisions = context.model->decisions;
  if (!show_heading(context, "Decisions", "Add a decision, or drag one from the palette", decisions.empty(),
                    [](Model& model) { return add_decision(model, {}); }))
    return;
  show_lines(context, Kind::decision, decisions.size(), [&](std::size_t index) {
    const std::string& name = decisions[index].name.text;
    const bool can_answer = context.player != nullptr && !context.live.picked();
    std::optional<bool> answer = can_answer ? context.player->answer(name) : context.live.answer(name);
    if (!answer) return label(decisions[index].type.text, colour::faint_text);
    ImGui::BeginDisabled(!can_answer);
    if (ImGui::Checkbox("##answer", &*answer)) context.player->set_answer(name, *answer);
    ImGui::EndDisabled();
    tooltip("What it answers while playing here");
  });
}

void show_sender(Player& player, const model::Message& message) {
  if (ImGui::Button("Send", {ImGui::GetContentRegionAvail().x, 0})) {
    player.fields.clear();
    for (const model::MessageField& field : message.fields)
      player.fields.push_back(field.values.empty() ? value_of_type(field.type, 0)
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
  show_lines(context, Kind::message, context.model->messages.size(), [&](std::size_t index) {
    const model::Message& message = context.model->messages[index];
    context.player != nullptr ? show_sender(*context.player, message)
                              : label(summary(message.fields), colour::faint_text);
  });
}

}  // namespace

void Sidebar::show(PanelContext& context, bool has_palette) {
  if (context.reveal && context.selected.kind == Kind::constant) tab_ = Tab::constants;
  if (context.reveal && context.selected.kind >= Kind::parameter && context.selected.kind <= Kind::message)
    tab_ = Tab::parameters;
  if (has_palette) {
    tabs(tab_, {{Tab::parameters, "Parameters"}, {Tab::constants, "Constants"}, {Tab::palette, "Palette"}});
  } else {
    if (tab_ == Tab::palette) tab_ = Tab::parameters;
    tabs(tab_, {{Tab::parameters, "Parameters"}, {Tab::constants, "Constants"}});
  }
  const IdScope scope{static_cast<std::size_t>(tab_)};
  pane("list", {}, [&] {
    if (tab_ == Tab::palette) return show_palette(context);
    if (tab_ == Tab::constants) return show_constants(context);
    show_parameters(context);
    show_decisions(context);
    show_messages(context);
  });
}

}  // namespace flinch::ui
