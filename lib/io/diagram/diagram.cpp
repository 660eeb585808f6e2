#include "io/diagram/diagram.hpp"

#include <algorithm>
#include <utility>

#include "base/utf8.hpp"
#include "program/access.hpp"
#include "program/tree.hpp"

namespace flinch::io {
namespace {

using detail::no_state;
using detail::Program;
using detail::StateIndex;
using detail::Transition;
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

Diagram::Lines label_of(const Transition& transition, const model::Transition& written) {
  Diagram::Lines lines;
  if (!written.on.empty()) lines.push_back(printable("on " + written.on.text));
  add_wrapped(lines, transition.is_else ? "else: !(" + written.when.text + ')' : written.when.text);
  if (!transition.is_else) add_effects(lines, "/ ", written.run);
  std::vector<std::string> notes;
  if (transition.move == model::Move::push) notes.emplace_back("push");
  if (transition.clear_stack) notes.emplace_back("clear stack");
  if (transition.priority != 0) notes.push_back("priority " + std::to_string(transition.priority));
  if (transition.is_weighted()) notes.push_back("weight " + written.targets[transition.option].weight.text);
  if (!written.fade.empty()) notes.push_back("fade " + written.fade.text);
  if (!written.offset.empty() && (!transition.is_else || (written.target.empty() && written.targets.empty())))
    notes.push_back("offset " + written.offset.text);
  if (transition.force) notes.emplace_back("force");
  if (transition.hold) notes.emplace_back("hold");
  if (transition.reenter && written.reenter) notes.emplace_back("reenter");
  if (transition.history != model::History::none)
    notes.emplace_back(transition.history == model::History::deep ? "deep history" : "history");
  add_list(lines, "(", notes, ")");
  return lines;
}

std::string title_of(const model::State& state) {
  std::string notes;
  if (!state.play.empty()) notes = state.play.blend ? "plays a blend" : "plays " + state.play.clip.text;
  if (!state.locked.empty())
    notes += (notes.empty() ? "locked" : ", locked") +
             (state.locked.text == "true" ? "" : " while " + state.locked.text);
  for (const model::Text& message : state.defer)
    notes += (notes.empty() ? "defers " : ", defers ") + message.text;
  return notes.empty() ? state.name.text : state.name.text + " (" + notes + ')';
}

std::string id_of(StateIndex state) { return 's' + std::to_string(state); }

class BoxBuilder {
 public:
  BoxBuilder(const Program& program, std::vector<Diagram::Arrow>& arrows)
      : program_(program), arrows_(arrows) {}

  /// Adds the state to `siblings`, with the pseudostates that belong beside it.
  void add(StateIndex state, std::vector<Box>& siblings) {
    const detail::StateRecord& record = program_.states[state];
    Box box{.id = id_of(state), .name = printable(title_of(program_.written(record)))};
    if (record.instant != no_state) box.kind = Box::Kind::instant;
    if (record.parallel) box.kind = Box::Kind::parallel;
    if (record.initial != no_state) box.initial = id_of(record.initial);

    std::vector<Box> inside;
    std::vector<Box> beside;
    for_each_transition(program_, state,
                        [&](std::uint32_t index) { add_arrow(program_.transitions[index], inside, beside); });
    for (auto child = static_cast<StateIndex>(state + 1); child < record.end;
         child = program_.states[child].end) {
      add(child, box.boxes);
    }
    box.boxes.insert(box.boxes.end(), inside.begin(), inside.end());
    siblings.push_back(std::move(box));
    siblings.insert(siblings.end(), beside.begin(), beside.end());
  }

 private:
  [[nodiscard]] bool is_group(StateIndex state) const { return program_.states[state].end > state + 1; }
  [[nodiscard]] bool contains(StateIndex outer, StateIndex inner) const {
    return outer <= inner && inner < program_.states[outer].end;
  }

  static std::string pseudostate(std::vector<Box>& boxes, std::string id, std::string name) {
    if (std::none_of(boxes.begin(), boxes.end(), [&](const Box& other) { return other.id == id; })) {
      boxes.push_back({Box::Kind::pseudostate, id, std::move(name)});
    }
    return id;
  }

  // Neither Graphviz nor Mermaid is good at an arrow from a group's border, or to the border from within.
  void add_arrow(const Transition& transition, std::vector<Box>& inside, std::vector<Box>& beside) {
    const detail::StateRecord& source = program_.states[transition.source];
    const std::string id = id_of(transition.source);
    const bool starts_within = is_group(transition.source) || source.parent == no_state;
    std::vector<Box>& nearby = starts_within ? inside : beside;
    Diagram::Arrow arrow{
        .from = starts_within ? pseudostate(inside, id + "_any", "(any state)") : id,
        .label = label_of(transition, program_.written(source).transitions[transition.declared]),
        .uses_stack = transition.move != model::Move::to};
    if (transition.move == model::Move::pop) {
      arrow.to = pseudostate(nearby, id + "_pop", "(pop)");
    } else if (transition.stays()) {
      arrow.to = pseudostate(nearby, id + "_stay", "(stay)");
    } else if (is_group(transition.target) && contains(transition.target, transition.source)) {
      const std::string& name = program_.written(transition.target).name.text;
      arrow.to = pseudostate(nearby, id + '_' + id_of(transition.target), '(' + printable(name) + " anew)");
    } else {
      arrow.to = id_of(transition.target);
    }
    arrows_.push_back(std::move(arrow));
  }

  const Program& program_;
  std::vector<Diagram::Arrow>& arrows_;
};

}  // namespace

Diagram::Diagram(const AnyDefinition& definition) {
  const Program& program = detail::Access::program(definition);
  BoxBuilder boxes(program, arrows);
  for (const detail::LayerRecord& layer : program.layers) boxes.add(layer.root, layers);
  for (const model::Reaction& reaction : program.model().reactions) {
    Lines& lines = reactions.emplace_back(Lines{printable(reaction.name.text)});
    if (reaction.group) lines.push_back(printable("(group " + *reaction.group + ')'));
    if (!reaction.when.empty()) add_wrapped(lines, "when " + reaction.when.text);
    add_effects(lines, "enter / ", reaction.enter);
    add_effects(lines, "/ ", reaction.run);
    add_effects(lines, "exit / ", reaction.exit);
  }
}

}  // namespace flinch::io
