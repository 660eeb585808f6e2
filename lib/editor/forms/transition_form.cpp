#include "editor/forms/forms.hpp"
#include "editor/widgets/values.hpp"

namespace flinch::ui {
namespace {

/// A state of the selected transition's layer. The line has room for that many more buttons.
Box show_target(Form& form, const char* name, const char* help, model::Text& reference, int buttons = 0) {
  const IdScope scope{name};
  form_line(name, help, buttons);
  const Box box{cursor(), cursor() + Point{room().x, ImGui::GetFrameHeight()}};
  const StateIndex layer = form.context.tree[form.context.selected.index].layer;
  if (choose_state(form.context, layer, reference.text, "nowhere")) form.editor().changed(&reference);
  return box;
}

void show_message_choice(Form& form, model::Text& on) {
  const Model& model = *form.context.model;
  std::vector<std::string> names{""};
  for (const model::Message& message : model.messages) names.push_back(message.name.text);
  for (const TypeInfo& type : form.editor().catalog.types) {
    if (type.kind == TypeKind::message && !has_name(model.messages, type.name)) names.push_back(type.name);
  }
  if (names.size() == 1 && on.empty()) return;
  form_line("Tried on", "Every tick, or only when a message comes");
  if (begin_choice("##on", on.empty() ? "every tick" : on.text)) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      const IdScope scope{index};
      if (!list_item(index == 0 ? "every tick" : names[index], names[index] == on.text)) continue;
      on.text = names[index];
      form.editor().changed(&on);
    }
    ImGui::EndCombo();
  }
  form.show_problem(&on, item_box());
}

/// A file lists the targets by name, so each new one is a state that the transition lacks.
void add_weighted_target(Form& form, model::Transition& transition) {
  const StateTree& tree = form.context.tree;
  const StateIndex layer = tree[form.context.selected.index].layer;
  std::vector<model::WeightedTarget>& options = transition.targets;
  if (!transition.target.empty()) options.push_back({std::exchange(transition.target, {}), "1"});
  for (StateIndex state = layer + 1; state < tree[layer].end; ++state) {
    const auto goes_there = [&](const model::WeightedTarget& option) {
      return tree.resolve(option.target.text, layer) == state;
    };
    if (std::ranges::any_of(options, goes_there)) continue;
    // It cannot be drawn until it is given a weight.
    options.push_back({tree.reference_to(state, layer), "0"});
    break;
  }
  form.editor().changed(&options);
}

void show_weighted_targets(Form& form, model::Transition& transition) {
  std::vector<model::WeightedTarget>& options = transition.targets;
  for (std::size_t index = 0; index < options.size(); ++index) {
    const IdScope scope{index};
    const Box box =
        show_target(form, index == 0 ? "One of" : "Or", "It picks one by chance", options[index].target, 2);
    const bool erase = side_button(Icon::cross, "Remove it");
    const bool add = side_button(Icon::plus, "Add another");
    form.show_problem(&options[index].target, box);
    form.expression("Weight", "A number or an expression", options[index].weight);
    if (add) return add_weighted_target(form, transition);
    if (!erase) continue;
    erase_at(options, index);
    if (options.size() == 1) transition.target = std::exchange(options, {}).front().target;
    return form.editor().changed(&options);
  }
}

void show_destination(Form& form, model::Transition& transition) {
  if (transition.move != model::Move::pop && transition.targets.empty()) {
    const Box box =
        show_target(form, "Target", "Where it goes when the condition holds", transition.target, 1);
    if (side_button(Icon::plus, "Pick one of several targets by weight"))
      add_weighted_target(form, transition);
    form.show_problem(&transition.target, box);
  }
  show_weighted_targets(form, transition);
  form.show_problem(
      &transition.otherwise,
      show_target(form, "Else", "Where it goes when the condition does not hold", transition.otherwise));
}

void show_options(Form& form, model::Transition& transition) {
  DocumentEditor& editor = form.editor();
  form_line("Move", "A push saves the states that it leaves, and a pop goes back to them");
  auto move = static_cast<std::size_t>(transition.move);
  if (choose("##move", move, {"go to", "push", "pop"})) {
    transition.move = static_cast<model::Move>(move);
    if (transition.move == model::Move::pop) transition.target = {};
    if (transition.move == model::Move::pop) transition.targets.clear();
    if (transition.move != model::Move::to) transition.clear_stack = false;
    editor.changed(&transition.move);
  }
  form_line("Priority", "The highest is tried first, whatever the order and the nesting");
  double priority = transition.priority;
  if (number_input("##priority", priority, {.whole = true})) {
    transition.priority = static_cast<std::int32_t>(priority);
    editor.changed(&transition.priority);
  }
  form_line(
      "Re-enter",
      "Whether it fires when the target is already active. By default, only to its source or an ancestor.");
  std::size_t reenter = !transition.reenter ? 0 : *transition.reenter ? 1 : 2;
  if (choose("##reenter", reenter, {"default", "yes", "no"})) {
    transition.reenter = reenter == 0 ? std::nullopt : std::optional{reenter == 1};
    editor.changed(&transition.reenter);
  }
  form_line("History", "Go back to the child that the target last had, or to all of its last descendants");
  auto history = static_cast<std::size_t>(transition.history);
  if (choose("##history", history, {"none", "shallow", "deep"})) {
    transition.history = static_cast<model::History>(history);
    editor.changed(&transition.history);
  }
  form.flag("Hold", "While the condition holds, later transitions of this state cannot leave the target",
            transition.hold);
  ImGui::SameLine();
  form.flag("Force", "It passes any lock", transition.force);
  if (transition.move != model::Move::to && !transition.clear_stack) return;
  ImGui::SameLine();
  form.flag("Clear stack", "Drop the states that pushes have saved", transition.clear_stack);
}

}  // namespace

void show_form(Form& form, model::Transition& transition) {
  const Selection selected = form.context.selected;
  ImGui::BeginDisabled(origin_of(transition.when) == Origin::part);
  form.guard(transition.when, transition.on.text);
  show_message_choice(form, transition.on);
  show_destination(form, transition);
  form.effects("Do", "Between the exits and the entries", transition.run, transition.on.text);
  if (!form.context.model->clips.empty() || !transition.fade.empty() || !transition.offset.empty()) {
    form.expression("Fade", "A time, or a share of its source such as 25%", transition.fade, "the layer's");
    form.expression("Offset", "The progress to begin at, or a time with its unit", transition.offset, "0");
  }
  heading("More");
  if (const auto rank = show_order("A state's transitions are tried in order", selected.item,
                                   form.context.tree[selected.index].state->transitions.size())) {
    form.editor().queue([selected, to = *rank](Model& model) {
      reorder(StateTree{model}.in(model, selected.index).transitions, selected.item, to);
      return Selection{Selection::Kind::transition, selected.index, to};
    });
  }
  show_options(form, transition);
  show_meta(form, transition.meta);
  ImGui::EndDisabled();
}

}  // namespace flinch::ui
