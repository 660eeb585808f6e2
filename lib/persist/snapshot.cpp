#include "flinch/snapshot.hpp"

#include "flinch/controller.hpp"
#include "persist/agent_state.hpp"
#include "persist/envelope.hpp"
#include "persist/format_1/envelope.hpp"
#include "persist/members.hpp"
#include "persist/reload_debt.hpp"
#include "persist/snapshot.hpp"
#include "program/access.hpp"
#include "runtime/instance.hpp"
#include "runtime/watchers.hpp"

namespace flinch {
namespace detail {
namespace {

/// A sink that keeps nothing, so that all can be checked before anything changes.
struct DryRun {
  static void begin(Life, std::int64_t) {}
  static void value(std::size_t, Bits) {}
  static void pending(std::size_t) {}
  static void seen(std::size_t, std::int64_t) {}
  static void reacting(std::size_t) {}
  static void window(std::size_t, bool, std::int64_t) {}
  static void previous(StateIndex) {}
  static void active(StateIndex, std::int64_t) {}
  static void saved(StateIndex, std::int64_t) {}
  static void remembered(StateIndex) {}
  static void finished(StateIndex, std::uint32_t) {}
  static void suspended(StateIndex) {}
  static void set_new_parts(const PartList&) {}

  [[nodiscard]] bool frame(StateIndex root, std::size_t frame) const {
    return frame < program.layers[program.states[root].layer].stack_capacity;
  }

  [[nodiscard]] bool generator(const Generator&) const { return program.has_chance; }
  [[nodiscard]] bool waiting(const WaitingMessage&, std::size_t count) const {
    return count <= program.queue_capacity;
  }

  const Program& program;
  IgnoredPlayers players{};
};

/// Given no `data`, that is only checked.
template <class Sink>
void read_agent(const Program& program, ByteReader& in, Sink& sink, std::byte* data) {
  StateReader reader{program, in, sink};
  reader.read();
  for_each_data(program, [&](const ActionRecord& action, const DataType& type) {
    const auto block = in.block();
    in.expect(in.ok() && type.members != nullptr &&
              load_members(program, *type.members, data != nullptr ? data + action.data : nullptr, block));
  });
  reader.read_sections([&] { return parts_of(program).size(); });
}

}  // namespace

void write_agent(Instance& agent, ByteWriter& out) {
  const Program& program = program_of(agent);
  write_state(agent, out);
  for_each_data(program, [&](const ActionRecord& action, const DataType& type) {
    out.block([&] { save_members(program, *type.members, agent_data(agent) + action.data, out); });
  });
  write_sections(agent, out);
}

bool check_agent(const Program& program, ByteReader in) {
  DryRun sink{program};
  read_agent(program, in, sink, nullptr);
  return in.expect(in.remaining() == 0);
}

void load_agent(Instance& agent, ByteReader in) {
  StateLoader loader{agent};
  read_agent(program_of(agent), in, loader, agent_data(agent));
}

Result<void> take_snapshot(Instance& agent, std::vector<std::byte>& bytes) {
  if (auto savable = check_savable(agent, Saving::encode, "take a snapshot"); !savable) return savable;
  begin_envelope(bytes, Stored::snapshot);
  ByteWriter out{bytes};
  out.fixed(program_of(agent).fingerprint, 8);
  write_agent(agent, out);
  seal(bytes);
  return saved_without_exits(owes_exits(debt_of(agent)));
}

Result<void> restore_snapshot(Instance& agent, std::span<const std::byte> bytes) {
  if (auto idle = check_outside_callbacks(agent, "restore a snapshot"); !idle) return idle;
  std::vector<std::byte> upgraded;
  const auto contents = format_1::is_format_1(bytes) ? format_1::upgrade(bytes, Stored::snapshot, upgraded)
                                                     : open_envelope(bytes, Stored::snapshot);
  if (!contents) return contents.diagnostics();
  ByteReader in{*contents};
  if (in.fixed(8) != program_of(agent).fingerprint) {
    return Diagnostic{.message =
                          "the snapshot is of another definition, or of another version of this one; "
                          "only a saved game outlives a change"};
  }
  if (!check_agent(program_of(agent), in)) return malformed(Stored::snapshot);
  load_agent(agent, in);
  announce_replaced(agent, Replacement::snapshot);
  return {};
}

}  // namespace detail

Result<void> take_snapshot(const AnyController& controller, std::vector<std::byte>& bytes) {
  return detail::take_snapshot(detail::Access::instance(controller), bytes);
}

Result<void> restore_snapshot(AnyController& controller, std::span<const std::byte> bytes) {
  return detail::restore_snapshot(*detail::Access::instance(controller), bytes);
}

}  // namespace flinch
