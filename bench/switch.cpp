#include <map>
#include <stdexcept>

#include "characters/beetle_switch.hpp"
#include "characters/demo_hero_switch.hpp"
#include "characters/hero_switch.hpp"
#include "counting_model.hpp"
#include "harness.hpp"
#include "one_by_one.hpp"

// The hand-written switches: contenders, and the standard for all the others.
namespace bench {
namespace {

template <class Character>
using Switches = OneByOne<Character, typename Character::Switch>;

template <class Character>
Outcome run_switches(const Workload<Character>& workload) {
  Outcome outcome{workload.agents() * workload.ticks(), {}, CountingModel{Character::model()}.names};
  Switches<Character> switches{workload};
  switches.reset();
  switches.run(outcome.counts);
  for (const std::string& name : never_counted(outcome.counts, outcome.names)) {
    if (name != Character::final_leaf)
      throw std::runtime_error{"the workload of " + std::string{Character::name} + " never reaches " + name};
  }
  return outcome;
}

}  // namespace

template <class Character>
const Outcome& switch_outcome(std::size_t agents) {
  static std::map<std::size_t, Outcome> known;
  if (!known.contains(agents)) known.emplace(agents, run_switches(workload_for<Character>(agents)));
  return known.at(agents);
}

template const Outcome& switch_outcome<Hero>(std::size_t agents);
template const Outcome& switch_outcome<DemoHero>(std::size_t agents);
template const Outcome& switch_outcome<Beetle>(std::size_t agents);

namespace {

const bool entered = enter<Switches<Hero>>("switch", {1, 1024, 102400, 1024000}) &&
                     enter<Switches<DemoHero>>("switch", {1, 1024, 102400}) &&
                     enter<Switches<Beetle>>("switch", {1, 1024, 102400});

}  // namespace
}  // namespace bench
