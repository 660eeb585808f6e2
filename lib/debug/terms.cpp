#include "debug/terms.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "program/access.hpp"
#include "program/numbers.hpp"
#include "runtime/agent_view.hpp"

namespace flinch::detail {
namespace {

using Kind = Node::Kind;

/// A float in full, or 0.099999994 would read as the 0.1 that it is less than.
std::string spell(const Value& value) {
  const auto* real = boost::variant2::get_if<float>(&value);
  return real != nullptr && std::isfinite(*real) ? syntax::spell(*real) : to_string(value);
}

float to_seconds(std::int64_t units) { return static_cast<float>(Duration::from_units(units).seconds()); }
std::string spell_time(std::int64_t units) { return to_string(Value{to_seconds(units)}) + " s"; }

std::string ticks_ago(std::int64_t ticks) {
  if (ticks == 0) return " in this tick";
  return " " + std::to_string(ticks) + (ticks == 1 ? " tick ago" : " ticks ago");
}

/// A term of the condition repeats its text and then says why. One inside a `held` or a `within` is part of
/// that term's sentence, and gives just the fact.
enum class Voice : std::uint8_t { claim, fact };

class TermWriter {
 public:
  TermWriter(const Program& program, std::uint32_t root, std::string_view text, const Reading* readings,
             Voice voice)
      : program_(program), root_(root), text_(text), readings_(readings), voice_(voice) {}

  void collect(std::uint32_t index, bool decisive, std::vector<Term>& terms) const {
    std::uint32_t inner = index;
    while (node(inner).kind == Kind::negation) ++inner;
    if (node(inner).kind != Kind::all && node(inner).kind != Kind::any) {
      return terms.push_back(make_term(index, inner, decisive));
    }
    // Whether it is `&&` or `||`, the operands that agree with it are its reasons.
    for (std::uint32_t operand = inner + 1; operand < node(inner).end; operand = node(operand).end) {
      collect(operand, decisive && reading(operand).truth == reading(inner).truth, terms);
    }
  }

 private:
  [[nodiscard]] const Node& node(std::uint32_t index) const { return program_.nodes[index]; }
  [[nodiscard]] const Reading& reading(std::uint32_t index) const { return readings_[index - root_]; }

  /// On one line.
  [[nodiscard]] std::string written(std::uint32_t index) const { return written(node(index).span); }
  [[nodiscard]] std::string written(syntax::Span span) const {
    std::string text{text_.substr(span.begin, span.end - span.begin)};
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    return text;
  }

  [[nodiscard]] std::string parameter_name(std::uint32_t index) const {
    return syntax::quote_name(program_.model().parameters[index].name.text);
  }

  /// `outer` is `leaf`, or a negation of it.
  [[nodiscard]] Term make_term(std::uint32_t outer, std::uint32_t leaf, bool decisive) const {
    Term term{.begin = node(outer).span.begin, .end = node(outer).span.end, .truth = reading(outer).truth};
    term.decisive = decisive && term.truth.has_value();
    const std::string claim =
        voice_ == Voice::fact ? "" : written(outer) + (term.truth == true ? " as " : " but ");
    const Node& source = node(leaf);
    if (source.kind == Kind::compare) {
      term.sentence = claim + compared(leaf, term.values);
    } else if (source.kind == Kind::after || source.kind == Kind::every) {
      const auto state = static_cast<StateIndex>(source.index);
      term.sentence =
          claim +
          (state == no_state ? "the controller has run" : path_of(program_, state) + " has been active") +
          " for " + spell_time(reading(leaf).first) + limit(source.interval, reading(leaf), term.values);
    } else if (source.kind == Kind::window) {
      term.sentence =
          claim + watched(leaf) + limit(program_.windows[source.index].interval, reading(leaf), term.values);
    } else if (source.kind == Kind::playback) {
      term.sentence = claim + playing(program_.play_terms[source.index], reading(leaf), term.values);
    } else {
      if (reading(leaf).truth) term.values.emplace_back(*reading(leaf).truth);
      term.sentence = named(leaf);
    }
    return term;
  }

  [[nodiscard]] std::string named(std::uint32_t index) const {
    const Node& source = node(index);
    const Reading& read = reading(index);
    if (!read.truth) return written(index) + " was not asked";
    if (source.kind == Kind::in) {
      return path_of(program_, static_cast<StateIndex>(source.index)) +
             (*read.truth ? " is active" : " is not active");
    }
    if (source.kind == Kind::truth && source.left.kind == Operand::Kind::literal)
      return "it says " + written(index) +
             (written(index) == spell(*read.truth) ? "" : ", which is " + spell(*read.truth));
    if (source.kind != Kind::trigger) return written(index) + (*read.truth ? " is true" : " is false");
    const std::string name = parameter_name(source.left.value);
    if (*read.truth) return name + " is set";
    switch (read.fate) {
      case Fate::used: return name + " was used" + ticks_ago(read.first);
      case Fate::lapsed: return name + " lapsed" + ticks_ago(read.first);
      case Fate::pending: return name + " was fired too late for this tick";
      case Fate::hidden: return name + " is a trigger, which a message does not see";
      case Fate::unknown: break;
    }
    return name + " is not set";
  }

