#include <array>
#include <cmath>
#include <memory_resource>
#include <optional>
#include <string>

#include "fixtures.hpp"
#include "flinch/data.hpp"
#include "persist/crowd/snapshot.hpp"
#include "persist/envelope.hpp"

namespace flinch::test {
namespace {

struct Luggage {
  std::int64_t wide = 0;
  std::array<float, 2> place{};
  bool open = false;
  std::string label{};
  std::optional<short> tag{};
  int cache = 0;

  bool operator==(const Luggage&) const = default;

  static void describe(Members<Luggage>& members) {
    members.save("wide", &Luggage::wide);
    members.save("place", &Luggage::place);
    members.save("open", &Luggage::open);
    members.save("label", &Luggage::label);
    members.save("tag", &Luggage::tag);
    members.skip(&Luggage::cache);
  }
};

struct Odometer {
  int ticks = 0;

  static void describe(Members<Odometer>& members) { members.save("ticks", &Odometer::ticks); }
  void update() { ++ticks; }
};

template <class Class>
Definition<> traveller() {
  return define(R"({"flinch": 1, "parameters": {"pause": "trigger"}, "layers": [{"name": "L", "stack": 3,
      "actions": [{"type": "Class"}], "transitions": [{"when": "pause", "push": "Wait", "reenter": true}],
      "states": [{"name": "Go", "parallel": true, "states": [{"name": "Legs"}, {"name": "Eyes"}]}, {"name": "Wait"}]}]})",
                Registry{}.state_class("Class", Class{}));
}

template <class Class>
Class& data_at(Crowd<>& crowd, std::size_t index) {
  Class* data = nullptr;
  crowd.visit(crowd.at(index), [&](auto& agent) { data = data_of<Class>(agent, "L"); });
  return *data;
}

/// A snapshot or a checkpoint.
class CrowdCopy {
 public:
  CrowdCopy(const AnyCrowd& crowd, bool encodes) {
    REQUIRE((encodes ? take_snapshot(crowd, bytes_) : take_checkpoint(crowd, checkpoint_)));
  }
  void restore(AnyCrowd& crowd) const {
    REQUIRE((checkpoint_.empty() ? restore_snapshot(crowd, bytes_) : restore_checkpoint(crowd, checkpoint_)));
  }

 private:
  std::vector<std::byte> bytes_;
  CrowdCheckpoint checkpoint_;
};

class CountingMemory final : public std::pmr::memory_resource {
 public:
  int allocations = 0;

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    ++allocations;
    return std::pmr::new_delete_resource()->allocate(size, alignment);
  }
  void do_deallocate(void* bytes, std::size_t size, std::size_t alignment) override {
    std::pmr::new_delete_resource()->deallocate(bytes, size, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }
};

TEST_CASE("stacks and every kind of member come back, into a crowd of any size") {
  const auto definition = traveller<Luggage>();
  auto crowd = crowd_of(definition, 1030);
  const Luggage packed{INT64_MIN, {1.5F, -2}, true, "too long to lie within the string itself", -3};
  data_at<Luggage>(crowd, 1029) = packed;
  crowd.remove(crowd.at(3));
  for (int tick = 0; tick < 3; ++tick) {
    crowd.tick(frame);
    crowd.fire(crowd.at(tick == 0 ? 7 : 1029), "pause");
  }
  crowd.tick(frame);
  const CrowdCopy copy{crowd, GENERATE(true, false)};

  auto other = crowd_of(definition, GENERATE(0U, 2100U));
  copy.restore(other);
  CHECK(checksum(other) == checksum(crowd));
  CHECK((data_at<Luggage>(other, 1029) == packed));
  other.visit(other.at(1029), [&](auto& agent) {
    CHECK(agent.stack_depth() == 2);
    agent.pop();
    agent.pop();
    CHECK(agent.time_in("Eyes") == Duration{3.0 / 60});
  });
  CHECK(checksum(other) != checksum(crowd));
  CHECK(other.add() == crowd.add());
}

TEST_CASE("a skipped member keeps its value, but never another agent's") {
  auto crowd = crowd_of(traveller<Luggage>(), 2);
  const CrowdCopy copy{crowd, GENERATE(true, false)};
  crowd.remove(crowd.at(1));
  crowd.add();
  data_at<Luggage>(crowd, 0).cache = data_at<Luggage>(crowd, 1).cache = 9;
  copy.restore(crowd);
  CHECK(data_at<Luggage>(crowd, 0).cache == 9);
  CHECK(data_at<Luggage>(crowd, 1).cache == 0);
}

