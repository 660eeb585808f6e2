#include <algorithm>
#include <numeric>

#include "base/suggest.hpp"
#include "offline/lower/compilation.hpp"

namespace flinch::detail {
namespace {

/// How many earlier paths a handle may still find a state by.
constexpr std::size_t former_path_limit = 8;

std::uint64_t path_hash(std::string_view path) {
  std::uint64_t hash = layer_seed;
  for (std::size_t slash = 0; slash != std::string_view::npos; path.remove_prefix(slash + 1)) {
    slash = path.find('/');
    hash = state_hash(hash, path.substr(0, slash));
  }
  return hash;
}

/// Numbers the states in tree order, and gives each its slot and its track.
class TreeBuilder {
 public:
  explicit TreeBuilder(Compilation& unit) : unit_(unit), program_(unit.program) {}

  bool add_layers() {
    std::unordered_set<std::string_view> names;
    Position next;
    for (const model::State& layer : unit_.model.layers) {
      const auto root = static_cast<StateIndex>(program_.states.size());
      program_.layers.push_back({.root = root});
      unit_.within(no_state);
      check_name(layer, names, "layer");
      if (!add(layer, no_state, next, 0, {layer_seed})) return false;
      next = {program_.states[root].slot_end, program_.states[root].track_end};
    }
    program_.layout.track_count = next.track;
    program_.layout.slot_count = next.slot;
    program_.layout.timer_count = next.slot - program_.layers.count();
    for (std::uint32_t index = 0; index < program_.states.count(); ++index) {
      StateRecord& state = program_.states[index];
      const bool alone = state.parent == no_state || program_.states[state.parent].parallel;
      const StateRecord& scope = alone ? state : program_.states[state.parent];
      state.displaces = {alone ? index : state.parent + 1U, scope.end};
      state.displaced_track_end = scope.track_end;
    }
    return true;
  }

 private:
  struct Position {
    std::uint16_t slot = 0;
    std::uint16_t track = 0;
  };

  /// `parent_hashes` are of the parent's path, and then of its former paths.
  bool add(const model::State& source, StateIndex parent, Position at, std::size_t depth,
           const std::vector<std::uint64_t>& parent_hashes) {
    if (program_.states.size() == limits::states) {
      unit_.error(source.place, "more than " + std::to_string(limits::states) + " states");
      return false;
    }
    if (depth > limits::nesting) {
      unit_.error(source.place, "states are nested more than " + std::to_string(limits::nesting) + " deep");
      return false;
    }
    const auto index = static_cast<StateIndex>(program_.states.size());
    const std::vector<std::uint64_t> hashes = add_lookups(source, index, parent_hashes);
    program_.states.push_back(make_record(source, parent, at, hashes.front()));
    unit_.within(index);
    check_keys(source, parent == no_state);

    std::unordered_set<std::string_view> names;
    const Position beneath{static_cast<std::uint16_t>(at.slot + 1), at.track};
    Position end{beneath.slot, static_cast<std::uint16_t>(at.track + 1)};
    for (const model::State& child : source.states) {
      unit_.within(index);
      check_name(child, names, "state");
      const auto child_index = static_cast<StateIndex>(program_.states.size());
      const bool begins_track = source.parallel && child_index != index + 1;
      if (!add(child, index, begins_track ? end : beneath, depth + 1, hashes)) return false;
      end = {std::max(end.slot, program_.states[child_index].slot_end),
             std::max(end.track, program_.states[child_index].track_end)};
      const bool initial = child_index == index + 1 || child.name.text == source.initial.text;
      if (initial && !source.parallel) program_.states[index].initial = child_index;
    }
    program_.states[index].end = static_cast<StateIndex>(program_.states.size());
    program_.states[index].slot_end = end.slot;
    program_.states[index].track_end = end.track;
    return true;
  }

