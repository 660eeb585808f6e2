#include "base/suggest.hpp"
#include "crowd/population.hpp"
#include "persist/migration.hpp"

namespace flinch {

using namespace detail;
using namespace detail::crowd;

Result<void> reload(AnyCrowd& crowd, const AnyDefinition& definition) {
  Population& population = Population::of(crowd);
  if (population.busy()) return Diagnostic{.message = "cannot reload a crowd during a tick or a visit"};
  const Store& old = population.store();
  const Program& from = old.columns.program;
  const Program& to = Access::program(definition);
  if (from.linkage->context.id != to.linkage->context.id) {
    return Diagnostic{.message = "cannot reload: the crowd's context is " + cite(from.linkage->context.name) +
                                 ", and the definition's is " + cite(to.linkage->context.name)};
  }
  auto made = Population::make_store(to, old.columns.memory);
  if (!made) return made.diagnostics();

  Store& store = **made;
  store.clock = old.clock;
  store.resize(old.blocks.size());
  Migration migration{from, to};
  OwnedInstance carried;
  for (std::size_t index = 0; index < old.extent; ++index) {
    const Seat source = old.seat(index);
    const Seat seat = store.seat(index);
    seat.cell<std::uint32_t>(store.columns.layout.generations) =
        source.cell<std::uint32_t>(old.columns.layout.generations);
    if (!old.at(index)) continue;
    if (carried == nullptr) carried.reset(create_instance(to, old.columns.memory));
    Instance& agent = source.block.desk->open(source);
    const Finally closing{[&] { source.block.desk->close(); }};
    migration.carry(agent, *carried);
    store.install(seat, carried);
  }
  store.recount(old.extent);
  Diagnostics losses = migration.losses();
  population.replace_store(std::move(*made));
  return losses;
}

}  // namespace flinch
