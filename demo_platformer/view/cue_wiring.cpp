#include "view/cue_wiring.hpp"

#include <memory>

#include "flinch/playback.hpp"
#include "flinch/signals.hpp"

namespace demo {

struct CueWiring::Hubs {
  Listener listener;
  flinch::Signals<Actor> characters{};
  flinch::Signals<Game> flow{};

  void announce(const flinch::Json& meta, const Actor* source) const {
    if (const std::string_view cue = meta["cue"].as_string(); !cue.empty()) listener(cue, source);
  }
};

CueWiring::CueWiring(Game& game, Listener listener) : game_(&game), hubs_(std::make_unique<Hubs>()) {
  hubs_->listener = std::move(listener);
  hubs_->characters.state_entered.connect([this](Actor& actor, flinch::State state, flinch::Step& step) {
    hubs_->announce(step.definition().meta(state), &actor);
  });
  hubs_->characters.reaction.connect([this](Actor& actor, flinch::Reaction reaction, flinch::Step& step) {
    hubs_->announce(step.definition().meta(reaction), &actor);
  });
  hubs_->characters.clip_event.connect([this](Actor& actor, const flinch::ClipEvent& event, flinch::Step&) {
    hubs_->announce(*event.meta, &actor);
  });
  hubs_->flow.state_entered.connect([this](Game&, flinch::State state, flinch::Step& step) {
    hubs_->announce(step.definition().meta(state), nullptr);
  });
  hubs_->flow.reaction.connect([this](Game&, flinch::Reaction reaction, flinch::Step& step) {
    hubs_->announce(step.definition().meta(reaction), nullptr);
  });
  hubs_->flow.attach(game.flow());
  watch_characters();
}

CueWiring::~CueWiring() {
  hubs_->flow.detach(game_->flow());
  for (Character& character : game_->world().characters()) hubs_->characters.detach(character.controller);
}

void CueWiring::watch_characters() {
  for (Character& character : game_->world().characters()) hubs_->characters.attach(character.controller);
}

}  // namespace demo
