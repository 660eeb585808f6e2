#pragma once

#include "program/playback/needs.hpp"
#include "program/playback/one_wide.hpp"

/// The playback that both executors share, for a batch of one agent.
namespace flinch::detail::one_lane {

// Each builds on those before it.
// clang-format off
#include "program/playback/values.inl"
#include "program/playback/positions.inl"
#include "program/playback/blend.inl"
#include "program/playback/advance.inl"
#include "program/playback/sample.inl"
// clang-format on

/// The agent's view has `number(operand)`.
template <class Agent>
struct LoneNumbers {
  static Places places() { return all_places; }
  [[nodiscard]] float number(const Operand& operand) const {
    return std::bit_cast<float>(agent.number(operand));
  }
  [[nodiscard]] Row<std::uint32_t> bits(const Operand& operand) const { return {agent.number(operand)}; }
  [[nodiscard]] LoneNumbers numbers() const { return {agent}; }
  static auto plane_weigher(const Program& program) { return program.features.weigh_plane; }

  template <class T>
  static auto read(T member) {
    return +member;
  }

  Agent agent;
};

/// The view also has `player(record)` and `add_answer(index, value)`.
template <class Agent>
class LoneBatch : public LoneNumbers<Agent> {
 public:
  LoneBatch(const Agent& view, const PlayerRecord& record, std::uint32_t rank = 0)
      : LoneNumbers<Agent>{view}, record_(record), rank_(rank) {}

  [[nodiscard]] std::uint32_t rank() const { return rank_; }
  [[nodiscard]] PlayheadRef playheads() const { return player(0).playhead(rank_); }
  [[nodiscard]] PlayerView player(std::size_t /*place*/) const { return this->agent.player(record_); }
  [[nodiscard]] LoneBatch lent() const { return {this->agent, record_, rank_}; }
  void answer(std::uint32_t index, Places places) const { this->agent.add_answer(index, places != 0); }
  static void raise(std::uint32_t /*event*/, Places /*places*/) {}

  template <class T, class Value>
  static void write(T& member, Value value) {
    member = static_cast<T>(value);
  }

 private:
  const PlayerRecord& record_;
  std::uint32_t rank_;
};

}  // namespace flinch::detail::one_lane
