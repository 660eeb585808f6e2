#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/forms/form.hpp"

/// What each kind of element has beyond its name and its comments.
namespace flinch::ui {

void show_form(Form& form, Model& file);
void show_form(Form& form, model::Constant& constant);
void show_form(Form& form, model::Parameter& parameter);
void show_form(Form& form, model::Decision& decision);
void show_form(Form& form, model::Message& message);
void show_form(Form& form, model::Reaction& reaction);
void show_form(Form& form, model::Clip& clip);
void show_form(Form& form, model::ClipEvent& event);
void show_form(Form& form, model::State& state);
void show_form(Form& form, model::Transition& transition);

// Sections that several of them have.

void show_meta(Form& form, Json& meta);
void show_actions(Form& form, std::vector<model::Action>& actions);
/// A widget for each field of an action or a decision.
void show_type_fields(Form& form, TypeKind kind, const std::string& type, Json& fields);
/// The catalog's types of one kind, and without the game's catalog, a field for any other.
[[nodiscard]] std::optional<std::string> choose_from_catalog(Form& form, TypeKind kind);

/// What a leaf plays, or how a layer is mixed.
void show_playback(Form& form, model::State& state);
/// The file that a state includes, with its exits and constants.
void show_include(Form& form, model::State& state);
/// The file's base and its clip files.
void show_used_files(Form& form, Model& file);
/// Where the selected element comes from, and what this file overrides in it.
void show_inheritance(Form& form);

/// An object as a line for each key. `is_hidden` picks those to leave out.
void show_pairs(Form& form, Json& object, const std::function<bool(std::string_view key)>& is_hidden);
/// Text that is not JSON is a string, unless it begins as a list, an object or a quoted string does.
void show_json_value(Form& form, Json& value, const char* placeholder);

}  // namespace flinch::ui
