#include "exercise.hpp"

#include <cstdio>
#include <cstdlib>

#include "base/utf8.hpp"
#include "flinch/analysis.hpp"
#include "flinch/crowd.hpp"
#include "flinch/diagram.hpp"
#include "flinch/explain.hpp"
#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/reload.hpp"
#include "flinch/saved_game.hpp"
#include "flinch/snapshot.hpp"
#include "support/need.hpp"
#include "support/play.hpp"

namespace flinch::fuzz {
namespace {

using test::need;

constexpr int ticks = 12;

void play(ReactionController<Rehearsal>& controller, std::uint64_t seed) {
  test::Play player(controller.definition(), seed);
  Rehearsal rehearsal;
  for (int i = 0; i < ticks; ++i) player.tick(controller, rehearsal);
}

void play(Crowd<Rehearsal>& crowd, std::uint64_t seed) {
  test::Play player(crowd.definition(), seed);
  std::vector<Rehearsal> rehearsals(crowd.extent());
  for (int i = 0; i < ticks / 2; ++i) player.tick(crowd, rehearsals);
}

void explain_everything(const RecordedTick& tick, const AnyDefinition& definition) {
  for (const Reaction reaction : definition.reactions()) need(tick.explain(reaction));
  for (const State state : tick.active_states()) accepted(tick.explain(TransitionId{state}));
}

void save_and_load(const Model& model) {
  const std::string text = io::to_text(model);
  // A model made in C++ can name a cue with any bytes, and a file cannot.
  if (utf8::find_malformed(text) != std::string::npos) {
    require(!accepted(io::parse(text)), "bytes that are not UTF-8 are refused");
  } else {
    require(io::to_text(need(io::parse(text))) == text, "load, save, load changes nothing");
  }
}

}  // namespace

void require(bool kept, std::string_view promise) {
  if (kept) return;
  std::fprintf(stderr, "Broken promise: %.*s\n", static_cast<int>(promise.size()), promise.data());
  std::abort();
}

void exercise(ReactionController<Rehearsal>& controller, const Definition<Rehearsal>& definition) {
  play(controller, 1);
  ReactionController twin(definition);
  need(restore_snapshot(twin, snapshot_of(controller)));

  Recorder recorder;
  recorder.attach(twin);
  play(controller, 2);
  play(twin, 2);
  require(snapshot_of(twin) == snapshot_of(controller), "a restored, recorded twin goes the same way");
  if (!recorder.empty()) explain_everything(recorder.latest(), definition);

  std::vector<std::byte> game;
  need(save_game(controller, game));
  need(load_game(twin, game));
  need(reload(controller, definition));
}

void exercise(Crowd<Rehearsal>& crowd, const Definition<Rehearsal>& definition) {
  while (crowd.size() < 3) crowd.add();
  play(crowd, 3);
  Crowd<Rehearsal> twin = need(Crowd<Rehearsal>::create(definition));
  need(restore_snapshot(twin, snapshot_of(crowd)));
  play(crowd, 4);
  play(twin, 4);
  require(snapshot_of(twin) == snapshot_of(crowd), "a restored crowd goes the same way");

  ReactionController single(definition);
  crowd.all().for_each([&](std::uint32_t index) {
    crowd.visit(crowd.at(index),
                [&](const AnyController& agent) { need(restore_snapshot(single, snapshot_of(agent))); });
  });
}

bool exercise(const Model& model) {
  const Result<Definition<Rehearsal>> definition = rehearse(model);
  if (!accepted(definition)) return false;
  save_and_load(model);
  require(!has_errors(analyse(*definition)), "analysis only warns");
  require(!io::to_dot(*definition).empty() && !io::to_mermaid(*definition).empty(), "diagrams are drawn");
  ReactionController controller(*definition);
  exercise(controller, *definition);
  Crowd<Rehearsal> crowd = need(Crowd<Rehearsal>::create(*definition));
  exercise(crowd, *definition);
  return true;
}

}  // namespace flinch::fuzz
