#include <cmath>

#include "base/suggest.hpp"
#include "offline/lower/compilation.hpp"
#include "offline/lower/operands.hpp"
#include "program/numbers.hpp"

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

class ConditionCompiler {
 public:
  ConditionCompiler(Compilation& unit, const model::Text& text, Origin origin, Helds& helds)
      : unit_(unit),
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
    switch (source.kind) {
      case Kind::value: value(source.left, nesting, node); break;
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
        node.index =
            resolve_state(unit_, program_.by_tail, source.left.name, text_.place, source.left.span.begin);
        break;
      case Kind::after:
        if (nesting.in_window) now_.error(source.span.begin, "after cannot stand inside held or within");
        node.kind = Node::Kind::after;
        node.index = origin_.state;
        node.interval = interval(source.right);
        break;
      case Kind::held:
      case Kind::within: window(source, nesting, node); break;
    }
    node.end = program_.nodes.count();
    program_.nodes[index] = node;
    return index;
  }

 private:
  OperandResolver& resolver(Nesting nesting) { return nesting.in_window ? sampled_ : now_; }

  void value(const syntax::Operand& source, Nesting nesting, Node& node) {
    if (source.kind == syntax::Operand::Kind::boolean) {
      node.left.value = source.truth ? 1 : 0;
      return;
    }
    if (const auto found = unit_.decisions.find(source.name);
        found != unit_.decisions.end() && source.field.empty()) {
      node.kind = Node::Kind::decision;
      node.index = found->second;
      return;
    }
    const auto variable = resolver(nesting).variable(source);
    if (!variable) return;
    node.left = variable->operand;
    if (variable->type == ParameterType::trigger) {
      node.kind = Node::Kind::trigger;
      node.uses_trigger = true;
    } else if (variable->type != ParameterType::boolean) {
      now_.error(source.span.begin, OperandResolver::describe(source, variable->type) +
                                        " is not a condition; compare it, as in " +
                                        cite(syntax::quote_name(source.name) + " > 0"));
    }
  }

  void comparison(const syntax::Condition& source, Nesting nesting, Node& node) {
    node.kind = Node::Kind::compare;
    node.comparison = source.comparison;
    const auto left = resolver(nesting).variable(source.left);
    if (!left) {
      if (source.right.kind == syntax::Operand::Kind::name) resolver(nesting).variable(source.right);
      return;
    }
    const bool orders =
        source.comparison != syntax::Comparison::equal && source.comparison != syntax::Comparison::not_equal;
    if (left->type == ParameterType::trigger || (left->type == ParameterType::boolean && orders)) {
      now_.error(source.span.begin, OperandResolver::describe(source.left, left->type) +
                                        (left->type == ParameterType::trigger
                                             ? " cannot be compared; write it alone, or after '!'"
                                             : " can only be compared with == or !="));
      return;
    }
    node.left = left->operand;
    node.type = left->type;
    node.right = resolver(nesting).value_for(source.left, left->type, source.right).value_or(Operand{});
  }

  Interval interval(const syntax::Operand& source) {
    if (source.kind == syntax::Operand::Kind::number && source.number >= 0 && std::isfinite(source.number)) {
      return {.units = to_units(source.number)};
    }
    if (source.kind == syntax::Operand::Kind::name && source.field.empty()) {
      const auto variable = now_.variable(source);
      if (!variable) return {};
      if (variable->type == ParameterType::real) return {.parameter = variable->operand.value};
    }
    now_.error(source.span.begin, "a time is zero or more seconds, or a float parameter");
    return {};
  }

  void window(const syntax::Condition& source, Nesting nesting, Node& node) {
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

  Compilation& unit_;
  Program& program_;
  const model::Text& text_;
  Origin origin_;
  Helds& helds_;
  OperandResolver now_;
  /// Windows are sampled when no message is being delivered.
  OperandResolver sampled_;
};

}  // namespace

std::uint32_t compile_condition(Compilation& unit, const model::Text& text, Origin origin, Helds& helds) {
  if (text.empty()) return no_index;
  auto parsed = syntax::parse_condition(text.text);
  if (!parsed.value) {
    OperandResolver{unit, text, origin}.error(parsed.error.offset, std::move(parsed.error.message));
    return no_index;
  }
  return ConditionCompiler{unit, text, origin, helds}.add(*parsed.value, {});
}

}  // namespace flinch::detail
