#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "flinch/limits.hpp"
#include "flinch/result.hpp"
#include "persist/parts.hpp"
#include "persist/player_loader.hpp"
#include "persist/savable.hpp"
#include "persist/sections.hpp"
#include "persist/stored_values.hpp"
#include "program/numbers.hpp"
#include "runtime/agent_view.hpp"

/// An agent's *state* is all that it remembers but its actions' data. Snapshots, saved games and hot
/// reload share this one encoding of it, which has times as ages and nothing stale.
namespace flinch::detail {

/// The agent must be at rest.
void write_state(Instance& agent, ByteWriter& out);
/// What follows its actions' data.
void write_sections(Instance& agent, ByteWriter& out);

/// That many places among `part_count` parts, which must ascend.
[[nodiscard]] PartList read_part_list(ByteReader& in, std::size_t count, std::size_t part_count);

/// Reads a state, checks it against `Tree` (`Program` or a `SaveSchema`), and hands it to `sink`.
/// After a failure the sink may have been handed nonsense, but no index out of range.
template <class Tree, class Sink>
class StateReader {
 public:
  StateReader(const Tree& tree, ByteReader& in, Sink& sink) : tree_(tree), in_(in), sink_(sink) {}

  void read() {
    const auto life = static_cast<Life>(in_.number(static_cast<std::uint64_t>(Life::stopped)));
    is_running_ = life == Life::running;
    clock_ = in_.number(life == Life::fresh ? 0 : end_of_time - 1);
    sink_.begin(life, static_cast<std::int64_t>(clock_));
    for (std::size_t index = 0; index < tree_.parameters.size(); ++index) read_parameter(index);
    for (std::size_t index = 0; index < tree_.reactions.size(); ++index) {
      if (in_.bit() && in_.expect(life == Life::running)) sink_.reacting(index);
    }
    for (std::size_t index = 0; index < tree_.windows.size(); ++index) {
      const bool answer = in_.bit();
      if (in_.bit()) sink_.window(index, answer, age());
    }
    for (std::size_t root = 0; root < tree_.states.size(); root = tree_.states[root].end) {
      read_layer(static_cast<StateIndex>(root), life);
    }
    while (in_.bit()) {
      const StateIndex child = state();
      const StateIndex parent = in_.ok() ? tree_.states[child].parent : no_state;
      if (in_.expect(parent != no_state && !tree_.states[parent].parallel)) sink_.remembered(child);
    }
    while (in_.bit()) {
      const StateIndex owner = state();
      const std::uint64_t nth = in_.number(no_index);
      if (in_.ok()) sink_.finished(owner, static_cast<std::uint32_t>(nth));
    }
  }

  /// `part_count()` is asked only if it is needed.
  template <class PartCount>
  void read_sections(const PartCount& part_count) {
    detail::read_sections<AgentTag>(in_, [&](AgentTag tag, std::size_t count) {
      if (tag == AgentTag::new_parts) return sink_.set_new_parts(read_part_list(in_, count, part_count()));
      if (tag == AgentTag::generator) {
        const Generator generator{in_.fixed(8), in_.number(1)};
        in_.expect(count == 1 && sink_.generator(generator));
        return;
      }
      repeat(in_, count, [&] {
        if (tag == AgentTag::players) {
          if (in_.expect(is_running_)) PlayerReader{in_, tree_.states.size()}.read(sink_.players);
          return;
        }
        if (tag == AgentTag::waiting_messages) {
          const WaitingMessage message = read_waiting(tree_, in_);
          in_.expect(in_.ok() && is_running_ && sink_.waiting(message, count));
          return;
        }
        const StateIndex owner = state();
        // How far it had come is there only to tell it from one that has started over.
        age();
        in_.number();
        if (in_.ok()) sink_.suspended(owner);
      });
    });
  }

