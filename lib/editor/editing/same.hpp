#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "flinch/model.hpp"

/// Whether two parts of a model say the same, wherever they were written.
namespace flinch::ui {

template <class Plain>
[[nodiscard]] bool same(const Plain& a, const Plain& b) {
  return a == b;
}
template <class Item>
[[nodiscard]] bool same(const std::vector<Item>& a, const std::vector<Item>& b);
template <class Item>
[[nodiscard]] bool same(const std::optional<Item>& a, const std::optional<Item>& b);

[[nodiscard]] inline bool same(const model::Text& a, const model::Text& b) { return a.text == b.text; }
[[nodiscard]] bool same(const model::Constant& a, const model::Constant& b);
[[nodiscard]] bool same(const model::MessageField& a, const model::MessageField& b);
[[nodiscard]] bool same(const model::Action& a, const model::Action& b);
[[nodiscard]] bool same(const model::ClipEvent& a, const model::ClipEvent& b);
[[nodiscard]] bool same(const model::BlendPoint& a, const model::BlendPoint& b);
[[nodiscard]] bool same(const model::Motion& a, const model::Motion& b);
[[nodiscard]] bool same(const model::SyncedPlay& a, const model::SyncedPlay& b);
[[nodiscard]] bool same(const model::WeightedTarget& a, const model::WeightedTarget& b);
[[nodiscard]] bool same(const model::Transition& a, const model::Transition& b);

template <class Item>
bool same(const std::vector<Item>& a, const std::vector<Item>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const Item& x, const Item& y) { return same(x, y); });
}

template <class Item>
bool same(const std::optional<Item>& a, const std::optional<Item>& b) {
  return a && b ? same(*a, *b) : a.has_value() == b.has_value();
}

template <auto... Members, class Object>
[[nodiscard]] bool same_in(const Object& a, const Object& b) {
  return (same(a.*Members, b.*Members) && ...);
}

}  // namespace flinch::ui
