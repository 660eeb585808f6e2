// Prints what long seeded runs come to, and fails unless that is test/platforms/pinned.txt.
// It needs no test library, so that it builds for any platform.

#include <bit>
#include <cmath>
#include <cstdio>
#include <string>

#include "flinch/checkpoint.hpp"
#include "flinch/crowd.hpp"
#include "flinch/io.hpp"
#include "flinch/observer.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/snapshot.hpp"
#include "support/need.hpp"
#include "support/play.hpp"

namespace {

using namespace flinch;
using test::need;

constexpr int controller_ticks = 100'000;
constexpr int crowd_ticks = 200;
constexpr std::size_t crowd_agents = 200;

/// FNV-1a.
class Hash {
 public:
  void add(std::uint64_t number) {
    for (unsigned shift = 0; shift < 64; shift += 8)
      hash_ = (hash_ ^ (number >> shift & 0xFFU)) * 0x100000001B3;
  }
  void add(const std::vector<std::byte>& bytes) {
    for (const std::byte byte : bytes) add(std::to_integer<std::uint64_t>(byte));
  }
  /// Processors differ in which NaN they make, and no rule tells one from another.
  void add_value(const Value& value) {
    using boost::variant2::get_if;
    if (const auto* real = get_if<float>(&value))
      add(std::isnan(*real) ? 1 : std::bit_cast<std::uint32_t>(*real));
    if (const auto* whole = get_if<std::int32_t>(&value)) add(static_cast<std::uint32_t>(*whole));
    if (const auto* truth = get_if<bool>(&value)) add(*truth ? 1U : 0U);
    if (const auto* id = get_if<IdValue>(&value)) add(id->as());
  }

  [[nodiscard]] std::uint64_t value() const { return hash_; }
  [[nodiscard]] std::string text() const { return hex(hash_, 16); }

  static std::string hex(std::uint64_t number, unsigned digits) {
    std::string text;
    while (digits-- > 0) text += "0123456789abcdef"[number >> (4 * digits) & 15U];
    return text;
  }

 private:
  std::uint64_t hash_ = 0xCBF29CE484222325;
};

struct Trace final : Observer {
  void on_event(const Event& event, Step& /*step*/) override {
    hash.add(static_cast<std::uint64_t>(event.kind));
    for (const std::size_t index :
         {index_hint(event.state), index_hint(event.reaction), index_hint(event.parameter)}) {
      hash.add(index);
    }
    hash.add(event.transition);
    hash.add_value(event.value);
    ++events;
  }

  Hash hash;
  std::size_t events = 0;
};

/// An observed controller may take another path through the engine, so an unobserved one runs beside it.
std::string controller_lines(const std::string& name, const Definition<Rehearsal>& definition) {
  Trace trace;
  ReactionController observed(definition);
  ReactionController plain(definition);
  observed.seed(1);
  plain.seed(1);
  observed.add_observer(trace);
  test::Play first(definition, 1);
  test::Play second(definition, 1);
  std::array<Rehearsal, 2> contexts;
  Hash snapshots;
  Hash checksums;
  std::vector<std::byte> bytes;
  for (int tick = 1; tick <= controller_ticks; ++tick) {
    trace.hash.add(static_cast<std::uint64_t>(first.tick(observed, contexts[0])));
    second.tick(plain, contexts[1]);
    if (tick % 100 != 0) continue;
    need(take_snapshot(plain, bytes));
    snapshots.add(bytes);
    checksums.add(checksum(plain));
  }

  std::string last;
  for (const std::byte byte : bytes) last += Hash::hex(std::to_integer<std::uint64_t>(byte), 2);
  return name + " trace of " + std::to_string(trace.events) + " events: " + trace.hash.text() + "\n" + name +
         " snapshots: " + snapshots.text() + "\n" + name + " last snapshot: " + last + "\n" + name +
         " checksums: " + checksums.text() + "\n";
}

std::string crowd_lines(const std::string& name, const Definition<Rehearsal>& definition) {
  Crowd<Rehearsal> crowd = need(Crowd<Rehearsal>::create(definition));
  std::vector<Rehearsal> contexts(crowd_agents);
  for (std::size_t i = 0; i < crowd_agents; ++i) crowd.seed(crowd.add(), i);
  test::Play play(definition, 2);
  Hash results;
  const auto add = [&](const Selection& selection) {
    selection.for_each([&](std::uint32_t index) { results.add(index); });
    results.add(crowd_agents);
  };
  for (int tick = 0; tick < crowd_ticks; ++tick) {
    results.add(static_cast<std::uint64_t>(play.tick(crowd, contexts)));
    for (const State state : definition.states()) add(crowd.entered(state));
    for (const Reaction reaction : definition.reactions()) add(crowd.reacting(reaction));
  }

  std::vector<std::byte> bytes;
  need(take_snapshot(crowd, bytes));
  Hash snapshot;
  snapshot.add(bytes);
  return name + " crowd results: " + results.text() + "\n" + name + " crowd snapshot: " + snapshot.text() +
         "\n" + name + " crowd checksum: " + Hash::hex(checksum(crowd), 16) + "\n";
}

/// A crowd's samples after each tick, agent by agent.
std::string sample_line(const std::string& name, const Definition<Rehearsal>& definition) {
  if (definition.clips().empty()) return {};
  Crowd<Rehearsal> crowd = need(Crowd<Rehearsal>::create(definition));
  std::vector<Rehearsal> contexts(crowd_agents);
  while (crowd.size() < crowd_agents) crowd.add();
  std::vector<float> times(crowd_agents * definition.most_samples());
  std::vector<float> weights(times.size());
  std::vector<std::uint32_t> agents(times.size());
  test::Play play(definition, 3);
  Hash hash;
  for (int tick = 0; tick < crowd_ticks; ++tick) {
    play.tick(crowd, contexts);
    for (const State layer : definition.layers()) {
      const std::size_t rows =
          crowd.samples(layer, {.agents = agents, .times = times, .weights = weights}, tick % 2 * 0.005);
      std::vector<Hash> by_agent(crowd_agents);
      for (std::size_t row = 0; row < rows; ++row) {
        by_agent[agents[row]].add_value(times[row]);
        by_agent[agents[row]].add_value(weights[row]);
      }
      for (const Hash& own : by_agent) hash.add(own.value());
    }
  }
  return name + " samples: " + hash.text() + "\n";
}

std::string lines(const std::string& name, const std::string& path) {
  const Definition<Rehearsal> definition = need(rehearse(need(io::load(path))));
  return controller_lines(name, definition) + crowd_lines(name, definition) + sample_line(name, definition);
}

}  // namespace

int main() {
  const std::string actual = lines("guard", "test/stored/format_1/guard.flinch.json") +
                             lines("hero", "bench/hero.flinch.json") +
                             lines("duellist", "test/stored/format_2/duellist.flinch.json") +
                             lines("dancer", "test/stored/format_2/dancer.flinch.json") +
                             lines("mime", "test/platforms/mime.flinch.json");
  std::fputs(actual.c_str(), stdout);
  const std::string pinned = need(io::read_text("test/platforms/pinned.txt"));
  if (actual == pinned) return 0;
  std::fprintf(stderr, "That differs from test/platforms/pinned.txt:\n%s", pinned.c_str());
  return 1;
}
