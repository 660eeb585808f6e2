#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "flinch/model.hpp"
#include "import/unity/clip.hpp"
#include "import/unity/conditions.hpp"
#include "import/unity/lengths.hpp"
#include "import/unity/model_clip.hpp"
#include "import/unity/names.hpp"

namespace flinch::unity {

/// The clips that a controller plays, under names of their own.
class ClipTable {
 public:
  struct Entry {
    std::string name;
    Reference reference;
    ClipFacts facts;
    std::optional<double> supplied_seconds;

    [[nodiscard]] double seconds() const;
    /// Outside 0 to 1 for an event that is outside the clip.
    [[nodiscard]] double share_of(const ClipFacts::Event& event) const;
  };
  /// By the clip that is replaced: a reference to what replaces it.
  using Swaps = std::map<Reference, Field>;

  ClipTable(Project& project, SuppliedLengths& lengths, Report& report);

  [[nodiscard]] bool has(const Reference& reference) const { return by_reference_.contains(reference); }
  /// Adds it if it is new. One that is absent is named after `user`.
  Entry& use(const Field& reference, const std::string& user);
  /// For a state that has a length and no motion.
  Entry& invent(const std::string& name);

  /// Each is remarked on as it is written.
  [[nodiscard]] std::vector<model::Clip> write(const Parameters& parameters);
  /// Those of a variant called `variant`. `timed` names the clips whose states have exit times.
  [[nodiscard]] std::vector<model::Clip> write_swapped(const Swaps& swaps, const std::string& variant,
                                                       const std::set<std::string>& timed,
                                                       const Parameters& parameters);

 private:
  [[nodiscard]] Entry read(const Field& reference);
  void supply_length(Entry& entry);
  [[nodiscard]] model::Clip write(const Entry& entry, const Parameters& parameters);
  void write_events(const Entry& entry, model::Clip& clip);

  Project& project_;
  SuppliedLengths& lengths_;
  Report& report_;
  ModelClipReader models_;
  NamePool names_;
  std::map<Reference, Entry*> by_reference_;
  std::deque<Entry> entries_;
  std::set<std::string> warned_models_;
};

}  // namespace flinch::unity
