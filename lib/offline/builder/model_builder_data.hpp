#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "flinch/detail/model_builder.hpp"
#include "flinch/model.hpp"
#include "program/access.hpp"

namespace flinch::detail {

/// Empty for null.
[[nodiscard]] std::vector<model::Text> names_in(ListValues values);

struct ModelBuilder::Data {
  /// The parts of a transition that may name a state which is declared later.
  struct PendingTransition {
    Condition when;
    StateRef target;
    StateRef otherwise;
    std::vector<std::pair<StateRef, TokenList>> targets;
  };

  struct Node {
    model::State state;
    std::vector<PendingTransition> pending;
    /// These may too. The exits are by their places in `with`.
    Condition lock;
    std::vector<StateRef> exits;
    std::uint32_t parent = no_parent;
    std::size_t depth = 0;
    std::uint64_t hash = 0;
    std::string path;
  };

  using AliasKey = std::pair<Alias::Kind, EnumId>;
  struct Hash {
    std::size_t operator()(TypeId type) const { return static_cast<std::size_t>(type.hash()); }
    std::size_t operator()(const AliasKey& key) const {
      return static_cast<std::size_t>(alias_hash(key.first, key.second));
    }
  };

  Registry registry;
  std::uint64_t family = 0;
  /// All but the layers, and the conditions of reactions.
  Model top;
  std::vector<Node> nodes;
  std::vector<Condition> reaction_conditions;
  std::vector<std::uint64_t> parameter_keys;
  CellAllocator cells;
  /// By message; null for one with no C++ type.
  std::vector<Shared<const Prototype>> message_types;
  Diagnostics errors;

  /// What it extends. That one's parameters are the first of `top`, and inherit everything until they are
  /// declared again.
  std::optional<AnyDefinition> base;

  /// The index of the latest such alias in the registry.
  std::unordered_map<AliasKey, std::size_t, Hash> aliases;
  /// By name and by C++ type: the index of the latest such entry in the registry.
  std::unordered_map<std::string, std::size_t> entry_by_name;
  std::unordered_map<TypeId, std::size_t, Hash> entry_by_type;
  /// How often each generated name has been asked for.
  std::unordered_map<std::string, std::size_t> name_uses;

  /// All but its children, and the conditions and targets of its transitions.
  model::State& state(std::uint32_t index) { return nodes[index].state; }
  model::Transition& transition(Site site) { return state(site.index).transitions[site.transition]; }
  Json& meta(Site site);
  std::vector<model::Action>& actions(Site site);
  /// Asking for `suspend` or `resume` gives the state that list.
  model::Effects& effects(Site site, Phase phase);

  /// "transition 2 of the state 'Body/Idle'".
  [[nodiscard]] std::string describe(Site site) const;
  /// "Body/Idle.to(Run)", which generated names begin with.
  [[nodiscard]] std::string stem(Site site) const;

  /// On a bad handle these add an error about `place` to `found`, and return a placeholder.
  std::string name_of(const Parameter& parameter, const std::string& place, Diagnostics& found) const;
  std::string path_of(const StateRef& state, const std::string& place, Diagnostics& found) const;
  std::string spell(const TokenList& tokens, const std::string& place, Diagnostics& found) const;

  /// The state with all that was pending, but without its children.
  model::State finished_state(std::uint32_t index, Diagnostics& found) const;

  Decision add_decision(model::Decision decision);
  void add_alias(Alias alias);
  [[nodiscard]] std::uint32_t find_parent(std::uint32_t root, const StateRef& parent,
                                          const std::string& child);

  void index_registry();
  void index_entry(std::size_t entry);
  /// Registers it under `name`, or under that and a number if it is taken. Returns the name.
  std::string bind(std::string name, Prototype prototype);
  /// Gives a use of an action or decision its `type` and `fields`.
  template <class Element>
  void bind_use(Element& use, std::string name, Prototype prototype, const std::string& place);
};

}  // namespace flinch::detail
