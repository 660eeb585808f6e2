#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "flinch/unity.hpp"
#include "import/unity/report.hpp"

namespace flinch::unity {

/// The lengths that the user gave.
class SuppliedLengths {
 public:
  SuppliedLengths(const std::vector<Length>& lengths, Report& report);

  [[nodiscard]] std::optional<double> find(const std::string& name);
  /// Reports those that nothing asked for.
  void check_all_used() const;

 private:
  Report& report_;
  std::map<std::string, double> seconds_;
  std::set<std::string> asked_;
};

}  // namespace flinch::unity