  StateRecord make_record(const model::State& source, StateIndex parent, Position at, std::uint64_t hash) {
    StateRecord record;
    record.parent = parent;
    record.layer = static_cast<std::uint16_t>(program_.layers.size() - 1);
    record.slot = at.slot;
    record.track = at.track;
    if (parent != no_state && program_.states[parent].track == at.track) record.above = parent;
    if (parent != no_state) record.timer = static_cast<std::uint16_t>(at.slot - program_.layers.size());
    if (source.instant) record.instant = static_cast<std::uint16_t>(program_.instant_count++);
    record.parallel = source.parallel && !source.states.empty();
    record.key = hash ^ unit_.linkage.family;
    program_.state_labels.push_back({source.name.text, &source.meta});
    program_.layers.back().has_parallel |= record.parallel;
    return record;
  }

  std::vector<std::uint64_t> add_lookups(const model::State& source, StateIndex index,
                                         const std::vector<std::uint64_t>& parent_hashes) {
    std::vector<std::uint64_t> hashes;
    const auto keep = [&](std::uint64_t hash) {
      if (hashes.size() <= former_path_limit) hashes.push_back(hash);
    };
    for (const std::uint64_t parent : parent_hashes) {
      keep(state_hash(parent, source.name.text));
      for (auto name = source.formerly.rbegin(); name != source.formerly.rend(); ++name) {
        const bool is_path = name->text.find('/') != std::string::npos;
        if (!is_path) keep(state_hash(parent, name->text));
        if (is_path && parent == parent_hashes.front()) keep(path_hash(name->text));
      }
    }
    program_.lookups.push_back({hashes.front(), index});
    for (std::size_t i = 1; i < hashes.size(); ++i) unit_.former_lookups.push_back({hashes[i], index});
    return hashes;
  }

  void check_name(const model::State& state, std::unordered_set<std::string_view>& siblings,
                  const char* what) {
    if (!unit_.check_name(state.name, state.place, what)) return;
    if (state.name.text.find('/') != std::string::npos) {
      unit_.error(state.name.place,
                  "the name " + cite(state.name.text) + " has a '/', which only a path may");
    } else if (!siblings.insert(state.name.text).second) {
      unit_.error(state.name.place,
                  std::string{"there is already a "} + what + " named " + cite(state.name.text) + " here");
    }
  }

  void check_keys(const model::State& state, bool is_layer) {
    if (is_layer && state.instant) unit_.error(state.place, "a layer cannot be \"instant\"");
    if (!is_layer && state.stack) unit_.error(state.place, "only a layer has a \"stack\"");
    if (state.stack.value_or(0) > limits::stack_depth) {
      unit_.error(state.place, "a \"stack\" is at most " + std::to_string(limits::stack_depth) + " deep");
    }
    if (state.initial.empty()) return;
    const auto is_initial = [&](const model::State& child) { return child.name.text == state.initial.text; };
    if (std::any_of(state.states.begin(), state.states.end(), is_initial)) return;
    Suggestion nearest{state.initial.text};
    for (const model::State& child : state.states) nearest.consider(child.name.text);
    unit_.error(state.initial.place, "\"initial\" names " + cite(state.initial.text) +
                                         ", which is not a child of " + cite(state.name.text) +
                                         nearest.hint());
  }

