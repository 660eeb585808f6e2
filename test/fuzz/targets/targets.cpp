#include "targets.hpp"

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <cmath>
#include <cstdlib>
#include <set>

#include "exercise.hpp"
#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/reload.hpp"
#include "flinch/saved_game.hpp"
#include "flinch/script.hpp"
#include "flinch/snapshot.hpp"
#include "flinch/unity.hpp"
#include "persist/crowd/format_1.hpp"
#include "persist/crowd/snapshot.hpp"
#include "persist/format_1/envelope.hpp"
#include "support/need.hpp"

namespace flinch::fuzz {
namespace {

using test::need;

const Definition<Rehearsal>& guard() {
  static const auto definition = need(rehearse(need(io::load("test/stored/format_1/guard.flinch.json"))));
  return definition;
}

const Definition<Rehearsal>& duellist() {
  static const auto definition = need(rehearse(need(io::load("test/stored/format_2/duellist.flinch.json"))));
  return definition;
}

const Definition<Rehearsal>& dancer() {
  static const auto definition = need(rehearse(need(io::load("test/stored/format_2/dancer.flinch.json"))));
  return definition;
}

/// The guard's parameters and decision, one of each other kind of name, and a few states.
const Model& small_guard() {
  static const Model model = [] {
    Model small = guard().model();
    small.source.reset();
    small.reactions.clear();
    small.constants = {{.name = "few", .value = 3}, {.name = "brief", .value = "2 frames"}};
    small.parameters.push_back({.name = "owner", .type = ParameterType::id});
    small.parameters.push_back({.name = "tool", .type = ParameterType::enumeration});
    small.parameters.back().values = {"axe", "bow"};
    small.layers = {{.name = "Brain", .states = {{.name = "Calm"}, {.name = "Dead"}}}};
    return small;
  }();
  return model;
}

/// A condition, then optionally a line with an effect. They go into a reaction and into transitions.
bool conditions(std::string_view bytes) {
  const std::size_t end = bytes.find('\n');
  const model::Text when(std::string(bytes.substr(0, end)));
  model::Effects run;
  if (end != std::string_view::npos) run.emplace_back(std::string(bytes.substr(end + 1)));

  Model model = small_guard();
  std::vector<model::State>& states = model.layers[0].states;
  if (when.text.find("hit.") == std::string::npos) {
    model.reactions.push_back({.name = "Fuzzed", .when = when, .run = run});
    states[0].transitions.push_back({.when = when, .target = "Dead", .run = run});
  } else {
    states[0].transitions.push_back({.on = "hit", .when = when, .target = "Dead", .run = run});
  }
  states[1].transitions.push_back({.when = "after(0.02)", .target = "Calm"});
  return exercise(model);
}

/// A definition. Whatever it extends or includes is the text after a form feed, or else a stored part.
bool definitions(std::string_view bytes) {
  const std::size_t end = bytes.find('\f');
  io::Salvage salvage = io::salvage(bytes.substr(0, end), "fuzzed.flinch.json");
  const auto read = [&](const std::string& /*path*/) -> Result<std::string> {
    if (end != std::string_view::npos) return std::string{bytes.substr(end + 1)};
    return io::read_file("test/stored/format_2/duellist_attack.flinch.json");
  };
  if (!has_errors(salvage.diagnostics))
    return accepted(io::read_used_files(*salvage.model, read)) && exercise(*salvage.model);
  // As `flinch check` does, to list the remaining errors.
  require(!to_string(salvage.diagnostics).empty(), "a refusal says why");
  if (salvage.model) accepted(rehearse(*salvage.model));
  return false;
}

/// A valid script may ask for a trillion ticks that print nothing.
bool ticks_for_long(std::string_view bytes) {
  std::string text(bytes);
  // What is left of UTF-16 is as good as UTF-8 for this.
  std::erase_if(text, [](char byte) { return byte == '\0'; });
  double ticks = 0;
  for (std::size_t at = text.find("tick"); at != std::string::npos; at = text.find("tick", at + 1)) {
    ticks += std::fabs(std::strtod(text.c_str() + at + 4, nullptr));
  }
  return ticks > 1000;
}

bool scripts(std::string_view bytes) {
  if (ticks_for_long(bytes)) return false;
  const auto sink = [](std::string_view line) {
    require(line.ends_with('\n'), "a trace is made of whole lines");
    return true;
  };
  return accepted(io::run_script(guard(), bytes, sink, "fuzzed.script")) ||
         accepted(io::run_script(duellist(), bytes, sink, "fuzzed.script"));
}

/// A refusal must leave the controller as it was, and what is accepted must run.
bool open(const Definition<Rehearsal>& definition, std::span<const std::byte> bytes,
          Result<void> (*opener)(AnyController&, std::span<const std::byte>)) {
  ReactionController controller(definition);
  Rehearsal rehearsal;
  controller.tick(rehearsal, 0.5);
  const std::vector<std::byte> before = snapshot_of(controller);
  if (!accepted(opener(controller, bytes))) {
    require(snapshot_of(controller) == before, "a refusal changes nothing");
    return false;
  }
  exercise(controller, definition);
  return true;
}

std::vector<std::byte> bytes_of(std::string_view text) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span{text});
  return {bytes.begin(), bytes.end()};
}

