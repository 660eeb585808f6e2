#include "editor/graph/cards.hpp"

#include "editor/editing/merged_model.hpp"
#include "editor/editing/paths.hpp"
#include "editor/editing/summary.hpp"

namespace flinch::ui {
namespace {

constexpr float text_width = card_width - 2 * text_margin;
/// Between a row's two texts, with room for an arrow.
constexpr float arrow_gap = 20;

/// Breaks between words where it can.
std::vector<std::string> wrapped(std::string_view text, float first_width, std::size_t most_lines,
                                 const Measure& measure) {
  std::vector<std::string> lines;
  do {
    const float width = lines.empty() ? first_width : text_width;
    std::size_t end = 0;
    for (std::size_t next = 0; end < text.size() && (end == 0 || text[end] != '\n'); end = next) {
      next = std::min(text.find_first_of(" \n", end + 1), text.size());
      if (measure(text.substr(0, next)) > width) break;
    }
    // A word that is too long to share the first line has the second to itself.
    if (end == 0 && width == text_width) end = std::min(text.find_first_of(" \n", 1), text.size());
    if (lines.size() + 1 == most_lines) end = text.size();
    lines.push_back(fit_text(text.substr(0, end), width, measure));
    text.remove_prefix(std::min(text.find_first_not_of(" \n", end), text.size()));
  } while (!text.empty());
  return lines;
}

void append(std::string& list, const std::string& item) { list += (list.empty() ? "" : ", ") + item; }

std::string details_of(const model::Transition& transition) {
  std::string details;
  if (transition.hold) append(details, "hold");
  if (transition.force) append(details, "force");
  if (transition.reenter == true) append(details, "re-enter");
  if (transition.history != model::History::none) append(details, "history");
  if (transition.priority != 0) append(details, "priority " + std::to_string(transition.priority));
  if (!transition.fade.empty()) append(details, "fade " + transition.fade.text);
  if (!transition.run.empty()) append(details, "do: " + summary(transition.run));
  return details;
}

void add_transitions(std::vector<Row>& rows, const StateTree& tree, StateIndex source) {
  const std::vector<model::Transition>& transitions = tree[source].state->transitions;
  for (std::size_t index = 0; index < transitions.size(); ++index) {
    const model::Transition& transition = transitions[index];
    const bool inherited = is_inherited(transition.when);
    const auto add = [&](std::string guard, const char* verb, const model::Text& reference, Branch branch) {
      const auto target = reference.empty() ? std::nullopt : tree.resolve(reference.text, tree[source].layer);
      const std::string& name = target ? tree[*target].state->name.text : reference.text;
      rows.push_back(
          {Row::Kind::transition, std::move(guard), verb + name, index, branch, target, inherited});
    };
    const char* verb = transition.move == model::Move::push ? "push " : "";
    if (transition.move == model::Move::pop) verb = "pop";
    const bool stays = transition.move == model::Move::to && transition.target.empty() &&
                       transition.otherwise.empty() && !transition.run.empty();
    if (transition.targets.empty()) add(guard_of(transition), stays ? "stay" : verb, transition.target, {});
    for (std::uint32_t option = 0; option < transition.targets.size(); ++option) {
      const model::WeightedTarget& weighted = transition.targets[option];
      add((option == 0 ? guard_of(transition) : "or") + " (" + weighted.weight.text + ')', verb,
          weighted.target, {false, option});
    }
    if (std::string details = details_of(transition); !details.empty())
      rows.push_back(
          {.kind = Row::Kind::detail, .text = std::move(details), .index = index, .is_inherited = inherited});
    if (!transition.otherwise.empty()) add("else", "", transition.otherwise, {true});
  }
}

std::vector<Row> rows_of(const StateTree& tree, StateIndex index, const std::string& comment) {
  const model::State& state = *tree[index].state;
  std::vector<Row> rows;
  const auto add = [&](Row::Kind kind, const char* prefix, const std::string& text) {
    if (!text.empty()) rows.push_back({kind, prefix + text});
  };
  add(Row::Kind::comment, "", comment);
  add(Row::Kind::play, "include ", file_title(state.include.text));
  add(Row::Kind::play, "sync ", state.sync.text);
  add(Row::Kind::play, state.play.blend ? "blend " : "play ", summary(state.play));
  add(Row::Kind::note, "speed: ", state.speed.text);
  for (const model::Action& action : state.actions) add(Row::Kind::action, "", summary(action));
  add(Row::Kind::note, "locked: ", state.locked.text);
  add(Row::Kind::note, "defer: ", summary(state.defer));
  add(Row::Kind::note, "enter: ", summary(state.enter));
  add(Row::Kind::note, "do: ", summary(state.run));
  add(Row::Kind::note, "exit: ", summary(state.exit));
  if (state.suspend) add(Row::Kind::note, "suspend: ", summary(*state.suspend));
  if (state.resume) add(Row::Kind::note, "resume: ", summary(*state.resume));
  add_transitions(rows, tree, index);
  return rows;
}

std::string tag_of(const StateTree& tree, StateIndex index, bool has_overrides) {
  const model::State& state = *tree[index].state;
  if (state.remove) return "removed";
  if (origin_of(state.name) == Origin::exit) return "exit";
  if (tree.is_layer(index) && !state.parallel) return "any state";
  if (has_overrides) return "overridden";
  if (state.parallel) return "parallel";
  if (state.instant) return "instant";
  return origin_of(state.name) == Origin::part ? "included" : is_inherited(state.name) ? "inherited" : "";
}

}  // namespace

std::size_t hue_of(std::string_view name) {
  // FNV-1a, so that a name has one colour on every platform.
  std::uint32_t hash = 2166136261U;
  for (const char byte : name) hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619U;
  return hash >> 8U;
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

Card write_card(const StateTree& tree, StateIndex state, const CardWriter& writer) {
  const Measure& measure = writer.measure;
  const CardNotes notes = writer.notes ? writer.notes(state) : CardNotes{};
  const std::string& name = tree[state].state->name.text;
  Card card{.state = state,
            .parent = tree[state].parent,
            .tag = tag_of(tree, state, notes.has_overrides),
            .initial = tree.is_initial(state),
            .hue = hue_of(name),
            .rows = rows_of(tree, state, notes.comment)};
  const float beside = (card.initial ? marker_width : 0) + (card.tag.empty() ? 0 : measure(card.tag) + grid);
  card.title = fit_text(name, (text_width - beside) / title_scale, measure);

  float height = title_height;
  for (Row& row : card.rows) {
    row.right = fit_text(row.right, text_width * 0.7F, measure);
    const float first_width = text_width - (row.right.empty() ? 0 : measure(row.right) + arrow_gap);
    row.lines = wrapped(row.text, first_width, row.kind == Row::Kind::transition ? 8 : 3, measure);
    row.top = height;
    height += line_height * static_cast<float>(row.lines.size());
  }
  card.box.max = {card_width, height + (card.rows.empty() ? 0 : grid)};
  card.frame = card.box;
  return card;
}

}  // namespace flinch::ui
