#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "flinch/compile.hpp"
#include "flinch/io.hpp"
#include "flinch/registry.hpp"

/// A shopkeeper, whose stored bytes have per-agent data of every kind. Its members and its definition never
/// change.
namespace flinch::test {

struct Keeper {
  int ammo = 10;
  float speed = 1;
  Number greed = 0;
  std::int64_t gold = 0;
  std::string name{};
  std::array<double, 2> place{};
  std::vector<bool> met{};
  std::optional<Duration> shut{};

  template <class Class>
  static void list(Members<Class>& members) {
    members.field("ammo", &Keeper::ammo);
    members.field("speed", &Keeper::speed);
    members.field("greed", &Keeper::greed);
    members.save("gold", &Keeper::gold);
    members.save("name", &Keeper::name);
    members.save("place", &Keeper::place);
    members.save("met", &Keeper::met);
    members.save("shut", &Keeper::shut);
  }
  static void describe(Members<Keeper>& members) { list(members); }

  void update() {
    ammo = 3;
    gold = -500;
    name = "Zoë";
    place = {1.5, -2};
    met = {true, false};
    shut = Duration{0.5};
  }
};

template <class Class = Keeper>
Definition<> keeper_definition(const std::string& speed = "2") {
  Registry registry;
  registry.state_class("Keeper", Class{});
  return *compile(
      *io::parse(R"({"flinch": 1, "parameters": {"mood": {"type": "float", "value": 4}, "days": "int"},
      "layers": [{"name": "Shop", "states": [{"name": "Open", "enter": ["days += 1"],
        "actions": [{"type": "Keeper", "greed": "mood", "speed": )" +
                 speed + "}]}]}]}"),
      registry);
}

}  // namespace flinch::test
