#include "io/json/printer.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "offline/syntax/syntax.hpp"

namespace flinch::io {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t width = 120;

std::string quoted(std::string_view text) {
  constexpr std::string_view special = "\"\\\b\f\n\r\t";
  constexpr std::string_view escapes = "\"\\bfnrt";
  constexpr std::string_view hex = "0123456789abcdef";
  std::string result = "\"";
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    if (code >= ' ' && byte != '"' && byte != '\\') {
      result += byte;
    } else if (const std::size_t index = special.find(byte); index != npos) {
      result += {'\\', escapes[index]};
    } else {
      result += {'\\', 'u', '0', '0', hex[code / 16U], hex[code % 16U]};
    }
  }
  return result + '"';
}

std::string spell_scalar(const Json& value) {
  switch (value.kind()) {
    case Json::Kind::boolean: return value.as_bool() ? "true" : "false";
    case Json::Kind::integer: return std::to_string(value.as_integer());
    case Json::Kind::string: return quoted(value.as_string());
    case Json::Kind::real: {
      const std::string text = syntax::spell(value.as_number());
      return text == "-0" ? "-0.0" : text;
    }
    default: return "null";
  }
}

std::string_view indentation(std::string_view line) { return line.substr(0, line.find_first_not_of(" \t")); }
bool breaks_line(std::string_view text) { return text.find('\n') != npos; }
std::string_view last_line_break(std::string_view space) {
  const std::size_t at = space.rfind('\n');
  return space.substr(at > 0 && space[at - 1] == '\r' ? at - 1 : at);
}
bool is_blank(std::string_view text) { return text.find_first_not_of(" \t\r\n") == npos; }

/// Such as a position or a size, which is never worth several lines.
bool is_few_numbers(const Json& value) {
  const std::vector<Json>& items = value.items();
  return !items.empty() && items.size() <= 3 && std::ranges::all_of(items, &Json::is_number);
}

class Printer {
 public:
  explicit Printer(const Original& original) : original_(&original), text_(original.text()) {
    const Node* root = original.root();
    if (root == nullptr) return;
    if (original.line(0).ends_with('\r')) newline_ = "\r\n";
    const std::string_view first = !root->has_children() ? "" : indentation(original.line(root[1].key_from));
    if (!first.empty()) step_ = first;
  }

  std::string file(const Json& json) {
    const Node* root = original_->root();
    const Entry entry{.value = &json, .origin = root};
    if (root == nullptr) {
      container(entry, Layout::lines);
      return std::move(out_) + '\n';
    }
    put(text_.substr(0, root->from));
    value(entry);
    put(text_.substr(root->to));
    return std::move(out_);
  }

  std::string fragment(const Json& json) {
    value({.value = &json});
    return std::move(out_);
  }

 private:
  enum class Layout : std::uint8_t {
    kept,   ///< spaced as the origin is; with no origin, on one line
    lines,  ///< a line for each child
  };

  /// Text that moves from lines indented by `from` to lines indented by `to`.
  struct Shift {
    std::string_view from;
    std::string to;
  };

  void value(Entry entry) {
    if (original_->unchanged(entry)) {
      copy(span(entry.origin->from, entry.origin->to), shift_here(entry.origin->from));
      return;
    }
    const Json::Kind kind = entry.value->kind();
    if (kind != Json::Kind::array && kind != Json::Kind::object) {
      put(spell_scalar(*entry.value));
      return;
    }
    const Node::Kind same = kind == Json::Kind::array ? Node::Kind::array : Node::Kind::object;
    if (entry.origin != nullptr && entry.origin->kind != same) entry.origin = nullptr;
    const bool empty = entry.value->items().empty() && entry.value->members().empty();
    if (trying_ || empty || is_few_numbers(*entry.value) || has_own_layout(entry.origin)) {
      container(entry, Layout::kept);
    } else if (!try_one_line(entry)) {
      container(entry, Layout::lines);
    }
  }

  /// Its author spread it over lines, or does not mind long ones.
  [[nodiscard]] bool has_own_layout(const Node* origin) const {
    if (origin == nullptr || !origin->has_children()) return false;
    const std::string_view line = original_->line(origin->from);
    return line.data() + line.size() < text_.data() + origin->to || line.size() > width + 1;
  }

  bool try_one_line(const Entry& entry) {
    const std::size_t size = out_.size();
    trying_ = line_start_;
    container(entry, Layout::kept);
    const bool fits = !overflowed();
    line_start_ = *std::exchange(trying_, std::nullopt);
    if (!fits) out_.resize(size);
    in_comment_ = false;
    return fits;
  }

  /// Leaves room for a comma.
  [[nodiscard]] bool overflowed() const {
    return trying_ && (line_start_ != *trying_ || out_.size() - line_start_ >= width);
  }

