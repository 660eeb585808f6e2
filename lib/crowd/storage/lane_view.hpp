#pragma once

#include <cstdint>

#include "crowd/storage/block.hpp"
#include "program/generator.hpp"
#include "program/player.hpp"
#include "program/stack.hpp"
#include "program/waiting.hpp"

namespace flinch::detail::crowd {

/// What all of a crowd's blocks share.
struct BlockContext {
  BlockContext(const Program& program, std::pmr::memory_resource* memory, bool preserves)
      : layout(program, memory, preserves) {}

  BlockLayout layout;
  Clock clock;
  Epoch epoch;
};

/// One agent of a crowd, where it lies. Its queries are those of `AgentView`.
class LaneView {
 public:
  LaneView(const BlockContext& shared, Block& its_block, Lane its_lane)
      : layout(shared.layout), clock(shared.clock), block(its_block), lane(its_lane), epoch_(shared.epoch) {}

  /// The agent as it was when the epoch began, for any thread to read.
  [[nodiscard]] LaneView earlier() const {
    LaneView view = *this;
    view.earlier_ = true;
    return view;
  }

  [[nodiscard]] std::uint32_t index() const { return block.first + lane; }

  [[nodiscard]] bool has(Plane plane) const {
    return IndexSet{read_at<std::uint64_t>(plane, plane_bytes)}.has(lane);
  }
  /// The owner has preserved all planes before it runs any callback.
  void put(Plane plane, bool value) const { block.set(plane).put(lane, value); }
  template <class T>
  [[nodiscard]] T get(Offset column) const {
    return *read_at<T>(column + lane * Offset{sizeof(T)}, sizeof(T));
  }
  template <class T>
  void set(Offset column, T value) const {
    *write_at<T>(column + lane * Offset{sizeof(T)}, sizeof(T)) = value;
  }
  [[nodiscard]] StateIndex decode(const StateCode& code) const;
  void encode(const StateCode& code, StateIndex state) const;

  /// A parameter's bits; 0 or 1 for a flag. A pending trigger counts as set.
  [[nodiscard]] Bits read(std::uint32_t parameter) const;
  /// For a trigger, 1 fires it and 0 resets it.
  void write(std::uint32_t parameter, Bits bits) const;

  /// The reading of the crowd's clock that the agent has come to, and the one that a stamp has.
  [[nodiscard]] std::int64_t present() const { return clock.at(ticks()); }
  [[nodiscard]] std::int64_t moment(std::uint32_t stamp) const;
  /// For an agent that is not running, `moment` is on its own clock.
  void set_moment(std::uint32_t stamp, std::int64_t moment) const;

  [[nodiscard]] bool is_running() const { return has(layout.running); }
  [[nodiscard]] bool is_reacting(std::uint32_t reaction) const { return has(layout.reacting[reaction]); }
  [[nodiscard]] bool is_active(StateIndex state) const { return has(layout.states[state].active); }
  [[nodiscard]] std::int64_t time_in(StateIndex state) const;
  [[nodiscard]] StateIndex active_child(StateIndex parent) const;
  [[nodiscard]] StateIndex innermost(StateIndex state) const;

  /// Its stacks may be changed through these, unless it is `earlier`.
  [[nodiscard]] std::byte* stacks() const;
  [[nodiscard]] StackView stack(const LayerRecord& layer) const { return {layout.program, layer, stacks()}; }
  [[nodiscard]] WaitingView waiting() const { return {layout.program, stacks()}; }
  [[nodiscard]] Generator& generator() const {
    return *reinterpret_cast<Generator*>(stacks() + layout.program.layout.generator);
  }
  /// To write through it, call `preserve_players` first.
  [[nodiscard]] PlayerView player(const PlayerRecord& record) const {
    return {read_at<std::byte>(layout.players.begin, layout.players.size()), record, agents_per_block, lane};
  }
  void preserve_players() const {
    block.preserve(layout, epoch_, layout.players.begin, layout.players.size());
  }
  [[nodiscard]] bool answer(std::uint32_t index) const { return has(layout.answer_plane(index)); }
  void set_answer(std::uint32_t index, bool value) const { put(layout.answer_plane(index), value); }
  void add_answer(std::uint32_t index, bool value) const {
    if (value) set_answer(index, true);
  }
  [[nodiscard]] std::uint32_t number(const Operand& parameter) const {
    return get<std::uint32_t>(layout.column_of(parameter));
  }
  /// Brings `BlockLayout::raised` up to date, or adds one player's events to it.
  void note_raised() const;
  void add_raised(const PlayerRecord& record) const;
  /// Brings `BlockLayout::waiting` up to date.
  void note_waiting() const {
    if (layout.waiting != 0) put(layout.waiting, waiting().size() != 0);
  }

  const BlockLayout& layout;
  const Clock& clock;
  Block& block;
  Lane lane;

 private:
  [[nodiscard]] std::uint64_t ticks() const { return earlier_ ? epoch_.ticks : block.ticks; }
  [[nodiscard]] std::uint32_t number(Plane planes, std::uint32_t bits) const;

  template <class T>
  [[nodiscard]] T* write_at(Offset offset, std::size_t size) const {
    block.preserve(layout, epoch_, offset, size);
    return block.at<T>(offset);
  }
  template <class T>
  [[nodiscard]] T* read_at(Offset offset, std::size_t size) const {
    if (!earlier_) return block.at<T>(offset);
    block.preserve(layout, epoch_, offset, size);
    return block.at<T>(offset + layout.earlier);
  }

  const Epoch& epoch_;
  bool earlier_ = false;
};

}  // namespace flinch::detail::crowd
