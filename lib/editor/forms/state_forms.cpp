#include "editor/editing/names.hpp"
#include "editor/editing/states.hpp"
#include "editor/panels/properties.hpp"
#include "flinch/limits.hpp"

namespace flinch::ui {
namespace {

using Kind = Selection::Kind;

/// A state of the selected transition's layer, or none.
void show_target(PanelContext& context, const char* name, const char* help, model::Text& reference) {
  const IdScope scope{name};
  form_line(name, help);
  const StateIndex layer = context.tree[context.selected.index].layer;
  const Point corner = point(ImGui::GetCursorScreenPos());
  const Box box{corner, corner + Point{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()}};
  if (begin_choice("##target", reference.empty() ? "nowhere" : reference.text)) {
    const std::string before = reference.text;
    const auto current = context.tree.resolve(before, layer);
    if (ImGui::Selectable("nowhere", reference.empty())) reference.text.clear();
    for (StateIndex state = layer + 1; state < context.tree[layer].end; ++state) {
      const IdScope item{state};
      const std::string_view path =
          std::string_view{context.tree[state].path}.substr(context.tree[layer].path.size() + 1);
      if (list_item(path, state == current)) reference.text = context.tree.reference_to(state, layer);
    }
    if (reference.text != before) context.editor->changed(&reference);
    ImGui::EndCombo();
  }
  show_problem(*context.editor, &reference, box);
}

void show_message_choice(PanelContext& context, model::Text& on) {
  std::vector<std::string> names{""};
  for (const model::Message& message : context.model->messages) names.push_back(message.name.text);
  for (const TypeInfo& type : context.editor->catalog.types) {
    if (type.kind == TypeKind::message && !has_name(context.model->messages, type.name))
      names.push_back(type.name);
  }
  if (names.size() == 1 && on.empty()) return;
  form_line("Tried on", "Every tick, or only when a message comes");
  if (begin_choice("##on", on.empty() ? "every tick" : on.text)) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      const IdScope scope{index};
      if (!list_item(index == 0 ? "every tick" : names[index], names[index] == on.text)) continue;
      on.text = names[index];
      context.editor->changed(&on);
    }
    ImGui::EndCombo();
  }
  show_problem(*context.editor, &on, item_box());
}

void show_destination(PanelContext& context, model::Transition& transition) {
  form_line("Move", "A push saves the states that it leaves, and a pop goes back to them");
  int move = static_cast<int>(transition.move);
  if (ImGui::Combo("##move", &move, "go to\0push\0pop\0")) {
    transition.move = static_cast<model::Move>(move);
    if (transition.move == model::Move::pop) transition.target = {};
    if (transition.move == model::Move::pop) transition.targets.clear();
    if (transition.move != model::Move::to) transition.clear_stack = false;
    context.editor->changed(&transition.move);
  }
  for (std::size_t index = 0; index < transition.targets.size(); ++index) {
    const IdScope scope{index};
    show_target(context, index == 0 ? "One of" : "Or", "It picks one by chance",
                transition.targets[index].target);
    show_text(*context.editor, "Weight", "A number or an expression", transition.targets[index].weight);
  }
  if (transition.move != model::Move::pop && transition.targets.empty())
    show_target(context, "Target", "Where it goes when the condition holds", transition.target);
  show_target(context, "Else", "Where it goes when the condition does not hold", transition.otherwise);
}

void show_options(DocumentEditor& editor, model::Transition& transition) {
  form_line("Priority", "The highest is tried first, whatever the order and the nesting");
  double priority = transition.priority;
  if (number_input("##priority", priority, {.whole = true})) {
    transition.priority = static_cast<std::int32_t>(priority);
    editor.changed(&transition.priority);
  }
  form_line(
      "Re-enter",
      "Whether it fires when the target is already active. By default, only to its source or an ancestor.");
  int reenter = !transition.reenter ? 0 : *transition.reenter ? 1 : 2;
  if (ImGui::Combo("##reenter", &reenter, "default\0yes\0no\0")) {
    transition.reenter = reenter == 0 ? std::nullopt : std::optional{reenter == 1};
    editor.changed(&transition.reenter);
  }
  form_line("History", "Go back to the child that the target last had, or to all of its last descendants");
  int history = static_cast<int>(transition.history);
  if (ImGui::Combo("##history", &history, "none\0shallow\0deep\0")) {
    transition.history = static_cast<model::History>(history);
    editor.changed(&transition.history);
  }
  form_line("");
  show_flag(editor, "Hold",
            "While the condition holds, later transitions of this state cannot leave the target",
            transition.hold);
  ImGui::SameLine();
  show_flag(editor, "Force", "It passes any lock", transition.force);
  if (transition.move != model::Move::to && !transition.clear_stack) return;
  ImGui::SameLine();
  show_flag(editor, "Clear stack", "Drop the states that pushes have saved", transition.clear_stack);
}

