#include "offline/lint/atoms.hpp"

#include <array>
#include <limits>
#include <map>
#include <utility>

namespace flinch::analysis {
namespace {

using detail::Node;
using detail::Operand;
using syntax::Comparison;

constexpr std::uint32_t sign_bit = 0x80000000;
constexpr std::int64_t infinity_bits = 0x7F800000;

Domain domain_of(ParameterType type) {
  using Int = std::numeric_limits<std::int32_t>;
  if (type == ParameterType::integer || type == ParameterType::id) return {Int::min(), Int::max()};
  return type == ParameterType::real ? Domain{-infinity_bits, infinity_bits, true} : Domain{};
}

/// Maps floats to integers in order, with no gaps. Both zeros map to 0.
std::int64_t ordinal(std::uint32_t bits, ParameterType type) {
  if (type != ParameterType::real) return static_cast<std::int32_t>(bits);
  const std::int64_t magnitude = bits & ~sign_bit;
  return (bits & sign_bit) != 0 ? -magnitude : magnitude;
}

class AtomFinder {
 public:
  AtomFinder(const detail::Program& program, Domains& domains) : program_(program), domains_(domains) {}

  Atom find(std::uint32_t index) {
    const Node& node = program_.nodes[index];
    switch (node.kind) {
      case Node::Kind::truth:
      case Node::Kind::trigger:
        return node.left.kind == Operand::Kind::literal ? Atom{}
                                                        : Atom{value_of(node.left, ParameterType::boolean)};
      case Node::Kind::decision: return {variable({decision, node.index}, {})};
      case Node::Kind::compare: return comparison(node);
      case Node::Kind::after:
        if (node.interval.parameter != detail::no_index)
          return {variable({wait, node.index, node.interval.parameter}, {})};
        return {variable({time, node.index}, {0, std::numeric_limits<std::int64_t>::max()}),
                Comparison::greater_equal, node.interval.units};
      case Node::Kind::every: return {variable({beat, shape(index)}, {})};
      case Node::Kind::window: return {variable({window, shape(index)}, {})};
      case Node::Kind::playback: return {variable({playback, shape(index)}, {})};
      default: return {};
    }
  }

 private:
  enum Category : std::uint64_t { value, order, decision, wait, time, beat, window, playback };
  using Key = std::array<std::uint64_t, 4>;

  /// Expressions that are worked out alike have the same.
  std::uint64_t identity(const Operand& operand) {
    std::uint64_t which = operand.value;
    if (operand.kind == Operand::Kind::expression) {
      std::vector<std::uint64_t> parts;
      for (const detail::Instruction& step : program_.instructions[program_.expressions[operand.value]])
        parts.insert(parts.end(), {static_cast<std::uint64_t>(step.code), step.slot, identity(step.operand)});
      which = expressions_.try_emplace(std::move(parts), expressions_.size()).first->second;
    }
    return static_cast<std::uint64_t>(operand.kind) << 32U | which;
  }

  Variable variable(const Key& key, Domain domain) {
    const auto slot = variables_.try_emplace(key);
    if (slot.second) slot.first->second = domains_.declare(domain);
    return slot.first->second;
  }

  Variable value_of(const Operand& operand, ParameterType type) {
    const Domain domain = type == ParameterType::enumeration
                              ? Domain{0, std::ssize(type_of(program_, operand).values) - 1}
                              : domain_of(type);
    return variable({value, identity(operand), static_cast<std::uint64_t>(domain.high)}, domain);
  }

  /// Two parameters share a variable for how they are ordered: below, equal to or above 0.
  Atom comparison(const Node& node) {
    if (node.right.kind == Operand::Kind::literal) {
      // Ids are only equal or not, so any numbering of those that are named will do.
      const std::int64_t number =
          node.type == ParameterType::id
              ? ids_.try_emplace({node.right.upper, node.right.value}, std::ssize(ids_)).first->second
              : ordinal(node.right.value, node.type);
      return {value_of(node.left, node.type), node.comparison, number};
    }
    const std::uint64_t left = identity(node.left);
    const std::uint64_t right = identity(node.right);
    const std::int64_t spread = left == right ? 0 : 1;
    const Key key{order, std::min(left, right), std::max(left, right), static_cast<std::uint64_t>(node.type)};
    return {variable(key, {-spread, spread, node.type == ParameterType::real}),
            left <= right ? node.comparison : syntax::mirror(node.comparison), 0};
  }

  /// A number that two nodes share exactly when they are written alike, and so always agree.
  std::uint64_t shape(std::uint32_t index) {
    if (const auto known = shape_of_.find(index); known != shape_of_.end()) return known->second;
    const Node& node = program_.nodes[index];
    std::vector<std::uint64_t> parts{static_cast<std::uint64_t>(node.kind),
                                     static_cast<std::uint64_t>(node.comparison),
                                     identity(node.left),
                                     identity(node.right),
                                     node.right.upper,
                                     static_cast<std::uint64_t>(node.interval.units),
                                     node.interval.parameter};
    if (node.kind == Node::Kind::window) {
      const detail::Window& sampled = program_.windows[node.index];
      parts.insert(parts.end(),
                   {sampled.held ? sampled.source + 1U : 0U,
                    static_cast<std::uint64_t>(sampled.interval.units), sampled.interval.parameter});
    } else if (node.kind == Node::Kind::playback) {
      const detail::PlayTerm& term = program_.play_terms[node.index];
      parts.push_back(term.named);
      for (const std::uint32_t answer : program_.lists[term.answers]) parts.push_back(answer);
    } else {
      parts.push_back(node.index);
    }
    for (std::uint32_t child = index + 1; child < node.end; child = program_.nodes[child].end)
      parts.push_back(shape(child));
    const std::uint64_t number = shapes_.try_emplace(std::move(parts), shapes_.size()).first->second;
    if (node.kind == Node::Kind::window) shape_of_[index] = number;
    return number;
  }

  const detail::Program& program_;
  Domains& domains_;
  std::map<Key, Variable> variables_;
  std::map<std::vector<std::uint64_t>, std::uint64_t> shapes_;
  std::map<std::vector<std::uint64_t>, std::uint64_t> expressions_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::int64_t> ids_;
  std::map<std::uint32_t, std::uint64_t> shape_of_;
};

}  // namespace

std::vector<Atom> find_atoms(const detail::Program& program, Domains& domains) {
  AtomFinder finder(program, domains);
  std::vector<Atom> atoms;
  atoms.reserve(program.nodes.size());
  for (std::uint32_t index = 0; index < program.nodes.count(); ++index) atoms.push_back(finder.find(index));
  return atoms;
}

}  // namespace flinch::analysis
