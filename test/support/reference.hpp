#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "flinch/explain.hpp"
#include "flinch/model.hpp"
#include "flinch/status.hpp"
#include "offline/syntax/syntax.hpp"
#include "support/random_model.hpp"

namespace flinch::test {

/// The rules of a tick, followed word for word and with no thought for speed. It shares only the parser with
/// the library. It runs any valid model that has no actions.
class Reference {
 public:
  struct State;

  struct Transition {
    const model::Transition* model = nullptr;
    State* source = nullptr;
    State* target = nullptr;
    std::uint32_t declared = 0;
    bool is_else = false;
    const syntax::Condition* condition = nullptr;
    /// Each weighted target is one of these, and they lie next to each other.
    std::uint32_t option = 0;
    /// Everything that spoke against it when it was last tried in this step; `fired` alone if it ever fired.
    std::set<Verdict> verdicts{};
  };

  struct Playhead {
    State* state = nullptr;
    double progress = 0;
    /// Of the weight that the outgoing have.
    float share = 0;
    bool is_fresh = true;
    bool has_offset = false;
    bool backwards = false;
  };

  /// A time or a progress.
  struct Amount {
    double value = 0;
    bool is_time = false;
  };

  /// The active state's latest advance. It stands until the next, or until the state exits.
  struct Advance {
    double from = 0;
    double to = 0;
    double duration = 0;
    double tolerance = 0;
    bool is_first = false;
    bool backwards = false;
    bool loops = false;
  };

  struct Player {
    /// Newest first.
    std::vector<Playhead> playheads{};
    std::int64_t fade = 0;
    std::int64_t faded = 0;
    const State* from = nullptr;
    std::optional<Amount> offset{};
    std::optional<Advance> advance{};
    /// Those that `event(name)` hears. They stand as long as `advance` does.
    std::set<std::string> events{};
    /// By frame of the stack.
    std::map<std::size_t, Playhead> saved{};
  };

  struct Sample {
    std::string clip;
    double time;
    double weight;
    bool mirrored;
  };

  struct State {
    const model::State* model = nullptr;
    std::string path{};
    /// In tree order.
    std::size_t index = 0;
    State* parent = nullptr;
    std::vector<State*> children{};
    std::vector<Transition> transitions{};
    bool active = false;
    std::int64_t entered = 0;
    State* remembered = nullptr;
    /// A layer's: each frame has its states in tree order, with their times.
    std::vector<std::vector<std::pair<State*, std::int64_t>>> stack{};
    std::size_t stack_room = 0;
    const syntax::Condition* lock = nullptr;
    /// A layer's.
    Player player{};
  };

  struct Parameter {
    const model::Parameter* model = nullptr;
    Value value{};
    bool fired = false;
    /// The clock at the first tick that saw the trigger.
    std::optional<std::int64_t> seen{};
    bool used = false;
  };

  /// `model` must outlive it.
  explicit Reference(const Model& model);
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;

  /// Each is one step, and begins a new `trace`.
  void apply(const Input& input);
  void start();
  void stop();
  [[nodiscard]] std::vector<Sample> samples(const State& layer);

  /// `enter`, `exit`, `event`, `react`, `call` and `cycle` lines, without tick numbers.
  std::vector<std::string> trace;
  /// The step's first.
  Status fault = Status::ok;
  std::int64_t clock = 0;
  std::deque<State> states;
  std::vector<Parameter> parameters;
  std::vector<bool> reacting;
  /// By decision: in how many of this step's rounds the rules allow it to be asked.
  std::vector<int> may_ask;

 private:
  struct Choice {
    Transition* transition;
    std::vector<State*> exits;
    std::vector<Parameter*> uses;
  };
  /// One layer's choices so far.
  struct Round {
    std::vector<Choice> chosen{};
    std::vector<const Transition*> holding{};
    bool stack_used = false;
  };
  struct Window {
    std::optional<std::int64_t> mark{};
    bool answer = false;
  };

