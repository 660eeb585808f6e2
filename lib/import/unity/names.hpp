#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace flinch::unity {

enum class Slashes : std::uint8_t { allowed, replaced };

/// Gives out names that a definition accepts side by side.
class NamePool {
 public:
  explicit NamePool(Slashes slashes = Slashes::allowed) : slashes_(slashes) {}

  [[nodiscard]] bool has(const std::string& name) const { return taken_.contains(name); }
  /// The nearest to `wanted` that is free.
  std::string take(const std::string& wanted);

 private:
  Slashes slashes_;
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, std::size_t> last_number_;
};

/// Names that a definition accepts side by side. One that is fine as it stands is kept, the first of equals.
[[nodiscard]] std::vector<std::string> distinct_names(const std::vector<std::string>& wanted,
                                                      Slashes slashes);

}  // namespace flinch::unity
