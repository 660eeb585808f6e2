#include "persist/resemblance.hpp"

#include <algorithm>
#include <string>

#include "base/suggest.hpp"

namespace flinch::detail {
namespace {

/// How many things the smaller of two definitions names, and how many of those the other has too.
struct Overlap {
  std::size_t shared = 0;
  std::size_t possible = 0;
};

template <class Index>
std::size_t count_found(const std::vector<Index>& successors, Index none) {
  return successors.size() - static_cast<std::size_t>(std::count(successors.begin(), successors.end(), none));
}

Overlap overlap_of_names(const SaveSchema& saved, const SaveSchema& present, const Mapping& mapping) {
  const auto names = [](const SaveSchema& schema) { return schema.parameters.size() + schema.owner_count(); };
  return {count_found(mapping.parameters, no_index) + count_found(mapping.owners, no_index),
          std::min(names(saved), names(present))};
}

/// Characters tend to share their senses and the names of their layers, so this counts neither.
Overlap overlap_of_states(const SaveSchema& saved, const SaveSchema& present, const Mapping& mapping) {
  const auto is_inner = [](const SaveSchema::State& state) { return state.parent != no_state; };
  const auto inner = [&](const SaveSchema& schema) {
    return static_cast<std::size_t>(std::count_if(schema.states.begin(), schema.states.end(), is_inner));
  };
  Overlap overlap{.possible = std::min(inner(saved), inner(present))};
  for (std::size_t old = 0; old < saved.states.size(); ++old)
    overlap.shared += is_inner(saved.states[old]) && mapping.states[old] != no_state ? 1U : 0U;
  return overlap;
}

}  // namespace

Result<void> check_resemblance(const SaveSchema& saved, const SaveSchema& present, const Mapping& mapping) {
  const Overlap names = overlap_of_names(saved, present, mapping);
  const Overlap states = overlap_of_states(saved, present, mapping);
  std::string cause;
  if (!saved.file.empty() && !present.file.empty() && saved.file != present.file &&
      names.shared < names.possible) {
    cause = "it was saved from " + cite(saved.file) + ", and this is " + cite(present.file);
  } else if (2 * names.shared < names.possible) {
    cause = "only " + std::to_string(names.shared) + " of its " +
            std::to_string(saved.parameters.size() + saved.owner_count()) +
            " parameters, reactions and states are in this definition";
  } else if (states.shared == 0 && states.possible > 1) {
    cause = "none of its states is in this definition";
  } else {
    return {};
  }
  return Diagnostic{.message =
                        "the saved game is of another character: " + cause +
                        "; if it is not, list old names in \"formerly\", or load it with SavedBy::anyone"};
}

}  // namespace flinch::detail
