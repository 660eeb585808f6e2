#include "import/unity/yaml.hpp"

#include <yaml.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace flinch::unity::yaml {
namespace {

/// Far deeper than Unity serializes, and shallow enough for a behaviour's fields to fit in `meta`.
constexpr std::size_t deepest = 48;

/// The code unit of a `\uXXXX` at the start of `text`, or 0.
std::uint32_t escaped_unit(std::string_view text) {
  std::uint32_t unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u")) return 0;
  return std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr == text.data() + 6 ? unit : 0;
}

/// Unity may escape a character past U+FFFF as a UTF-16 pair, which YAML forbids.
std::string join_surrogates(std::string_view text) {
  std::string joined;
  joined.reserve(text.size());
  for (std::size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\')) {
    joined += text.substr(0, at);
    text.remove_prefix(at);
    const std::uint32_t high = escaped_unit(text);
    const std::uint32_t low = high >> 10U == 0x36 ? escaped_unit(text.substr(6)) : 0;
    if (low >> 10U == 0x37) {
      const std::uint32_t code = 0x10000 + ((high & 0x3FFU) << 10U) + (low & 0x3FFU);
      joined += "\\U";
      for (int shift = 28; shift >= 0; shift -= 4) joined += "0123456789ABCDEF"[(code >> shift) & 15U];
      text.remove_prefix(12);
    } else {
      joined += text.substr(0, 2);
      text.remove_prefix(std::min<std::size_t>(2, text.size()));
    }
  }
  return joined += text;
}

class Parser {
 public:
  Parser(std::string_view text, std::size_t first_line)
      : text_(join_surrogates(text)), first_line_(first_line) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text_.data()),
                                 text_.size());
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  Document document() {
    Node root;
    root.mark.line = first_line_;
    if (advance() && advance() && event_.type == YAML_DOCUMENT_START_EVENT && advance() && read(root, 0) &&
        advance() && advance() && event_.type != YAML_STREAM_END_EVENT) {
      fail("a second document starts here");
    }
    return {std::move(root), std::move(error_)};
  }

 private:
  [[nodiscard]] Mark mark(const yaml_mark_t& local) const { return {first_line_ + local.line, local.column}; }

  bool fail(std::string message) {
    error_ = Error{std::move(message), mark(event_.start_mark)};
    return false;
  }

  bool advance() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return true;
    error_ =
        Error{parser_.problem != nullptr ? parser_.problem : "out of memory", mark(parser_.problem_mark)};
    if (parser_.error == YAML_READER_ERROR) {
      const std::string_view before = std::string_view(text_).substr(0, parser_.problem_offset);
      error_->mark = {first_line_ + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')),
                      0};
    }
    return false;
  }

  [[nodiscard]] std::string scalar() const {
    return {reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length};
  }

  /// Reads the node that the current event starts.
  bool read(Node& node, std::size_t depth) {
    node.mark = mark(event_.start_mark);
    if (event_.type == YAML_SCALAR_EVENT) {
      node.text = scalar();
      node.quoted = event_.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
      return true;
    }
    if (event_.type == YAML_ALIAS_EVENT) return fail("Unity writes no aliases");
    if (depth == deepest) return fail("values are nested more than " + std::to_string(deepest) + " deep");
    node.kind = event_.type == YAML_MAPPING_START_EVENT ? Node::Kind::mapping : Node::Kind::sequence;
    while (advance()) {
      if (event_.type == YAML_MAPPING_END_EVENT || event_.type == YAML_SEQUENCE_END_EVENT) return true;
      Node& child = node.children.emplace_back();
      if (node.kind == Node::Kind::mapping) {
        if (event_.type != YAML_SCALAR_EVENT) return fail("a key must be text");
        child.key = scalar();
        if (!advance()) return false;
      }
      if (!read(child, depth + 1)) return false;
    }
    return false;
  }

  std::string text_;
  std::size_t first_line_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::optional<Error> error_;
};

}  // namespace

const Node* Node::find(std::string_view wanted) const {
  const auto found =
      std::find_if(children.begin(), children.end(), [&](const Node& child) { return child.key == wanted; });
  return found == children.end() ? nullptr : &*found;
}

Document parse(std::string_view text, std::size_t first_line) { return Parser(text, first_line).document(); }

}  // namespace flinch::unity::yaml
