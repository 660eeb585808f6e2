#pragma once

#include <string>
#include <vector>

#include "counts.hpp"
#include "flinch/crowd.hpp"

namespace bench {

/// The selections of a crowd that stand for the counts.
class Results {
 public:
  Results() = default;
  Results(const flinch::AnyCrowd& crowd, const CountNames& names) {
    for (const std::string& name : names.reactions) reacting_.push_back(crowd.reacting(name));
    for (const std::string& path : names.entries) entered_.push_back(crowd.entered(path));
    for (const std::string& path : names.updates) active_.push_back(crowd.active(path));
  }

  /// Adds `measure(selection)` to each count.
  template <class Measure>
  void tally(Counts& counts, flinch::Blocks blocks, const Measure& measure) const {
    add(counts.reactions, reacting_, blocks, measure);
    add(counts.entries, entered_, blocks, measure);
    add(counts.updates, active_, blocks, measure);
  }
  void count(Counts& counts, flinch::Blocks blocks) const { tally(counts, blocks, size); }

  /// The same in two parts, for when messages follow the tick: they enter states, but update none.
  void count_before_messages(Counts& counts, flinch::Blocks blocks) const {
    add(counts.reactions, reacting_, blocks, size);
    add(counts.updates, active_, blocks, size);
  }
  void count_after_messages(Counts& counts, flinch::Blocks blocks) const {
    add(counts.entries, entered_, blocks, size);
  }

 private:
  static std::size_t size(const flinch::Selection& agents) { return agents.count(); }

  static void add(auto& totals, const std::vector<flinch::Selection>& selections, flinch::Blocks blocks,
                  const auto& measure) {
    for (std::size_t i = 0; i < selections.size(); ++i) totals[i] += measure(selections[i].in(blocks));
  }

  std::vector<flinch::Selection> reacting_;
  std::vector<flinch::Selection> entered_;
  std::vector<flinch::Selection> active_;
};

}  // namespace bench
