#include "editor/panels/why.hpp"

#include "editor/widgets/widgets.hpp"

namespace flinch::ui {
namespace {

using Kind = Selection::Kind;

constexpr std::size_t most_entries = 100;

struct Entry {
  Selection element;
  /// Such as `Idle to Run`.
  std::string subject;
  Reason reason;
};

void add_reaction(const PanelContext& context, std::size_t index, std::vector<Entry>& entries) {
  if (auto reason = context.live.explain_reaction(index))
    entries.push_back(
        {{Kind::reaction, index}, context.describe({Kind::reaction, index}), *std::move(reason)});
}

/// Adds the branches of a state's transitions that `wanted` accepts, by number and by target.
template <class Wanted>
void add_transitions(const PanelContext& context, StateIndex source, std::vector<Entry>& entries,
                     const Wanted& wanted) {
  const std::vector<model::Transition>& transitions = context.tree[source].state->transitions;
  for (std::size_t index = 0; index < transitions.size() && entries.size() < most_entries; ++index) {
    for (const bool otherwise : {false, true}) {
      const model::Text& target = otherwise ? transitions[index].otherwise : transitions[index].target;
      const std::vector<model::WeightedTarget>& options = transitions[index].targets;
      if (otherwise && target.empty()) continue;
      for (std::uint32_t option = 0; option < (otherwise || options.empty() ? 1 : options.size()); ++option) {
        const std::string& named = otherwise || options.empty() ? target.text : options[option].target.text;
        auto reason =
            wanted(index, named) ? context.live.explain(source, index, {otherwise, option}) : std::nullopt;
        if (!reason) continue;
        const Selection element{Kind::transition, source, index};
        const std::string& from = context.tree[source].state->name.text;
        const std::string to = named.substr(named.rfind('/') + 1);
        entries.push_back(
            {element, to.empty() ? context.describe(element) : from + (otherwise ? " else " : " to ") + to,
             *std::move(reason)});
      }
    }
  }
}

std::vector<Entry> about_state(const PanelContext& context, StateIndex state) {
  std::vector<Entry> entries;
  const StateIndex layer = context.tree[state].layer;
  for (StateIndex source = layer; source < context.tree[layer].end; ++source) {
    add_transitions(context, source, entries, [&](std::size_t, const std::string& target) {
      const auto entered = context.tree.resolve(target, layer);
      return source == state ||
             (entered && context.tree.contains(state, *entered) && !context.tree.contains(state, source));
    });
  }
  return entries;
}

std::vector<Entry> about_tick(const PanelContext& context) {
  std::vector<Entry> entries;
  for (StateIndex source = 0; source < context.tree.size(); ++source) {
    if (context.live.was_tried(source))
      add_transitions(context, source, entries, [](std::size_t, const std::string&) { return true; });
  }
  std::erase_if(entries, [](const Entry& entry) {
    return entry.reason.explanation.verdict == Verdict::source_inactive;
  });
  for (std::size_t index = 0; index < context.model->reactions.size() && entries.size() < most_entries;
       ++index)
    add_reaction(context, index, entries);
  return entries;
}

bool had_trigger(const PanelContext& context, const Reason& reason) {
  return std::ranges::any_of(reason.explanation.terms, [&](const Term& term) {
    const model::Parameter* named = find_named(
        context.model->parameters, std::string_view{reason.when}.substr(term.begin, term.end - term.begin));
    return term.truth == true && named != nullptr && named->type == ParameterType::trigger;
  });
}

std::vector<Entry> gather(const PanelContext& context) {
  const Selection selected = context.selected;
  std::vector<Entry> entries;
  if (selected.kind == Kind::reaction) {
    add_reaction(context, selected.index, entries);
  } else if (selected.kind == Kind::transition) {
    add_transitions(context, selected.index, entries,
                    [&](std::size_t index, const std::string&) { return index == selected.item; });
  } else if (selected.kind == Kind::state && !context.tree.is_layer(selected.index)) {
    entries = about_state(context, selected.index);
  } else {
    entries = about_tick(context);
  }
  const auto rank = [&](const Entry& entry) {
    const Explanation& explanation = entry.reason.explanation;
    // What failed although its trigger was set is most likely what the user is asking about.
    if (explanation.verdict != Verdict::fired && had_trigger(context, entry.reason)) return 0;
    return explanation.verdict == Verdict::fired             ? 1
           : explanation.verdict == Verdict::source_inactive ? 3
                                                             : 2;
  };
  std::stable_sort(entries.begin(), entries.end(),
                   [&](const Entry& a, const Entry& b) { return rank(a) < rank(b); });
  return entries;
}

void show_entry(PanelContext& context, const Entry& entry, bool in_full) {
  const Selection element = entry.element;
  const Verdict verdict = entry.reason.explanation.verdict;
  const bool fired = verdict == Verdict::fired;
  if (list_item(entry.subject, false, fired ? "fired" : "", 0,
                fired ? colour::active : ImGui::GetColorU32(ImGuiCol_Text)))
    context.select(element, true);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 3);
  ImGui::Indent(em(0.6F));
  if (fired || in_full) show_terms(entry.reason.when, &entry.reason.explanation, room().x);
  if (!fired && (!in_full || verdict != Verdict::condition_false || entry.reason.explanation.terms.empty())) {
    paragraph(entry.reason.explanation.sentence, verdict == Verdict::condition_false   ? colour::fails
                                                 : verdict == Verdict::source_inactive ? colour::faint_text
                                                                                       : colour::warning);
  }
  for (const Term& term : entry.reason.explanation.terms) {
    if (in_full)
      paragraph(term.sentence, term.decisive ? ImGui::GetColorU32(ImGuiCol_Text) : colour::faint_text);
  }
  ImGui::Unindent(em(0.6F));
}

}  // namespace

