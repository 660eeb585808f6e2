#include "subject.hpp"

#include "flinch/io.hpp"
#include "flinch/registry.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/reload.hpp"
#include "flinch/saved_game.hpp"
#include "flinch/snapshot.hpp"
#include "persist/envelope.hpp"
#include "support/catch.hpp"

namespace flinch::test {
namespace {

struct Scripted {
  int index = 0;

  static void describe(Members<Scripted>& members) { members.field("index", &Scripted::index); }
  bool operator()(const Game& game) const {
    ++game.asked[static_cast<std::size_t>(index)];
    return game.answers[static_cast<std::size_t>(index)];
  }
};

template <class T>
void insist(const Result<T>& result) {
  if (!result) FAIL(to_string(result.diagnostics()));
}

}  // namespace

Definition<Game> bind_random(const Model& model) {
  Registry registry;
  for (const char* name : random_functions) {
    registry.function(name, [name](Game& game) { game.trace.push_back(std::string{"call "} + name); });
  }
  registry.decision(random_decision_type, Scripted{});
  const auto definition = compile<Game>(model, registry);
  insist(definition);
  return *definition;
}

Subject::Subject(const Definition<Game>& definition, bool observed) : controller(definition) {
  game.answers.resize(definition.model().decisions.size());
  controller.seed(random_agent_seed);
  if (observed) controller.add_observer(*this);
  begin_step();
}

void Subject::begin_step() {
  game.trace.clear();
  game.asked.assign(game.answers.size(), 0);
}

Status Subject::apply(const Input& input) {
  begin_step();
  const Model& model = controller.definition().model();
  switch (input.kind) {
    case Input::Kind::set: return controller.set(model.parameters[input.index].name.text, input.values[0]);
    case Input::Kind::fire: return controller.fire(model.parameters[input.index].name.text);
    case Input::Kind::reset: return controller.reset(model.parameters[input.index].name.text);
    case Input::Kind::send: return controller.send(game, model.messages[input.index].name.text, input.values);
    case Input::Kind::tick: return controller.tick(game, input.dt);
    case Input::Kind::answer: break;
  }
  game.answers[input.index] = input.values[0] == Value{true};
  return Status::ok;
}

void Subject::on_event(const Event& event, Step& step) {
  const AnyDefinition& definition = step.definition();
  if (event.kind == Event::Kind::state_entered) game.trace.push_back("enter " + definition.path(event.state));
  if (event.kind == Event::Kind::state_exited) game.trace.push_back("exit " + definition.path(event.state));
  if (event.kind == Event::Kind::cycle) game.trace.push_back("cycle " + definition.path(event.state));
  if (event.kind == Event::Kind::clip_event) game.trace.push_back("event " + std::string{event.name});
  if (event.kind == Event::Kind::reaction) {
    game.trace.push_back("react " + definition.model().reactions[index_hint(event.reaction)].name.text);
  }
}

Model parsed(std::string_view keys) {
  const auto model = io::parse(R"({"flinch": 1, )" + std::string{keys} + "}");
  insist(model);
  return *model;
}

Definition<Rehearsal> rehearsed(std::string_view keys) {
  const auto definition = rehearse(parsed(keys));
  insist(definition);
  return *definition;
}

Bytes snapshot_of(const AnyController& controller) {
  Bytes bytes;
  insist(take_snapshot(controller, bytes));
  return bytes;
}

Bytes saved_game_of(const AnyController& controller) {
  Bytes bytes;
  insist(save_game(controller, bytes));
  return bytes;
}

std::string leaves(const AnyController& controller) {
  const AnyDefinition& definition = controller.definition();
  std::string paths;
  for (const State& state : definition.states()) {
    if (!controller.is_active(state) || !definition.children(state).empty()) continue;
    paths += (paths.empty() ? "" : " ") + definition.path(state);
  }
  return paths;
}

Lines messages(const Result<void>& result) {
  Lines lines;
  for (const Diagnostic& diagnostic : result.diagnostics()) lines.push_back(diagnostic.message);
  return lines;
}

Bytes resealed(Bytes bytes) {
  detail::seal(bytes);
  return bytes;
}

}  // namespace flinch::test
