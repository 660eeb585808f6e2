#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "persist/stored_player.hpp"
#include "persist/stored_values.hpp"
#include "runtime/agent_view.hpp"

namespace flinch::detail {

struct TimedState {
  StateIndex state = no_state;
  std::int64_t age = 0;
};

/// A sink for `StateReader` that keeps all it is told, in the numbering of a schema. It can be reused.
struct StateCopy {
  /// A trigger that has been seen has bits 1 and an age; one that is pending has bits 1 and `never`.
  struct Parameter {
    Bits bits = 0;
    std::int64_t age = never;
  };
  struct Window {
    bool answer = false;
    std::int64_t age = never;
  };
  /// `states` is a range of `saved_states`.
  struct Frame {
    StateIndex root = no_state;
    Range states{};
  };
  struct Finished {
    StateIndex state = no_state;
    std::uint32_t nth = 0;
  };

  struct Player {
    StoredPlayer stored{};
    /// By frame of its layer's stack.
    std::vector<std::pair<std::size_t, Playhead>> saved{};
    std::vector<std::uint64_t> answers{};
  };
  struct Players : std::vector<Player> {
    void player(const StoredPlayer& stored) { push_back({stored}); }
    void saved_playhead(std::size_t frame, const Playhead& playhead) {
      back().saved.emplace_back(frame, playhead);
    }
    void answer(std::uint64_t key) { back().answers.push_back(key); }
  };

  explicit StateCopy(const SaveSchema& schema)
      : parameters(schema.parameters.size()), windows(schema.windows.size()) {}

  void begin(Life new_life, std::int64_t new_clock) {
    life = new_life;
    clock = new_clock;
    parameters.assign(parameters.size(), {});
    windows.assign(windows.size(), {});
    true_reactions.clear();
    previous_states.clear();
    active_states.clear();
    frames.clear();
    saved_states.clear();
    memories.clear();
    finished_bodies.clear();
    suspended_bodies.clear();
    new_parts.clear();
    chance.reset();
    waiting_messages.clear();
    players.clear();
  }
  void value(std::size_t parameter, Bits bits) { parameters[parameter].bits = bits; }
  void pending(std::size_t trigger) { parameters[trigger] = {1, never}; }
  void seen(std::size_t trigger, std::int64_t age) { parameters[trigger] = {1, age}; }
  void reacting(std::size_t reaction) { true_reactions.push_back(reaction); }
  void window(std::size_t index, bool answer, std::int64_t age) { windows[index] = {answer, age}; }
  void previous(StateIndex state) { previous_states.push_back(state); }
  void active(StateIndex state, std::int64_t age) { active_states.push_back({state, age}); }
  bool frame(StateIndex root, std::size_t /*frame*/) {
    const auto begin = static_cast<std::uint32_t>(saved_states.size());
    frames.push_back({root, {begin, begin}});
    return true;
  }
  void saved(StateIndex state, std::int64_t age) {
    saved_states.push_back({state, age});
    ++frames.back().states.end;
  }
  void remembered(StateIndex child) { memories.push_back(child); }
  void finished(StateIndex state, std::uint32_t nth) { finished_bodies.push_back({state, nth}); }
  void suspended(StateIndex state) { suspended_bodies.push_back(state); }
  void set_new_parts(PartList list) { new_parts = std::move(list); }
  bool generator(const Generator& state) {
    chance = state;
    return true;
  }
  bool waiting(const WaitingMessage& message, std::size_t count) {
    waiting_messages.push_back(message);
    return count <= limits::queue;
  }

  Life life = Life::fresh;
  std::int64_t clock = 0;
  std::vector<Parameter> parameters;
  std::vector<Window> windows;
  std::vector<std::size_t> true_reactions;
  std::vector<StateIndex> previous_states;
  /// In tree order, as are each frame's.
  std::vector<TimedState> active_states;
  /// Layer by layer, oldest first.
  std::vector<Frame> frames;
  std::vector<TimedState> saved_states;
  std::vector<StateIndex> memories;
  std::vector<Finished> finished_bodies;
  std::vector<StateIndex> suspended_bodies;
  PartList new_parts;
  std::optional<Generator> chance;
  std::vector<WaitingMessage> waiting_messages;
  Players players;
};

}  // namespace flinch::detail
