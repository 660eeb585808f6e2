#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/editing/selection.hpp"
#include "flinch/catalog.hpp"
#include "flinch/model.hpp"
#include "flinch/result.hpp"

/// Adding, renaming and removing what a model holds. An edit that is refused leaves the model as it was.
namespace flinch::ui {

template <class Element>
[[nodiscard]] bool has_name(const std::vector<Element>& elements, std::string_view name) {
  return std::any_of(elements.begin(), elements.end(), [&](const Element& e) { return e.name.text == name; });
}

/// Moves one item to where another stands, keeping the order of the rest.
template <class Item>
void reorder(std::vector<Item>& items, std::size_t from, std::size_t to) {
  for (; from < to; ++from) std::swap(items[from], items[from + 1]);
  for (; from > to; --from) std::swap(items[from], items[from - 1]);
}

template <class Item>
void erase_at(std::vector<Item>& items, std::size_t index) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

/// `stem`, or `stem` and the first number from 2 that is not taken.
[[nodiscard]] std::string unused_name(const std::string& stem,
                                      const std::function<bool(std::string_view)>& taken);

/// Refuses a name that is empty, too long or taken.
Result<void> check_name(std::string_view name, bool taken);

[[nodiscard]] const TypeInfo* find_type(const Catalog& catalog, TypeKind kind, std::string_view name);

/// Each takes a free name and goes last.
Selection add_parameter(Model& model, ParameterType type);
Selection add_message(Model& model);
Selection add_reaction(Model& model);
/// If `user` is a transition or a reaction, its condition then needs the decision too.
Selection add_decision(Model& model, const std::string& type, Selection user = {});
/// `owner` is a state or a reaction.
Result<Selection> add_action(Model& model, Selection owner, const std::string& type);

/// Keeps the starting value where the new type can hold it, and drops what only a trigger has.
void set_type(model::Parameter& parameter, ParameterType type);

/// Updates every reference, in conditions, effects and tied fields, and records a parameter's or state's
/// former name. Where the catalog lacks a type, any field that holds a number parameter's name counts as
/// tied.
Result<void> rename(Model& model, Selection element, const std::string& name, const Catalog& catalog);
Result<void> rename_field(Model& model, std::size_t message, std::size_t field, const std::string& name);

/// Conditions and effects that name the element stay, and show as errors.
void remove(Model& model, Selection element);

/// Whether the model has such an element.
[[nodiscard]] bool exists(const Model& model, Selection element);

/// 0 for an enum or an id.
[[nodiscard]] double to_number(const Value& value);

}  // namespace flinch::ui
