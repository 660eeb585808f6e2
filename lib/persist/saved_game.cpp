#include "flinch/saved_game.hpp"

#include <utility>

#include "flinch/controller.hpp"
#include "persist/format_1/envelope.hpp"
#include "persist/format_1/schema.hpp"
#include "persist/migration.hpp"
#include "persist/snapshot.hpp"
#include "program/access.hpp"

namespace flinch {

using namespace detail;

Result<void> save_game(const AnyController& controller, std::vector<std::byte>& bytes) {
  Instance& agent = Access::instance(controller);
  if (auto savable = check_savable(agent, Saving::encode, "save a game"); !savable) return savable;
  begin_envelope(bytes, Stored::saved_game);
  ByteWriter out{bytes};
  write_schema(schema_of(program_of(agent)), out);
  write_agent(agent, out);
  seal(bytes);
  return saved_without_exits(owes_exits(debt_of(agent)));
}

Result<void> load_game(AnyController& controller, std::span<const std::byte> bytes) {
  return load_game(controller, bytes, SavedBy::this_character);
}

Result<void> load_game(AnyController& controller, std::span<const std::byte> bytes, SavedBy saver) {
  Instance& agent = *Access::instance(controller);
  if (auto idle = check_outside_callbacks(agent, "load a game"); !idle) return idle;
  const bool is_old = format_1::is_format_1(bytes);
  std::vector<std::byte> upgraded;
  const auto contents = is_old ? format_1::upgrade(bytes, Stored::saved_game, upgraded)
                               : open_envelope(bytes, Stored::saved_game);
  if (!contents) return contents.diagnostics();
  ByteReader in{*contents};
  Result<SaveSchema> schema = is_old ? format_1::read_schema(in, program_of(agent)) : read_schema(in);
  if (!schema) return schema.diagnostics();
  Migration migration{*std::move(schema), program_of(agent)};
  if (auto own = migration.check_resemblance(); !own && saver == SavedBy::this_character) return own;
  if (!migration.load(in, agent)) return malformed(Stored::saved_game);
  announce_replaced(agent, Replacement::migration);
  return migration.losses();
}

}  // namespace flinch
