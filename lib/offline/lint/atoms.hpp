#pragma once

#include <cstdint>
#include <vector>

#include "offline/lint/domains.hpp"
#include "program/program.hpp"

namespace flinch::analysis {

/// A leaf of a condition, or a window's answer, as `variable comparison value`.
struct Atom {
  Variable variable = Variable::none;
  syntax::Comparison comparison = syntax::Comparison::equal;
  std::int64_t value = 1;
};

/// One for each node, with its variable declared in `domains`. Nodes that test one thing share a variable.
[[nodiscard]] std::vector<Atom> find_atoms(const detail::Program& program, Domains& domains);

[[nodiscard]] inline bool is_parameter(const detail::Operand& operand) {
  return operand.kind == detail::Operand::Kind::number || operand.kind == detail::Operand::Kind::flag;
}

/// Visits the parameters that one node reads.
template <class Visit>
void for_parameters(const detail::Program& program, const detail::Node& node, Visit visit) {
  if (is_parameter(node.left)) visit(node.left.value);
  if (is_parameter(node.right)) visit(node.right.value);
  const bool is_window = node.kind == detail::Node::Kind::window;
  const detail::Interval& interval = is_window ? program.windows[node.index].interval : node.interval;
  if (interval.parameter != detail::no_index) visit(interval.parameter);
}

/// Visits the parameters that a whole condition reads. `condition` is its first node, or none.
template <class Visit>
void for_parameters_in(const detail::Program& program, std::uint32_t condition, Visit visit) {
  if (condition == detail::no_index) return;
  for (const detail::Node& node : program.nodes[{condition, program.nodes[condition].end}])
    for_parameters(program, node, visit);
}

}  // namespace flinch::analysis
