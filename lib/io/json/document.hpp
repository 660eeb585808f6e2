#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "flinch/source.hpp"
#include "io/report.hpp"

namespace flinch::io {

/// A JSON value and the bytes that spell it. Its descendants follow it in one array; iterating gives its
/// children.
struct Node {
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  class Iterator {
   public:
    explicit Iterator(const Node* node) : node_(node) {}
    const Node& operator*() const { return *node_; }
    void operator++() { node_ += node_->extent(); }
    bool operator==(const Iterator&) const = default;

   private:
    const Node* node_;
  };

  [[nodiscard]] Iterator begin() const { return Iterator(this + 1); }
  [[nodiscard]] Iterator end() const { return Iterator(this + extent()); }
  [[nodiscard]] const Node* parent() const { return up == 0 ? nullptr : this - up; }
  [[nodiscard]] bool is_member() const { return up != 0 && parent()->kind == Kind::object; }
  [[nodiscard]] Place place() const { return static_cast<Place>(from); }
  [[nodiscard]] Place key_place() const { return static_cast<Place>(key_from); }
  [[nodiscard]] bool is_container() const { return kind == Kind::array || kind == Kind::object; }
  /// Itself and its descendants.
  [[nodiscard]] std::uint32_t extent() const { return is_container() ? size : 1U; }
  [[nodiscard]] bool has_children() const { return extent() > 1; }
  [[nodiscard]] std::size_t count_children() const;

  /// Without quotes or escapes.
  [[nodiscard]] std::string_view key() const { return {buffer + key_from + 1, key_size}; }
  /// A string without quotes or escapes, or any other scalar as written.
  [[nodiscard]] std::string_view text() const {
    return {buffer + from + (kind == Kind::string ? 1 : 0), is_container() ? 0U : size};
  }

  /// The document's copy of the text.
  const char* buffer = nullptr;
  /// Equals `from` if it has no key.
  std::uint32_t key_from = 0;
  std::uint32_t key_size = 0;
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  /// How far back its parent is.
  std::uint32_t up = 0;
  /// A container's `extent`, or the bytes of a scalar's `text`. Packed, since nodes are most of what loading
  /// takes.
  std::uint32_t size : 28;
  Kind kind : 3;
  /// An earlier member has the same key.
  bool duplicate : 1;
};

/// Parsed JSON, with comments and trailing commas allowed.
class Document {
 public:
  /// Whether a key that an object has twice is reported and marked.
  enum class Duplicates : std::uint8_t { refused, allowed };

  Document(const Source& source, Report& report, Duplicates duplicates = Duplicates::refused);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() = default;

  /// Null after a syntax error, or with too many tokens. A duplicate key is reported, but leaves the document
  /// readable.
  [[nodiscard]] const Node* root() const { return nodes_.empty() ? nullptr : nodes_.data(); }
  /// The value that starts there, or null.
  [[nodiscard]] const Node* at(Place place) const;

 private:
  /// A copy of the text, in which strings are unescaped where they stand.
  std::string buffer_;
  std::vector<Node> nodes_;
};

}  // namespace flinch::io
