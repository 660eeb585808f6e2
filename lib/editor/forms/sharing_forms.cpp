#include "editor/editing/own_part.hpp"
#include "editor/editing/paths.hpp"
#include "editor/editing/states.hpp"
#include "editor/editing/summary.hpp"
#include "editor/forms/forms.hpp"
#include "editor/widgets/values.hpp"
#include "flinch/io.hpp"

namespace flinch::ui {
namespace {

/// Changes the file's own part to name another file. `path` is empty for none.
using NameFile = std::function<void(Model& written, const std::string& path)>;

void ask_for_file(Form& form, const char* title, std::vector<std::string> suffixes,
                  const NameFile& name_file) {
  DocumentEditor& editor = form.editor();
  const bool is_definition = suffixes.front() == definition_suffix;
  const auto accept = [&editor, name_file, is_definition](const std::string& path) -> Result<void> {
    const Diagnostics errors =
        is_definition ? io::load(path).diagnostics() : io::load_clip_file(path).diagnostics();
    if (has_errors(errors)) return errors;
    editor.queue_rewrite([name_file, relative = path_from(editor.document.path(), path)](Model written) {
      name_file(written, relative);
      return written;
    });
    return {};
  };
  form.context.path_request = {title, "Choose", path_beside(editor.document.path(), "."), std::move(suffixes),
                               accept};
}

/// A line that chooses, opens and drops a definition file.
void show_file_line(Form& form, const char* name, const char* title, const model::Text& path,
                    const NameFile& name_file) {
  const IdScope scope{name};
  form_line(name, path.empty() ? title : path.text, 2);
  const bool chooses = ImGui::Button("##choose", {ImGui::CalcItemWidth(), 0});
  const Box box = item_box();
  draw_clipped(box.grown(-2), box.min + point(ImGui::GetStyle().FramePadding),
               ImGui::GetColorU32(ImGuiCol_Text), path.empty() ? "Choose a file..." : file_title(path.text));
  if (chooses) ask_for_file(form, title, {definition_suffix}, name_file);
  if (side_button(Icon::open, "Open it", !path.empty()))
    form.context.file_to_open = path_beside(form.editor().document.path(), path.text);
  if (side_button(Icon::cross, "Use no file", !path.empty() && !is_inherited(path))) {
    form.editor().queue_rewrite([name_file](Model written) {
      name_file(written, "");
      return written;
    });
  }
  form.show_problem(&path, box);
}

void show_part_exit(Form& form, const std::string& exit, const model::State& state) {
  const Selection selected = form.context.selected;
  const model::Constant* given = find_named(state.with, exit);
  std::string target{given != nullptr ? given->value.as_string() : ""};
  form_line(exit, "Where this exit leads");
  if (!choose_state(form.context, form.context.tree[selected.index].layer, target, "choose a state")) return;
  form.editor().queue([=](Model& model) {
    std::vector<model::Constant>& with = StateTree{model}.in(model, selected.index).with;
    model::Constant* entry = find_named(with, exit);
    (entry != nullptr ? *entry : with.emplace_back(model::Constant{exit})).value = target;
    return selected;
  });
}

void show_part_constant(Form& form, const model::Constant& constant, model::State& state) {
  const Model& model = *form.context.model;
  model::Constant* given = find_named(state.with, constant.name.text);
  Json value = (given != nullptr ? *given : constant).value;
  form_line(constant.name.text, "A constant of the included file, for this state alone", 2);
  const float right = cursor().x + ImGui::CalcItemWidth();
  bool changed = constant_input(value);
  ImGui::SameLine(0, std::max(right - item_box().max.x, 0.F) + ImGui::GetStyle().ItemInnerSpacing.x);
  if (icon_button(Icon::link, "Take it from a constant of this file", !model.constants.empty()))
    ImGui::OpenPopup("constants");
  if (begin_popup("constants")) {
    for (std::size_t index = 0; index < model.constants.size(); ++index) {
      const IdScope scope{index};
      if (!list_item(model.constants[index].name.text, false, summary(model.constants[index].value), em(12)))
        continue;
      value = model.constants[index].name.text;
      changed = true;
    }
    ImGui::EndPopup();
  }
  const std::string tip = "Go back to " + summary(constant.value);
  if (side_button(Icon::revert, tip.c_str(), given != nullptr && !is_inherited(given->name))) {
    erase_at(state.with, static_cast<std::size_t>(given - state.with.data()));
    form.editor().changed(&state.with);
  } else if (changed) {
    if (given == nullptr) given = &state.with.emplace_back(model::Constant{constant.name.text});
    set_origin(given->name, Origin::own);
    given->value = std::move(value);
    form.editor().changed(&state.with);
  }
}

}  // namespace

void show_include(Form& form, model::State& state) {
  const IdScope scope{"include"};
  ImGui::BeginDisabled(origin_of(state.include) == Origin::part);
  PanelContext& context = form.context;
  show_file_line(form, "Includes", "A file to take this state's contents from", state.include,
                 [&context, index = context.selected.index](Model& written, const std::string& path) {
                   model::State& own = own_state(written, context.tree, index);
                   own.include.text = path;
                   own.with.clear();
                   // What it said of the old file's states means nothing now.
                   const std::vector<model::State>& shown = context.tree[index].state->states;
                   std::erase_if(own.states, [&](const model::State& child) {
                     const model::State* merged = find_named(shown, child.name.text);
                     return merged != nullptr && origin_of(merged->name) == Origin::part;
                   });
                 });
  if (const StateBasis* basis = context.merged->inheritance.basis_of(state)) {
    std::size_t row = 0;
    for (const model::Text& exit : basis->exits) {
      const IdScope line{row++};
      show_part_exit(form, exit.text, state);
    }
    for (const model::Constant& constant : basis->constants) {
      const IdScope line{row++};
      show_part_constant(form, constant, state);
    }
  }
  ImGui::EndDisabled();
}

void show_used_files(Form& form, Model& file) {
  show_file_line(form, "Extends", "A file that this one is a variant of", file.extends,
                 [](Model& written, const std::string& path) { written.extends.text = path; });
  if (heading("Clip files", "Take clips from an Aseprite sheet or a glTF file")) {
    ask_for_file(form, "An Aseprite sheet's JSON, or a glTF file", {".json", ".gltf", ".glb"},
                 [](Model& written, const std::string& path) { written.clip_files.push_back({path}); });
  }
  for (std::size_t index = 0; index < file.clip_files.size(); ++index) {
    const IdScope scope{index};
    if (icon_button(Icon::cross, "Remove it")) {
      form.editor().queue_rewrite([index](Model written) {
        erase_at(written.clip_files, index);
        return written;
      });
    }
    ImGui::SameLine();
    paragraph(file.clip_files[index].path.text);
  }
}

void show_inheritance(Form& form) {
  PanelContext& context = form.context;
  const Selection selected = context.selected;
  const IdScope scope{"inheritance"};
  if (const std::string file = file_of(*context.merged, context.tree, selected); !file.empty()) {
    form_line("From", file, 1);
    ImGui::Dummy({ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
    draw_clipped(item_box(), item_box().min + Point{0, ImGui::GetStyle().FramePadding.y},
                 ImGui::GetColorU32(ImGuiCol_Text), file_title(file));
    if (side_button(Icon::open, "Open that file")) context.file_to_open = file;
  }
  std::size_t row = 0;
  for (const Override& each : overrides_of(*context.merged, context.tree, selected)) {
    const IdScope line{row++};
    form_line(row == 1 ? "Overrides" : "", "What this file changes", 1);
    const std::string was = each.inherited.empty() ? "" : ", was " + each.inherited;
    ImGui::Dummy({ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
    draw_clipped(item_box(), item_box().min + Point{0, ImGui::GetStyle().FramePadding.y}, colour::selected,
                 each.key + was);
    tooltip(each.key + was);
    if (!side_button(Icon::revert, "Go back to the inherited value")) continue;
    form.editor().queue([merged = context.merged, selected, key = each.key](Model&) {
      revert_key(*merged, selected, key);
      return selected;
    });
  }
}

}  // namespace flinch::ui
