#include <numbers>

#include "playback/helpers.hpp"
#include "program/angle.hpp"

namespace flinch::test {
namespace {

std::string at(const std::string& blend, float x, float y = 0, double dt = 0) {
  Shown shown{playing(R"({"name": "A", "play": )" + blend + '}')};
  shown.controller.set("x", x);
  shown.controller.set("y", y);
  shown.tick(dt);
  return shown.text();
}

TEST_CASE("a linear blend weighs its neighbours, and lasts as long as their weights say") {
  const std::string line =
      R"({"blend": "linear", "by": "x", "points": [{"at": 0.4, "play": "b", "speed": 0.8}, {"at": 0.2, "play": "c"}]})";
  CHECK(at(line, 0.25F, 0, 1.375 / 2) == "b 1 0.25, c 0.5 0.75");
  CHECK(at(line, NAN) == "c 0 1");
  CHECK(at(line, INFINITY) == "b 0 1");
}

TEST_CASE("a directional blend solves for its two neighbours") {
  const std::string cross =
      R"({"blend": "directional", "by": ["x", "y"], "points": [{"at": [0, 0], "play": "b"},
    {"at": [0, 1], "play": "c"}, {"at": [1, 0], "play": "d"}, {"at": [0, -1], "play": "e"}, {"at": [-1, 0], "play": "f"}]})";
  CHECK(at(cross, 0.25F, 0.5F) == "b 0 0.25, c 0 0.5, d 0 0.25");
  CHECK(at(cross, 1, 1) == "c 0 0.5, d 0 0.5");
  CHECK(at(cross, -3, 0) == "f 0 1");
  CHECK(at(cross, NAN, 0) == "b 0 1");
  const std::string two_ways =
      R"({"blend": "directional", "by": ["x", "y"], "points": [{"at": [2, 0], "play": "c"}, {"at": [-2, 0], "play": "d"}]})";
  CHECK(at(two_ways, 1, 5) == "c 0 0.75, d 0 0.25");
  CHECK(at(two_ways, 0, 0) == "c 0 0.5, d 0 0.5");
}

TEST_CASE("on a point of a gradient band, that point alone shows") {
  for (const std::string kind : {"polar", "cartesian"}) {
    const std::string star =
        R"({"blend": ")" + kind + R"(", "by": ["x", "y"], "points": [{"at": [0, 0], "play": "b"},
      {"at": [0.7, 0.7], "play": "c"}, {"at": [-0.7, -0.7], "play": "d"}, {"at": [2.1, 2.1], "play": "e"}, {"at": [-1, 0], "play": "f"}]})";
    CHECK(at(star, 0, 0) == "b 0 1");
    CHECK(at(star, 0.7F, 0.7F) == "c 0 1");
    CHECK(at(star, -0.7F, -0.7F) == "d 0 1");
    CHECK(at(star, 2.1F, 2.1F) == "e 0 1");
    CHECK(at(star, -1, 0) == "f 0 1");
    CHECK(at(star, INFINITY, INFINITY) == "e 0 1");
  }
}

TEST_CASE("weights and speeds multiply down a tree") {
  const std::string tree =
      R"({"blend": "direct", "points": [{"weight": "y", "play": "c"}, {"weight": 0.5, "speed": -1, "play":
    {"blend": "linear", "by": "x", "points": [{"at": 0, "play": "d"}, {"at": 1, "play": "e", "speed": -1}]}}]})";
  CHECK(at(tree, 0.5F, 1.5F, 0.5) == "c 0.25 1.5, d 0.75 0.25, e 0.25 0.25");
  CHECK(at(tree, 0, -4) == "d 1 0.5");
  CHECK(at(replace_all(tree, R"("direct")", R"("direct", "normalize": true)"), 0, 1.5F) ==
        "c 0 0.75, d 1 0.25");
}

TEST_CASE("angles agree with the standard library's") {
  double worst = 0;
  for (int step = -719; step <= 720; ++step) {
    const auto x = static_cast<float>(3 * std::cos(step * std::numbers::pi / 720));
    const auto y = static_cast<float>(3 * std::sin(step * std::numbers::pi / 720));
    worst = std::max(worst, std::abs(double{detail::angle_of(x, y)} - std::atan2(double{y}, double{x})));
  }
  CHECK(worst < 5e-7);
  CHECK(detail::angle_of(0, 0) == 0);
}

}  // namespace
}  // namespace flinch::test
