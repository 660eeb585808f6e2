#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "base/spelling.hpp"
#include "flinch/compile.hpp"
#include "flinch/controller.hpp"
#include "flinch/unity.hpp"
#include "io/helpers.hpp"
#include "unity/sketch.hpp"

namespace flinch::test {

inline Model saved_and_loaded(const Model& model) {
  Model loaded = must(io::parse(io::to_text(model)));
  const auto read_base = [&](const std::string& /*path*/) -> Result<std::string> {
    return io::to_text(*model.files.at(0).model);
  };
  REQUIRE(io::read_used_files(loaded, read_base));
  return loaded;
}

/// An import, saved and loaded again, running at 60 Hz.
class Play : public unity::Import {
 public:
  explicit Play(const Result<unity::Import>& imported)
      : unity::Import(must(imported)),
        warnings(brief(imported.diagnostics())),
        definition(must(compile(saved_and_loaded(model)))),
        agent(definition) {}

  /// Gives the first layer's innermost state.
  std::string tick(int ticks = 1) {
    bool is_ok = true;
    while (ticks-- > 0) is_ok = agent.tick(1.0 / 60) == Status::ok && is_ok;
    REQUIRE(is_ok);
    return state();
  }
  /// Its path beneath the layer.
  [[nodiscard]] std::string state(std::size_t layer = 0) const {
    const std::string path = definition.path(agent.current(definition.layers().at(layer)));
    return path.substr(path.find('/') + 1);
  }

  /// `source time weight` for each sample, to two places.
  [[nodiscard]] std::string shown(std::size_t layer = 0) const {
    const auto rounded = [](float value) { return syntax::spell(std::round(value * 100) / 100); };
    std::vector<Sample> room(definition.most_samples());
    std::string text;
    for (const Sample& sample : agent.samples(definition.layers().at(layer), room)) {
      text += (text.empty() ? "" : ", ") + std::string(sample.clip->source) + ' ' + rounded(sample.time) +
              ' ' + rounded(sample.weight) + (sample.mirrored ? " mirrored" : "");
    }
    return text;
  }
  [[nodiscard]] std::string events() const {
    std::string names;
    for (const ClipEvent& event : agent.events()) names += event.name;
    return names;
  }

  template <class T>
  Play& set(const char* name, T value) {
    REQUIRE(agent.set(name, value) == Status::ok);
    return *this;
  }
  Play& fire(const char* name) {
    REQUIRE(agent.fire(name) == Status::ok);
    return *this;
  }

  [[nodiscard]] const Json& meta(const char* path) const {
    return definition.meta(must(definition.state(path)));
  }
  /// Where the summary's remark with these words applies, separated by `;`.
  [[nodiscard]] std::string remarked(std::string_view words) const {
    std::string places;
    for (const unity::Remark& remark : summary.remarks) {
      if (remark.what.find(words) == std::string::npos) continue;
      for (const std::string& place : remark.where) places += (places.empty() ? "" : ";") + place;
    }
    return places;
  }

  std::string warnings;
  Definition<NoContext> definition;
  ReactionController<NoContext> agent;
};

/// A layer with the states A and B, the bools x and y, and the trigger go.
struct TwoStates : Sketch {
  TwoStates() {
    parameter("x", boolean);
    parameter("y", boolean);
    parameter("go", trigger);
  }
  [[nodiscard]] Play play(const unity::Options& options = {}) const {
    return Play(unity::import_text(text(), "sketch", options));
  }

  Id root = layer("L");
  Id a = state(root, "A");
  Id b = state(root, "B");
};

inline bool mentions(const std::string& text, std::string_view words) {
  return text.find(words) != std::string::npos;
}

}  // namespace flinch::test
