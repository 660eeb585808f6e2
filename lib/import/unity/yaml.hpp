#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// YAML as Unity writes it: every scalar stays text, and a mapping may repeat a key.
namespace flinch::unity::yaml {

/// From 0.
struct Mark {
  std::size_t line = 0;
  std::size_t column = 0;
};

struct Node {
  enum class Kind : std::uint8_t { scalar, sequence, mapping };

  /// The first child with that key, or null.
  [[nodiscard]] const Node* find(std::string_view wanted) const;

  Kind kind = Kind::scalar;
  /// Set in the children of a mapping.
  std::string key{};
  std::string text{};
  bool quoted = false;
  std::vector<Node> children{};
  Mark mark{};
};

struct Error {
  std::string message;
  Mark mark;
};

struct Document {
  Node root{};
  std::optional<Error> error{};
};

/// Reads one document, without directives or a `---` line, whose first line has the number `first_line`.
[[nodiscard]] Document parse(std::string_view text, std::size_t first_line);

}  // namespace flinch::unity::yaml