void put(std::span<std::byte> bytes, std::uint64_t number) {
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(std::exchange(number, number >> 8U));
}

/// Makes the checksums right, or nothing would get past them.
void reseal(std::span<std::byte> bytes, bool of_crowd) {
  namespace format_1 = detail::format_1;
  if (!format_1::is_format_1(bytes))
    return detail::seal(bytes, of_crowd ? detail::crowd::xxh3 : detail::crc_64);
  if (of_crowd && bytes.size() >= format_1::crowd_head_size) {
    const std::uint64_t hash = format_1::hash_body(bytes.subspan(format_1::crowd_head_size));
    bytes = bytes.first(format_1::crowd_head_size);
    put(bytes.last(12).first(8), hash);
  }
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size() - 4);
  put(bytes.last(4), crc.checksum());
}

/// A snapshot or a saved game.
bool snapshots(std::string_view text) {
  std::vector<std::byte> bytes = bytes_of(text);
  reseal(bytes, false);
  return std::ranges::any_of(
      std::array{guard(), duellist(), dancer()}, [&](const Definition<Rehearsal>& definition) {
        return open(definition, bytes, restore_snapshot) || open(definition, bytes, load_game);
      });
}

/// Of the guard, which has a stack, the sentry, which has none, the duellist, whose messages wait, or the
/// dancer, who plays clips.
bool crowds(std::string_view text) {
  static const auto sentry = need(rehearse(need(io::load("test/stored/format_1/sentry.flinch.json"))));
  std::vector<std::byte> bytes = bytes_of(text);
  reseal(bytes, true);
  for (const Definition<Rehearsal>& definition : {guard(), sentry, duellist(), dancer()}) {
    Crowd<Rehearsal> crowd = need(Crowd<Rehearsal>::create(definition));
    crowd.add();
    const std::vector<std::byte> before = snapshot_of(crowd);
    if (accepted(restore_snapshot(crowd, bytes))) {
      exercise(crowd, definition);
      return true;
    }
    require(snapshot_of(crowd) == before, "a refusal changes nothing");
  }
  return false;
}

bool unity_files(std::string_view bytes) {
  const Result<unity::Import> imported = unity::import_text(bytes, "fuzzed.controller");
  if (!accepted(imported)) return false;
  require(!to_string(imported->summary).empty(), "an import has a summary");
  need(rehearse(imported->model));
  return exercise(imported->model);
}

/// An Aseprite sheet or a glTF file, whose first clips are then played in turn.
bool clips(std::string_view bytes) {
  const Result<ClipFile> file = io::parse_clip_file(bytes, "fuzzed.json");
  if (!accepted(file)) return false;
  std::set<std::string_view> names;
  for (const ImportedClip& clip : file->clips) {
    require(!clip.name.empty() && names.insert(clip.name).second, "each clip has a name of its own");
    require(&clip == &file->clips.at(clip.index), "a clip knows its place");
    require(clip.frames.size() == clip.durations.size(), "each frame has a duration");
    require(
        std::ranges::all_of(clip.frames, [&](std::uint32_t frame) { return frame < file->frames.size(); }),
        "a clip's frames are on the sheet");
  }
  require(!names.empty(), "a clip file has clips");

  Model model;
  model.clip_files.push_back({"fuzzed.json", detail::own(new ClipFile{*file})});
  model.layers = {{.name = "Body"}};
  const std::size_t count = std::min<std::size_t>(names.size(), 4);
  for (std::size_t index = 0; index < count; ++index) {
    model::State& state = model.layers[0].states.emplace_back();
    state.name = "S" + std::to_string(index);
    state.play.clip = file->clips[index].name;
    state.transitions.push_back({.when = "finished()", .target = "S" + std::to_string((index + 1) % count)});
  }
  const Result<Definition<Rehearsal>> definition = rehearse(model);
  if (!accepted(definition)) return false;
  ReactionController controller{*definition};
  exercise(controller, *definition);
  return true;
}

}  // namespace

std::span<const Target> targets() {
  static constexpr std::array<Target, 7> all{{{"conditions", conditions},
                                              {"definitions", definitions},
                                              {"scripts", scripts},
                                              {"snapshots", snapshots},
                                              {"crowds", crowds},
                                              {"unity", unity_files},
                                              {"clips", clips}}};
  return all;
}

}  // namespace flinch::fuzz
