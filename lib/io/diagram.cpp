#include "io/diagram.hpp"

#include <algorithm>
#include <utility>

#include "model/utf8.hpp"
#include "runtime/access.hpp"

namespace flinch::io {
namespace {

using detail::no_state;
using detail::Rule;
using detail::StateIndex;
using detail::Tables;
using Box = Diagram::Box;

constexpr std::size_t line_bytes = 36;
/// Graphviz refuses a string of 16 kB, and nobody reads a label of one.
constexpr std::size_t longest_text = 1024;

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty() && result.size() < longest_text) {
    const utf8::Character character = utf8::first(text);
    const bool is_blank = character.code == '\n' || character.code == '\r' || character.code == '\t';
    utf8::append(result, is_blank                           ? U' '
                         : utf8::is_control(character.code) ? utf8::replacement
                                                            : character.code);
    text.remove_prefix(character.bytes);
  }
  return text.empty() ? result : result + "...";
}

/// Breaks a long condition after `&&` and `||`, so that each term stays whole.
void add_wrapped(Diagram::Lines& lines, std::string_view raw) {
  const std::string text = printable(raw);
  std::size_t begin = 0;
  std::size_t last_break = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at - begin > line_bytes && last_break > begin) {
      lines.push_back(text.substr(begin, last_break - begin));
      begin = last_break + 1;
    }
    if (at >= 2 && (text.compare(at - 2, 3, "&& ") == 0 || text.compare(at - 2, 3, "|| ") == 0))
      last_break = at;
  }
  if (begin < text.size()) lines.push_back(text.substr(begin));
}

void add_list(Diagram::Lines& lines, const char* prefix, const std::vector<std::string>& items,
              const char* suffix = "") {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? prefix : ", ") + item;
  if (!text.empty()) lines.push_back(printable(text + suffix));
}

void add_effects(Diagram::Lines& lines, const char* prefix, const model::Effects& effects) {
  std::vector<std::string> items;
  for (const model::Text& effect : effects) items.push_back(effect.text);
  add_list(lines, prefix, items);
}

Diagram::Lines label_of(const Rule& rule, const model::Transition& transition) {
  Diagram::Lines lines;
  if (!transition.on.empty()) lines.push_back(printable("on " + transition.on.text));
  add_wrapped(lines, rule.is_else ? "else: !(" + transition.when.text + ')' : transition.when.text);
  if (!rule.is_else) add_effects(lines, "/ ", transition.run);
  std::vector<std::string> notes;
  if (rule.move == model::Move::push) notes.emplace_back("push");
  if (rule.clear_stack) notes.emplace_back("clear stack");
  if (rule.priority != 0) notes.push_back("priority " + std::to_string(rule.priority));
  if (rule.hold) notes.emplace_back("hold");
  if (rule.reenter && transition.reenter) notes.emplace_back("reenter");
  if (rule.history != model::History::none)
    notes.emplace_back(rule.history == model::History::deep ? "deep history" : "history");
  add_list(lines, "(", notes, ")");
  return lines;
}

std::string id_of(StateIndex state) { return 's' + std::to_string(state); }

class Sketcher {
 public:
  Sketcher(const Tables& tables, std::vector<Diagram::Arrow>& arrows) : tables_(tables), arrows_(arrows) {}

  /// Adds the state to `siblings`, with the stand-ins that belong beside it.
  void add(StateIndex state, std::vector<Box>& siblings) {
    const detail::StateRecord& record = tables_.states[state];
    Box box{.id = id_of(state), .name = printable(record.model->name.text)};
    if (record.instant != no_state) box.kind = Box::Kind::instant;
    if (record.parallel) box.kind = Box::Kind::parallel;
    if (record.initial != no_state) box.initial = id_of(record.initial);

    std::vector<Box> inside;
    std::vector<Box> beside;
    for (const detail::Range rules : {record.rules, record.message_rules}) {
      for (const std::uint32_t rule : tables_.lists[rules]) add_arrow(tables_.rules[rule], inside, beside);
    }
    for (auto child = static_cast<StateIndex>(state + 1); child < record.end;
         child = tables_.states[child].end) {
      add(child, box.boxes);
    }
    box.boxes.insert(box.boxes.end(), inside.begin(), inside.end());
    siblings.push_back(std::move(box));
    siblings.insert(siblings.end(), beside.begin(), beside.end());
  }

 private:
  [[nodiscard]] bool is_group(StateIndex state) const { return tables_.states[state].end > state + 1; }
  [[nodiscard]] bool contains(StateIndex outer, StateIndex inner) const {
    return outer <= inner && inner < tables_.states[outer].end;
  }

  static std::string stand_in(std::vector<Box>& boxes, std::string id, std::string name) {
    if (std::none_of(boxes.begin(), boxes.end(), [&](const Box& other) { return other.id == id; })) {
      boxes.push_back({Box::Kind::stand_in, id, std::move(name)});
    }
    return id;
  }

  // Neither Graphviz nor Mermaid is good at an arrow from a group's border, or to the border from within.
  void add_arrow(const Rule& rule, std::vector<Box>& inside, std::vector<Box>& beside) {
    const detail::StateRecord& source = tables_.states[rule.source];
    const std::string id = id_of(rule.source);
    const bool starts_within = is_group(rule.source) || source.parent == no_state;
    std::vector<Box>& nearby = starts_within ? inside : beside;
    Diagram::Arrow arrow{.from = starts_within ? stand_in(inside, id + "_any", "(any state)") : id,
                         .label = label_of(rule, source.model->transitions[rule.declared]),
                         .uses_stack = rule.move != model::Move::to};
    if (rule.move == model::Move::pop) {
      arrow.to = stand_in(nearby, id + "_pop", "(pop)");
    } else if (is_group(rule.target) && contains(rule.target, rule.source)) {
      const std::string& name = tables_.states[rule.target].model->name.text;
      arrow.to = stand_in(nearby, id + '_' + id_of(rule.target), '(' + printable(name) + " anew)");
    } else {
      arrow.to = id_of(rule.target);
    }
    arrows_.push_back(std::move(arrow));
  }

  const Tables& tables_;

  std::vector<Diagram::Arrow>& arrows_;
};

}  // namespace

Diagram::Diagram(const AnyDefinition& definition) {
  const Tables& tables = detail::Access::tables(definition);
  Sketcher sketcher(tables, arrows);
  for (const detail::LayerRecord& layer : tables.layers) sketcher.add(layer.root, layers);
  for (const model::Reaction& reaction : tables.model.reactions) {
    Lines& lines = reactions.emplace_back(Lines{printable(reaction.name.text)});
    if (reaction.group) lines.push_back(printable("(group " + *reaction.group + ')'));
    if (!reaction.when.empty()) add_wrapped(lines, "when " + reaction.when.text);
    add_effects(lines, "enter / ", reaction.enter);
    add_effects(lines, "/ ", reaction.run);
    add_effects(lines, "exit / ", reaction.exit);
  }
}

}  // namespace flinch::io
