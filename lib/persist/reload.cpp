#include "flinch/reload.hpp"

#include <memory>
#include <string>
#include <utility>

#include "base/suggest.hpp"
#include "persist/migration.hpp"
#include "program/access.hpp"
#include "runtime/instance.hpp"
#include "runtime/watchers.hpp"

namespace flinch {

using namespace detail;

Result<void> reload(AnyController& controller, const AnyDefinition& definition) {
  Instance*& agent = Access::instance(controller);
  if (auto at_rest = check_at_rest(*agent, "reload"); !at_rest) return at_rest;
  if (agent->watchers != nullptr && agent->watchers->is_lent)
    return Diagnostic{.message = "cannot reload one agent of a crowd; reload the crowd"};
  const Program& from = program_of(*agent);
  const Program& to = Access::program(definition);
  if (from.linkage->context.id != to.linkage->context.id) {
    return Diagnostic{.message = "cannot reload: the controller's context is " +
                                 cite(from.linkage->context.name) + ", and the definition's is " +
                                 cite(to.linkage->context.name)};
  }

  OwnedInstance spare{create_instance(to, agent->memory)};
  Migration migration{from, to};
  std::shared_ptr<Debt> debt = agent->watchers != nullptr ? agent->watchers->debt : nullptr;
  migration.carry(*agent, *spare, debt);
  spare->fault = agent->fault;
  spare->watchers = std::exchange(agent->watchers, nullptr);
  spare.reset(std::exchange(agent, spare.release()));
  if (debt != nullptr) watch(*agent).debt = std::move(debt);
  announce_replaced(*agent, Replacement::migration);
  return migration.losses();
}

}  // namespace flinch