  Compilation& unit_;
  Program& program_;
};

void sort_by_tail(Compilation& unit) {
  Program& program = unit.program;
  auto& order = program.by_tail;
  order.resize(program.states.size());
  std::iota(order.begin(), order.end(), StateIndex{0});

  // Ranking the names first leaves only small numbers to compare along the paths.
  const auto name = [&](StateIndex state) { return program.state_labels[state].name; };
  std::sort(order.begin(), order.end(), [&](StateIndex a, StateIndex b) { return name(a) < name(b); });
  std::vector<std::uint32_t> rank(order.size());
  for (std::size_t i = 1; i < order.size(); ++i) {
    rank[order[i]] = rank[order[i - 1]] + (name(order[i]) == name(order[i - 1]) ? 0 : 1);
  }
  std::sort(order.begin(), order.end(), [&](StateIndex a, StateIndex b) {
    while (a != b && a != no_state && b != no_state && rank[a] == rank[b]) {
      a = program.states[a].parent;
      b = program.states[b].parent;
    }
    if (a == no_state || b == no_state) return b != no_state;
    return rank[a] < rank[b];
  });

  unit.layer_tails.resize(program.layers.size());
  for (const StateIndex state : order) {
    if (program.states[state].parent != no_state)
      unit.layer_tails[program.states[state].layer].push_back(state);
  }
}

void list_scoped_states(Compilation& unit) {
  const Program& program = unit.program;
  if (unit.scopes.size() == 1) return;
  std::unordered_multimap<StateIndex, CompiledScope*> by_root;
  for (CompiledScope& scope : std::span{unit.scopes}.subspan(1)) {
    const auto roots = match_tail(program, program.by_tail, scope.written->state);
    if (roots.empty()) continue;
    scope.root = roots.front();
    by_root.emplace(scope.root, &scope);
  }
  for (const StateIndex state : program.by_tail) {
    for (StateIndex above = program.states[state].parent; above != no_state;
         above = program.states[above].parent) {
      const auto [first, last] = by_root.equal_range(above);
      std::for_each(first, last, [&](const auto& entry) { entry.second->tails.push_back(state); });
    }
  }
}

/// The states that fit, but of several only those that the same file declares, if it declares any.
std::vector<StateIndex> match_state(const Compilation& unit, std::span<const StateIndex> candidates,
                                    std::string_view path, const model::Text& text) {
  const Program& program = unit.program;
  const CompiledScope& scope = unit.scope(text);
  // To an included file, its layer's name begins a full path.
  if (scope.written != nullptr && path.substr(0, path.find('/')) == scope.written->layer) {
    const std::string full = scope.written->state + std::string{path.substr(scope.written->layer.size())};
    const auto whole = match_tail(program, program.by_tail, full);
    const bool is_child = full == scope.written->state && !match_tail(program, candidates, path).empty();
    if (whole.size() == 1 && !is_child) return {whole.front()};
  }
  const auto matches = match_tail(program, candidates, path);
  std::vector<StateIndex> own;
  for (const StateIndex state : matches) {
    if (program.written(state).name.scope == text.scope) own.push_back(state);
    if (own.size() > 1) break;
  }
  if (own.empty())
    own.assign(matches.begin(), matches.begin() + std::min<std::ptrdiff_t>(std::ssize(matches), 2));
  return own;
}

}  // namespace

bool compile_tree(Compilation& unit) {
  if (!TreeBuilder{unit}.add_layers()) return false;
  sort_by_tail(unit);
  list_scoped_states(unit);
  return true;
}

StateIndex resolve_state(Compilation& unit, std::span<const StateIndex> candidates, std::string_view path,
                         const model::Text& text, std::uint32_t offset) {
  const Program& program = unit.program;
  const CompiledScope& scope = unit.scope(text);
  if (scope.written != nullptr) {
    const auto exit = std::ranges::find(scope.written->exits, path, &Scope::Exit::name);
    if (exit != scope.written->exits.end() && scope.root != no_state)
      return resolve_state(unit, unit.layer_tails[program.states[scope.root].layer], exit->target.text,
                           exit->target);
    candidates = scope.tails;
  }
  const auto matches = match_state(unit, candidates, path, text);
  if (matches.size() == 1) return matches.front();
  if (unit.saturated()) return no_state;

  const Place place = text.place;
  const auto elsewhere = match_tail(program, program.by_tail, path);
  if (scope.written != nullptr && matches.empty() && !elsewhere.empty()) {
    unit.error(place, cite(path) + " is outside the included file; list it in \"exits\"", offset);
    return no_state;
  }
  if (!matches.empty() || elsewhere.empty()) {
    unit.error(place, why_no_state(program, candidates, path), offset);
  } else if (program.states[elsewhere.front()].parent == no_state) {
    unit.error(place, cite(path) + " is a layer; a transition's target is a state in its layer", offset);
  } else {
    unit.error(
        place,
        cite(path_of(program, elsewhere.front())) + " is in another layer; a transition stays in its own",
        offset);
  }
  return no_state;
}

void compile_lookups(Compilation& unit) {
  Program& program = unit.program;
  unit.within(no_state);
  // Of equal hashes the first is found, so a current name beats a former one.
  program.lookups.append(unit.former_lookups);
  std::ranges::stable_sort(program.lookups, {}, &Lookup::hash);
}

}  // namespace flinch::detail
