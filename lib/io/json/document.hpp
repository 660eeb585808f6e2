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
    void operator++() { node_ += node_->extent; }
    bool operator==(const Iterator&) const = default;

   private:
    const Node* node_;
  };

  [[nodiscard]] Iterator begin() const { return Iterator(this + 1); }
  [[nodiscard]] Iterator end() const { return Iterator(this + extent); }
  [[nodiscard]] const Node* parent() const { return up == 0 ? nullptr : this - up; }
  [[nodiscard]] bool is_member() const { return up != 0 && parent()->kind == Kind::object; }
  [[nodiscard]] Place place() const { return static_cast<Place>(from); }
  [[nodiscard]] Place key_place() const { return static_cast<Place>(key_from); }

  /// Without quotes or escapes.
  std::string_view key{};
  /// A string without quotes or escapes, or any other scalar as written.
  std::string_view text{};
  /// The key's bytes. Both equal `from` if it has none.
  std::uint32_t key_from = 0;
  std::uint32_t key_to = 0;
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  /// Itself and its descendants.
  std::uint32_t extent = 1;
  /// How far back its parent is.
  std::uint32_t up = 0;
  std::uint32_t children = 0;
  Kind kind = Kind::null;
  /// An earlier member has the same key.
  bool duplicate = false;
};

/// Parsed JSON, with comments and trailing commas allowed.
class Document {
 public:
  Document(const Source& source, Report& report);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() = default;

  /// Null after a syntax error. A duplicate key is reported, but leaves the document readable.
  [[nodiscard]] const Node* root() const { return nodes_.empty() ? nullptr : nodes_.data(); }
  /// The value that starts there, or null.
  [[nodiscard]] const Node* at(Place place) const;

 private:
  /// A copy of the text, in which strings are unescaped where they stand.
  std::string buffer_;
  std::vector<Node> nodes_;
};

}  // namespace flinch::io
