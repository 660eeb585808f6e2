#include "offline/lint/domains.hpp"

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

Variable Domains::declare(Domain domain) {
  by_variable_.push_back(domain);
  return static_cast<Variable>(by_variable_.size() - 1);
}

bool Domains::assume(Variable variable, Comparison comparison, std::int64_t value, bool truth, bool allow_nan,
                     std::size_t& steps) {
  Domain& domain = by_variable_[static_cast<std::size_t>(variable)];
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
        trail_.back().added_exclusion = excluded_.emplace(variable, value).second;
      }
      break;
  }
  // Skip excluded values, so that a range is empty exactly when `low > high`.
  for (; !excluded_.empty() && domain.low <= domain.high && excluded_.contains({variable, domain.low});
       ++steps)
    ++domain.low;
  return domain.low <= domain.high || domain.nan;
}

void Domains::undo(std::size_t mark) {
  for (; trail_.size() > mark; trail_.pop_back()) {
    const Change& change = trail_.back();
    by_variable_[static_cast<std::size_t>(change.subject.first)] = change.before;
    if (change.added_exclusion) excluded_.erase(change.subject);
  }
}

}  // namespace flinch::analysis
