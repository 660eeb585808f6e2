#include "persist/mapping.hpp"

#include <string_view>

#include "persist/hash_index.hpp"
#include "program/access.hpp"

namespace flinch::detail {
namespace {

std::vector<std::uint32_t> map_parameters(const SaveSchema& from, const Model& to) {
  HashIndex old;
  for (std::size_t index = 0; index < from.parameters.size(); ++index) {
    old.add(hash_text(from.parameters[index].name), index);
  }
  std::vector<std::uint32_t> successors(from.parameters.size(), no_index);
  const auto claim = [&](const model::Text& name, std::uint32_t successor) {
    const std::uint32_t index = old.take(hash_text(name.text));
    if (index != no_index) successors[index] = successor;
    return index != no_index;
  };
  // A present name beats a former one, and a later former name an earlier.
  std::vector<std::uint32_t> unmatched;
  for (std::uint32_t index = 0; index < to.parameters.size(); ++index) {
    if (!claim(to.parameters[index].name, index)) unmatched.push_back(index);
  }
  for (const std::uint32_t index : unmatched) {
    const auto& names = to.parameters[index].formerly;
    for (auto name = names.rbegin(); name != names.rend() && !claim(*name, index);) ++name;
  }
  return successors;
}

std::vector<std::uint32_t> map_reactions(const SaveSchema& from, const Model& to) {
  HashIndex present;
  for (std::size_t index = 0; index < to.reactions.size(); ++index) {
    present.add(hash_text(to.reactions[index].name.text), index);
  }
  std::vector<std::uint32_t> successors;
  for (const std::string_view name : from.reactions) successors.push_back(present.take(hash_text(name)));
  return successors;
}

/// Matches states in three passes, each more lenient than the last, so that a guess never beats a name.
class StateMatcher {
 public:
  StateMatcher(const SaveSchema& from, const Program& to)
      : from_(from), to_(to), successors_(from.states.size(), no_state), taken_(to.states.size()) {}

  std::vector<StateIndex> match() && {
    for (std::size_t index = 0; index < to_.states.size(); ++index) {
      children_.add(state_hash(to_.states[index].parent, to_.written(index).name.text), index);
    }
    match_each([&](std::size_t old) { return as_child(children_, old); });
    list_former_names();
    match_each([&](std::size_t old) { return by_any_name(old); });
    list_strays();
    match_each([&](std::size_t old) {
      const std::uint32_t named = by_any_name(old);
      return named != no_index ? named : as_moved(old);
    });
    return std::move(successors_);
  }

 private:
  template <class Find>
  void match_each(const Find& find) {
    for (std::size_t old = 0; old < from_.states.size(); ++old) {
      const std::uint32_t found = successors_[old] == no_state ? if_free(find(old)) : no_index;
      if (found == no_index) continue;
      successors_[old] = static_cast<StateIndex>(found);
      taken_[found] = true;
    }
  }

  [[nodiscard]] std::uint32_t if_free(std::uint32_t state) const {
    return state != no_index && !taken_[state] ? state : no_index;
  }

  [[nodiscard]] std::uint32_t as_child(const HashIndex& candidates, std::size_t old) const {
    const StateIndex parent = from_.states[old].parent;
    if (parent != no_state && successors_[parent] == no_state) return no_index;
    return if_free(candidates.first(
        state_hash(parent == no_state ? parent : successors_[parent], from_.states[old].name)));
  }

  [[nodiscard]] std::uint32_t by_any_name(std::size_t old) const {
    for (const std::uint32_t found : {as_child(children_, old), if_free(former_paths_.first(paths_[old])),
                                      as_child(former_children_, old)}) {
      if (found != no_index) return found;
    }
    return no_index;
  }

