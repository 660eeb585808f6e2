#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "flinch/crowd.hpp"
#include "flinch/io.hpp"
#include "flinch/registry.hpp"
#include "support/catch.hpp"
#include "support/counting_resource.hpp"

namespace flinch::test {

inline constexpr Duration frame = 1.0 / 60;

inline constexpr std::string_view guard_text = R"json({
  "flinch": 1,
  "parameters": {"alert": "bool", "hit": "trigger", "hp": {"type": "int", "value": 3}, "range": "float"},
  "reactions": [{"name": "Flinch", "when": "hit", "do": ["hp -= 1"]}, {"name": "Aim", "when": "range > 5"}],
  "layers": [{"name": "Brain", "transitions": [{"when": "hp <= 0", "to": "Dead"}], "states": [
    {"name": "Patrol", "transitions": [{"when": "alert", "to": "Chase"}]},
    {"name": "Chase", "enter": ["shout"], "transitions": [{"when": "after(0.1)", "to": "Patrol"}]},
    {"name": "Dead"}]}]
})json";

template <class Context = NoContext>
Definition<Context> define(std::string_view text, const Registry& registry) {
  const auto model = io::parse(text);
  REQUIRE(to_string(model.diagnostics()).empty());
  const auto definition = compile<Context>(*model, registry);
  REQUIRE(to_string(definition.diagnostics()) == "");
  return *definition;
}

inline Definition<> silent_guard() { return define(guard_text, Registry{}.function("shout", nullptr)); }

struct Guard {
  std::function<void(Step&)> on_shout{};
};

inline Definition<Guard> loud_guard() {
  return define<Guard>(guard_text, Registry{}.function("shout", [](Guard& guard, Step& step) {
    if (guard.on_shout) guard.on_shout(step);
  }));
}

template <class Context>
Crowd<Context> crowd_of(const Definition<Context>& definition, std::size_t agents,
                        std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
  Crowd<Context> crowd = *Crowd<Context>::create(definition, memory);
  while (crowd.size() < agents) crowd.add();
  return crowd;
}

using Indices = std::vector<std::uint32_t>;

inline Indices indices(const Selection& selection) {
  Indices result;
  selection.for_each([&](std::uint32_t index) { result.push_back(index); });
  return result;
}

}  // namespace flinch::test
