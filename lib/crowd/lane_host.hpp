#pragma once

#include "crowd/storage/lane_view.hpp"
#include "runtime/call.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail::crowd {

/// Answers an `Agent`'s queries from a lane, so that callbacks run on a crowd's agents where they lie.
class LaneHost : public Host {
 public:
  LaneHost(const LaneHost&) = delete;
  LaneHost& operator=(const LaneHost&) = delete;

  [[nodiscard]] virtual LaneView view() const = 0;

  [[nodiscard]] Bits read(std::uint32_t parameter) const final { return view().read(parameter); }
  [[nodiscard]] bool is_running() const final { return view().is_running(); }
  [[nodiscard]] bool reacts(std::uint32_t reaction) const final { return view().is_reacting(reaction); }
  [[nodiscard]] bool is_in(StateIndex state) const final { return view().is_active(state); }
  [[nodiscard]] std::int64_t age(StateIndex state) const final { return view().time_in(state); }
  [[nodiscard]] StateIndex innermost(StateIndex state) const final { return view().innermost(state); }
  [[nodiscard]] StateIndex previous_state(std::uint32_t layer) const final {
    return view().decode(view().layout.layers[layer].previous);
  }
  [[nodiscard]] StackView stack(const LayerRecord& layer) const final { return view().stack(layer); }
  [[nodiscard]] PlayerView player(const PlayerRecord& record) const final { return view().player(record); }
  [[nodiscard]] bool answer(std::uint32_t index) const final { return view().answer(index); }
  [[nodiscard]] std::byte* data() const final { return view().block.data_of(view().layout, view().lane); }

 protected:
  /// `stand_in` is a bare instance, which is hosted until this is destroyed.
  explicit LaneHost(Instance& stand_in) : Host(stand_in, nullptr, {}) {
    stand_in.hosted = true;
    stand_in.readable = stand_in.writable = 0;
    stand_in.call = this;
  }
  ~LaneHost() override { instance_->call = nullptr; }
};

}  // namespace flinch::detail::crowd