  void container(const Entry& entry, Layout layout) {
    const Node* origin = entry.origin;
    const std::string_view brackets = entry.value->kind() == Json::Kind::array ? "[]" : "{}";
    const Shift shift = origin != nullptr ? shift_here(origin->from) : Shift{{}, current_indentation()};
    const Frame frame = frame_of(origin);
    put(brackets.substr(0, 1));
    comment(frame.opening, shift);

    const std::vector<Entry> children = original_->children(entry);
    for (std::size_t index = 0; index < children.size() && !overflowed(); ++index) {
      const Entry& child = children[index];
      const Surroundings around = child.origin != nullptr ? original_->around(*child.origin) : Surroundings{};
      if (layout == Layout::lines) {
        start_line(shift.to + std::string(step_));
      } else {
        copy(space_before(children, index, origin, frame), shift);
      }
      if (in_comment_) start_line(shift.to + std::string(step_));
      member(child, around, brackets == "{}", index + 1 < children.size() || frame.trailing_comma);
    }

    const bool had_children = origin != nullptr && origin->has_children();
    if (!is_blank(frame.closing) || (layout == Layout::kept && had_children && !children.empty())) {
      copy(frame.closing, shift);
    } else if (layout == Layout::lines) {
      start_line(shift.to);
    }
    if (in_comment_) start_line(shift.to);
    put(brackets.substr(1));
  }

  /// How a container was spaced, whichever children it holds.
  struct Frame {
    std::string_view opening{};
    std::string_view before_first{};
    std::string_view between = " ";
    std::string_view closing{};
    bool trailing_comma = false;
  };

  [[nodiscard]] Frame frame_of(const Node* origin) const {
    Frame frame;
    if (origin == nullptr) return frame;
    frame.opening = remark_at(text_, origin->from + 1);
    frame.closing = span(origin->from + 1 + frame.opening.size(), origin->to - 1);
    for (const Node& child : *origin) {
      const Surroundings around = original_->around(child);
      const bool first = original_->previous(child) == nullptr;
      if (first) frame.before_first = around.space;
      if (breaks_line(around.space)) {
        frame.between = last_line_break(around.space);
      } else if (!first && !breaks_line(frame.between)) {
        frame.between = around.space;
      }
      frame.closing = around.closing;
      frame.trailing_comma = around.comma;
    }
    return frame;
  }

  [[nodiscard]] std::string_view space_before(const std::vector<Entry>& children, std::size_t index,
                                              const Node* parent, const Frame& frame) const {
    if (index == 0) return frame.before_first;
    const Node* origin = children[index].origin;
    if (origin == nullptr || origin->parent() != parent || original_->previous(*origin) == nullptr)
      return frame.between;
    return original_->around(*origin).space;
  }

  void member(const Entry& entry, const Surroundings& around, bool keyed, bool comma) {
    const Node* origin = entry.origin;
    const Shift shift = origin != nullptr ? shift_here(origin->key_from) : Shift{};
    copy(around.comments, shift);
    if (keyed) {
      const bool renamed = origin == nullptr || origin->key() != entry.key;
      put(renamed ? quoted(entry.key) : std::string(span(origin->key_from, original_->key_end(*origin))));
      copy(origin != nullptr ? span(original_->key_end(*origin), origin->from) : ": ", shift);
    }
    value(entry);
    if (comma || !is_blank(around.before_comma)) copy(around.before_comma, shift);
    if (comma) put(",");
    comment(around.remark, shift);
  }

  [[nodiscard]] std::string_view span(std::size_t from, std::size_t to) const {
    return text_.substr(from, to - from);
  }
  [[nodiscard]] std::string current_indentation() const {
    return std::string(indentation(std::string_view(out_).substr(line_start_)));
  }
  [[nodiscard]] Shift shift_here(std::size_t offset) const {
    return {indentation(original_->line(offset)), current_indentation()};
  }

  void comment(std::string_view gap, const Shift& shift) {
    copy(gap, shift);
    in_comment_ = ends_in_line_comment(gap);
  }

  void copy(std::string_view text, const Shift& shift) {
    for (std::size_t end = text.find('\n'); end != npos; end = text.find('\n')) {
      put(text.substr(0, end + 1));
      text.remove_prefix(end + 1);
      if (text.starts_with('\n') || text.starts_with('\r') || !text.starts_with(shift.from)) continue;
      put(shift.to);
      text.remove_prefix(shift.from.size());
    }
    put(text);
  }

  void start_line(const std::string& indent) {
    put(newline_);
    put(indent);
  }

  void put(std::string_view text) {
    out_ += text;
    if (const std::size_t last = text.rfind('\n'); last != npos) {
      line_start_ = out_.size() - (text.size() - last - 1);
      in_comment_ = false;
    }
  }

  const Original* original_;
  std::string_view text_;
  std::string_view newline_ = "\n";
  std::string_view step_ = "  ";
  std::string out_;
  std::size_t line_start_ = 0;
  /// The line so far ends in a `//` comment.
  bool in_comment_ = false;
  /// While a container is being tried on one line: where that line starts.
  std::optional<std::size_t> trying_;
};

}  // namespace

std::string print_file(const Json& value, const Original& original) { return Printer(original).file(value); }

std::string print_value(const Json& value) {
  const Original none;
  return Printer(none).fragment(value);
}

}  // namespace flinch::io
