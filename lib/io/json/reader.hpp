#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/number.hpp"
#include "flinch/json.hpp"
#include "flinch/model.hpp"
#include "io/json/document.hpp"
#include "io/report.hpp"

namespace flinch::io {

/// The members of an object whose keys are fixed.
class Keys {
 public:
  /// Null if absent.
  [[nodiscard]] const Node* operator[](std::string_view key) const;

 private:
  friend class Reader;
  std::vector<std::pair<std::string_view, const Node*>> members_;
};

/// Takes typed values from nodes. A null node is an absent key and reads as nothing; so does a node of the
/// wrong kind, which is reported.
class Reader {
 public:
  /// Places are dropped from `Json` values that will outlive their source, and might join another's model.
  enum class Places : std::uint8_t { kept, dropped };

  explicit Reader(Report& report, Places places = Places::kept) : report_(&report), places_(places) {}

  void error(Place place, std::string message) { report_->error(place, std::move(message)); }
  /// Reports "KEY must be WANTED, not WHAT IT IS".
  void mismatch(const Node& node, std::string_view wanted, std::string_view advice = {});
  bool is(const Node* node, Node::Kind kind, std::string_view wanted);

  /// `owner` is as in "a state". An unknown key is reported, and then read as the one that it misspells, so
  /// that one slip gives one error.
  Keys keys(const Node& object, std::string_view owner, std::initializer_list<std::string_view> known);
  /// Passes the member on, and reports its absence.
  const Node* required(const Node& object, std::string_view owner, std::string_view key, const Node* member);
  /// Checks the format version under `key`. False if the rest of the file is not worth reading.
  bool version(const Node& root, std::string_view key, std::string_view file_kind);

  model::Text text(const Node* node);
  std::optional<bool> boolean(const Node* node);
  std::optional<syntax::Number> number(const Node* node);
  std::optional<std::int64_t> integer(const Node* node, std::int64_t least, std::int64_t most);
  /// The index of one of `names`, in any case. A misspelling is reported, and gives the name that it is near.
  std::optional<std::size_t> choice(const Node* node, std::span<const std::string_view> names);
  Json json(const Node* node, std::size_t depth = 0);

  /// Calls `visit` with each child of an array or an object.
  template <class Visit>
  void each(const Node* node, Node::Kind kind, Visit visit) {
    if (!is(node, kind, kind == Node::Kind::array ? "a list in [ ]" : "an object in { }")) return;
    for (const Node& child : *node) {
      if (!child.duplicate && !report_->full()) visit(child);
    }
  }

  /// The same for children that must be objects.
  template <class Visit>
  void each_object(const Node* node, Node::Kind kind, Visit visit) {
    each(node, kind, [&](const Node& child) {
      if (is(&child, Node::Kind::object, "an object in { }")) visit(child);
    });
  }

 private:
  [[nodiscard]] Place kept(Place place) const { return places_ == Places::kept ? place : Place::none; }

  Report* report_;
  Places places_;
};

[[nodiscard]] const Node* find_member(const Node& object, std::string_view key);

/// The version of the definition and type files that this library reads and writes.
inline constexpr int format_version = 1;

}  // namespace flinch::io
