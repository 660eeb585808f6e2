#pragma once

#include <cstdint>

#include "base/spelling.hpp"
#include "program/blackboard.hpp"

namespace flinch::detail {

/// A condition as it was written, with its names resolved: what guards are lowered from, and what warnings
/// and explanations point into. No executor reads it.
///
/// A condition is its nodes in pre-order: the first operand follows its parent, and the next begins at `end`.
struct Node {
  enum class Kind : std::uint8_t {
    truth,     ///< `left`: a literal, a bool or a bool field
    trigger,   ///< `left`
    decision,  ///< `index`
    compare,   ///< `left comparison right`, as `type`; what its expressions read are the operands
    input,     ///< `left`, of `type`: a parameter or a field that an expression reads
    negation,
    all,
    any,
    in,        ///< the state `index`
    after,     ///< `interval`, in the state `index`, or since the start if that is `no_state`
    every,     ///< likewise
    window,    ///< the answer of the window `index`; its condition and its `until` are the operands
    playback,  ///< the term `index`, in `Program::play_terms`
  };

  Kind kind = Kind::truth;
  syntax::Comparison comparison = syntax::Comparison::equal;
  ParameterType type = ParameterType::boolean;
  /// Whether a trigger that can be used stands at or beneath this node.
  bool uses_trigger = false;
  std::uint32_t end = 0;
  std::uint32_t index = 0;
  Operand left{};
  Operand right{};
  Interval interval{};
  /// In the text of its `when`.
  syntax::Span span{};
  /// Of a comparison's sides. The right one's is empty if it is written as a plain value.
  syntax::Span left_span{};
  syntax::Span right_span{};
};

}  // namespace flinch::detail
