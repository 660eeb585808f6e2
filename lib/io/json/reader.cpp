#include "io/json/reader.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/suggest.hpp"

namespace flinch::io {
namespace {

using detail::cite;

std::string subject(const Node& node) {
  if (node.is_member()) return cite(node.key());
  return node.parent() == nullptr ? "the file" : "each item of " + subject(*node.parent());
}

std::string describe(const Node& node) {
  if (node.kind == Node::Kind::array) return "a list";
  if (node.kind == Node::Kind::object) return "an object";
  if (node.kind == Node::Kind::string) return "the string " + cite(node.text());
  constexpr std::size_t longest = 40;
  return node.text().size() > longest ? cite(node.text()) : std::string(node.text());
}

/// "a, b or c".
std::string listing(std::span<const std::string_view> names, std::string_view last_joint) {
  std::string text;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index > 0) text += index + 1 == names.size() ? last_joint : ", ";
    text += names[index];
  }
  return text;
}

/// The name that `written` misspells or is another word for, or nothing.
std::string_view meant_by(std::string_view written, std::span<const std::string_view> names) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 20> synonyms{
      {{"boolean", "bool"},   {"integer", "int"}, {"double", "float"},    {"number", "float"},
       {"real", "float"},     {"text", "string"}, {"default", "value"},   {"if", "when"},
       {"condition", "when"}, {"guard", "when"},  {"target", "to"},       {"goto", "to"},
       {"run", "do"},         {"update", "do"},   {"effects", "do"},      {"on_enter", "enter"},
       {"on_exit", "exit"},   {"entry", "enter"}, {"children", "states"}, {"params", "parameters"}}};
  detail::Suggestion suggestion(written);
  for (const std::string_view name : names) suggestion.consider(name);
  std::string_view meant = suggestion.nearest();
  for (const auto& [other, ours] : synonyms) {
    if (other == written) meant = ours;
  }
  const auto found = std::find(names.begin(), names.end(), meant);
  return found == names.end() ? std::string_view() : *found;
}

std::string hint(std::string_view meant) {
  return meant.empty() ? "" : "; did you mean " + cite(meant) + '?';
}

bool same_but_for_case(std::string_view written, std::string_view lower) {
  return std::equal(written.begin(), written.end(), lower.begin(), lower.end(),
                    [](char a, char b) { return a == b || (a >= 'A' && a <= 'Z' && a - 'A' == b - 'a'); });
}

}  // namespace

const Node* find_member(const Node& object, std::string_view key) {
  for (const Node& member : object) {
    if (member.key() == key) return &member;
  }
  return nullptr;
}

const Node* Keys::operator[](std::string_view key) const {
  for (const auto& [name, node] : members_) {
    if (name == key) return node;
  }
  return nullptr;
}

void Reader::mismatch(const Node& node, std::string_view wanted, std::string_view advice) {
  error(node.place(),
        subject(node) + " must be " + std::string(wanted) + ", not " + describe(node) + std::string(advice));
}

bool Reader::is(const Node* node, Node::Kind kind, std::string_view wanted) {
  if (node == nullptr) return false;
  if (node->kind != kind) mismatch(*node, wanted);
  return node->kind == kind;
}

Keys Reader::keys(const Node& object, std::string_view owner, std::initializer_list<std::string_view> known) {
  Keys keys;
  keys.members_.reserve(std::min<std::size_t>(object.extent() - 1, known.size()));
  const std::span<const std::string_view> names(known.begin(), known.size());
  each(&object, Node::Kind::object, [&](const Node& member) {
    if (std::find(known.begin(), known.end(), member.key()) != known.end()) {
      keys.members_.emplace_back(member.key(), &member);
      return;
    }
    const std::string_view meant = meant_by(member.key(), names);
    error(member.key_place(),
          "unknown key " + cite(member.key()) + " in " + std::string(owner) +
              (meant.empty() ? "; its keys are " + listing(names, " and ") : hint(meant)));
    if (!meant.empty() && find_member(object, meant) == nullptr) keys.members_.emplace_back(meant, &member);
  });
  return keys;
}

const Node* Reader::required(const Node& object, std::string_view owner, std::string_view key,
                             const Node* member) {
  if (member == nullptr) error(object.place(), std::string(owner) + " needs a " + cite(key));
  return member;
}

