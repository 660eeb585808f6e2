#pragma once

#include <algorithm>
#include <type_traits>

#include "flinch/limits.hpp"
#include "io/json/reader.hpp"

namespace flinch::io {

inline model::Text key_of(const Node& member) { return {std::string(member.key()), member.key_place()}; }

inline bool is_text(const Node* node) { return node != nullptr && node->kind == Node::Kind::string; }

/// Reads what all parts of a definition are made of, and keeps the file within its limits.
class PartReader : public Reader {
 public:
  using Reader::Reader;

 protected:
  using Kind = Node::Kind;

  /// How much of something the whole file may have.
  struct Quota {
    std::size_t most;
    std::string_view of;
    std::size_t used = 0;
  };

  /// Reads each child that is of the kind `wanted`, or of any kind without one.
  template <class Read, class Part = std::invoke_result_t<Read, const Node&>>
  std::vector<Part> list(const Node* node, Kind kind, std::optional<Kind> wanted, Quota& quota,
                         Read read_child) {
    std::vector<Part> result;
    if (node != nullptr && !past_limit_)
      result.reserve(std::min(node->count_children(), quota.most - quota.used));
    each(node, kind, [&](const Node& child) {
      const Kind needed = wanted.value_or(child.kind);
      if (!is(&child, needed, needed == Kind::string ? "a string" : "an object in { }")) return;
      if (take(quota, 1, child)) result.push_back(read_child(child));
    });
    return result;
  }
  template <class Self, class Part>
  std::vector<Part> list(const Node* node, Kind kind, std::optional<Kind> wanted, Quota& quota,
                         Part (Self::*read_child)(const Node&)) {
    return list(node, kind, wanted, quota,
                [&](const Node& child) { return (static_cast<Self*>(this)->*read_child)(child); });
  }

  /// A number, or text that stands for one.
  model::Text amount(const Node* node);
  /// One alone, or a list.
  std::vector<model::Text> amounts(const Node* node);
  std::vector<model::Text> texts(const Node* node);
  model::Text condition(const Node* node);
  /// A missing name has its owner's place, where it was reported.
  model::Text name(const Node& owner, const Node* node);
  /// In a model, empty means absent; so an empty `when` would silently mean "always".
  model::Text optional_text(const Node* node);
  bool flag(const Node* node);
  std::optional<std::uint32_t> count(const Node* node, std::size_t most);

  [[nodiscard]] bool is_past_limit() const { return past_limit_; }
  Quota& parts() { return parts_; }

 private:
  /// Once past any limit, nothing more is taken.
  bool take(Quota& quota, std::size_t amount, const Node& node);

  Quota parts_{limits::parts, "reactions, transitions, actions, effects and other such parts"};
  Quota conditions_{limits::all_conditions_bytes, "bytes of conditions"};
  bool past_limit_ = false;
};

}  // namespace flinch::io
