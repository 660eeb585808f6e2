#include "editor/editing/names.hpp"
#include "editor/editing/states.hpp"
#include "editor/panels/properties.hpp"
#include "flinch/limits.hpp"

namespace flinch::ui {
namespace {

using Kind = Selection::Kind;

/// A state of the selected transition's layer, or none.
void show_target(Desk& desk, const char* name, const char* help, model::Text& reference) {
  const Scope scope{name};
  form_line(name, help);
  const StateIndex layer = desk.outline[desk.selected.index].layer;
  const Point corner = point(ImGui::GetCursorScreenPos());
  const Box box{corner, corner + Point{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()}};
  if (begin_choice("##target", reference.empty() ? "nowhere" : reference.text)) {
    const std::string before = reference.text;
    const auto current = desk.outline.resolve(before, layer);
    if (ImGui::Selectable("nowhere", reference.empty())) reference.text.clear();
    for (StateIndex state = layer + 1; state < desk.outline[layer].end; ++state) {
      const Scope item{state};
      const std::string_view path =
          std::string_view{desk.outline[state].path}.substr(desk.outline[layer].path.size() + 1);
      if (list_item(path, state == current)) reference.text = desk.outline.reference_to(state, layer);
    }
    if (reference.text != before) desk.bench->changed(&reference);
    ImGui::EndCombo();
  }
  show_problem(*desk.bench, &reference, box);
}

void show_message_choice(Desk& desk, model::Text& on) {
  std::vector<std::string> names{""};
  for (const model::Message& message : desk.model->messages) names.push_back(message.name.text);
  for (const TypeInfo& type : desk.bench->catalog.types) {
    if (type.kind == TypeKind::message && !has_name(desk.model->messages, type.name))
      names.push_back(type.name);
  }
  if (names.size() == 1 && on.empty()) return;
  form_line("Tried on", "Every tick, or only when a message comes");
  if (begin_choice("##on", on.empty() ? "every tick" : on.text)) {
    for (std::size_t index = 0; index < names.size(); ++index) {
      const Scope scope{index};
      if (!list_item(index == 0 ? "every tick" : names[index], names[index] == on.text)) continue;
      on.text = names[index];
      desk.bench->changed(&on);
    }
    ImGui::EndCombo();
  }
  show_problem(*desk.bench, &on, item_box());
}

void show_destination(Desk& desk, model::Transition& transition) {
  form_line("Move", "A push saves the states that it leaves, and a pop goes back to them");
  int move = static_cast<int>(transition.move);
  if (ImGui::Combo("##move", &move, "go to\0push\0pop\0")) {
    transition.move = static_cast<model::Move>(move);
    if (transition.move == model::Move::pop) transition.target = {};
    if (transition.move != model::Move::to) transition.clear_stack = false;
    desk.bench->changed(&transition.move);
  }
  if (transition.move != model::Move::pop)
    show_target(desk, "Target", "Where it goes when the condition holds", transition.target);
  show_target(desk, "Else", "Where it goes when the condition does not hold", transition.otherwise);
}

void show_options(Workbench& bench, model::Transition& transition) {
  form_line("Priority", "The highest is tried first, whatever the order and the nesting");
  double priority = transition.priority;
  if (number_input("##priority", priority, {.whole = true})) {
    transition.priority = static_cast<std::int32_t>(priority);
    bench.changed(&transition.priority);
  }
  form_line(
      "Re-enter",
      "Whether it fires when the target is already active. By default, only to its source or an ancestor.");
  int reenter = !transition.reenter ? 0 : *transition.reenter ? 1 : 2;
  if (ImGui::Combo("##reenter", &reenter, "default\0yes\0no\0")) {
    transition.reenter = reenter == 0 ? std::nullopt : std::optional{reenter == 1};
    bench.changed(&transition.reenter);
  }
  form_line("History", "Go back to the child that the target last had, or to all of its last descendants");
  int history = static_cast<int>(transition.history);
  if (ImGui::Combo("##history", &history, "none\0shallow\0deep\0")) {
    transition.history = static_cast<model::History>(history);
    bench.changed(&transition.history);
  }
  form_line("");
  show_flag(bench, "Hold",
            "While the condition holds, later transitions of this state cannot leave the target",
            transition.hold);
  if (transition.move != model::Move::to && !transition.clear_stack) return;
  ImGui::SameLine();
  show_flag(bench, "Clear stack", "Drop the states that pushes have saved", transition.clear_stack);
}

void show_kind(Desk& desk, model::State& state) {
  Workbench& bench = *desk.bench;
  const Selection selected = desk.selected;
  const bool layer = desk.outline.is_layer(selected.index);
  if (!layer) {
    bool initial = desk.outline.is_initial(selected.index);
    if (ImGui::Checkbox("Initial", &initial) && initial) {
      bench.queue([selected](Model& model) {
        make_initial(model, selected.index);
        return selected;
      });
    }
    tooltip("Its parent starts in it");
    ImGui::SameLine();
    show_flag(bench, "Instant", "Its transitions are tried at once, so passing through it costs no tick",
              state.instant);
    ImGui::SameLine();
  }
  const bool was_parallel = state.parallel;
  show_flag(bench, "Parallel", "All of its children are active at once", state.parallel);
  if (state.parallel && !was_parallel) state.initial = {};
}

void show_transition_list(Desk& desk, model::State& state) {
  const StateIndex source = desk.selected.index;
  const Scope scope{"transitions"};
  if (heading("Transitions", "Add a transition, or drag from the state's + on the canvas")) {
    desk.bench->queue([source](Model& model) {
      std::vector<model::Transition>& transitions = Outline{model}.in(model, source).transitions;
      transitions.emplace_back();
      return Selection{Kind::transition, source, transitions.size() - 1};
    });
  }
  for (std::size_t index = 0; index < state.transitions.size(); ++index) {
    const Scope item{index};
    const model::Transition& transition = state.transitions[index];
    const std::string_view target =
        transition.move == model::Move::pop ? std::string_view{"pop"} : transition.target.text;
    if (list_item(transition.when.empty() ? "always" : transition.when.text, false, target)) {
      desk.select({Kind::transition, source, index});
    }
  }
}

}  // namespace

void Properties::show_stack_effects(Workbench& bench, model::State& state) {
  const auto show_list = [&](const char* name, const char* offer, const char* help,
                             std::optional<model::Effects>& list) {
    bool given = list.has_value();
    if (ImGui::Checkbox(offer, &given)) {
      list = given ? std::optional{model::Effects{}} : std::nullopt;
      bench.changed(&list);
    }
    if (list) scripts_.effects(bench, name, help, *list);
  };
  show_list("Suspend", "A push has its own effects", "Run in place of Exit when a push leaves it",
            state.suspend);
  show_list("Resume", "A pop has its own effects", "Run in place of Enter when a pop returns to it",
            state.resume);
}

void Properties::show_state(Desk& desk, model::State& state) {
  Workbench& bench = *desk.bench;
  const StateIndex index = desk.selected.index;
  const bool layer = desk.outline.is_layer(index);
  show_head(desk, layer ? "Layer" : "State");
  show_name(desk, state.name);
  show_kind(desk, state);
  show_actions(desk, state.actions);
  show_transition_list(desk, state);
  heading("Effects");
  scripts_.effects(bench, "Enter", "When it is entered", state.enter);
  scripts_.effects(bench, "Do", "Each tick that it is active", state.run);
  scripts_.effects(bench, "Exit", "When it is left", state.exit);
  show_stack_effects(bench, state);
  heading("More");
  const std::size_t siblings =
      (layer ? desk.model->layers : desk.outline[desk.outline[index].parent].state->states).size();
  if (const auto rank = show_order("Layers, and the children of a parallel state, run in order",
                                   desk.outline[index].rank, siblings)) {
    bench.queue([index, to = *rank](Model& model) {
      return Selection{Kind::state, reorder_state(model, index, to)};
    });
  }
  if (layer)
    show_optional_count(bench, "Stack", "How many pushes can wait for their pop", state.stack,
                        limits::stack_depth);
  show_meta(bench, state.meta);
  show_flag(bench, "Restart on restore",
            "Its coroutine starts over when a snapshot is restored, so one can be taken while it waits",
            state.restart_on_restore);
}

void Properties::show_transition(Desk& desk, model::Transition& transition) {
  Workbench& bench = *desk.bench;
  const Selection selected = desk.selected;
  const model::State& source = *desk.outline[selected.index].state;
  show_head(desk, "Transition");
  form_line("From");
  ImGui::AlignTextToFramePadding();
  label(source.name.text);
  show_destination(desk, transition);
  heading("When");
  scripts_.condition(bench, transition.when, transition.on.text);
  show_message_choice(desk, transition.on);
  heading("Effects");
  scripts_.effects(bench, "Do", "Between the exits and the entries", transition.run, transition.on.text);
  heading("More");
  if (const auto rank = show_order("A state's transitions are tried in order", selected.transition,
                                   source.transitions.size())) {
    bench.queue([selected, to = *rank](Model& model) {
      reorder(Outline{model}.in(model, selected.index).transitions, selected.transition, to);
      return Selection{Kind::transition, selected.index, to};
    });
  }
  show_options(bench, transition);
  show_meta(bench, transition.meta);
}

}  // namespace flinch::ui
