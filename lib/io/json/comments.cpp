#include <algorithm>
#include <array>

#include "flinch/io.hpp"
#include "io/json/document.hpp"
#include "io/json/gap.hpp"

namespace flinch::io {
namespace {

constexpr std::string_view white_space = " \t\r\n";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

/// Each line trimmed, with `separator` between them.
std::string joined_lines(std::string_view text, std::string_view separator) {
  std::string result;
  for (std::size_t end = 0; (end = text.find_first_of("\r\n")) != std::string_view::npos;) {
    result.append(trimmed(text.substr(0, end))).append(separator);
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  return result.append(trimmed(text));
}

std::string without_marks(std::string_view comments) {
  std::string text;
  for (; !comments.empty(); comments = trimmed(comments)) {
    const bool is_block = comments.starts_with("/*");
    const std::size_t end =
        std::min(is_block ? comments.find("*/", 2) : comments.find_first_of("\r\n"), comments.size());
    text.append(comments.substr(2, end - 2)).append("\n");
    comments.remove_prefix(std::min(end + (is_block ? 2 : 0), comments.size()));
  }
  return joined_lines(trimmed(text), "\n");
}

class CommentFinder {
 public:
  explicit CommentFinder(std::string_view text) : text_(text) {}

  /// `owner` has the element and the key for what is inside `node`.
  void search(const Node& node, const Comment& owner, bool is_element) {
    constexpr std::array<std::string_view, 10> lists{"constants", "parameters", "decisions", "messages",
                                                     "clips",     "events",     "reactions", "layers",
                                                     "states",    "transitions"};
    if (!node.is_container()) return;
    const bool holds_elements = !is_element && node.key() == owner.key && node.up != 0 &&
                                (node.parent()->up == 0 || node.parent()->place() == owner.element) &&
                                std::ranges::find(lists, node.key()) != lists.end();
    const std::string_view opening = remark_at(text_, node.from + 1);
    add(opening, owner);
    const std::size_t first = node.from + 1 + opening.size();
    std::string_view closing = text_.substr(first, node.to - 1 - first);
    std::size_t previous = node.from + 1;
    for (const Node& child : node) {
      Comment inner = holds_elements ? Comment{.element = child.place()} : owner;
      if (is_element) inner.key = child.key();
      const Surroundings around = surroundings(text_, previous, child.key_from, child.to);
      add(around.comments, inner);
      search(child, inner, holds_elements);
      add(around.before_comma, inner);
      add(around.remark, inner);
      closing = around.closing;
      previous = child.to;
    }
    add(closing, owner);
  }

  void add(std::string_view gap, Comment comment) {
    const std::size_t mark = gap.find('/');
    if (mark == std::string_view::npos) return;
    gap = trimmed(gap.substr(mark));
    comment.text = without_marks(gap);
    comment.begin = static_cast<std::size_t>(gap.data() - text_.data());
    comment.end = comment.begin + gap.size();
    found.push_back(std::move(comment));
  }

  std::vector<Comment> found;

 private:
  std::string_view text_;
};

std::string block_comment(std::string text, const std::string& line_break) {
  for (std::size_t at = 0; (at = text.find("*/", at)) != std::string::npos;) text.insert(++at, " ");
  return "/* " + joined_lines(text, line_break + "   ") + " */";
}

}  // namespace

std::vector<Comment> comments_in(const Source& source) {
  const std::string_view text = source.text();
  if (text.find("//") == std::string_view::npos && text.find("/*") == std::string_view::npos) return {};
  Report ignored(source);
  const Document document(source, ignored);
  const Node* root = document.root();
  if (root == nullptr) return {};
  CommentFinder finder(text);
  finder.add(text.substr(0, root->from), {});
  finder.search(*root, {}, true);
  finder.add(text.substr(root->to), {});
  return std::move(finder.found);
}

std::string with_comment(const Source& source, const Comment& comment) {
  std::string text = source.text();
  const std::string words{trimmed(comment.text)};
  const bool is_new = comment.begin == comment.end;
  std::size_t begin = comment.begin;
  if (is_new) {
    Report ignored(source);
    const Document document(source, ignored);
    const Node* node = comment.element == Place::none ? document.root() : document.at(comment.element);
    if (node == nullptr || words.empty()) return text;
    begin = node->key_from;
  }
  const std::size_t end = is_new ? begin : comment.end;
  const std::size_t line = begin == 0 ? 0 : text.rfind('\n', begin - 1) + 1;
  const std::size_t indented = text.find_first_not_of(" \t", line);
  const std::size_t next = std::min(text.find_first_not_of(" \t", end), text.size());
  const bool starts_line = indented == begin;
  const bool ends_line = next == text.size() || text[next] == '\r' || text[next] == '\n';

  if (words.empty()) {
    if (!ends_line) return text.erase(begin, next - begin);
    if (starts_line) return text.erase(line, std::min(text.find('\n', next), text.size()) + 1 - line);
    begin = text.find_last_not_of(" \t", begin - 1) + 1;
    return text.erase(begin, next - begin);
  }
  const std::string line_break =
      (text.find("\r\n") != std::string::npos ? "\r\n" : "\n") + text.substr(line, indented - line);
  // A second `//` line after an element would belong to the next one.
  const bool as_lines =
      starts_line ? is_new || ends_line : ends_line && words.find_first_of("\r\n") == std::string::npos;
  std::string written =
      as_lines ? "// " + joined_lines(words, line_break + "// ") : block_comment(words, line_break);
  if (is_new) written += as_lines ? line_break : " ";
  return text.replace(begin, end - begin, written);
}

}  // namespace flinch::io
