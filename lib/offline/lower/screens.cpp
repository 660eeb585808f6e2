#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "offline/lower/compilation.hpp"
#include "offline/lower/terms.hpp"

namespace flinch::detail {
namespace {

constexpr std::size_t term_capacity = std::numeric_limits<Terms>::digits;
/// A screen's cost is its axes. It takes on more sieves only while it has this few.
constexpr std::size_t shared_axes = 8;
constexpr std::size_t most_axes = 16;
/// Leaves that come after this many flag axes go unscreened, which bounds the program' size.
constexpr std::size_t axis_budget = 16384;

/// A reaction or a transition. They sort into the order in which they are tried.
struct Owner {
  bool is_rule;
  std::uint32_t index;

  bool operator<(const Owner& other) const {
    return std::pair{is_rule, index} < std::pair{other.is_rule, other.index};
  }
};

/// A flag word and a shift, or a number's cell and `no_index`.
using AxisKey = std::pair<std::uint32_t, std::uint32_t>;

AxisKey axis_of(const Literal& literal) {
  if (literal.kind == Literal::Kind::range) return {literal.cell.index, no_index};
  return {literal.cell.index, literal.cell.bit / FlagAxis::width * FlagAxis::width};
}

struct Test {
  Literal literal;
  Terms term;
};

FlagAxis make_flag_axis(AxisKey key, const std::vector<Test>& tests) {
  FlagAxis axis{.cell = key.first, .shift = key.second};
  axis.survivors.fill(~Terms{0});
  for (const Test& test : tests) {
    const unsigned bit = test.literal.cell.bit - axis.shift;
    for (unsigned flags = 0; flags < axis.survivors.size(); ++flags) {
      if (((flags >> bit & 1U) != 0) == test.literal.negated) axis.survivors[flags] &= ~test.term;
    }
  }
  return axis;
}

/// Adds one axis for as many of the tests as fit in it, and returns the rest.
std::vector<Test> add_number_axis(Program& program, const std::vector<Test>& tests) {
  using Limits = std::numeric_limits<std::int32_t>;
  std::set<std::int64_t> edges;
  std::vector<Test> taken;
  std::vector<Test> rest;
  for (const Test& test : tests) {
    std::set<std::int64_t> wider = edges;
    if (test.literal.low > Limits::min()) wider.insert(test.literal.low - 1);
    if (test.literal.high < Limits::max()) wider.insert(test.literal.high);
    const bool fits = wider.size() <= NumberAxis::width;
    if (fits) edges = std::move(wider);
    (fits ? taken : rest).push_back(test);
  }

  NumberAxis axis{.cell = tests.front().literal.cell.index, .flip = tests.front().literal.flip};
  axis.edges.fill(Limits::max());
  std::transform(edges.begin(), edges.end(), axis.edges.begin(),
                 [](auto edge) { return static_cast<std::int32_t>(edge); });
  axis.survivors.fill(~Terms{0});
  for (std::size_t exceeded = 0; exceeded <= edges.size(); ++exceeded) {
    const std::int64_t key = exceeded == 0 ? Limits::min() : std::int64_t{axis.edges[exceeded - 1]} + 1;
    for (const Test& test : taken) {
      const bool inside = key >= test.literal.low && key <= test.literal.high;
      if (inside == test.literal.negated) axis.survivors[exceeded] &= ~test.term;
    }
  }
  program.number_axes.push_back(axis);
  return rest;
}

/// Packs sieves into screens, in order, so that neighbouring leaves share their ancestors' terms.
class ScreenPacker {
 public:
  explicit ScreenPacker(Program& program) : program_(program) {
    for (const ReactionRecord& reaction : program.reactions)
      reaction_terms_.push_back(spread(program, reaction.condition));
    for (const Transition& transition : program.transitions)
      rule_terms_.push_back(spread(program, transition.condition));
  }

  void pack() {
    pack_reactions();
    pack_leaves();
    flush();
    // Only now have the axes stopped moving.
    for (std::size_t index = 0; index < extents_.size(); ++index) {
      program_.screens[index].flag_axes = program_.flag_axes[extents_[index].flags];
      program_.screens[index].number_axes = program_.number_axes[extents_[index].numbers];
    }
  }

 private:
  struct Extent {
    Range flags;
    Range numbers;
  };

  struct Member {
    Table<Sieve>* table;
    std::size_t index;
    std::vector<Owner> owners;
  };

  [[nodiscard]] const std::vector<Term>& terms_of(Owner owner) const {
    return (owner.is_rule ? rule_terms_ : reaction_terms_)[owner.index];
  }

  void note_axes(Owner owner, std::set<AxisKey>& axes) const {
    for (const Term& term : terms_of(owner)) {
      for (const Literal& literal : term.literals) {
        if (literal.kind != Literal::Kind::timer) axes.insert(axis_of(literal));
      }
    }
  }

  void pack_reactions() {
    std::vector<Owner> run;
    std::set<AxisKey> axes;
    std::size_t terms = 0;
    const auto end_run = [&] {
      program_.reaction_sieves.emplace_back();
      add({&program_.reaction_sieves, program_.reaction_sieves.size() - 1, std::exchange(run, {})});
      axes.clear();
      terms = 0;
    };
    for (std::uint32_t index = 0; index < program_.reactions.count(); ++index) {
      const Owner owner{false, index};
      if (terms + terms_of(owner).size() > term_capacity || axes.size() >= most_axes) end_run();
      run.push_back(owner);
      terms += terms_of(owner).size();
      note_axes(owner, axes);
    }
    if (!run.empty()) end_run();
  }

