// Which layers have players, and what each state plays.

#include <algorithm>
#include <bit>

#include <set>
#include "base/suggest.hpp"
#include "offline/lower/expressions.hpp"
#include "offline/lower/playback/amounts.hpp"
#include "offline/lower/playback/motions.hpp"
#include "program/access.hpp"
#include "program/player.hpp"

namespace flinch::detail {
namespace {

bool concerns_playback(const model::State& state) {
  const auto is_given = [](const model::Transition& transition) {
    return !transition.fade.empty() || !transition.offset.empty();
  };
  return !state.play.empty() || !state.fade.empty() || !state.weight.empty() || !state.mask.empty() ||
         state.additive || state.outgoing_events || std::ranges::any_of(state.transitions, is_given);
}

void check_playing_keys(Compilation& unit, StateIndex index) {
  const StateRecord& state = unit.program.states[index];
  const model::State& written = unit.program.written(index);
  if (!written.play.empty() && !is_leaf(unit.program, index))
    unit.error(written.play.place, R"(only a state with no children can "play")");
  for (const model::Text* text : {&written.speed, &written.progress, &written.cycle_offset}) {
    if (!text->empty() && written.play.empty())
      unit.error(text->place, R"("speed", "progress" and "cycle_offset" go only with "play")");
  }
  if (!written.mirror.empty() && written.play.empty())
    unit.error(written.mirror.place, R"("mirror" goes only with "play")");
  if (!written.plays.empty() && written.sync.empty())
    unit.error(written.place, R"("plays" goes only with "sync")");
  if (!written.sync.empty() && !(state.parent == no_state && is_leaf(unit.program, index) &&
                                 written.play.empty() && written.fade.empty()))
    unit.error(
        written.sync.place,
        R"("sync" is for a layer with no "states", "play" or "fade", since it has those of its source)");
  if (state.parent != no_state &&
      !(written.fade.empty() && written.weight.empty() && written.mask.empty() && !written.additive))
    unit.error(written.place, R"(only a layer takes "fade", "weight", "mask" and "additive")");
  if (written.outgoing_events && (state.parent != no_state || !written.sync.empty()))
    unit.error(written.place, R"(only a layer with states of its own takes "outgoing_events")");
}

Operand compile_mirror(Compilation& unit, const model::Text& text) {
  if (text.empty()) return {};
  OperandResolver resolver{unit, text, {}};
  ExpressionCompiler expression{resolver};
  const std::size_t errors = unit.errors.size();
  const auto parsed = syntax::parse_expression(text.text);
  if (parsed.value && expression.push(*parsed.value) && expression.type() == ParameterType::boolean)
    return expression.finish();
  if (unit.errors.size() == errors)
    unit.error(text.place, R"("mirror" takes true, false or the name of a bool, not )" + cite(text.text));
  return {};
}

class PlayerCompiler {
 public:
  explicit PlayerCompiler(Compilation& unit)
      : unit_(unit), program_(unit.program), clips_(unit), playing_in_(program_.states.size(), no_state) {}

  void compile() {
    for (std::size_t state = program_.states.size(); state-- > 0;) {
      unit_.within(static_cast<StateIndex>(state));
      check_playing_keys(unit_, static_cast<StateIndex>(state));
      if (!program_.written(state).play.empty()) playing_in_[state] = static_cast<StateIndex>(state);
      if (playing_in_[state] != no_state && program_.states[state].parent != no_state)
        pass_up(static_cast<StateIndex>(state));
    }
    unit_.raisers.resize(program_.event_names.size());
    for (LayerRecord& layer : program_.layers) {
      const auto states = program_.states[Range{layer.root, program_.states[layer.root].end}];
      if (program_.written(layer.root).sync.empty() &&
          std::ranges::any_of(
              states, [&](const StateRecord& state) { return concerns_playback(program_.written(state)); }))
        add_player(layer);
    }
    for (const LayerRecord& layer : program_.layers) {
      if (!program_.written(layer.root).sync.empty()) add_synced(layer.root);
    }
    for (std::size_t state = 0; state < program_.states.size(); ++state) {
      const StateIndex parent = program_.states[state].parent;
      unit_.playing_around.push_back(playing_in_[state] != no_state ? static_cast<StateIndex>(state)
                                     : parent != no_state           ? unit_.playing_around[parent]
                                                                    : no_state);
    }
    clips_.finish();
  }

 private:
  void pass_up(StateIndex state) {
    const StateIndex parent = program_.states[state].parent;
    const StateIndex other = std::exchange(playing_in_[parent], playing_in_[state]);
    if (other == no_state || !program_.states[parent].parallel) return;
    unit_.error(program_.written(other).play.place,
                "a layer plays one state at a time, but " + cite(path_of(program_, other)) + " and " +
                    cite(path_of(program_, playing_in_[state])) +
                    " can be active together; give one of their regions a layer of its own");
  }

