#include <cmath>

#include "base/suggest.hpp"
#include "offline/lower/compilation.hpp"
#include "offline/lower/constants.hpp"
#include "offline/lower/expressions.hpp"
#include "offline/lower/playback/terms.hpp"
#include "program/numbers.hpp"
#include "program/tree.hpp"

namespace flinch::detail {
namespace {

using Kind = syntax::Condition::Kind;

/// Keeps the cells that hold the windows' answers within 16 bits of index.
constexpr std::size_t window_limit = 500'000;

/// What encloses a node.
struct Nesting {
  bool in_window = false;
  bool in_within = false;
};

enum class Use : std::uint8_t { when, lock, assignment, expectation };

std::string example_for(const VariableType& type) {
  if (!type.values.empty()) return " == " + syntax::quote_name(type.values.front().text);
  return type.kind == ParameterType::id ? " != none" : " > 0";
}

class ConditionCompiler {
 public:
  ConditionCompiler(Compilation& unit, const model::Text& text, Origin origin, Helds& helds, Use use)
      : use_(use),
        unit_(unit),
        program_(unit.program),
        text_(text),
        origin_(origin),
        helds_(helds),
        now_(unit, text, origin),
        sampled_(unit, text, {origin.state, no_index}) {}

  std::uint32_t add(const syntax::Condition& source, Nesting nesting) {
    const std::uint32_t index = program_.nodes.count();
    program_.nodes.emplace_back();
    Node node;
    node.span = source.span;
    if (use_ == Use::expectation && source.kind >= Kind::every && source.kind <= Kind::within)
      now_.error(source.span.begin,
                 "'expect' looks at one moment, so it takes no 'every', 'held' or 'within'");
    switch (source.kind) {
      case Kind::value:
        value(source.left, nesting, node);
        if (use_ == Use::expectation && node.kind == Node::Kind::decision)
          now_.error(source.span.begin, "'expect' cannot ask the decision " + cite(source.left.name));
        if (use_ == Use::expectation && node.kind == Node::Kind::trigger) probe(source, node);
        break;
      case Kind::compare: comparison(source, nesting, node); break;
      case Kind::negation:
        node.kind = Node::Kind::negation;
        add(source.operands.front(), nesting);
        break;
      case Kind::all:
      case Kind::any:
        node.kind = source.kind == Kind::all ? Node::Kind::all : Node::Kind::any;
        for (const syntax::Condition& operand : source.operands) {
          const std::uint32_t added = add(operand, nesting);
          node.uses_trigger |= program_.nodes[added].uses_trigger;
        }
        break;
      case Kind::in:
        node.kind = Node::Kind::in;
        node.index = resolve_state(unit_, program_.by_tail, source.left.name, text_, source.left.span.begin);
        break;
      case Kind::after:
      case Kind::every:
        refuse_if_assigned(source.span);
        node.kind = source.kind == Kind::after ? Node::Kind::after : Node::Kind::every;
        node.index = origin_.state;
        node.interval = interval(source.right);
        if (node.kind == Node::Kind::every && now_.constants().seconds(source.right) &&
            node.interval.units == 0)
          now_.error(source.right.span.begin, "the time of 'every' must be above 0");
        break;
      case Kind::played:
      case Kind::crosses:
      case Kind::fading:
      case Kind::event:
        refuse_if_assigned(source.span);
        node.kind = Node::Kind::playback;
        node.index = compile_play_term(unit_, text_, {looked_from(nesting)}, source);
        if (use_ == Use::expectation && source.kind == Kind::event &&
            program_.play_terms.back().event == no_index)
          now_.error(source.right.span.begin, "no clip has an event named " + cite(source.right.name));
        break;
      case Kind::reacted:
      case Kind::called: probe(source, node); break;
      case Kind::held:
      case Kind::within: window(source, nesting, node); break;
    }
    node.end = program_.nodes.count();
    program_.nodes[index] = node;
    return index;
  }

  std::vector<const syntax::Condition*> probes;

 private:
  void probe(const syntax::Condition& source, Node& node) {
    node.kind = Node::Kind::decision;
    node.index = static_cast<std::uint32_t>(probes.size());
    probes.push_back(&source);
  }

  /// A `within` is sampled whatever is active in the layer.
  [[nodiscard]] StateIndex looked_from(Nesting nesting) const {
    return nesting.in_within && origin_.state != no_state ? layer_of(program_, origin_.state).root
                                                          : origin_.state;
  }

  OperandResolver& resolver(Nesting nesting) { return nesting.in_window ? sampled_ : now_; }

  void refuse_if_assigned(syntax::Span span) {
    if (use_ == Use::assignment)
      now_.error(
          span.begin,
          now_.quote(span) +
              " cannot stand in an effect, which reads no time, trigger or decision; put it in a \"when\"");
  }