  void pack_leaves() {
    program_.leaf_sieves.resize(program_.states.size());
    std::vector<std::size_t> weight(program_.states.size());
    const auto count = static_cast<StateIndex>(program_.states.size());
    for (StateIndex state = 0; state < count; ++state) {
      const StateRecord& record = program_.states[state];
      const StateIndex above = answers_for(program_, state);
      if (above != no_state) weight[state] = weight[above];
      for (const std::uint32_t transition : program_.lists[record.transitions]) {
        weight[state] += std::max<std::size_t>(1, rule_terms_[transition].size());
      }
      if (record.end != state + 1 || weight[state] > term_capacity) continue;
      if (program_.flag_axes.size() + program_.number_axes.size() > axis_budget) return;

      std::vector<Owner> owners;
      for (StateIndex source = state; source != no_state; source = answers_for(program_, source)) {
        for (const std::uint32_t transition : program_.lists[program_.states[source].transitions])
          owners.push_back({true, transition});
      }
      add({&program_.leaf_sieves, state, std::move(owners)});
    }
  }

  void add(Member member) {
    std::set<AxisKey> own_axes;
    std::size_t new_terms = 0;
    for (const Owner owner : member.owners) {
      note_axes(owner, own_axes);
      if (!owners_.contains(owner)) new_terms += terms_of(owner).size();
    }
    const auto new_axes = static_cast<std::size_t>(std::count_if(
        own_axes.begin(), own_axes.end(), [&](const AxisKey& key) { return !axes_.contains(key); }));
    const bool too_wide =
        new_axes != 0 && axes_.size() + new_axes > std::max(shared_axes, own_axes.size() + 2);
    if (term_count_ + new_terms > term_capacity || too_wide) flush();

    for (const Owner owner : member.owners) {
      if (owners_.emplace(owner, 0).second) term_count_ += terms_of(owner).size();
    }
    axes_.insert(own_axes.begin(), own_axes.end());
    members_.push_back(std::move(member));
  }

  void flush() {
    if (members_.empty()) return;
    Screen screen{.first_term = program_.term_owners.count()};
    std::map<AxisKey, std::vector<Test>> tests;
    Terms inexact = 0;
    for (auto& [owner, first_bit] : owners_) {
      first_bit = program_.term_owners.count() - screen.first_term;
      for (const Term& term : terms_of(owner)) {
        const Terms bit = Terms{1} << (program_.term_owners.count() - screen.first_term);
        program_.term_owners.push_back(owner.index);
        if (!term.exact) inexact |= bit;
        for (const Literal& literal : term.literals) {
          if (literal.kind != Literal::Kind::timer) tests[axis_of(literal)].push_back({literal, bit});
        }
      }
    }
    inexact |= add_axes(tests);
    for (const Member& member : members_) (*member.table)[member.index] = make_sieve(member, inexact);
    program_.screens.push_back(screen);
    owners_.clear();
    axes_.clear();
    members_.clear();
    term_count_ = 0;
  }

  /// Returns the terms whose tests found no room.
  Terms add_axes(std::map<AxisKey, std::vector<Test>>& tests) {
    const std::uint32_t flags = program_.flag_axes.count();
    const std::uint32_t numbers = program_.number_axes.count();
    std::size_t count = 0;
    Terms untested = 0;
    for (auto& [key, pending] : tests) {
      for (; !pending.empty() && count < most_axes; ++count) {
        if (key.second == no_index) {
          pending = add_number_axis(program_, pending);
        } else {
          program_.flag_axes.push_back(make_flag_axis(key, std::exchange(pending, {})));
        }
      }
      for (const Test& test : pending) untested |= test.term;
    }
    extents_.push_back({{flags, program_.flag_axes.count()}, {numbers, program_.number_axes.count()}});
    return untested;
  }

  /// A sieve tests one timer, against the shortest wait on it. Any other wait makes its term inexact.
  [[nodiscard]] Sieve make_sieve(const Member& member, Terms inexact) const {
    Sieve sieve{.screen = program_.screens.count()};
    std::vector<Test> timers;
    for (const Owner owner : member.owners) {
      std::uint32_t bit = owners_.find(owner)->second;
      for (const Term& term : terms_of(owner)) {
        sieve.terms |= Terms{1} << bit;
        for (const Literal& literal : term.literals) {
          if (literal.kind == Literal::Kind::timer) timers.push_back({literal, Terms{1} << bit});
        }
        ++bit;
      }
    }
    sieve.inexact = inexact & sieve.terms;
    if (timers.empty()) return sieve;
    sieve.timer = timers.front().literal.timer;
    sieve.wait = timers.front().literal.wait;
    for (const Test& test : timers) {
      if (test.literal.timer == sieve.timer) sieve.wait = std::min(sieve.wait, test.literal.wait);
    }
    for (const Test& test : timers) {
      if (test.literal.timer == sieve.timer) sieve.timed |= test.term;
      if (test.literal.timer != sieve.timer || test.literal.wait != sieve.wait) sieve.inexact |= test.term;
    }
    return sieve;
  }

  Program& program_;
  std::vector<std::vector<Term>> reaction_terms_;
  std::vector<std::vector<Term>> rule_terms_;
  std::vector<Extent> extents_;

  /// The screen being filled. Each owner's first bit is known once it is flushed.
  std::map<Owner, std::uint32_t> owners_;
  std::set<AxisKey> axes_;
  std::vector<Member> members_;
  std::size_t term_count_ = 0;
};

}  // namespace

void compile_screens(Program& program) { ScreenPacker{program}.pack(); }

}  // namespace flinch::detail
