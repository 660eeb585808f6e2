#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace bench::locomotion {

/// The samples that one layer hands to a renderer.
struct Rows {
  explicit Rows(std::size_t room) : agents(room), clips(room), times(room), weights(room) {}

  void add(std::uint32_t agent, std::uint32_t clip, float time, float weight) {
    agents[count] = agent;
    clips[count] = clip;
    times[count] = time;
    weights[count] = weight;
    ++count;
  }

  std::vector<std::uint32_t> agents;
  std::vector<std::uint32_t> clips;
  std::vector<float> times;
  std::vector<float> weights;
  std::size_t count = 0;
};

/// What a tick gives the game.
struct Frame {
  Rows body;
  Rows arms;
  std::size_t steps = 0;
};

}  // namespace bench::locomotion
