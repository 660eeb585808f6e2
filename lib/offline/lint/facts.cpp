#include "offline/lint/facts.hpp"

#include <algorithm>

namespace flinch::analysis {
namespace {

using syntax::Comparison;

/// For values other than NaN.
Comparison opposite(Comparison comparison) {
  switch (comparison) {
    case Comparison::less: return Comparison::greater_equal;
    case Comparison::less_equal: return Comparison::greater;
    case Comparison::greater: return Comparison::less_equal;
    case Comparison::greater_equal: return Comparison::less;
    case Comparison::equal: return Comparison::not_equal;
    case Comparison::not_equal: return Comparison::equal;
  }
  return comparison;
}

}  // namespace

Variable Facts::declare(Domain domain) {
  domains_.push_back(domain);
  return static_cast<Variable>(domains_.size() - 1);
}

bool Facts::suppose(Variable variable, Comparison comparison, std::int64_t value, bool truth, bool allow_nan,
                    std::size_t& steps) {
  Domain& domain = domains_[static_cast<std::size_t>(variable)];
  trail_.push_back({{variable, value}, domain, false});
  // NaN fails every comparison but `!=`.
  domain.nan = domain.nan && allow_nan && truth == (comparison == Comparison::not_equal);
  switch (truth ? comparison : opposite(comparison)) {
    case Comparison::less: domain.high = std::min(domain.high, value - 1); break;
    case Comparison::less_equal: domain.high = std::min(domain.high, value); break;
    case Comparison::greater: domain.low = std::max(domain.low, value + 1); break;
    case Comparison::greater_equal: domain.low = std::max(domain.low, value); break;
    case Comparison::equal:
      domain.low = std::max(domain.low, value);
      domain.high = std::min(domain.high, value);
      break;
    case Comparison::not_equal:
      if (value == domain.low) {
        ++domain.low;
      } else if (value == domain.high) {
        --domain.high;
      } else {
        trail_.back().made_hole = holes_.emplace(variable, value).second;
      }
      break;
  }
  // A range has a value left if its lowest is one.
  for (; !holes_.empty() && domain.low <= domain.high && holes_.contains({variable, domain.low}); ++steps)
    ++domain.low;
  return domain.low <= domain.high || domain.nan;
}

void Facts::undo(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    const Change& change = trail_.back();
    domains_[static_cast<std::size_t>(change.subject.first)] = change.before;
    if (change.made_hole) holes_.erase(change.subject);
  }
}

}  // namespace flinch::analysis
