#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flinch/model.hpp"

/// The parts of a model in brief, for people to read. What is absent gives an empty text.
namespace flinch::ui {

/// Such as `2.5` or `[1, 4]`.
[[nodiscard]] std::string summary(const Json& value);
[[nodiscard]] inline std::string summary(const model::Text& text) { return text.text; }
[[nodiscard]] std::string summary(const model::Constant& constant);
[[nodiscard]] std::string summary(const model::MessageField& field);
[[nodiscard]] std::string summary(const model::Action& action);
[[nodiscard]] std::string summary(const model::ClipEvent& event);
[[nodiscard]] std::string summary(const model::Motion& motion);
[[nodiscard]] std::string summary(const model::SyncedPlay& entry);
[[nodiscard]] std::string summary(const model::Transition& transition);

template <class Item>
[[nodiscard]] std::string summary(const std::vector<Item>& items) {
  std::string list;
  for (const Item& item : items) list += (&item == items.data() ? "" : ", ") + summary(item);
  return list;
}

/// Such as `to Run`, `pushes Menu` or `stays`.
[[nodiscard]] std::string destination_of(const model::Transition& transition);
/// Its message and its condition, such as `on hit: hp > 0`, or `always`.
[[nodiscard]] std::string guard_of(const model::Transition& transition);
[[nodiscard]] std::string guard_of(const model::Text& when);

[[nodiscard]] const char* blend_name(model::Blend blend);

}  // namespace flinch::ui
