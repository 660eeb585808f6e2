#include <algorithm>

#include "link/linker.hpp"
#include "program/access.hpp"

namespace flinch::detail {

void link_aliases(Linker& linker) {
  Program& program = linker.program;
  for (const Alias& alias : linker.linkage.bindings.aliases) {
    const Found found = alias.kind == Alias::Kind::parameter  ? Access::find(program, ParameterId{alias.name})
                        : alias.kind == Alias::Kind::reaction ? Access::find(program, ReactionId{alias.name})
                                                              : Access::find(program, StateId{alias.name});
    if (found) program.aliases.push_back({alias_hash(alias.kind, alias.id), alias.id.type, found.index});
    if (alias.kind != Alias::Kind::state) continue;
    if (found) program.states[found.index].id = alias.id;
    if (match_tail(program, program.by_tail, alias.name).size() > 1)
      linker.error(Place::none, why_no_state(program, program.by_tail, alias.name));
  }
  std::ranges::stable_sort(program.aliases, {}, &AliasLookup::hash);
}

}  // namespace flinch::detail
