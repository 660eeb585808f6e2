#include "game/replay.hpp"

#include "game/geometry.hpp"
#include "game/line_reader.hpp"

namespace demo {
namespace {

constexpr int most_ticks = 24 * 60 * 60 * ticks_per_second;

/// `TICKS`, then any of `BUTTON` and `tap BUTTON`. A button that the tick before did not hold is pressed
/// anyway.
void read_inputs(LineReader& in, std::vector<Input>& inputs) {
  const auto ticks = static_cast<std::size_t>(in.integer("a number of ticks", 1, most_ticks));
  if (inputs.size() + ticks > most_ticks) return in.fail("a replay lasts at most 24 hours");

  Buttons held;
  Buttons tapped;
  while (in.has_word()) {
    const bool tap = in.accept("tap");
    (tap ? tapped : held).add(static_cast<Button>(in.choice("a button", button_names)));
  }
  const Buttons before = inputs.empty() ? Buttons{} : inputs.back().held;
  inputs.push_back({held, held.without(before).with(tapped)});
  inputs.insert(inputs.end(), ticks - 1, Input{held, {}});
}

void write_buttons(std::string& text, std::string_view prefix, Buttons buttons) {
  for (std::size_t i = 0; i < button_names.size(); ++i) {
    if (buttons.has(static_cast<Button>(i))) text.append(prefix).append(button_names[i]);
  }
}

}  // namespace

bool is_replay(const flinch::Source& source) {
  LineReader in(source);
  return in.next_line() && in.accept("flinch-replay");
}

flinch::Result<Replay> parse_replay(const flinch::Source& source, const std::vector<std::string>& levels) {
  LineReader in(source);
  Replay replay;
  in.header("flinch-replay", 1);
  while (in.next_line()) {
    if (!replay.outcome.empty()) {
      in.fail("nothing may follow the 'end' line", in.peek());
    } else if (in.accept("level")) {
      if (!replay.level.empty() || !replay.inputs.empty()) in.fail("'level' stands once, before any input");
      replay.level = in.rest_of_line().ends_with(".level") ? in.rest("a path") : in.one_of("a level", levels);
    } else if (in.accept("end")) {
      replay.outcome = in.word("an outcome");
      while (in.has_word()) replay.outcome.append(" ").append(in.word("an outcome"));
    } else {
      read_inputs(in, replay.inputs);
    }
  }
  if (replay.outcome.empty()) in.fail("the replay stops here with no 'end' line: was it cut short?");
  return in.finish(std::move(replay));
}

std::string to_string(const Replay& replay) {
  std::string text = "flinch-replay 1\n";
  if (!replay.level.empty()) text += "level " + replay.level + "\n";
  Buttons before;
  for (auto run = replay.inputs.begin(); run != replay.inputs.end();) {
    const Input steady{run->held, {}};
    const auto end = std::find_if(run + 1, replay.inputs.end(), [&](Input input) { return input != steady; });
    text += std::to_string(end - run);
    write_buttons(text, " ", run->held);
    write_buttons(text, " tap ", run->pressed.without(run->held.without(before)));
    text += "\n";
    before = run->held;
    run = end;
  }
  return text + "end " + replay.outcome + "\n";
}

}  // namespace demo
