#include "editor/editing/states.hpp"
#include "editor/editing/summary.hpp"
#include "editor/forms/forms.hpp"
#include "flinch/limits.hpp"

namespace flinch::ui {
namespace {

void show_kind(Form& form, model::State& state) {
  const Selection selected = form.context.selected;
  if (!form.context.tree.is_layer(selected.index)) {
    bool initial = form.context.tree.is_initial(selected.index);
    if (ImGui::Checkbox("Initial", &initial) && initial) {
      form.editor().queue([selected](Model& model) {
        make_initial(model, selected.index);
        return selected;
      });
    }
    tooltip("Its parent starts in it");
    ImGui::SameLine();
    form.flag("Instant", "Its transitions are tried at once, so passing through it costs no tick",
              state.instant);
    ImGui::SameLine();
  }
  const bool was_parallel = state.parallel;
  form.flag("Parallel", "All of its children are active at once", state.parallel);
  if (state.parallel && !was_parallel) state.initial = {};
}

void show_exit_switch(Form& form, const model::State& state) {
  const Selection selected = form.context.selected;
  if (selected.index == 0 || form.context.tree[selected.index].parent != 0 || is_inherited(state.name))
    return;
  bool is_exit = origin_of(state.name) == Origin::exit;
  if (ImGui::Checkbox("An exit of this file", &is_exit)) {
    form.editor().queue([selected, is_exit](Model& model) {
      set_origin(StateTree{model}.in(model, selected.index).name, is_exit ? Origin::exit : Origin::own);
      return selected;
    });
  }
  tooltip("A file that includes this one says where it leads");
}

void show_transition_list(Form& form, const model::State& state) {
  const StateIndex source = form.context.selected.index;
  const IdScope scope{"transitions"};
  if (heading("Transitions", "Add a transition, or drag from the state's + on the canvas")) {
    form.editor().queue([source](Model& model) {
      std::vector<model::Transition>& transitions = StateTree{model}.in(model, source).transitions;
      transitions.push_back({.when = std::string{draft_condition}});
      return Selection{Selection::Kind::transition, source, transitions.size() - 1};
    });
  }
  for (std::size_t index = 0; index < state.transitions.size(); ++index) {
    const IdScope item{index};
    const model::Transition& transition = state.transitions[index];
    if (list_item(guard_of(transition), false, destination_of(transition)))
      form.context.select({Selection::Kind::transition, source, index});
    tooltip(summary(transition));
  }
}

void show_stack_effects(Form& form, model::State& state) {
  const auto show_list = [&](const char* name, const char* offer, const char* help,
                             std::optional<model::Effects>& list) {
    bool given = list.has_value();
    if (ImGui::Checkbox(offer, &given)) {
      list = given ? std::optional{model::Effects{}} : std::nullopt;
      form.editor().changed(&list);
    }
    if (list) form.effects(name, help, *list);
  };
  show_list("Suspend", "A push has its own effects", "Run in place of Exit when a push leaves it",
            state.suspend);
  show_list("Resume", "A pop has its own effects", "Run in place of Enter when a pop returns to it",
            state.resume);
}

}  // namespace

void show_form(Form& form, model::State& state) {
  const PanelContext& context = form.context;
  const StateIndex index = context.selected.index;
  const bool layer = context.tree.is_layer(index);
  if (state.remove) return hint("This file removes it. Delete this to bring it back.");
  if (origin_of(state.name) == Origin::exit) return show_exit_switch(form, state);
  show_kind(form, state);
  if (!state.include.empty()) show_include(form, state);
  if (!layer) show_playback(form, state);
  show_actions(form, state.actions);
  show_transition_list(form, state);
  heading("Effects");
  form.effects("Enter", "When it is entered", state.enter);
  form.effects("Do", "Each tick that it is active", state.run);
  form.effects("Exit", "When it is left", state.exit);
  if (layer) show_playback(form, state);
  show_meta(form, state.meta);

  heading("More");
  if (state.include.empty() && !layer) show_include(form, state);
  const std::size_t siblings =
      (layer ? context.model->layers : context.tree[context.tree[index].parent].state->states).size();
  if (const auto rank = show_order("Layers, and the children of a parallel state, run in order",
                                   context.tree[index].rank, siblings)) {
    form.editor().queue([index, to = *rank](Model& model) -> Result<Selection> {
      const Result<StateIndex> moved = reorder_state(model, index, to);
      if (!moved) return moved.diagnostics();
      return Selection{Selection::Kind::state, *moved};
    });
  }
  if (layer) {
    form.optional_count("Stack", "How many pushes can wait for their pop", state.stack, limits::stack_depth);
  } else {
    form_line("Locked", "While this holds, only its own transitions, and forced ones, can leave it");
    form.condition(state.locked, {}, "never");
    if (!context.model->messages.empty() || !state.defer.empty())
      form.names("Defers", "These messages wait while it is active", state.defer);
  }
  show_stack_effects(form, state);
  form.flag("Restart on restore",
            "Its coroutine starts over when a snapshot is restored, so one can be taken while it waits",
            state.restart_on_restore);
  show_exit_switch(form, state);
}

}  // namespace flinch::ui
