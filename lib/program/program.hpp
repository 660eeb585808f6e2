#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <forward_list>
#include <memory>
#include <memory_resource>

#include <span>
#include <string>
#include <vector>

#include "flinch/catalog.hpp"
#include "flinch/definition.hpp"
#include "flinch/detail/bindings.hpp"
#include "flinch/detail/instance.hpp"
#include "flinch/model.hpp"
#include "program/layout.hpp"
#include "program/records.hpp"
#include "runtime/screen.hpp"
#include "runtime/shortcut.hpp"

namespace flinch::detail {

/// An array whose memory comes from the definition's resource.
template <class T>
struct Table : std::pmr::vector<T> {
  explicit Table(std::pmr::memory_resource* memory) : std::pmr::vector<T>(memory) {}

  using std::pmr::vector<T>::operator[];
  [[nodiscard]] std::span<const T> operator[](Range range) const {
    return {this->data() + range.begin, range.size()};
  }
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(this->size()); }
};

/// Finds a parameter, state or reaction by the hash of a name, a former name or an enum value.
struct Lookup {
  std::uint64_t hash;
  std::uint32_t index;
};

/// What a definition was compiled with, kept for its revisions.
struct Linkage {
  Bindings bindings{};
  ContextType context{};
  /// Unbound names are stand-ins, and are checked only if `bindings` came from a catalog.
  bool rehearsal = false;
  bool has_catalog = false;
  /// Salts the keys of handles, so that those of an unrelated definition do not fit.
  std::uint64_t family = 0;
};

/// Everything that the runtimes read. Built by the compiler, then immutable.
struct Program : ProgramHead {
  explicit Program(std::pmr::memory_resource* resource);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  std::pmr::memory_resource* memory;
  BlockLayout block;
  ShortWay short_way;

  Table<ParameterRecord> parameters{memory};
  Table<std::uint64_t> keys{memory};
  /// The flag words that hold triggers.
  Table<TriggerWord> trigger_words{memory};
  /// The parameters that are triggers, and those of them that have a buffer.
  Table<std::uint32_t> triggers{memory};
  Table<std::uint32_t> buffered{memory};
  /// A new agent's cells.
  Table<std::uint32_t> initial_cells{memory};

  Table<Node> nodes{memory};
  Table<Window> windows{memory};
  /// The windows sampled whatever is active, inner ones first.
  Table<std::uint32_t> global_windows{memory};
  Table<DecisionRecord> decisions{memory};
  Table<MessageRecord> messages{memory};
  Table<std::string_view> field_names{memory};

  Table<Op> ops{memory};
  Table<ActionRecord> actions{memory};
  Table<HandlerRecord> handlers{memory};
  Table<ReactionRecord> reactions{memory};

  Table<StateRecord> states{memory};
  Table<LayerRecord> layers{memory};
  /// Layer by layer, in the order they are tried, so an index is also a rank.
  Table<Transition> transitions{memory};
  /// The lists that a `StateRecord` has ranges of.
  Table<std::uint32_t> lists{memory};

  Table<Screen> screens{memory};
  Table<FlagAxis> flag_axes{memory};
  Table<NumberAxis> number_axes{memory};
  /// The reaction or transition of each term of each screen.
  Table<std::uint32_t> term_owners{memory};
  /// Between them, every reaction in order.
  Table<Sieve> reaction_sieves{memory};
  /// By state; meaningful for leaves.
  Table<Sieve> leaf_sieves{memory};
  Table<Junction> junctions{memory};
  Table<Shortcut> shortcuts{memory};

  /// Sorted by hash.
  Table<Lookup> lookups{memory};
  /// States sorted by their paths read backwards, so that those which share a tail are adjacent.
  Table<StateIndex> by_tail{memory};

  /// What snapshots know this definition by.
  std::uint64_t fingerprint = 0;
  std::uint32_t group_count = 0;
  std::uint32_t instant_count = 0;
  std::uint32_t queue_capacity = 0;
  /// Whether any state has a `do`, a held, or a coroutine; whether any reaction has `enter` or `exit`.
  bool has_updates = false;
  bool has_state_windows = false;
  bool has_coroutines = false;
  bool has_reaction_edges = false;
  /// Whether any trigger has a buffer or a latch.
  bool has_lasting_triggers = false;

  /// The records point into the model, and into the behaviours' targets.
  Model model;
  std::vector<Behaviour> behaviours;
  std::pmr::forward_list<std::pmr::string> function_names{memory};
  std::shared_ptr<const Linkage> linkage;
  /// The answer to a query about nothing.
  Json no_meta;

  mutable std::atomic<std::size_t> references{1};
  /// Refers to these program without counting.
  union {
    AnyDefinition self;
  };
};

/// The parent, if this state's leaves try the parent's transitions; the first region does so for a parallel
/// state.
inline StateIndex answers_for(const Program& program, StateIndex state) {
  const StateIndex parent = program.states[state].parent;
  return parent != no_state && program.states[parent].parallel && state != parent + 1 ? no_state : parent;
}

/// The most that `weigh` can add up to over the transitions of states that are active together.
template <class Weigh>
std::uint64_t heaviest_configuration(const Program& program, const Weigh& weigh) {
  std::vector<std::uint64_t> own(program.states.size());
  std::vector<std::uint64_t> beneath(program.states.size());
  for (const Transition& transition : program.transitions) own[transition.source] += weigh(transition);
  std::uint64_t total = 0;
  for (std::size_t index = program.states.size(); index-- > 0;) {
    const std::uint64_t weight = own[index] + beneath[index];
    const StateIndex parent = program.states[index].parent;
    if (parent == no_state) {
      total += weight;
    } else {
      beneath[parent] =
          program.states[parent].parallel ? beneath[parent] + weight : std::max(beneath[parent], weight);
    }
  }
  return total;
}

void retain(const Program& program);
void release(const Program& program);

inline const Program& program_of(const Instance& agent) {
  return static_cast<const Program&>(*agent.program);
}

}  // namespace flinch::detail
