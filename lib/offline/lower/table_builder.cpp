#include "offline/lower/table_builder.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

namespace flinch::detail {
namespace {

constexpr std::uint32_t table_width = std::numeric_limits<ClauseMask>::digits;
/// Every match pays for all of its table's lookups, so a table takes no further guard past this many.
constexpr std::size_t most_inputs = 10;

std::uint32_t input_of(const Fact& fact) {
  const Cell cell = fact.kind == Fact::Kind::threshold ? fact.left.cell : fact.cell;
  return static_cast<std::uint32_t>(sizeof(Instance) + cell.index * sizeof(std::uint32_t));
}

/// By fact.
using Tests = std::map<std::uint32_t, RuledOut>;

/// The sort keys for which a threshold holds, both ends included. `low > high` if there are none.
struct KeyRange {
  std::int64_t low;
  std::int64_t high;
};

KeyRange keys_of(const Fact& fact) {
  const bool real = fact.type == ParameterType::real;
  const auto key = [&](auto value) -> std::int64_t {
    return static_cast<std::int32_t>(sort_key(std::bit_cast<std::uint32_t>(value), real ? float_flip : 0));
  };
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const std::int64_t lowest = real ? key(-infinity) : std::numeric_limits<std::int32_t>::min();
  const std::int64_t highest = real ? key(infinity) : std::numeric_limits<std::int32_t>::max();
  // The keys that equal the literal: two for a float's zero.
  const bool zero = real && (fact.right.value & float_flip) == 0;
  const std::int64_t first = zero ? key(-0.0F) : key(fact.right.value);
  const std::int64_t last = zero ? key(0.0F) : first;
  switch (fact.comparison) {
    case syntax::Comparison::less: return {lowest, first - 1};
    case syntax::Comparison::less_equal: return {lowest, last};
    case syntax::Comparison::greater: return {last + 1, highest};
    case syntax::Comparison::greater_equal: return {first, highest};
    default: return {first, last};
  }
}

void add_number_lookups(Program& program, std::uint32_t input, const Tests& tests) {
  constexpr std::uint32_t sign = 0x80000000;
  unsigned lane = NumberLookup::width;
  for (const auto& [index, ruled_out] : tests) {
    const Fact& fact = program.facts[index];
    if (lane == NumberLookup::width) {
      NumberLookup& added = program.number_lookups.emplace_back(NumberLookup{.number = input});
      added.flip.fill(fact.type == ParameterType::real ? float_flip : 0);
      added.results.fill(~ClauseMask{0});
      lane = 0;
    }
    NumberLookup& lookup = program.number_lookups.back();
    const KeyRange keys = keys_of(fact);
    lookup.shift[lane] = sign - static_cast<std::uint32_t>(keys.low);
    lookup.limit[lane] = sign + static_cast<std::uint32_t>(keys.high - keys.low);
    for (unsigned outside = 0; outside < lookup.results.size(); ++outside)
      lookup.results[outside] &= ~ruled_out[keys.low <= keys.high && (outside >> lane & 1U) == 0 ? 1 : 0];
    ++lane;
  }
}

/// A lookup reaches only the results whose indices are subsets of its bits, so those of several interleave.
/// That keeps their size in proportion to the facts read.
std::size_t claim_results(std::vector<bool>& taken, const std::vector<std::uint32_t>& indices) {
  std::size_t first = taken.size() - std::min<std::size_t>(taken.size(), 1024);
  const auto is_taken = [&](std::uint32_t index) {
    return first + index < taken.size() && taken[first + index];
  };
  while (std::any_of(indices.begin(), indices.end(), is_taken)) ++first;
  taken.resize(std::max(taken.size(), first + indices.back() + 1));
  for (const std::uint32_t index : indices) taken[first + index] = true;
  return first;
}

/// Returns where its results begin.
std::size_t add_flag_lookup(Program& program, std::uint32_t input, const Tests& tests,
                            std::vector<bool>& taken) {
  FlagLookup lookup{.word = input};
  for (const auto& test : tests) lookup.bits |= program.facts[test.first].cell.mask();
  std::vector<std::uint32_t> indices;
  for (std::uint32_t index = 0; index < 4 * 256; ++index) {
    if ((index % 256 & ~(lookup.bits >> index / 256 * 8)) == 0) indices.push_back(index);
  }
  const std::size_t first = claim_results(taken, indices);
  program.flag_results.resize(taken.size());
  for (const std::uint32_t index : indices) {
    ClauseMask& result = program.flag_results[first + index] = ~ClauseMask{0};
    for (const auto& [fact, ruled_out] : tests) {
      const unsigned bit = program.facts[fact].cell.bit;
      if (bit / 8 == index / 256) result &= ~ruled_out[index >> bit % 8 & 1U];
    }
  }
  program.flag_lookups.push_back(lookup);
  return first;
}

}  // namespace

std::set<std::uint32_t> TableBuilder::inputs_of(std::initializer_list<std::uint32_t> guards) const {
  std::set<std::uint32_t> inputs;
  for (const std::uint32_t guard : guards) {
    for (const Clause& clause : program_.clauses[program_.guards[guard].clauses]) {
      for (const Literal& literal : program_.literals[Range{clause.literals.begin, clause.untabled}])
        inputs.insert(input_of(program_.facts[literal.fact]));
    }
  }
  return inputs;
}

bool TableBuilder::has_room(std::initializer_list<std::uint32_t> guards) const {
  std::uint32_t rows = program_.table_rows.count() - first_row_;
  if (rows == 0) return true;
  for (const std::uint32_t guard : guards) rows += std::max(program_.guards[guard].clauses.size(), 1U);
  const std::set<std::uint32_t> inputs = inputs_of(guards);
  const auto added = static_cast<std::size_t>(std::count_if(
      inputs.begin(), inputs.end(), [&](std::uint32_t input) { return !inputs_.contains(input); }));
  return rows <= table_width && (added == 0 || inputs_.size() + added <= most_inputs);
}

void TableBuilder::make_room(std::initializer_list<std::uint32_t> guards) {
  if (!has_room(guards)) write_table();
}

void TableBuilder::sample_here(std::uint32_t window) {
  program_.window_rows[window].table = program_.guard_tables.count();
  sampled_here_.insert(window);
}

bool TableBuilder::is_sampled_here(const Fact& fact) const {
  return fact.kind == Fact::Kind::window && sampled_here_.contains(fact.index);
}

/// A transition that only waits for a time is left to its link's timer, which needs no branch.
bool TableBuilder::is_staged(const TableRow& row) const {
  if (!row.is_transition) return true;
  const auto untabled = program_.literals[row.untabled];
  return program_.guard_tables.count() == program_.main_table &&
         std::any_of(untabled.begin(), untabled.end(), [&](const Literal& literal) {
           return program_.facts[literal.fact].kind != Fact::Kind::timer;
         });
}

Placement TableBuilder::place(std::uint32_t guard, std::uint32_t owner, StateIndex state,
                              bool is_transition) {
  inputs_.merge(inputs_of({guard}));
  const Range clauses = program_.guards[guard].clauses;
  const std::uint32_t count = std::max(clauses.size(), 1U);
  const ClauseMask mask = ((ClauseMask{1} << count) - 1) << (program_.table_rows.count() - first_row_);
  if (clauses.empty()) program_.table_rows.push_back({mask, no_index, {}, owner, state, is_transition});
  for (std::uint32_t index = clauses.begin; index < clauses.end; ++index) {
    const Clause& clause = program_.clauses[index];
    program_.table_rows.push_back(
        {mask, index, {clause.untabled, clause.literals.end}, owner, state, is_transition});
  }
  return {program_.guard_tables.count(), mask};
}

void TableBuilder::write_table() {
  GuardTable table{.first_row = first_row_};
  std::map<std::uint32_t, Tests> flags;
  std::map<std::uint32_t, Tests> numbers;
  for (std::uint32_t row = first_row_; row < program_.table_rows.count(); ++row) {
    if (program_.table_rows[row].clause == no_index) continue;
    const Clause& clause = program_.clauses[program_.table_rows[row].clause];
    const ClauseMask bit = ClauseMask{1} << (row - first_row_);
    table.clauses |= bit;
    if (clause.untabled != clause.literals.end)
      (is_staged(program_.table_rows[row]) ? table.staged : table.unconfirmed) |= bit;
    for (const Literal& literal : program_.literals[Range{clause.literals.begin, clause.untabled}]) {
      const Fact& fact = program_.facts[literal.fact];
      auto& lookups = fact.kind == Fact::Kind::threshold ? numbers : flags;
      RuledOut& ruled_out = is_sampled_here(fact) ? program_.window_rows[fact.index].ruled_out
                                                  : lookups[input_of(fact)][literal.fact];
      ruled_out[literal.negated ? 1 : 0] |= bit;
    }
  }
  const std::uint32_t first_flag = program_.flag_lookups.count();
  const std::uint32_t first_number = program_.number_lookups.count();
  for (const auto& [input, tests] : flags)
    result_offsets_.push_back(add_flag_lookup(program_, input, tests, taken_results_));
  for (const auto& [input, tests] : numbers) add_number_lookups(program_, input, tests);
  extents_.push_back(
      {{first_flag, program_.flag_lookups.count()}, {first_number, program_.number_lookups.count()}});
  program_.guard_tables.push_back(table);
  first_row_ = program_.table_rows.count();
  inputs_.clear();
  sampled_here_.clear();
}

void TableBuilder::finish() {
  write_table();
  for (std::size_t index = 0; index < result_offsets_.size(); ++index)
    program_.flag_lookups[index].results = &program_.flag_results[result_offsets_[index]];
  for (std::size_t index = 0; index < extents_.size(); ++index) {
    program_.guard_tables[index].flags = program_.flag_lookups[extents_[index].flags];
    program_.guard_tables[index].numbers = program_.number_lookups[extents_[index].numbers];
  }
}

}  // namespace flinch::detail
