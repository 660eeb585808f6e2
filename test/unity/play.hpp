#pragma once

#include <algorithm>
#include <string>

#include "flinch/compile.hpp"
#include "flinch/controller.hpp"
#include "flinch/unity.hpp"
#include "io/helpers.hpp"

namespace flinch::test {

/// An import, saved and loaded again, running at 60 Hz.
class Play : public unity::Import {
 public:
  explicit Play(const Result<unity::Import>& imported)
      : unity::Import(must(imported)),
        warnings(brief(imported.diagnostics())),
        definition(must(compile(must(io::parse(io::to_text(model)))))),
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

inline bool mentions(const std::string& text, std::string_view words) {
  return text.find(words) != std::string::npos;
}

}  // namespace flinch::test