  void list_former_names() {
    for (const SaveSchema::State& state : from_.states) {
      paths_.push_back(
          hash_text(state.name, state.parent == no_state ? hash_seed : hash_text("/", paths_[state.parent])));
    }
    for (std::size_t index = 0; index < to_.states.size(); ++index) {
      for (const model::Text& name : to_.written(index).formerly) {
        if (name.text.find('/') != std::string::npos) {
          former_paths_.add(hash_text(name.text), index);
        } else {
          former_children_.add(state_hash(to_.states[index].parent, name.text), index);
        }
      }
    }
  }

  /// What an old state would be known by if it had moved within its layer.
  [[nodiscard]] std::uint64_t stray_hash(std::size_t old) const {
    std::size_t root = old;
    while (from_.states[root].parent != no_state) root = from_.states[root].parent;
    return state_hash(successors_[root], from_.states[old].name);
  }

  void list_strays() {
    for (std::size_t old = 0; old < from_.states.size(); ++old) {
      if (successors_[old] == no_state) old_strays_.add(stray_hash(old), old);
    }
    for (std::size_t index = 0; index < to_.states.size(); ++index) {
      const StateRecord& state = to_.states[index];
      if (taken_[index]) continue;
      new_strays_.add(state_hash(to_.layers[state.layer].root, to_.written(state).name.text), index);
      for (const model::Text& name : to_.written(state).formerly) {
        if (name.text != to_.written(state).name.text)
          new_strays_.add(state_hash(to_.layers[state.layer].root, name.text), index);
      }
    }
  }

  [[nodiscard]] std::uint32_t as_moved(std::size_t old) const {
    const std::uint64_t hash = stray_hash(old);
    return old_strays_.only(hash) == old ? new_strays_.only(hash) : no_index;
  }

  const SaveSchema& from_;
  const Program& to_;
  std::vector<StateIndex> successors_;
  std::vector<bool> taken_;
  /// The hash of each old state's path.
  std::vector<std::uint64_t> paths_;
  HashIndex children_;
  HashIndex former_children_;
  HashIndex former_paths_;
  HashIndex old_strays_;
  HashIndex new_strays_;
};

/// What each window watches, in the new definition's numbering. `mapping` is null if that is its own.
std::vector<std::uint64_t> watched(const SaveSchema& schema, const Mapping* mapping) {
  using Kind = SaveSchema::Mention::Kind;
  std::vector<std::uint64_t> hashes;
  for (const SaveSchema::Window& window : schema.windows) {
    std::uint64_t hash = window.form;
    for (const SaveSchema::Mention& mention : window.mentions) {
      std::uint64_t word = mention.index;
      if (mention.kind == Kind::window) {
        word = hashes[mention.index];
      } else if (mapping != nullptr) {
        word =
            mention.kind == Kind::state ? mapping->states[mention.index] : mapping->parameters[mention.index];
      }
      hash = hash_word(word, hash);
    }
    hashes.push_back(hash);
  }
  return hashes;
}

void map_windows(const SaveSchema& from, const SaveSchema& to, Mapping& mapping) {
  HashIndex old;
  for (const std::uint64_t hash : watched(from, &mapping)) {
    old.add(hash, mapping.old_window_kin.size());
    mapping.old_window_kin.push_back(old.first(hash));
  }
  const std::vector<std::uint64_t> present = watched(to, nullptr);
  for (const std::uint64_t hash : present) mapping.new_window_kin.push_back(old.first(hash));
  for (const std::uint64_t hash : present) mapping.new_window_twins.push_back(old.take(hash));
}

}  // namespace

Mapping map_schema(const SaveSchema& from, const SaveSchema& to, const Program& program) {
  Mapping mapping;
  mapping.parameters = map_parameters(from, program.model());
  mapping.reactions = map_reactions(from, program.model());
  mapping.states = StateMatcher{from, program}.match();
  for (const StateIndex state : mapping.states)
    mapping.owners.push_back(state == no_state ? no_index : state);
  for (const std::uint32_t reaction : mapping.reactions)
    mapping.owners.push_back(reaction == no_index ? no_index : program.states.count() + reaction);
  mapping.parts = map_parts(from, to, mapping);
  map_windows(from, to, mapping);
  return mapping;
}

}  // namespace flinch::detail