  void value(const syntax::Operand& source, Nesting nesting, Node& node) {
    if (const auto literal = now_.constants().as_literal(source)) {
      if (literal->kind != syntax::Operand::Kind::boolean)
        now_.error(source.span.begin, "the constant " + cite(source.name) + " is a number, not a condition");
      node.left.value = literal->truth ? 1 : 0;
      return;
    }
    if (const auto found = unit_.decisions.find(source.name);
        found != unit_.decisions.end() && source.field.empty()) {
      refuse_if_assigned(source.span);
      node.kind = Node::Kind::decision;
      node.index = found->second;
      return;
    }
    const auto variable = resolver(nesting).variable(source);
    if (!variable) return;
    node.left = variable->operand;
    if (variable->type.kind == ParameterType::trigger) {
      node.kind = Node::Kind::trigger;
      node.uses_trigger = true;
      refuse_if_assigned(source.span);
    } else if (variable->type.kind != ParameterType::boolean) {
      now_.error(source.span.begin, now_.describe(source, variable->type.kind) +
                                        " is not a condition; compare it, as in " +
                                        cite(syntax::quote_name(source.name) + example_for(variable->type)));
    }
  }

  /// A lone literal goes on the right, where it can take the other side's type.
  void comparison(const syntax::Condition& source, Nesting nesting, Node& node) {
    for (const syntax::Operand* side : {&source.left, &source.right}) {
      if (const auto type = resolver(nesting).peek_type(*side); type && type->is_symbolic())
        return compare_symbols(source, *side, *type, resolver(nesting), node);
    }
    const bool swapped =
        now_.constants().as_literal(source.left) && !now_.constants().as_literal(source.right);
    const syntax::Operand& first = swapped ? source.right : source.left;
    const syntax::Operand& second = swapped ? source.left : source.right;
    ExpressionCompiler left{resolver(nesting)};
    ExpressionCompiler right{resolver(nesting)};
    const bool has_left = left.push(first);
    const bool is_lone =
        has_left && first.kind == syntax::Operand::Kind::name && !now_.constants().as_literal(first);
    const TypedOperand subject{{}, is_lone ? left.type() : ParameterType::real};
    if (!right.push(second, is_lone || !has_left ? &subject : nullptr) || !has_left) return;
    if (left.type() != right.type()) {
      left.make_float();
      right.make_float();
    }
    if (!check_comparable(source.comparison, first, left.type(), second, right.type())) return;

    node.kind = Node::Kind::compare;
    node.comparison = swapped ? syntax::mirror(source.comparison) : source.comparison;
    node.type = left.type();
    node.left = left.finish();
    node.right = right.finish();
    node.left_span = telling_span(first);
    node.right_span = telling_span(second);
    if (first.kind == syntax::Operand::Kind::expression) add_inputs(left);
    if (second.kind == syntax::Operand::Kind::expression) add_inputs(right);
    if (node.left.kind != Operand::Kind::literal) return;
    node.comparison = syntax::mirror(node.comparison);
    std::swap(node.left, node.right);
    std::swap(node.left_span, node.right_span);
    if (node.left.kind != Operand::Kind::literal) return;
    node.kind = Node::Kind::truth;
    node.left.value = compare_bits(node.type, node.left.value, node.comparison, node.right.value) ? 1 : 0;
  }

  /// Empty where the text is the value already.
  static syntax::Span telling_span(const syntax::Operand& side) {
    const bool is_plain =
        side.kind == syntax::Operand::Kind::number || side.kind == syntax::Operand::Kind::boolean;
    return is_plain ? syntax::Span{} : side.span;
  }

  void add_inputs(const ExpressionCompiler& side) {
    for (Node input : side.inputs()) {
      input.end = program_.nodes.count() + 1;
      program_.nodes.push_back(input);
    }
  }

  /// `subject` is the side that is known to be an enum or an id.
  static void compare_symbols(const syntax::Condition& source, const syntax::Operand& subject,
                              const VariableType& type, OperandResolver& names, Node& node) {
    if (source.comparison < syntax::Comparison::equal)
      return names.error(subject.span.begin,
                         names.describe(subject, type.kind) + " can only be compared with == or !=");
    const syntax::Operand& other = &subject == &source.left ? source.right : source.left;
    const auto left = names.variable(subject);
    const auto right = names.symbol(other, subject, type);
    if (!left || !right) return;
    node.kind = Node::Kind::compare;
    node.comparison = source.comparison;
    node.type = type.kind;
    node.left = left->operand;
    node.right = *right;
    node.left_span = subject.span;
    if (right->kind != Operand::Kind::literal) node.right_span = other.span;
  }

