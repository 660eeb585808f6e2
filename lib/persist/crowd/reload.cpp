#include <algorithm>

#include "base/suggest.hpp"
#include "crowd/population.hpp"
#include "crowd/storage/transfer.hpp"
#include "persist/crowd/debts.hpp"
#include "persist/crowd/snapshot.hpp"
#include "persist/migration.hpp"

namespace flinch {

using namespace detail;
using namespace detail::crowd;

namespace {

/// Who has entered and exited each state since the latest tick began.
void carry_results(const Store& from, const Store& to, const Mapping& mapping) {
  for (std::size_t index = 0; index < from.blocks.size(); ++index) {
    Block& source = *from.blocks[index];
    Block& target = *to.blocks[index];
    source.set(from.layout.touched).for_each({0, from.layout.states.count()}, [&](std::uint32_t old) {
      const StateIndex state = mapping.states[old];
      if (state == no_state) return;
      const StatePlanes& before = from.layout.states[old];
      const StatePlanes& after = to.layout.states[state];
      std::copy_n(source.words(before.entered()), plane_words, target.words(after.entered()));
      std::copy_n(source.words(before.exited()), plane_words, target.words(after.exited()));
      target.set(to.layout.touched).add(state);
    });
  }
}

}  // namespace

Result<void> reload(AnyCrowd& crowd, const AnyDefinition& definition) {
  Population& population = Population::of(crowd);
  if (auto idle = check_idle(population, "reload a crowd"); !idle) return idle;
  const Store& old = population.store();
  const Program& from = old.layout.program;
  const Program& to = Access::program(definition);
  if (from.linkage->context.id != to.linkage->context.id) {
    return Diagnostic{.message = "cannot reload: the crowd's context is " + cite(from.linkage->context.name) +
                                 ", and the definition's is " + cite(to.linkage->context.name)};
  }
  auto made = Population::make_store(to, old.layout.memory, from.has_code || any_owes_exits(old));
  if (!made) return made.diagnostics();

  Store& store = **made;
  store.clock = old.clock;
  store.resize(old.blocks.size());
  Migration migration{from, to};
  const OwnedInstance source{create_bare_instance(from, old.layout.memory)};
  const OwnedInstance carried{create_bare_instance(to, old.layout.memory)};
  for (std::size_t index = 0; index < old.extent; ++index) {
    store.lane(index).set(store.layout.generations,
                          old.lane(index).get<std::uint32_t>(old.layout.generations));
    store.lane(index).put(store.layout.present, static_cast<bool>(old.at(index)));
  }
  store.recount(old.extent);
  for (std::size_t index = 0; index < old.extent; ++index) {
    if (!old.at(index)) continue;
    gather(old.lane(index), *source);
    gather(store.lane(index), *carried);
    const LaneView lane = store.lane(index);
    const Debts* debts = old.lane(index).block.debts;
    std::shared_ptr<Debt> debt = debts != nullptr ? (*debts)[lane.lane] : nullptr;
    migration.carry(*source, *carried, debt);
    scatter(lane, *carried);
    if (debt != nullptr) lane.block.debt_slot(store.layout, lane.lane) = std::move(debt);
  }
  carry_results(old, store, migration.mapping());
  Diagnostics losses = migration.losses();
  population.replace_store(std::move(*made));
  return losses;
}

}  // namespace flinch
