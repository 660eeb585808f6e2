#include "io/clips/export_reader.hpp"

#include "base/suggest.hpp"
#include "flinch/limits.hpp"

namespace flinch::io {

const Node* ExportReader::member(const Node* object, std::string_view key) {
  if (object == nullptr) return nullptr;
  const Node* found = nullptr;
  for (const Node& child : *object) {
    if (child.key() != key) continue;
    if (found != nullptr) {
      error(child.key_place(), "duplicate key " + detail::cite(key));
      break;
    }
    found = &child;
  }
  return found;
}

const Node* ExportReader::member(const Node* object, std::string_view key, Node::Kind kind) {
  const Node* found = member(object, key);
  return is(found, kind, kind == Node::Kind::array ? "a list in [ ]" : "an object in { }") ? found : nullptr;
}

const Node* ExportReader::needed(const Node* object, std::string_view owner, std::string_view key) {
  return object == nullptr ? nullptr : required(*object, owner, key, member(object, key));
}

std::string ExportReader::string(const Node* object, std::string_view key) {
  return text(member(object, key)).text;
}

std::string ExportReader::name(const Node* object) {
  const model::Text written = text(member(object, "name"));
  if (written.text.size() > limits::name_bytes)
    error(written.place, "this name is longer than " + std::to_string(limits::name_bytes) + " bytes");
  return written.text;
}

}  // namespace flinch::io