  // reference_values.cpp
  const syntax::Condition* parse(const model::Text& text);
  Parameter& parameter(const std::string& name);
  [[nodiscard]] std::optional<syntax::Operand> as_literal(const syntax::Operand& operand) const;
  Value value_of(const syntax::Operand& operand, const Value* like = nullptr);
  Value name_value(const syntax::Operand& name);
  bool compares(const syntax::Condition& comparison);
  void write(const syntax::Effect& effect, Parameter& target);
  std::optional<std::int64_t> units_of(const syntax::Operand& seconds);
  bool holds(const syntax::Condition& condition, const State* source);
  bool holds_name(const syntax::Operand& name);
  void sample(const syntax::Condition& condition, const State* source);
  void forget_helds(const syntax::Condition& condition);
  void list_uses(const syntax::Condition& condition, const State* source, std::vector<Parameter*>& uses);
  void allow_decisions(const syntax::Condition& condition, bool allowed);
  void run(const model::Effects& effects);

  // reference_arithmetic.cpp
  Value operate(syntax::Operation operation, std::vector<Value> values);
  Value draw_between(const Value& low, const Value& high);
  /// None if no weight is above 0.
  std::optional<std::size_t> draw_among(const std::vector<double>& weights);

  // reference_playback.cpp
  struct Leaf {
    const model::Clip* clip = nullptr;
    double weight = 1;
    double speed = 1;
    double shift = 0;
    bool mirrored = false;
  };
  double number(const model::Text& text, double otherwise);
  [[nodiscard]] Amount amount_of(const syntax::Operand& operand) const;
  void list_leaves(const model::Motion& motion, Leaf around, std::vector<Leaf>& leaves);
  /// All of them, whatever their weights.
  std::vector<Leaf> leaves_of(const model::Motion& motion);
  /// It has no clip if none has any weight.
  Leaf heaviest_of(const State& state);
  double duration_of(const State& state);
  double tolerance_of(const State& state);
  Advance advance(Playhead& playhead, std::int64_t dt);
  void raise_events(const State& state, const Advance& made, Player& player);
  void advance_playback();
  void show(State& state);
  bool holds_playback(const syntax::Condition& condition, const State* source);

  // reference.cpp
  State& add_state(const model::State& source, State* parent);
  void add_transitions(State& state);
  State* find_state(const std::string& tail, const State* layer);
  void begin_step();
  void end_round();
  void enter_layers();
  void tick(double dt);
  void sample_all();
  std::vector<bool> decide_reactions();
  void send(const Input& message);
  [[nodiscard]] bool is_deferred(const Input& message, const State& layer) const;
  void deliver(const Input& message, const std::vector<State*>& layers);
  void release_messages();
  void report(Status status);

  // reference_moves.cpp
  std::vector<Transition*> waiting_on_message(State& state, bool staying);
  void act_in_place(State& state);
  bool offer(State& state, Round& round);
  std::vector<Choice> choose(const std::vector<State*>& sources);
  bool consider(Transition& transition, Round& round);
  std::set<Verdict> objections(Transition& transition, Round& round, std::vector<State*>& exits);
  void fire(const Choice& choice);
  void exit(const std::vector<State*>& leaving, bool suspend);
  void enter(State& state, const State& target, model::History history, model::History inherited);
  void arrive(State& state, const model::Effects& effects, std::int64_t time);
  void run_instant_rounds();

  const Model& model_;
  std::deque<syntax::Condition> conditions_;
  std::vector<const syntax::Condition*> reaction_conditions_;
  std::map<std::string, std::size_t> parameter_places_;
  std::map<std::string, std::size_t> decision_places_;
  std::map<const syntax::Condition*, Window> windows_;
  std::vector<bool> answers_;
  std::set<std::size_t> allowed_in_round_;
  std::vector<State*> arrivals_;
  std::vector<std::pair<State*, std::int64_t>> resuming_;
  const Input* message_ = nullptr;
  const Transition* firing_ = nullptr;
  bool in_instant_round_ = false;
  /// Oldest first, each with its layer.
  std::vector<std::pair<Input, State*>> waiting_;
  std::set<std::string> value_names_;
  Random generator_{random_agent_seed};
  /// 0 outside a tick.
  std::int64_t dt_ = 0;
  bool in_own_round_ = false;
  bool delivering_ = false;
  bool in_tick_ = false;
  bool running_ = false;
};

template <class State>
State& layer_of(State& state) {
  return state.parent == nullptr ? state : layer_of(*state.parent);
}

inline bool is_at_or_above(const Reference::State& ancestor, const Reference::State* state) {
  return state != nullptr && (state == &ancestor || is_at_or_above(ancestor, state->parent));
}

}  // namespace flinch::test
