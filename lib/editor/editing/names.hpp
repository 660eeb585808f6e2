#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/editing/elements.hpp"
#include "flinch/catalog.hpp"
#include "flinch/model.hpp"
#include "flinch/result.hpp"

/// Adding, renaming and removing what a model holds. An edit that is refused leaves the model as it was.
namespace flinch::ui {

/// `stem` if it is free. Else its last digits give way to the first number from 2 that makes it so.
[[nodiscard]] std::string unused_name(const std::string& stem,
                                      const std::function<bool(std::string_view)>& taken);

/// Refuses a name that is empty, too long or taken.
Result<void> check_name(std::string_view name, bool taken);

/// Refuses to have what is inherited `verb`, such as "renamed".
Result<void> check_own(const model::Text& name, const char* verb);

/// Parameters, constants and decisions share one set of names.
[[nodiscard]] bool is_taken(const Model& model, Selection::Kind kind, std::string_view name);

[[nodiscard]] const TypeInfo* find_type(const Catalog& catalog, TypeKind kind, std::string_view name);

/// Each takes a free name and goes last.
Selection add_parameter(Model& model, ParameterType type);
Selection add_message(Model& model);
Selection add_constant(Model& model, const std::string& stem, Json value);
Selection add_clip(Model& model, model::Clip clip);
Selection add_event(Model& model, std::size_t clip, model::ClipEvent event);
/// It has the `draft_condition`.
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

Result<void> rename_enum_value(Model& model, std::size_t parameter, std::size_t value,
                               const std::string& name);

Result<Selection> move_reaction(Model& model, std::size_t from, std::size_t to);

/// Conditions and effects that name an element stay, and show as errors.
Result<void> remove(Model& model, Selections elements);

/// 0 for an enum or an id.
[[nodiscard]] double to_number(const Value& value);

}  // namespace flinch::ui