bool Reader::version(const Node& root, std::string_view key, std::string_view file_kind) {
  if (!is(&root, Node::Kind::object, "an object in { }")) return false;
  const Node* node = find_member(root, key);
  const std::string current = std::to_string(format_version);
  if (node == nullptr) {
    error(root.place(), std::string(file_kind) + " starts with its format version: \"" + std::string(key) +
                            "\": " + current);
    return true;
  }
  const double written = node->kind == Node::Kind::number ? json(node).as_number() : 0;
  if (written > format_version) {
    error(node->place(), "this file has format version " + describe(*node) +
                             ", but this flinch reads only up to version " + current + "; update flinch");
    return false;
  }
  if (written != format_version) mismatch(*node, "the format version, " + current);
  return true;
}

model::Text Reader::text(const Node* node) {
  if (node == nullptr) return {};
  // A stand-in keeps the key from seeming absent too.
  const bool stand_in = !is(node, Node::Kind::string, "a string") && node->text().empty();
  return {std::string(stand_in ? "?" : node->text()), node->place()};
}

std::optional<bool> Reader::boolean(const Node* node) {
  if (!is(node, Node::Kind::boolean, "true or false")) return std::nullopt;
  return node->text() == "true";
}

std::optional<syntax::Number> Reader::number(const Node* node) {
  if (!is(node, Node::Kind::number, "a number")) return std::nullopt;
  const std::optional<syntax::Number> number = syntax::read_number(node->text());
  if (number && std::isfinite(number->value)) return number;
  error(node->place(), "this number is too large");
  return std::nullopt;
}

std::optional<std::int64_t> Reader::integer(const Node* node, std::int64_t least, std::int64_t most) {
  if (!is(node, Node::Kind::number, "a whole number")) return std::nullopt;
  const double value = json(node).as_number();
  if (std::trunc(value) != value) {
    mismatch(*node, "a whole number");
  } else if (value < static_cast<double>(least) || value > static_cast<double>(most)) {
    mismatch(*node, "from " + std::to_string(least) + " to " + std::to_string(most));
  } else {
    return static_cast<std::int64_t>(value);
  }
  return std::nullopt;
}

std::optional<std::size_t> Reader::choice(const Node* node, std::span<const std::string_view> names) {
  if (node == nullptr) return std::nullopt;
  const auto index_of = [names](std::string_view written) -> std::optional<std::size_t> {
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (same_but_for_case(written, names[index])) return index;
    }
    return std::nullopt;
  };
  const std::string_view written = node->kind == Node::Kind::string ? node->text() : "";
  if (const std::optional<std::size_t> index = index_of(written)) return index;
  const std::string_view meant = meant_by(written, names);
  mismatch(*node, listing(names, " or "), hint(meant));
  return index_of(meant);
}

Json Reader::json(const Node* node, std::size_t depth) {
  if (node == nullptr) return {};
  Json value;
  if (node->kind == Node::Kind::boolean) {
    value = node->text() == "true";
  } else if (node->kind == Node::Kind::string) {
    value = std::string(node->text());
  } else if (node->kind == Node::Kind::number) {
    std::int64_t whole = 0;
    const char* end = node->text().data() + node->text().size();
    const std::from_chars_result read = std::from_chars(node->text().data(), end, whole);
    value = read.ec == std::errc() && read.ptr == end ? Json(whole)
                                                      : Json(number(node).value_or(syntax::Number{}).value);
  } else if (node->kind != Node::Kind::null && depth == limits::nesting) {
    error(node->place(), "this value nests more than " + std::to_string(limits::nesting) + " deep");
  } else if (node->kind == Node::Kind::array) {
    std::vector<Json> items;
    items.reserve(node->count_children());
    each(node, node->kind, [&](const Node& item) { items.push_back(json(&item, depth + 1)); });
    value = Json::array(std::move(items));
  } else if (node->kind == Node::Kind::object) {
    std::vector<Json::Member> members;
    members.reserve(node->count_children());
    each(node, node->kind, [&](const Node& member) {
      members.push_back({std::string(member.key()), json(&member, depth + 1), kept(member.key_place())});
    });
    value = Json::object(std::move(members));
  }
  value.set_place(kept(node->place()));
  return value;
}

}  // namespace flinch::io