void show_terms(std::string_view when, const Explanation* explanation, float width, ImU32 plain) {
  const float right = cursor().x + width;
  bool first = true;
  // A word at a time, so that the line can wrap between any two.
  const auto write = [&](std::string_view text, ImU32 ink, std::string_view tip) {
    while (!text.empty()) {
      const std::string_view word = text.substr(0, std::min(text.find(' '), text.size() - 1) + 1);
      if (!std::exchange(first, false) && item_box().max.x + width_of(word) <= right) ImGui::SameLine(0, 0);
      label(word, ink);
      tooltip(tip);
      text.remove_prefix(word.size());
    }
  };
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 1});
  std::size_t done = 0;
  for (std::size_t index = 0; explanation != nullptr && index < explanation->terms.size(); ++index) {
    const Term& term = explanation->terms[index];
    if (term.begin < done || term.begin == term.end || term.end > when.size()) continue;
    write(when.substr(done, term.begin - done), plain, {});
    write(when.substr(term.begin, term.end - term.begin),
          !term.truth   ? colour::faint_text
          : *term.truth ? colour::holds
                        : colour::fails,
          term.sentence);
    done = term.end;
  }
  write(when.empty() ? "always" : when.substr(done), plain, {});
  ImGui::Dummy({0, 2});
  ImGui::PopStyleVar();
}

void show_why(PanelContext& context) {
  const auto tick = context.live.tick();
  heading("Why");
  if (!tick) {
    hint("After a tick, this says why each transition and reaction fired or did not.");
    return;
  }
  ImGui::SameLine();
  label("in tick " + std::to_string(tick->number()), ImGui::GetColorU32(ImGuiCol_TextDisabled));
  if (context.live.controller()->definition() != tick->definition()) {
    ImGui::SameLine();
    label("before an edit", colour::warning);
  }
  ImGui::BeginChild("entries");
  const std::vector<Entry> entries = gather(context);
  if (entries.empty()) hint("Nothing here was tried in this tick.");
  const bool single = context.selected.kind == Kind::reaction || context.selected.kind == Kind::transition;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const IdScope scope{index};
    show_entry(context, entries[index], single);
  }
  ImGui::EndChild();
}

}  // namespace flinch::ui