void show_kind(PanelContext& context, model::State& state) {
  DocumentEditor& editor = *context.editor;
  const Selection selected = context.selected;
  const bool layer = context.tree.is_layer(selected.index);
  if (!layer) {
    bool initial = context.tree.is_initial(selected.index);
    if (ImGui::Checkbox("Initial", &initial) && initial) {
      editor.queue([selected](Model& model) {
        make_initial(model, selected.index);
        return selected;
      });
    }
    tooltip("Its parent starts in it");
    ImGui::SameLine();
    show_flag(editor, "Instant", "Its transitions are tried at once, so passing through it costs no tick",
              state.instant);
    ImGui::SameLine();
  }
  const bool was_parallel = state.parallel;
  show_flag(editor, "Parallel", "All of its children are active at once", state.parallel);
  if (state.parallel && !was_parallel) state.initial = {};
}

void show_transition_list(PanelContext& context, model::State& state) {
  const StateIndex source = context.selected.index;
  const IdScope scope{"transitions"};
  if (heading("Transitions", "Add a transition, or drag from the state's + on the canvas")) {
    context.editor->queue([source](Model& model) {
      std::vector<model::Transition>& transitions = StateTree{model}.in(model, source).transitions;
      transitions.emplace_back();
      return Selection{Kind::transition, source, transitions.size() - 1};
    });
  }
  for (std::size_t index = 0; index < state.transitions.size(); ++index) {
    const IdScope item{index};
    const model::Transition& transition = state.transitions[index];
    const std::string_view target =
        transition.move == model::Move::pop ? std::string_view{"pop"} : transition.target.text;
    if (list_item(transition.when.empty() ? "always" : transition.when.text, false, target)) {
      context.select({Kind::transition, source, index});
    }
  }
}

}  // namespace

void Properties::show_stack_effects(DocumentEditor& editor, model::State& state) {
  const auto show_list = [&](const char* name, const char* offer, const char* help,
                             std::optional<model::Effects>& list) {
    bool given = list.has_value();
    if (ImGui::Checkbox(offer, &given)) {
      list = given ? std::optional{model::Effects{}} : std::nullopt;
      editor.changed(&list);
    }
    if (list) scripts_.effects(editor, name, help, *list);
  };
  show_list("Suspend", "A push has its own effects", "Run in place of Exit when a push leaves it",
            state.suspend);
  show_list("Resume", "A pop has its own effects", "Run in place of Enter when a pop returns to it",
            state.resume);
}

void Properties::show_state(PanelContext& context, model::State& state) {
  DocumentEditor& editor = *context.editor;
  const StateIndex index = context.selected.index;
  const bool layer = context.tree.is_layer(index);
  show_head(context, layer ? "Layer" : "State");
  show_name(context, state.name);
  show_kind(context, state);
  if (!state.include.empty()) hint("It includes " + state.include.text + '.');
  show_constants(editor, state.with, text_buffer_);
  show_actions(context, state.actions);
  show_transition_list(context, state);
  heading("Effects");
  scripts_.effects(editor, "Enter", "When it is entered", state.enter);
  scripts_.effects(editor, "Do", "Each tick that it is active", state.run);
  scripts_.effects(editor, "Exit", "When it is left", state.exit);
  show_stack_effects(editor, state);
  heading("More");
  const std::size_t siblings =
      (layer ? context.model->layers : context.tree[context.tree[index].parent].state->states).size();
  if (const auto rank = show_order("Layers, and the children of a parallel state, run in order",
                                   context.tree[index].rank, siblings)) {
    editor.queue([index, to = *rank](Model& model) {
      return Selection{Kind::state, reorder_state(model, index, to)};
    });
  }
  if (!layer) {
    form_line("Locked while", "Only its own transitions, and forced ones, can then leave it");
    scripts_.condition(editor, state.locked, {}, "never");
    if (!context.model->messages.empty() || !state.defer.empty())
      show_names(editor, "Defers", "These messages wait while it is active", state.defer);
  }
  if (layer)
    show_optional_count(editor, "Stack", "How many pushes can wait for their pop", state.stack,
                        limits::stack_depth);
  show_meta(editor, state.meta);
  show_flag(editor, "Restart on restore",
            "Its coroutine starts over when a snapshot is restored, so one can be taken while it waits",
            state.restart_on_restore);
}

void Properties::show_transition(PanelContext& context, model::Transition& transition) {
  DocumentEditor& editor = *context.editor;
  const Selection selected = context.selected;
  const model::State& source = *context.tree[selected.index].state;
  show_head(context, "Transition");
  form_line("From");
  ImGui::AlignTextToFramePadding();
  label(source.name.text);
  show_destination(context, transition);
  heading("When");
  scripts_.condition(editor, transition.when, transition.on.text);
  show_message_choice(context, transition.on);
  heading("Effects");
  scripts_.effects(editor, "Do", "Between the exits and the entries", transition.run, transition.on.text);
  heading("More");
  if (const auto rank = show_order("A state's transitions are tried in order", selected.transition,
                                   source.transitions.size())) {
    editor.queue([selected, to = *rank](Model& model) {
      reorder(StateTree{model}.in(model, selected.index).transitions, selected.transition, to);
      return Selection{Kind::transition, selected.index, to};
    });
  }
  show_options(editor, transition);
  show_meta(editor, transition.meta);
}

}  // namespace flinch::ui
