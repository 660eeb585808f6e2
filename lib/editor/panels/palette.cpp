#include "editor/panels/palette.hpp"

#include <cstring>

#include "editor/editing/names.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {
namespace {

constexpr const char* payload_name = "flinch type";

/// Two editors may be open, each with its own catalog.
struct Payload {
  const DocumentEditor* editor = nullptr;
  std::size_t type = 0;
};

std::string help_for(const TypeInfo& type) {
  std::string help = type.help.empty() ? "" : type.help + '\n';
  for (const FieldInfo& field : type.fields)
    help += "  " + field.name + (field.help.empty() ? "" : ": " + field.help) + '\n';
  return help + (type.kind == TypeKind::action ? "Drag it to a state or a reaction."
                                               : "Drag it to a transition or a reaction.");
}

}  // namespace

void show_palette(PanelContext& context) {
  DocumentEditor& editor = *context.editor;
  for (const TypeKind kind : {TypeKind::action, TypeKind::decision}) {
    for (std::size_t index = 0; index < editor.catalog.types.size(); ++index) {
      const TypeInfo& type = editor.catalog.types[index];
      if (type.kind != kind) continue;
      const IdScope scope{index};
      list_item(type.name, false, kind == TypeKind::action ? "action" : "decision");
      tooltip(help_for(type));
      if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        use_type(editor, type, context.selected);
      if (!ImGui::BeginDragDropSource()) continue;
      const Payload payload{&editor, index};
      ImGui::SetDragDropPayload(payload_name, &payload, sizeof payload);
      label(type.name);
      ImGui::EndDragDropSource();
    }
  }
  if (!editor.knows_types())
    hint("Only what this file uses. --types FILE gives all of the game's actions and decisions.");
}

std::optional<TypeDrop> type_over(const Box& area, const DocumentEditor& editor) {
  const ImGuiPayload* dragged = ImGui::GetDragDropPayload();
  if (dragged == nullptr || !dragged->IsDataType(payload_name)) return {};
  const bool over = area.contains(point(ImGui::GetIO().MousePos)) &&
                    ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  Payload payload;
  std::memcpy(&payload, dragged->Data, sizeof payload);
  if (!over || payload.editor != &editor || payload.type >= editor.catalog.types.size()) return {};
  return TypeDrop{&editor.catalog.types[payload.type], ImGui::IsMouseReleased(ImGuiMouseButton_Left)};
}

void use_type(DocumentEditor& editor, const TypeInfo& type, Selection element) {
  if (type.kind == TypeKind::action) {
    editor.queue([name = type.name, element](Model& model) { return add_action(model, element, name); });
  } else {
    editor.queue([name = type.name, element](Model& model) { return add_decision(model, name, element); },
                 DocumentEditor::Focus::name);
  }
}

}  // namespace flinch::ui