  void add_player(LayerRecord& layer) {
    const model::State& written = program_.written(layer.root);
    layer.player = program_.players.count();
    program_.state_plays.resize(program_.states.size());
    for (StateIndex state = layer.root; state < program_.states[layer.root].end; ++state)
      program_.state_plays[state].player = layer.player;
    unit_.within(layer.root);
    program_.players.push_back(
        {.root = layer.root, .fade = compile_fade(unit_, written.fade), .look = look_of(written)});
    show(layer.root);
  }

  LayerLook look_of(const model::State& layer) {
    return {compile_live(unit_, layer.weight, 1), layer.additive, layer.mask.text};
  }

  void add_synced(StateIndex root) {
    const model::State& written = program_.written(root);
    unit_.within(root);
    const StateIndex source = resolve_state(unit_, program_.by_tail, written.sync.text, written.sync);
    if (source == no_state) return;
    const LayerRecord& layer = layer_of(program_, source);
    if (layer.root != source || layer.player == no_index)
      return unit_.error(written.sync.place, R"("sync" takes a layer that plays states of its own, which )" +
                                                 cite(written.sync.text) + " is not");
    std::vector<std::uint32_t> motions(program_.states[source].end - source, no_index);
    for (const model::SyncedPlay& entry : written.plays) {
      const StateIndex state = resolve_state(unit_, unit_.layer_tails[program_.states[source].layer],
                                             entry.state.text, entry.state);
      if (state == no_state) continue;
      if (program_.state_plays[state].motion == no_index)
        unit_.error(
            entry.state.place,
            cite(entry.state.text) + R"( has no playhead to share; give it a "play", which may be "none")");
      if (std::exchange(motions[state - source], add_motion(entry.play)) != no_index)
        unit_.error(entry.state.place, R"("plays" names )" + cite(path_of(program_, state)) + " twice");
    }
    program_.state_plays[root].player = layer.player;
    program_.state_plays[root].synced = program_.synced_layers.count();
    program_.synced_layers.push_back({look_of(written), program_.lists.append(motions)});
  }

  std::uint32_t add_motion(const model::Motion& written) {
    const CompiledMotion motion = compile_motion(unit_, clips_, written);
    program_.most_samples =
        std::max(program_.most_samples, motion.most_samples * std::uint32_t{most_playheads});
    return motion.index;
  }

  void show(StateIndex state) {
    const bool has_regions = program_.states[state].parallel;
    if (is_leaf(program_, state) || (has_regions && playing_in_[state] == no_state)) return add_shown(state);
    for_each_child(program_, state, [&](StateIndex child) {
      if (!has_regions || playing_in_[child] != no_state) show(child);
    });
  }

  void add_shown(StateIndex state) {
    const model::State& written = program_.written(state);
    StatePlay& play = program_.state_plays[state];
    play.is_shown = true;
    if (written.play.empty()) return;
    unit_.within(state);
    play.motion = add_motion(written.play);
    play.motion_end = program_.motions.count();
    play.mirror = compile_mirror(unit_, written.mirror);
    play.speed = compile_live(unit_, written.speed, 1);
    const auto speed = std::bit_cast<float>(play.speed.value);
    play.has_free_speed = play.speed.kind != Operand::Kind::literal || !(speed >= 0 && speed <= 1e9F);
    play.progress = compile_live(unit_, written.progress, 0);
    play.has_progress = !written.progress.empty();
    play.cycle_offset = compile_live(unit_, written.cycle_offset, 0);
    play.has_cycle_offset = !written.cycle_offset.empty();

    double longest = 0;
    for (const MotionNode& leaf : program_.motions[Range{play.motion, play.motion_end}]) {
      longest = std::max(longest, leaf.duration);
      if (play.has_progress || leaf.marks.empty()) continue;
      play.raises = true;
      if (!known_.emplace(play.player, leaf.clip).second) continue;
      for (const Mark& mark : program_.marks[leaf.marks]) {
        std::vector<std::uint32_t>& players = unit_.raisers[mark.name];
        if (players.empty() || players.back() != play.player) players.push_back(play.player);
      }
    }
    // With no clip, it lasts a second.
    if (longest == 0) longest = Duration::units_per_second;
    // A quarter of a unit more, so that rounding never decides what the clock would not.
    play.tolerance = (double{time_tolerance} + 0.25) / std::max(longest, 100.0 * time_tolerance);
  }

  Compilation& unit_;
  Program& program_;
  ClipCompiler clips_;
  /// By state: one that plays in it, or none.
  std::vector<StateIndex> playing_in_;
  /// The players and clips that `Compilation::raisers` has.
  std::set<std::pair<std::uint32_t, std::uint32_t>> known_;
};

}  // namespace

void compile_playback(Compilation& unit) {
  unit.within(no_state);
  PlayerCompiler{unit}.compile();
}

}  // namespace flinch::detail