TEST_CASE("a crowd's checkpoint allocates only the first time, and is of one definition") {
  CountingMemory memory;
  auto crowd = crowd_of(traveller<Odometer>(), 1030, &memory);
  CrowdCheckpoint checkpoint{&memory};
  CHECK_FALSE(restore_checkpoint(crowd, checkpoint));
  REQUIRE(take_checkpoint(crowd, checkpoint));
  const int before = memory.allocations;
  crowd.tick(frame);
  REQUIRE(take_checkpoint(crowd, checkpoint));
  crowd.remove(crowd.at(1029));
  crowd.tick(frame);
  REQUIRE(restore_checkpoint(crowd, checkpoint));
  CHECK(memory.allocations == before);
  CHECK(data_at<Odometer>(crowd, 1029).ticks == 1);

  auto stranger = crowd_of(traveller<Odometer>(), 1);
  CHECK_FALSE(restore_checkpoint(stranger, checkpoint));
  crowd.visit(crowd.at(0), [&](auto&) {
    CHECK_FALSE(take_checkpoint(crowd, checkpoint));
    CHECK_FALSE(restore_checkpoint(crowd, checkpoint));
    CHECK(checksum(crowd) == 0);
  });
  CHECK(crowd.tick(frame) == Status::nested_call);
}

TEST_CASE("a checksum takes every NaN in per-agent data for the same") {
  auto crowd = crowd_of(traveller<Luggage>(), 1);
  const std::uint64_t before = checksum(crowd);
  data_at<Luggage>(crowd, 0).place[0] = NAN;
  const std::uint64_t with_nan = checksum(crowd);
  data_at<Luggage>(crowd, 0).place[0] = -NAN;
  CHECK(checksum(crowd) == with_nan);
  CHECK(with_nan != before);
}

TEST_CASE("forged stacks and members are refused, or leave a crowd that runs") {
  auto crowd = crowd_of(traveller<Luggage>(), 2);
  data_at<Luggage>(crowd, 0).label = "bag";
  for (int tick = 0; tick < 3; ++tick) {
    crowd.tick(frame);
    crowd.fire(crowd.at(1), "pause");
  }
  std::vector<std::byte> bytes;
  REQUIRE(take_snapshot(crowd, bytes));
  std::size_t refused = 0;
  for (std::size_t bit = 0; bit < 3 * bytes.size(); ++bit) {
    std::vector<std::byte> forged = bytes;
    forged[bit / 3] ^= static_cast<std::byte>(1U << bit % 3);
    detail::seal(forged, detail::crowd::xxh3);
    const std::uint64_t before = checksum(crowd);
    if (!restore_snapshot(crowd, forged)) {
      ++refused;
      REQUIRE(checksum(crowd) == before);
      continue;
    }
    crowd.all().for_each([&](std::uint32_t index) {
      crowd.visit(crowd.at(index), [](auto& agent) {
        while (agent.stack_depth() != 0) agent.pop();
        REQUIRE(agent.is_active("Wait") != (agent.is_active("Legs") && agent.is_active("Eyes")));
      });
    });
  }
  CHECK(refused > bytes.size());
}

TEST_CASE("no corruption of two bits gets past a crowd's snapshot") {
  auto crowd = crowd_of(silent_guard(), 64);
  crowd.tick(frame);
  std::vector<std::byte> bytes;
  REQUIRE(take_snapshot(crowd, bytes));
  std::size_t passed = 0;
  for (std::size_t first = 7; first + 36 < bytes.size(); first += 8) {
    // A multiplication carries the top bit of a word nowhere, so a bit of a later word can cancel it.
    for (std::size_t bit = 0; bit < 8; ++bit) {
      std::vector<std::byte> corrupt = bytes;
      corrupt[first] ^= std::byte{0x80};
      corrupt[first + 28] ^= static_cast<std::byte>(1U << bit);
      passed += restore_snapshot(crowd, corrupt) ? 1U : 0U;
    }
  }
  CHECK(passed == 0);
}

}  // namespace
}  // namespace flinch::test
