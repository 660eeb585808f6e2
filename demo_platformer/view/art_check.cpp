#include "view/art_check.hpp"

#include <string>
#include <utility>

#include "flinch/playback.hpp"
#include "game/line_reader.hpp"

namespace demo {
namespace {

using flinch::Severity;

struct ArtChecker {
  const Art& art;
  const flinch::AnyDefinition& definition;
  flinch::Diagnostics& found;

  void report(Severity severity, std::string message, flinch::Place place) const {
    found.push_back(diagnose(definition.model(), severity, std::move(message), place));
  }

  void check_sprite(const flinch::Clip& clip) const {
    const auto& declared = definition.model().clips;
    const flinch::Place place =
        clip.index < declared.size() ? declared[clip.index].name.place : flinch::Place::none;
    const auto sprite = art.sprites.find(clip.source);
    if (sprite == art.sprites.end()) {
      report(Severity::error,
             "the art has no sprite called " + quote(clip.source) + " for the clip " + quote(clip.name),
             place);
    } else if (const std::size_t drawn = sprite->second.frames.size(); clip.frames.size() > drawn) {
      report(Severity::error,
             "the clip " + quote(clip.name) + " has " + std::to_string(clip.frames.size()) +
                 " frames, but the sprite " + quote(clip.source) + " has only " + std::to_string(drawn),
             place);
    }
  }

  void check_cue(const flinch::Json& meta) const {
    const flinch::Json& cue = meta["cue"];
    if (cue.is_null() || art.cues.contains(cue.as_string())) return;
    report(Severity::warning, "the art has no cue called " + quote(cue.as_string()), cue.place());
  }

  void check() const {
    for (const flinch::Clip& clip : definition.clips()) {
      check_sprite(clip);
      for (const flinch::ClipEvent& event : clip.events) check_cue(*event.meta);
    }
    for (const flinch::Reaction reaction : definition.reactions()) check_cue(definition.meta(reaction));
    for (const flinch::State state : definition.states()) {
      const flinch::Json& meta = definition.meta(state);
      check_cue(meta);
      if (const flinch::Json* sprite = meta.find("sprite")) {
        report(Severity::warning, "'sprite' has no effect; declare a clip of that name, and 'play' it",
               sprite->place());
      }
    }
  }
};

}  // namespace

flinch::Diagnostics check_art(const Art& art, const flinch::AnyDefinition& definition) {
  flinch::Diagnostics found;
  ArtChecker{art, definition, found}.check();
  return found;
}

flinch::Diagnostics check_art(const Art& art, Content& content) {
  flinch::Diagnostics found;
  const auto add = [&](const flinch::AnyDefinition& definition) {
    for (const flinch::Diagnostic& one : check_art(art, definition)) add_once(found, one);
  };
  for (const std::string& kind : content.level_names().kinds) add(content.kind(kind).definition());
  add(content.flow().definition());
  return found;
}

}  // namespace demo