  bool check_comparable(syntax::Comparison comparison, const syntax::Operand& left, ParameterType left_type,
                        const syntax::Operand& right, ParameterType right_type) {
    const auto refuse = [&](const syntax::Operand& side, ParameterType type, const std::string& cause) {
      now_.error(side.span.begin, now_.describe(side, type) + cause);
      return false;
    };
    constexpr auto trigger = ParameterType::trigger;
    if (left_type == trigger || right_type == trigger)
      return refuse(left_type == trigger ? left : right, trigger,
                    " cannot be compared; write it alone, or after '!'");
    if (left_type == ParameterType::boolean && comparison < syntax::Comparison::equal)
      return refuse(left, left_type, " can only be compared with == or !=");
    if (left_type == right_type) return true;
    now_.error(right.span.begin,
               left_type == ParameterType::boolean
                   ? now_.describe(left, left_type) + " takes true or false, not " + now_.quote(right.span)
                   : now_.quote(left.span) + " is a number, and cannot be compared with " +
                         now_.describe(right, right_type));
    return false;
  }

  Interval interval(const syntax::Operand& source) {
    if (const auto seconds = now_.constants().seconds(source)) {
      if (*seconds >= 0 && std::isfinite(*seconds)) return {.units = to_units(*seconds)};
    } else if (source.kind == syntax::Operand::Kind::name && source.field.empty() &&
               !now_.constants().as_literal(source)) {
      const auto variable = now_.variable(source);
      if (!variable) return {};
      if (variable->type.kind == ParameterType::real) return {.parameter = variable->operand.value};
    }
    now_.error(source.span.begin,
               "a time is zero or more seconds, from numbers and constants, or a float parameter alone");
    return {};
  }

  void window(const syntax::Condition& source, Nesting nesting, Node& node) {
    refuse_if_assigned(source.span);
    if (use_ == Use::lock)
      now_.error(source.span.begin, "a lock cannot have 'held' or 'within'; use 'after', or a parameter");
    Window window;
    window.held = source.kind == Kind::held;
    const Nesting inside{.in_window = true, .in_within = nesting.in_within || !window.held};
    window.condition = add(source.operands.front(), inside);
    if (source.operands.size() > 1) window.until = add(source.operands.back(), inside);
    window.interval = interval(source.right);
    if (program_.windows.size() == window_limit) {
      now_.error(source.span.begin, "more than " + std::to_string(window_limit) + " uses of held and within");
      return;
    }
    window.answer = unit_.cells.allocate(ParameterType::boolean);
    node.kind = Node::Kind::window;
    node.index = program_.windows.count();

    if (window.held && origin_.state != no_state) {
      window.source = origin_.state;
      helds_.all.push_back(node.index);
    }
    window.global = window.source == no_state || nesting.in_within;
    if (window.global) {
      program_.global_windows.push_back(node.index);
    } else {
      helds_.sampled.push_back(node.index);
    }
    program_.windows.push_back(window);
  }

  Use use_;
  Compilation& unit_;
  Program& program_;
  const model::Text& text_;
  Origin origin_;
  Helds& helds_;
  OperandResolver now_;
  /// Windows are sampled when no message is being delivered.
  OperandResolver sampled_;
};

std::uint32_t compile_text(Compilation& unit, const model::Text& text, Origin origin, Helds& helds, Use use) {
  if (text.empty()) return no_index;
  auto parsed = syntax::parse_condition(text.text);
  if (!parsed.value) {
    OperandResolver{unit, text, origin}.error(parsed.error.offset, std::move(parsed.error.message));
    return no_index;
  }
  return ConditionCompiler{unit, text, origin, helds, use}.add(*parsed.value, {});
}

}  // namespace

std::uint32_t compile_condition(Compilation& unit, const model::Text& text, Origin origin, Helds& helds) {
  return compile_text(unit, text, origin, helds, Use::when);
}

std::uint32_t compile_reaction_condition(Compilation& unit, const model::Reaction& reaction) {
  Helds none;
  const StateIndex includer = unit.scope(reaction.name).root;
  if (includer == no_state) return compile_condition(unit, reaction.when, {}, none);
  Rows<Node>& nodes = unit.program.nodes;
  const std::uint32_t both = nodes.count();
  nodes.push_back({.kind = Node::Kind::all});
  nodes.push_back({.kind = Node::Kind::in, .end = both + 2, .index = includer});
  const std::uint32_t own = compile_condition(unit, reaction.when, {}, none);
  nodes[both].uses_trigger = own != no_index && nodes[own].uses_trigger;
  nodes[both].end = nodes.count();
  return both;
}

std::vector<const syntax::Condition*> compile_expectation(Compilation& unit, const model::Text& text,
                                                          const syntax::Condition& condition) {
  Helds none;
  ConditionCompiler compiler{unit, text, {}, none, Use::expectation};
  compiler.add(condition, {});
  return std::move(compiler.probes);
}

std::uint32_t compile_lock(Compilation& unit, const model::Text& text, StateIndex state) {
  Helds none;
  return compile_text(unit, text, {state}, none, Use::lock);
}

std::uint32_t compile_assigned_condition(Compilation& unit, const model::Text& text,
                                         const syntax::Condition& condition, Origin origin) {
  Helds none;
  return ConditionCompiler{unit, text, {origin.state, origin.message}, none, Use::assignment}.add(condition,
                                                                                                  {});
}

}  // namespace flinch::detail
