// The hero in Boost.Statechart, with the manual's advice for speed: states come from a pool, events stay on
// the stack, and each state has one custom reaction. Statechart tries inner states first and the hero outer
// ones, so Alive's two rules arrive as events of their own, and a leaf forwards a tick that its parent will
// act on.

#include <boost/mpl/list.hpp>
#include <boost/pool/pool_alloc.hpp>
#include <boost/statechart/custom_reaction.hpp>
#include <boost/statechart/event.hpp>
#include <boost/statechart/simple_state.hpp>
#include <boost/statechart/state_machine.hpp>

#include "characters/hand_written.hpp"
#include "harness.hpp"
#include "one_by_one.hpp"

namespace bench {
namespace {

namespace sc = boost::statechart;

using Pool = boost::fast_pool_allocator<int, boost::default_user_allocator_new_delete,
                                        boost::details::pool::null_mutex>;

template <class Self>
struct Event : sc::event<Self> {
  Event(const Input& input, Counts& tally) : in(input), counts(tally) {}

  const Input& in;
  Counts& counts;
};
struct Tick : Event<Tick> {
  using Event::Event;
};
struct Hit : Event<Hit> {
  using Event::Event;
};
struct Died : Event<Died> {
  using Event::Event;
};

struct Alive;
struct Dead;
struct Grounded;
struct Idle;
struct Run;
struct Crouch;
struct Airborne;
struct Jump;
struct Fall;
struct WallSlide;
struct Combat;
struct Attack;
struct Combo;
struct Dash;
struct Hurt;

struct Body : sc::state_machine<Body, Alive, Pool> {};

/// A state that reacts to ticks.
template <class Self, class Parent, class Initial = boost::mpl::list<>>
struct State : sc::simple_state<Self, Parent, Initial> {
  using reactions = sc::custom_reaction<Tick>;

  template <class Target, class AnyEvent>
  sc::result go(const AnyEvent& event) {
    event.counts.entered(Target::leaf);
    return this->template transit<Target>();
  }
};

template <class Self, class Parent, Leaf Which>
struct LeafState : State<Self, Parent> {
  static constexpr Leaf leaf = Which;

  template <class Target>
  sc::result go_if(bool condition, const Tick& tick) {
    return condition ? this->template go<Target>(tick) : this->discard_event();
  }

  std::uint8_t ticks = 0;
};

struct Alive : State<Alive, Body, Grounded> {
  using reactions = boost::mpl::list<sc::custom_reaction<Died>, sc::custom_reaction<Hit>>;
  sc::result react(const Died& died) { return go<Dead>(died); }
  sc::result react(const Hit& hit) { return go<Hurt>(hit); }
};

struct Dead : LeafState<Dead, Body, Leaf::dead> {
  using reactions = boost::mpl::list<sc::custom_reaction<Tick>, sc::custom_reaction<Hit>>;
  sc::result react(const Tick& tick) { return go<Idle>(tick); }
  sc::result react(const Hit& hit) { return go<Idle>(hit); }
};

struct Grounded : State<Grounded, Alive, Idle> {
  static bool ends(const Input& in) { return in.jump || !in.grounded || in.attack || in.dash; }
  sc::result react(const Tick& tick) {
    if (tick.in.jump) return go<Jump>(tick);
    if (!tick.in.grounded) return go<Fall>(tick);
    return tick.in.attack ? go<Attack>(tick) : go<Dash>(tick);
  }
};

struct Idle : LeafState<Idle, Grounded, Leaf::idle> {
  sc::result react(const Tick& tick) {
    if (Grounded::ends(tick.in)) return forward_event();
    return tick.in.crouch ? go<Crouch>(tick) : go_if<Run>(is_moving(tick.in), tick);
  }
};

struct Run : LeafState<Run, Grounded, Leaf::run> {
  sc::result react(const Tick& tick) {
    return Grounded::ends(tick.in) ? forward_event() : go_if<Idle>(is_still(tick.in), tick);
  }
};

struct Crouch : LeafState<Crouch, Grounded, Leaf::crouch> {
  sc::result react(const Tick& tick) {
    return Grounded::ends(tick.in) ? forward_event() : go_if<Idle>(!tick.in.crouch, tick);
  }
};

struct Airborne : State<Airborne, Alive, Jump> {
  static bool lands(const Input& in) { return in.grounded && in.vy < 0; }
  static bool ends(const Input& in) { return lands(in) || in.dash; }
  sc::result react(const Tick& tick) { return lands(tick.in) ? go<Idle>(tick) : go<Dash>(tick); }
};

struct Jump : LeafState<Jump, Airborne, Leaf::jump> {
  sc::result react(const Tick& tick) {
    return Airborne::ends(tick.in) ? forward_event() : go_if<Fall>(tick.in.vy < 0, tick);
  }
};

struct Fall : LeafState<Fall, Airborne, Leaf::fall> {
  sc::result react(const Tick& tick) {
    return Airborne::ends(tick.in) ? forward_event() : go_if<WallSlide>(tick.in.on_wall, tick);
  }
};

struct WallSlide : LeafState<WallSlide, Airborne, Leaf::wall_slide> {
  sc::result react(const Tick& tick) {
    if (Airborne::ends(tick.in)) return forward_event();
    return tick.in.jump ? go<Jump>(tick) : go_if<Fall>(!tick.in.on_wall, tick);
  }
};

struct Combat : sc::simple_state<Combat, Alive, Attack> {};

struct Attack : LeafState<Attack, Combat, Leaf::attack> {
  sc::result react(const Tick& tick) {
    return tick.in.attack ? go<Combo>(tick) : go_if<Idle>(++ticks == attack_ticks, tick);
  }
};

struct Combo : LeafState<Combo, Combat, Leaf::combo> {
  sc::result react(const Tick& tick) { return go_if<Idle>(++ticks == combo_ticks, tick); }
};

struct Dash : LeafState<Dash, Alive, Leaf::dash> {
  sc::result react(const Tick& tick) { return go_if<Fall>(++ticks == dash_ticks, tick); }
};

struct Hurt : LeafState<Hurt, Alive, Leaf::hurt> {
  sc::result react(const Tick& tick) { return go_if<Idle>(++ticks == hurt_ticks, tick); }
};

class StatechartHero {
 public:
  StatechartHero() { body_.initiate(); }

  void tick(const Input& in, Counts& counts) {
    react(in, counts);
    if (in.hp <= 0) {
      body_.process_event(Died(in, counts));
    } else if (in.hit) {
      body_.process_event(Hit(in, counts));
    } else {
      body_.process_event(Tick(in, counts));
    }
  }

 private:
  Body body_;
};

const bool entered = enter<OneByOne<Hero, StatechartHero>>("statechart", {1, 1024, 102400});

}  // namespace
}  // namespace bench
