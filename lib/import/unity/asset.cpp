#include "import/unity/asset.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/number.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::unity {
namespace {

template <class Integer>
std::optional<Integer> parse_whole_text(std::string_view text) {
  Integer number{};
  const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
  if (read.ec != std::errc{} || read.ptr != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Of `--- !u!1102 &-42`, which may go on with `stripped`.
std::optional<Object> parse_header(std::string_view line) {
  const std::size_t tag = line.find("!u!");
  const std::size_t anchor = line.find('&');
  if (!line.starts_with("---") || anchor == std::string_view::npos || tag > anchor) return std::nullopt;
  const std::string_view rest = line.substr(anchor + 1);
  const auto type = parse_whole_text<std::int32_t>(trim(line.substr(tag + 3, anchor - tag - 3)));
  const auto id = parse_integer(rest.substr(0, rest.find_first_of(" \t")));
  if (!type || !id) return std::nullopt;
  return Object{.type = ClassId{*type}, .id = FileId{*id}};
}

}  // namespace

const yaml::Document& Object::document() {
  if (!parsed) parsed = yaml::parse(text, line + 1);
  return *parsed;
}

const yaml::Node* Object::body() {
  const yaml::Node& root = document().root;
  const bool has_fields = !root.children.empty() && root.children.front().kind == yaml::Node::Kind::mapping;
  return has_fields && !document().error ? &root.children.front() : nullptr;
}

yaml::Node Object::single_field(std::string_view key) const {
  const std::size_t begin = text.find("\n  " + std::string(key) + ':');
  if (begin == std::string_view::npos) return {};
  std::size_t end = text.find('\n', begin + 1);
  while (end != std::string_view::npos) {
    const std::string_view next = text.substr(end + 1, text.find('\n', end + 1) - end - 1);
    if (!next.starts_with("   ") && !next.starts_with("  - ") && !trim(next).empty()) break;
    end = text.find('\n', end + 1);
  }
  yaml::Document field = yaml::parse(text.substr(begin, end - begin), line);
  if (field.error || field.root.children.empty()) return {};
  return std::move(field.root.children.front());
}

Asset::Asset(std::string name, std::string text, std::string guid)
    : source_(std::move(name), std::move(text)), guid_(std::move(guid)) {
  std::string_view rest = source_.text();
  while (!rest.empty()) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    const std::string_view from_line = rest;
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (auto object = parse_header(line)) {
      if (!objects_.empty()) {
        objects_.back().text.remove_suffix(from_line.size());
        sorted_ = sorted_ && objects_.back().id < object->id;
      }
      object->line = lines_.size();
      object->text = rest;
      index_.emplace(object->id, objects_.size());
      objects_.push_back(std::move(*object));
    }
    lines_.push_back(line);
  }
}

Object* Asset::find(FileId id) {
  const auto found = index_.find(id);
  return found == index_.end() ? nullptr : &objects_[found->second];
}

Diagnostic Asset::diagnose(Severity severity, std::string message, yaml::Mark mark) const {
  std::size_t offset = 0;
  if (!lines_.empty()) {
    const std::string_view line = lines_[std::min(mark.line, lines_.size() - 1)];
    const std::size_t column = mark.line < lines_.size() ? std::min(mark.column, line.size()) : line.size();
    offset = static_cast<std::size_t>(line.data() - source_.text().data()) + column;
  }
  Diagnostic diagnostic = source_.diagnose(severity, std::move(message), static_cast<Place>(offset));
  diagnostic.place = Place::none;  // It names no element of the model.
  return diagnostic;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_whole_text<std::int64_t>(text);
}

std::optional<double> parse_number(std::string_view text) {
  if (text == "Infinity" || text == "-Infinity") return text.starts_with('-') ? -HUGE_VAL : HUGE_VAL;
  if (text == "NaN") return std::nan("");
  const auto number = syntax::read_number(text);
  if (!number || !std::isfinite(number->single)) return std::nullopt;
  return syntax::read_number(syntax::spell(number->single))->value;
}

}  // namespace flinch::unity
