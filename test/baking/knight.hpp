#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flinch/coroutine.hpp"
#include "flinch/registry.hpp"

/// What files/knight.flinch.json names.
namespace flinch::test::knight_code {

struct Knight {
  float foe_distance = 9;
  std::vector<std::string> log;
};

struct Near {
  static void describe(Members<Near>& members) { members.field("range", &Near::range).range(0, 5); }
  bool operator()(const Knight& self) const { return self.foe_distance < range; }

  float range = 0;
};

struct Lunge {
  struct Data {
    static void describe(Members<Data>& members) { members.save("count", &Data::count); }
    int count = 0;
  };

  static void describe(Members<Lunge>& members) {
    members.field("distance", &Lunge::distance);
    members.field("label", &Lunge::label);
    members.field("pause", &Lunge::pause);
  }
  void enter(Knight& self, Data& data) const {
    self.log.push_back(label + " " + to_string(Value{distance}) + " " +
                       to_string(Value{static_cast<float>(pause.seconds())}) + " #" +
                       std::to_string(++data.count));
  }

  float distance = 0;
  std::string label;
  Duration pause;
};

struct Hit {
  static void describe(Members<Hit>& members) { members.field("damage", &Hit::damage); }
  int damage = 0;
};

/// The file declares only `place`.
struct MarchOrder {
  static void describe(Members<MarchOrder>& members) {
    members.field("pace", &MarchOrder::pace);
    members.field("place", &MarchOrder::place);
  }
  float pace = 0;
  int place = 0;
};

Task form_up(Routine<Knight> self);

enum class Pose : std::uint8_t { stand };

Registry knight_registry();

}  // namespace flinch::test::knight_code
