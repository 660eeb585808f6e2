#include "editor/graph/cards.hpp"

#include "offline/syntax/syntax.hpp"

namespace flinch::ui {
namespace {

constexpr float least_width = 120;
constexpr float widest_left = 230;
constexpr float widest_right = 190;
/// Between a row's two texts, with room for an arrow.
constexpr float column_gap = 26;

template <class Items, class Spell>
std::string listed(const Items& items, const Spell& spell) {
  std::string list;
  for (const auto& item : items) list += (list.empty() ? "" : ", ") + spell(item);
  return list;
}

void add_effects(std::vector<Row>& rows, const char* phase, const model::Effects& effects) {
  if (effects.empty()) return;
  const std::string list = listed(effects, [](const model::Text& effect) { return effect.text; });
  rows.push_back({.kind = Row::Kind::effects, .left = std::string{phase} + ": " + list});
}

std::string guard_of(const model::Transition& transition) {
  std::string guard = transition.when.text;
  if (!transition.on.empty()) guard = "on " + transition.on.text + (guard.empty() ? "" : ": " + guard);
  if (guard.empty()) guard = "always";
  return transition.priority == 0 ? guard : '[' + std::to_string(transition.priority) + "] " + guard;
}

void add_transitions(std::vector<Row>& rows, const StateTree& tree, StateIndex source) {
  const std::vector<model::Transition>& transitions = tree[source].state->transitions;
  for (std::size_t index = 0; index < transitions.size(); ++index) {
    const model::Transition& transition = transitions[index];
    const auto add = [&](Row::Kind kind, std::string guard, const char* verb, const model::Text& reference) {
      const auto target = reference.empty() ? std::nullopt : tree.resolve(reference.text, tree[source].layer);
      const std::string& name = target ? tree[*target].state->name.text : reference.text;
      rows.push_back({kind, index, std::move(guard), verb + name, target});
    };
    const char* verb = transition.move == model::Move::push ? "push " : "";
    if (transition.move == model::Move::pop) verb = "pop";
    const bool stays = transition.move == model::Move::to && transition.target.empty() &&
                       transition.otherwise.empty() && !transition.run.empty();
    if (transition.targets.empty())
      add(Row::Kind::transition, guard_of(transition), stays ? "stay" : verb, transition.target);
    for (const model::WeightedTarget& option : transition.targets) {
      const std::string guard = &option == transition.targets.data() ? guard_of(transition) : "or";
      add(Row::Kind::transition, guard + " (" + option.weight.text + ')', verb, option.target);
    }
    if (!transition.otherwise.empty()) add(Row::Kind::otherwise, "else", "", transition.otherwise);
  }
}

std::string tag_of(const StateTree& tree, StateIndex index) {
  const model::State& state = *tree[index].state;
  if (state.remove) return "removed";
  if (state.parallel) return "parallel";
  if (tree.is_layer(index)) return "any state";
  return state.instant ? "instant" : "";
}

}  // namespace

std::string summary(const Json& value) {
  switch (value.kind()) {
    case Json::Kind::null: return "null";
    case Json::Kind::boolean: return value.as_bool() ? "true" : "false";
    case Json::Kind::integer: return std::to_string(value.as_integer());
    case Json::Kind::real: return syntax::spell(value.as_number());
    case Json::Kind::string: return std::string{value.as_string()};
    case Json::Kind::array: return '[' + listed(value.items(), summary) + ']';
    case Json::Kind::object: break;
  }
  return listed(value.members(),
                [](const Json::Member& member) { return member.key + ' ' + summary(member.value); });
}

std::string fit_text(std::string_view text, float width, const Measure& measure) {
  constexpr std::size_t most_bytes = 240;
  std::string line{text.substr(0, most_bytes)};
  std::replace_if(
      line.begin(), line.end(), [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
  if (text.size() <= most_bytes && measure(line) <= width) return line;
  const float room = width - measure("...");
  do {
    while (!line.empty() && (static_cast<unsigned char>(line.back()) & 0xC0U) == 0x80U) line.pop_back();
    if (!line.empty()) line.pop_back();
  } while (!line.empty() && measure(line) > room);
  return line + "...";
}

Card write_card(const StateTree& tree, StateIndex state, const Measure& measure) {
  const model::State& written = *tree[state].state;
  Card card{.state = state,
            .parent = tree[state].parent,
            .title = fit_text(written.name.text, widest_left, measure),
            .tag = tag_of(tree, state),
            .initial = tree.is_initial(state)};
  for (std::size_t index = 0; index < written.actions.size(); ++index) {
    const model::Action& action = written.actions[index];
    card.rows.push_back({Row::Kind::action, index, action.type.text,
                         action.fields.members().empty() ? "action" : summary(action.fields)});
  }
  if (!written.include.empty()) add_effects(card.rows, "include", {written.include});
  if (!written.play.empty())
    add_effects(card.rows, "play", {written.play.blend ? "a blend" : written.play.clip});
  if (!written.locked.empty()) add_effects(card.rows, "locked", {written.locked});
  add_effects(card.rows, "defer", written.defer);
  add_effects(card.rows, "enter", written.enter);
  add_effects(card.rows, "do", written.run);
  add_effects(card.rows, "exit", written.exit);
  if (written.suspend) add_effects(card.rows, "suspend", *written.suspend);
  if (written.resume) add_effects(card.rows, "resume", *written.resume);
  add_transitions(card.rows, tree, state);

  float width = measure(card.title) * title_scale + (card.initial ? marker_width : 0);
  if (!card.tag.empty()) width += column_gap + measure(card.tag);
  for (Row& row : card.rows) {
    row.left = fit_text(row.left, widest_left, measure);
    row.right = fit_text(row.right, widest_right, measure);
    width = std::max(width, measure(row.left) + (row.right.empty() ? 0 : column_gap + measure(row.right)));
  }
  card.box.max = {
      std::ceil(std::max(width + 2 * text_margin, least_width) / grid) * grid,
      title_height + row_height * static_cast<float>(card.rows.size()) + (card.rows.empty() ? 0 : grid)};
  card.frame = card.box;
  return card;
}

}  // namespace flinch::ui
