#pragma once

#include <span>
#include <string>

#include "flinch/model.hpp"

namespace flinch::ui {

/// One key of an element, which a variant can give another value.
template <class Element>
struct Key {
  /// How a variant's value meets the inherited one.
  enum class Rule : std::uint8_t {
    replaces,
    /// The same, and it may be false or empty.
    clears,
    /// Piece by piece, as objects and transitions do.
    merges,
  };

  const char* name;
  Rule rule;
  bool (*same)(const Element& a, const Element& b);
  void (*copy)(Element& to, const Element& from);
  /// Empty if the element does not give it.
  std::string (*spell)(const Element& element);
  /// Whether it is a list with an item that an included file wrote, whose names mean nothing elsewhere.
  bool (*has_included_item)(const Element& element);
};

template <class Element>
[[nodiscard]] std::span<const Key<Element>> keys_of();
template <>
std::span<const Key<Model>> keys_of();
template <>
std::span<const Key<model::Constant>> keys_of();
template <>
std::span<const Key<model::Parameter>> keys_of();
template <>
std::span<const Key<model::Decision>> keys_of();
template <>
std::span<const Key<model::Message>> keys_of();
template <>
std::span<const Key<model::Clip>> keys_of();
template <>
std::span<const Key<model::Reaction>> keys_of();
template <>
std::span<const Key<model::State>> keys_of();

}  // namespace flinch::ui
