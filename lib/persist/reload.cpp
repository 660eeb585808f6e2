#include "flinch/reload.hpp"

#include <memory>
#include <string>
#include <utility>

#include "base/suggest.hpp"
#include "flinch/saved_game.hpp"
#include "persist/envelope.hpp"
#include "persist/format_1/envelope.hpp"
#include "persist/migration.hpp"
#include "persist/snapshot.hpp"
#include "program/access.hpp"
#include "runtime/instance.hpp"
#include "runtime/watchers.hpp"

namespace flinch {

using namespace detail;

Result<void> reload(AnyController& controller, const AnyDefinition& definition) {
  Instance*& agent = Access::instance(controller);
  if (auto at_rest = check_at_rest(*agent, "reload"); !at_rest) return at_rest;
  const Program& from = program_of(*agent);
  const Program& to = Access::program(definition);
  if (from.linkage->context.id != to.linkage->context.id) {
    return Diagnostic{.message = "cannot reload: the controller's context is " +
                                 cite(from.linkage->context.name) + ", and the definition's is " +
                                 cite(to.linkage->context.name)};
  }

  OwnedInstance spare{create_instance(to, agent->memory)};
  Migration migration{from, to};
  migration.carry(*agent, *spare);
  spare->fault = agent->fault;
  spare->watchers = std::exchange(agent->watchers, nullptr);
  spare.reset(std::exchange(agent, spare.release()));
  announce_replaced(*agent, Replacement::migration);
  return migration.losses();
}

Result<void> save_game(const AnyController& controller, std::vector<std::byte>& bytes) {
  Instance& agent = Access::instance(controller);
  if (auto savable = check_savable(agent, Saving::encode, "save a game"); !savable) return savable;
  begin_envelope(bytes, Stored::saved_game);
  ByteWriter out{bytes};
  write_schema(schema_of(program_of(agent)), out);
  write_agent(agent, out);
  seal(bytes);
  return {};
}

Result<void> load_game(AnyController& controller, std::span<const std::byte> bytes) {
  Instance& agent = *Access::instance(controller);
  if (auto idle = check_outside_callbacks(agent, "load a game"); !idle) return idle;
  std::vector<std::byte> upgraded;
  const auto contents = format_1::is_format_1(bytes) ? format_1::upgrade(bytes, Stored::saved_game, upgraded)
                                                     : open_envelope(bytes, Stored::saved_game);
  if (!contents) return contents.diagnostics();
  ByteReader in{*contents};
  SaveSchema schema = read_schema(in);
  if (!in.ok()) return malformed(Stored::saved_game);
  Migration migration{std::move(schema), program_of(agent)};
  if (!migration.load(in, agent)) return malformed(Stored::saved_game);
  announce_replaced(agent, Replacement::migration);
  return migration.losses();
}

}  // namespace flinch
