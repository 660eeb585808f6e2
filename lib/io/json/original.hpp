#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/json.hpp"
#include "io/json/document.hpp"
#include "io/json/gap.hpp"

namespace flinch::io {

/// A child of an array or an object to be written, with the node that it comes from.
struct Entry {
  std::string_view key{};
  /// Null for a member that the file spells out though it goes without saying, such as `"hold": false`.
  const Json* value = nullptr;
  /// Null for what is new.
  const Node* origin = nullptr;
  /// It comes from a list of another kind, as a state made into a layer does, so its keys may mean otherwise.
  bool recast = false;
};

/// The file that a value was loaded from. Comparing the value with the file's `meaning`, and not with its
/// text, is what lets `"Bool"`, `5.0` and spelled-out defaults stay as they were written.
class Original {
 public:
  /// No file.
  Original() = default;
  /// `meaning` is what would be written for the document if it were new, with places.
  Original(std::string_view text, const Document& document, const Json& meaning);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] const Node* root() const { return document_ == nullptr ? nullptr : document_->root(); }

  [[nodiscard]] bool unchanged(const Entry& entry) const;
  /// The children of `parent` in the order to write them. Its origin, if any, is a container of the same
  /// kind.
  [[nodiscard]] std::vector<Entry> children(const Entry& parent) const;

  [[nodiscard]] Surroundings around(const Node& child) const;
  /// Null for a first child.
  [[nodiscard]] const Node* previous(const Node& child) const { return facts(child).previous; }
  /// Just past the closing quote of its key.
  [[nodiscard]] std::uint32_t key_end(const Node& member) const;
  /// The line that holds a byte, without its `\n`.
  [[nodiscard]] std::string_view line(std::size_t offset) const;

 private:
  struct Facts {
    const Json* meaning = nullptr;
    const Node* previous = nullptr;
  };

  [[nodiscard]] const Facts& facts(const Node& node) const {
    return facts_[static_cast<std::size_t>(&node - root())];
  }
  [[nodiscard]] const Node* at(Place place) const {
    return document_ == nullptr ? nullptr : document_->at(place);
  }
  void learn(const Node& node, const Json& meaning);
  [[nodiscard]] std::vector<Entry> items(const Entry& parent) const;
  [[nodiscard]] std::vector<Entry> members(const Entry& parent) const;
  void keep_order(std::vector<Entry>& entries) const;

  std::string_view text_;
  const Document* document_ = nullptr;
  std::vector<Facts> facts_;
  std::vector<std::size_t> line_starts_;
};

}  // namespace flinch::io
