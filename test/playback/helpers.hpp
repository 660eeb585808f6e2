#pragma once

#include <string>
#include <vector>

#include <cmath>
#include "language/helpers.hpp"

namespace flinch::test {

/// A controller of a file's keys, which has started.
struct Shown {
  explicit Shown(const std::string& keys) : controller(definition_of(keys)) { controller.start(); }

  static Definition<> definition_of(const std::string& keys) {
    return must(compile(model_of(keys), Registry{}));
  }

  /// Those of the first layer.
  [[nodiscard]] std::vector<Sample> samples(double ahead = 0) const {
    std::vector<Sample> room(controller.definition().most_samples());
    room.resize(controller.samples(controller.definition().layers().front(), room, ahead).samples.size());
    return room;
  }
  /// `clip time weight` for each, to four places.
  [[nodiscard]] std::string text(double ahead = 0) const {
    const auto rounded = [](float value) { return to_string(Value{std::round(value * 1e4F) / 1e4F}); };
    std::string all;
    for (const Sample& sample : samples(ahead))
      all += (all.empty() ? "" : ", ") + std::string{sample.clip->name} + ' ' + rounded(sample.time) + ' ' +
             rounded(sample.weight);
    return all;
  }
  /// Ticks, and gives the names of the events raised.
  std::string tick(double dt) {
    CHECK(controller.tick(dt) == Status::ok);
    std::string names;
    for (const ClipEvent& event : controller.events()) names += event.name;
    return names;
  }

  ReactionController<> controller;
};

inline const std::string some_clips = R"("parameters": {"x": "float", "y": "float", "n": "int"},
  "clips": {"a": {"length": 1, "loop": true, "events": [{"name": "s", "at": 0}, {"name": "m", "at": 0.5}, {"name": "e", "at": 1}]},
            "b": {"length": 2, "loop": true}, "c": {"length": 1}, "d": {"length": 1}, "e": {"length": 1}, "f": {"length": 1}}, )";

/// A layer L of these states, with those clips.
inline std::string playing(const std::string& states, const std::string& layer_keys = {}) {
  return some_clips + R"("layers": [{"name": "L", )" + layer_keys + R"("states": [)" + states + "]}]";
}

}  // namespace flinch::test
