#include <set>

#include "flinch/analysis.hpp"
#include "flinch/controller.hpp"
#include "flinch/observer.hpp"
#include "flinch/rehearsal.hpp"
#include "io/helpers.hpp"
#include "program/access.hpp"
#include "support/random_model.hpp"

namespace flinch::test {
namespace {

/// The places in the file of all that was seen to happen.
class Witness : public Observer {
 public:
  explicit Witness(const AnyDefinition& definition) : program_(detail::Access::program(definition)) {}

  void on_event(const Event& event, Step& /*step*/) override {
    if (event.kind == Event::Kind::state_entered)
      seen.insert(program_.written(index_hint(event.state)).name.place);
    if (event.kind == Event::Kind::reaction) {
      const model::Reaction& reaction = program_.model().reactions[index_hint(event.reaction)];
      seen.insert({reaction.when.place, reaction.place});
    }
    if (event.kind == Event::Kind::transition) {
      // The event does not say which branch of an `else`, or which weighted target, it was.
      const model::Transition& transition =
          program_.written(index_hint(event.state)).transitions[event.transition];
      if (transition.otherwise.empty() && transition.targets.empty())
        seen.insert({transition.when.place, transition.place});
    }
  }

  std::set<Place> seen;

 private:
  const detail::Program& program_;
};

void play(ReactionController<Rehearsal>& agent, const Model& model, std::uint64_t seed) {
  Rehearsal world{std::vector<bool>(model.decisions.size())};
  const std::vector<Parameter> parameters = agent.definition().parameters();
  for (const Input& input : random_inputs(model, seed, 150)) {
    switch (input.kind) {
      case Input::Kind::set: agent.set(parameters[input.index], input.values[0]); break;
      case Input::Kind::fire: agent.fire(parameters[input.index]); break;
      case Input::Kind::reset: agent.reset(parameters[input.index]); break;
      case Input::Kind::answer: world.answers[input.index] = input.values[0] == Value(true); break;
      case Input::Kind::send: agent.send(world, model.messages[input.index].name.text, input.values); break;
      case Input::Kind::tick: agent.tick(world, input.dt); break;
    }
  }
}

TEST_CASE("What is said never to happen does not, in random definitions under random input") {
  std::size_t claims = 0;
  std::size_t events = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const std::string text = io::to_text(random_model(seed));
    Model model = must(io::parse(text, "random"));
    model.queue.reset();
    const Definition<Rehearsal> definition = must(rehearse(model));
    Witness witness(definition);
    ReactionController agent(definition);
    agent.add_observer(witness);
    play(agent, model, seed);
    events += witness.seen.size();
    for (const Diagnostic& warning : analyse(definition)) {
      const std::string& message = warning.message;
      if (!message.ends_with("[never]") && !message.ends_with("[shadowed]") &&
          !message.ends_with("[unreachable]"))
        continue;
      ++claims;
      if (witness.seen.contains(warning.place)) FAIL("seed " << seed << ": " << to_string(warning) << text);
    }
  }
  CHECK(claims > 200);
  CHECK(events > 1000);
}

}  // namespace
}  // namespace flinch::test
