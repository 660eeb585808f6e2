// The hero in Boost.MSM, with the manual's advice for speed: functor rows, no exception handling, no event
// queue. MSM tries inner states first and the hero outer ones, so Alive's two rules arrive as events of their
// own, and those of Grounded and Airborne are repeated for each leaf. Every tick is then a single
// `process_event`.

// The manual's way to a table of more than 20 rows.
#define BOOST_MPL_CFG_NO_PREPROCESSED_HEADERS
#define BOOST_MPL_LIMIT_VECTOR_SIZE 40
// Older versions of MSM include headers that Boost has deprecated.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#define BOOST_BIND_GLOBAL_PLACEHOLDERS

#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

#include "characters/hand_written.hpp"
#include "harness.hpp"
#include "one_by_one.hpp"

namespace bench {
namespace {

namespace msm = boost::msm;

struct Event {
  const Input* in = nullptr;
  Counts* counts = nullptr;
};
struct Tick : Event {};
struct Hit : Event {};
struct Died : Event {};

void count_entry(Leaf leaf, const Event& event) { event.counts->entered(leaf); }

/// A submachine that is entered at a chosen state wraps the event.
template <class Target, class Inner>
void count_entry(Leaf leaf, const msm::back::direct_entry_event<Target, Inner>& wrapped) {
  count_entry(leaf, wrapped.m_event);
}

template <Leaf Which>
struct LeafState : msm::front::state<> {
  template <class AnyEvent, class Machine>
  void on_entry(const AnyEvent& event, Machine& /*machine*/) {
    ticks = 0;
    count_entry(Which, event);
  }

  std::uint8_t ticks = 0;
};

using Idle = LeafState<Leaf::idle>;
using Run = LeafState<Leaf::run>;
using Crouch = LeafState<Leaf::crouch>;
using Jump = LeafState<Leaf::jump>;
using Fall = LeafState<Leaf::fall>;
using WallSlide = LeafState<Leaf::wall_slide>;
using Attack = LeafState<Leaf::attack>;
using Combo = LeafState<Leaf::combo>;
using Dash = LeafState<Leaf::dash>;
using Dead = LeafState<Leaf::dead>;
struct Hurt : LeafState<Leaf::hurt>, msm::front::explicit_entry<0> {};

bool jumps(const Input& in) { return in.jump; }
bool attacks(const Input& in) { return in.attack; }
bool dashes(const Input& in) { return in.dash; }
bool crouches(const Input& in) { return in.crouch; }
bool stands(const Input& in) { return !in.crouch; }
bool is_off_ground(const Input& in) { return !in.grounded; }
bool lands(const Input& in) { return in.grounded && in.vy < 0; }
bool sinks(const Input& in) { return in.vy < 0; }
bool is_on_wall(const Input& in) { return in.on_wall; }
bool is_off_wall(const Input& in) { return !in.on_wall; }

template <bool (*Condition)(const Input&)>
struct Holds {
  template <class Machine, class Source, class Target>
  bool operator()(const Tick& tick, Machine& /*machine*/, Source& /*source*/, Target& /*target*/) const {
    return Condition(*tick.in);
  }
};

template <std::uint8_t Ticks>
struct Elapsed {
  template <class Machine, class Source, class Target>
  bool operator()(const Tick& /*tick*/, Machine& /*machine*/, Source& source, Target& /*target*/) const {
    return ++source.ticks == Ticks;
  }
};

template <class From, bool (*Condition)(const Input&), class To>
using When = msm::front::Row<From, Tick, To, msm::front::none, Holds<Condition>>;
template <class From, std::uint8_t Ticks, class To>
using After = msm::front::Row<From, Tick, To, msm::front::none, Elapsed<Ticks>>;

template <class Rules>
struct LeanMachine : msm::front::state_machine_def<Rules> {
  using no_exception_thrown = int;
  using no_message_queue = int;

  template <class Machine, class AnyEvent>
  void no_transition(const AnyEvent& /*event*/, Machine& /*machine*/, int /*state*/) {}
};

struct AliveRules : LeanMachine<AliveRules> {
  using initial_state = Idle;
  // A state's rows are tried from the last to the first.
  // clang-format off
  using transition_table = boost::mpl::vector<
      When<Idle, is_moving, Run>, When<Idle, crouches, Crouch>,
      When<Idle, dashes, Dash>, When<Idle, attacks, Attack>, When<Idle, is_off_ground, Fall>, When<Idle, jumps, Jump>,

      When<Run, is_still, Idle>,
      When<Run, dashes, Dash>, When<Run, attacks, Attack>, When<Run, is_off_ground, Fall>, When<Run, jumps, Jump>,

      When<Crouch, stands, Idle>,
      When<Crouch, dashes, Dash>, When<Crouch, attacks, Attack>,
      When<Crouch, is_off_ground, Fall>, When<Crouch, jumps, Jump>,

      When<Jump, sinks, Fall>, When<Jump, dashes, Dash>, When<Jump, lands, Idle>,

      When<Fall, is_on_wall, WallSlide>, When<Fall, dashes, Dash>, When<Fall, lands, Idle>,

      When<WallSlide, is_off_wall, Fall>, When<WallSlide, jumps, Jump>,
      When<WallSlide, dashes, Dash>, When<WallSlide, lands, Idle>,

      After<Attack, attack_ticks, Idle>, When<Attack, attacks, Combo>,
      After<Combo, combo_ticks, Idle>,
      After<Dash, dash_ticks, Fall>,
      After<Hurt, hurt_ticks, Idle>>;
  // clang-format on
};
using Alive = msm::back::state_machine<AliveRules>;

struct BodyRules : LeanMachine<BodyRules> {
  using initial_state = Alive;
  using transition_table =
      boost::mpl::vector<msm::front::Row<Alive, Died, Dead>, msm::front::Row<Alive, Hit, Alive::direct<Hurt>>,
                         msm::front::Row<Dead, Tick, Alive>, msm::front::Row<Dead, Hit, Alive>>;
};

class MsmHero {
 public:
  MsmHero() {
    Counts uncounted;
    body_.start(Event{nullptr, &uncounted});
  }

  void tick(const Input& in, Counts& counts) {
    react(in, counts);
    const Event event{&in, &counts};
    if (in.hp <= 0) {
      body_.process_event(Died{event});
    } else if (in.hit) {
      body_.process_event(Hit{event});
    } else {
      body_.process_event(Tick{event});
    }
  }

 private:
  msm::back::state_machine<BodyRules> body_;
};

const bool entered = enter<OneByOne<Hero, MsmHero>>("msm", {1, 1024, 102400});

}  // namespace
}  // namespace bench
