#include "base/suggest.hpp"
#include "crowd/population.hpp"
#include "crowd/storage/transfer.hpp"
#include "persist/crowd/snapshot.hpp"
#include "persist/migration.hpp"

namespace flinch {

using namespace detail;
using namespace detail::crowd;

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
  auto made = Population::make_store(to, old.layout.memory);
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
    migration.carry(*source, *carried);
    scatter(store.lane(index), *carried);
  }
  Diagnostics losses = migration.losses();
  population.replace_store(std::move(*made));
  return losses;
}

}  // namespace flinch