  [[nodiscard]] std::string playing(const PlayTerm& term, const Reading& read,
                                    std::vector<Value>& values) const {
    if (read.first == never) return path_of(program_, term.named) + " is not active";
    if (term.kind == PlayTerm::Kind::event) {
      if (term.event == no_index) return "no clip has that event";
      return std::string{*read.truth ? "an active state has" : "no active state has"} +
             " raised or is inside " + std::string{program_.event_names[term.event]};
    }
    const auto state = static_cast<StateIndex>(read.first);
    if (term.kind == PlayTerm::Kind::fading) {
      if (state == no_state) return "no fade is under way";
      values.emplace_back(to_seconds(static_cast<std::int64_t>(read.second)));
      return "the fade from " + path_of(program_, state) + " has " +
             spell_time(static_cast<std::int64_t>(read.second)) + " left";
    }
    if (state == no_state) return "the layer plays nothing";
    if (program_.state_plays[state].motion == no_index) return path_of(program_, state) + " plays nothing";
    const Bits flags = read.second >> 32U;
    if ((flags & Playhead::has_exited) != 0) return path_of(program_, state) + " has exited";
    if ((flags & Playhead::fresh) != 0) return path_of(program_, state) + " has not advanced yet";
    values.emplace_back(std::bit_cast<float>(static_cast<std::uint32_t>(read.second)));
    return path_of(program_, state) + " is at progress " + to_string(values.back()) +
           ((flags & Playhead::backwards) != 0 ? ", going backwards" : "");
  }

  [[nodiscard]] std::string compared(std::uint32_t index, std::vector<Value>& values) const {
    const Node& source = node(index);
    const VariableType type =
        source.type == ParameterType::enumeration ? type_of(program_, source.left) : source.type;
    values = {to_value(type, static_cast<Bits>(reading(index).first)), to_value(type, reading(index).second)};
    std::string text = written(source.left_span) + " is " + spell(values[0]);
    if (source.right_span.end != 0) text += " and " + written(source.right_span) + " is " + spell(values[1]);
    std::set<std::string> said;
    for (std::uint32_t input = index + 1; input < source.end; ++input) {
      const std::string fact = written(input) + " is " +
                               spell(to_value(node(input).type, static_cast<Bits>(reading(input).first)));
      if (said.insert(fact).second) text += (said.size() == 1 ? " (" : ", ") + fact;
    }
    return said.empty() ? text : text + ')';
  }

  [[nodiscard]] std::string watched(std::uint32_t index) const {
    const Window& window = program_.windows[node(index).index];
    const std::int64_t elapsed = reading(index).first;
    const std::string it = voice_ == Voice::fact ? written(window.condition) : "it";
    if (elapsed != never) {
      if (window.held) return it + " has held for " + spell_time(elapsed);
      return it + (elapsed == 0 ? " is true now" : " was last true " + spell_time(elapsed) + " ago");
    }
    const auto facts = [&](std::uint32_t condition) {
      std::vector<Term> terms;
      TermWriter{program_, root_, text_, readings_, Voice::fact}.collect(condition, true, terms);
      return reasons(terms);
    };
    if (window.held)
      return reading(window.condition).truth == false ? facts(window.condition)
                                                      : it + " has not begun to hold";
    if (window.until == no_index) return it + " has not been true in that time";
    if (reading(window.until).truth == true)
      return (voice_ == Voice::fact ? written(index) : "it") + " is cancelled because " + facts(window.until);
    return it + " has not been true in that time, or " + written(window.until) + " came after";
  }

  /// Adds the time elapsed, if any, and the limit to `values`. Says what the limit is unless the text does.
  [[nodiscard]] std::string limit(const Interval& interval, const Reading& read,
                                  std::vector<Value>& values) const {
    const bool literal = interval.parameter == no_index;
    if (read.first != never) values.emplace_back(to_seconds(read.first));
    values.emplace_back(literal ? to_seconds(interval.units)
                                : std::bit_cast<float>(static_cast<std::uint32_t>(read.second)));
    return literal ? "" : " and " + parameter_name(interval.parameter) + " is " + spell(values.back());
  }

  const Program& program_;
  std::uint32_t root_;
  std::string_view text_;
  const Reading* readings_;
  Voice voice_;
};

}  // namespace

std::vector<Term> explain_terms(const Program& program, std::uint32_t root, std::string_view text,
                                const Reading* readings) {
  std::vector<Term> terms;
  TermWriter{program, root, text, readings, Voice::claim}.collect(root, true, terms);
  return terms;
}

std::string reasons(const std::vector<Term>& terms) {
  std::set<std::string_view> said;
  std::string text;
  for (const Term& term : terms) {
    if (term.decisive && said.insert(term.sentence).second)
      text += (text.empty() ? "" : "; ") + term.sentence;
  }
  return text.empty() ? "its condition cannot hold, whatever the decisions answer" : text;
}

}  // namespace flinch::detail
