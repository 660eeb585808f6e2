#include "program/expansion.hpp"

#include <algorithm>
#include <set>

namespace flinch {
namespace detail {
namespace {

/// Null for a place in the model's own file.
const FileUse* use_at(const Model& model, Place place) {
  const auto at = static_cast<std::uint32_t>(place);
  if (model.expansion.get() == nullptr || place == Place::none) return nullptr;
  const std::vector<FileUse>& uses = model.expansion->uses;
  const auto after = std::ranges::upper_bound(uses, at, {}, &FileUse::begin);
  return after == uses.begin() ? nullptr : &*(after - 1);
}

Diagnostic point_at(const Model& model, Severity severity, std::string message, Place place,
                    std::optional<std::size_t> offset) {
  const FileUse* use = use_at(model, place);
  const std::optional<Source>& source = use != nullptr ? use->source : model.source;
  if (!source) return {.severity = severity, .message = std::move(message)};
  if (use != nullptr) place = Place{static_cast<std::uint32_t>(place) - use->begin};
  return source->diagnose(severity, std::move(message),
                          offset ? source->inside_string(place, *offset) : place);
}

void list_files(const Model& model, std::set<const Model*>& seen, std::vector<std::string>& names) {
  if (!seen.insert(&model).second) return;
  if (model.source && std::ranges::find(names, model.source->name()) == names.end())
    names.push_back(model.source->name());
  for (const model::UsedClipFile& file : model.clip_files) {
    if (file.contents.get() != nullptr && std::ranges::find(names, file.contents->path) == names.end())
      names.push_back(file.contents->path);
  }
  for (const model::UsedFile& file : model.files) {
    if (file.model.get() != nullptr) list_files(*file.model, seen, names);
  }
}

}  // namespace

const Model* find_used_file(const Model& model, std::string_view path) {
  const auto found = std::ranges::find(model.files, path, &model::UsedFile::path);
  return path.empty() || found == model.files.end() ? nullptr : found->model.get();
}

std::string_view file_name(const Model& model) {
  if (!model.source) return {};
  const std::string_view path = model.source->name();
  return path.substr(path.find_last_of("/\\") + 1);
}

std::string use_note(bool is_included, const Diagnostic& from) {
  const std::string line =
      from.line == 0 ? "" : ':' + std::to_string(from.line) + ':' + std::to_string(from.column);
  return (is_included ? "included from " : "extended by ") + from.file + line;
}

}  // namespace detail

const Model& as_written(const Model& model) {
  return model.expansion.get() != nullptr ? model.expansion->written : model;
}

std::vector<std::string> files_of(const Model& model) {
  std::set<const Model*> seen;
  std::vector<std::string> names;
  detail::list_files(model, seen, names);
  return names;
}

Diagnostic diagnose(const Model& model, Severity severity, std::string message, Place place,
                    std::optional<std::size_t> offset) {
  Diagnostic diagnostic = detail::point_at(model, severity, std::move(message), place, offset);
  diagnostic.place = place;
  diagnostic.offset = static_cast<std::uint32_t>(offset.value_or(0));
  for (const detail::FileUse* use = detail::use_at(model, place); use != nullptr;
       use = detail::use_at(model, use->from)) {
    const Diagnostic from = detail::point_at(model, severity, {}, use->from, {});
    if (!from.file.empty()) diagnostic.notes.push_back(detail::use_note(use->is_included, from));
  }
  return diagnostic;
}

}  // namespace flinch
