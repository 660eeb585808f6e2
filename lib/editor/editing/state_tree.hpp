#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "flinch/model.hpp"

namespace flinch::ui {

/// A state's or layer's number in tree order. Adding, removing or moving a state renumbers those after it.
using StateIndex = std::size_t;

/// An index of a model's states, in tree order. The model need not be valid. It points into the model, so
/// make a new one after a state is added, removed, moved or renamed.
class StateTree {
 public:
  struct Entry {
    const model::State* state = nullptr;
    std::string path{};
    /// A layer's parent is itself.
    StateIndex parent = 0;
    StateIndex layer = 0;
    /// One past its last descendant.
    StateIndex end = 0;
    /// Among its siblings, or among the layers.
    std::size_t rank = 0;
  };

  StateTree() = default;
  explicit StateTree(const Model& model);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] const Entry& operator[](StateIndex state) const { return entries_[state]; }

  [[nodiscard]] bool is_layer(StateIndex state) const { return entries_[state].layer == state; }
  /// A state contains itself.
  [[nodiscard]] bool contains(StateIndex outer, StateIndex inner) const {
    return outer <= inner && inner < entries_[outer].end;
  }
  [[nodiscard]] std::vector<StateIndex> layers() const;
  [[nodiscard]] std::vector<StateIndex> children(StateIndex parent) const;
  /// Whether its parent enters it by default, and it alone.
  [[nodiscard]] bool is_initial(StateIndex state) const;

  /// What a path or tail means: beneath `layer` for a transition, in the whole file for `in`.
  [[nodiscard]] std::optional<StateIndex> resolve(std::string_view reference,
                                                  std::optional<StateIndex> layer = {}) const;
  /// The shortest tail of at least `names` names that means `state` there.
  [[nodiscard]] std::string reference_to(StateIndex state, std::optional<StateIndex> layer = {},
                                         std::size_t names = 1) const;

  /// The same state, to change, in the model that this was made from or in a copy of it.
  [[nodiscard]] model::State& in(Model& model, StateIndex state) const;

 private:
  void add(const model::State& state, std::optional<StateIndex> parent, std::size_t rank);

  std::vector<Entry> entries_;
  std::unordered_map<std::string, StateIndex> by_path_;
  std::unordered_map<std::string, std::vector<StateIndex>> by_name_;
};

}  // namespace flinch::ui
