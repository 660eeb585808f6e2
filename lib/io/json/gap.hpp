#pragma once

#include <cstddef>
#include <string_view>

/// The white space and comments between JSON tokens, which the parser skips and saving must keep.
namespace flinch::io {

/// The offset of the next token at or after `at`, or the size of the text.
[[nodiscard]] std::size_t skip_gap(std::string_view text, std::size_t at);

/// What stands around one child of an array or an object. In order, these and the child spell the text.
struct Surroundings {
  /// White space, from the end of the line before if there is one.
  std::string_view space{};
  /// From the first comment before the child up to the child.
  std::string_view comments{};
  /// Between the child and its comma.
  std::string_view before_comma{};
  bool comma = false;
  /// The rest of the child's last line, if no other child is on it.
  std::string_view remark{};
  /// After a last child: the rest, up to the closing bracket.
  std::string_view closing{};
};

/// The part of the gap at `at` that stays on its line. With no line break, only comments before a closing
/// bracket.
[[nodiscard]] std::string_view remark_at(std::string_view text, std::size_t at);

/// For a child that spans `from` to `to`, and whose previous sibling or opening bracket ends at `previous`.
[[nodiscard]] Surroundings surroundings(std::string_view text, std::size_t previous, std::size_t from,
                                        std::size_t to);

/// Whether whatever followed the gap on the same line would be part of a `//` comment.
[[nodiscard]] bool ends_in_line_comment(std::string_view gap);

}  // namespace flinch::io