 private:
  std::int64_t age() { return static_cast<std::int64_t>(in_.number(clock_)); }
  StateIndex state() { return static_cast<StateIndex>(in_.index(tree_.states.size())); }
  /// `root` itself, or a state beneath it.
  StateIndex state_in(StateIndex root) {
    return static_cast<StateIndex>(root + in_.index(static_cast<std::size_t>(tree_.states[root].end - root)));
  }

  void read_parameter(std::size_t index) {
    const ParameterType type = tree_.parameters[index].type;
    if (type == ParameterType::boolean) {
      sink_.value(index, in_.bit() ? 1 : 0);
    } else if (type != ParameterType::trigger) {
      sink_.value(index, read_bits(stored_type(tree_, index), in_));
    } else if (in_.bit()) {
      sink_.pending(index);
    } else if (in_.bit()) {
      sink_.seen(index, age());
    }
  }

  void read_layer(StateIndex root, Life life) {
    if (in_.bit()) sink_.previous(state_in(root));
    if (life != Life::running) return;
    const auto activate = [&](StateIndex active, std::int64_t time) { sink_.active(active, time); };
    activate(root, static_cast<std::int64_t>(clock_));
    read_beneath(root, activate);

    const std::size_t depth = in_.index(limits::stack_depth + 1);
    for (std::size_t frame = 0; frame < depth; ++frame) {
      const StateIndex outermost = state_in(root);
      if (!in_.expect(outermost != root && sink_.frame(root, frame))) return;
      const auto save = [&](StateIndex saved, std::int64_t time) { sink_.saved(saved, time); };
      save(outermost, age());
      read_beneath(outermost, save);
    }
  }

  template <class Take>
  void read_beneath(StateIndex parent, const Take& take) {
    const auto& record = tree_.states[parent];
    for (auto child = static_cast<StateIndex>(parent + 1); child < record.end;
         child = tree_.states[child].end) {
      if (!record.parallel) child = state_in(parent);
      if (!in_.expect(tree_.states[child].parent == parent)) return;
      take(child, age());
      read_beneath(child, take);
      if (!record.parallel) return;
    }
  }

  const Tree& tree_;
  ByteReader& in_;
  Sink& sink_;
  std::uint64_t clock_ = 0;
  bool is_running_ = false;
};

/// A sink that puts a state into an agent of the same definition.
class StateLoader {
 public:
  explicit StateLoader(Instance& agent) : view_(agent), program_(view_.program) {}
  StateLoader(const StateLoader&) = delete;
  StateLoader& operator=(const StateLoader&) = delete;

  /// Makes the agent as new, but for its life, its clock, its actions' data and the exits that it owes.
  void begin(Life life, std::int64_t clock) const;
  void value(std::size_t parameter, Bits bits) const;
  void pending(std::size_t trigger) const;
  /// A trigger that neither buffers nor latches is left unset.
  void seen(std::size_t trigger, std::int64_t age) const;
  void reacting(std::size_t reaction) const;
  void window(std::size_t window, bool answer, std::int64_t age) const;
  void previous(StateIndex state) const;
  /// Parents come before their children.
  void active(StateIndex state, std::int64_t age) const;
  /// Begins the next frame of a layer's stack, if it has room.
  [[nodiscard]] bool frame(StateIndex root, std::size_t frame) const;
  void saved(StateIndex state, std::int64_t age) const;
  void remembered(StateIndex child) const;
  /// The `nth` coroutine in the `do` of `state` has run to its end.
  void finished(StateIndex state, std::uint32_t nth) const;
  /// A suspended coroutine starts over.
  static void suspended(StateIndex /*state*/) {}
  void set_new_parts(PartList list) const;
  /// These return whether the definition has room for it. A message is one of `count`.
  [[nodiscard]] bool generator(const Generator& generator) const;
  [[nodiscard]] bool waiting(const WaitingMessage& message, std::size_t count) const;

 private:
  AgentView view_;
  const Program& program_;

 public:
  PlayerLoader<AgentView> players{program_, view_};
};

}  // namespace flinch::detail
