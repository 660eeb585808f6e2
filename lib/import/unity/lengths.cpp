#include "import/unity/lengths.hpp"

#include <cmath>

#include "base/suggest.hpp"

namespace flinch::unity {

SuppliedLengths::SuppliedLengths(const std::vector<Length>& lengths, Report& report) : report_(report) {
  for (const Length& length : lengths) {
    if (!std::isfinite(length.seconds) || length.seconds <= 0) {
      report.add(Severity::error,
                 "the length given for " + detail::cite(length.name) + " must be more than 0 seconds");
    }
    seconds_[length.name] = length.seconds;
  }
}

std::optional<double> SuppliedLengths::find(const std::string& name) {
  if (seconds_.empty() || name.empty()) return std::nullopt;
  asked_.insert(name);
  const auto found = seconds_.find(name);
  return found == seconds_.end() ? std::nullopt : std::optional(found->second);
}

void SuppliedLengths::check_all_used() const {
  for (const auto& length : seconds_) {
    if (asked_.contains(length.first)) continue;
    detail::Suggestion nearest(length.first);
    for (const std::string& name : asked_) nearest.consider(name);
    report_.add(Severity::error, "a length is given for " + detail::cite(length.first) +
                                     ", but no state or clip has that name" + nearest.hint());
  }
}

}  // namespace flinch::unity
