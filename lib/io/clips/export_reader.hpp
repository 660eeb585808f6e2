#pragma once

#include <string>
#include <string_view>

#include "io/json/reader.hpp"

namespace flinch::io {

/// Reads JSON that another tool wrote, in which only the keys that are asked for matter. An `object` that is
/// null has no members.
class ExportReader : public Reader {
 public:
  using Reader::Reader;

  /// Null if absent. A key that is there twice is reported.
  const Node* member(const Node* object, std::string_view key);
  /// Null too if it is of another kind, which is reported. `kind` is an array or an object.
  const Node* member(const Node* object, std::string_view key, Node::Kind kind);
  /// Reports its absence. `owner` is as in "a tag".
  const Node* needed(const Node* object, std::string_view owner, std::string_view key);

  /// These are empty if absent.
  std::string string(const Node* object, std::string_view key);
  std::string name(const Node* object);
};

}  // namespace flinch::io
