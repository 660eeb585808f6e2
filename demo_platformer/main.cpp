#include <SDL.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <string>

#include "app/play.hpp"
#include "flinch/io.hpp"
#include "flinch/registry.hpp"
#include "game/files.hpp"
#include "shell/output.hpp"

namespace {

namespace shell = flinch::shell;

struct Options {
  std::string data{};
  std::string level{};
  std::string replay{};
  std::string record{};
  std::string screenshot{};
  std::string types{};
  bool headless = false;
};

/// The installed data if this program has been installed, and else the source folder that it was built from.
std::string find_data() {
  char* const base = SDL_GetBasePath();
  const std::string installed = std::string(base == nullptr ? "" : base) + DEMO_INSTALLED_DATA;
  SDL_free(base);
  return demo::names_in(installed + "/levels", ".level").empty() ? DEMO_SOURCE_DATA : installed;
}

template <class T>
bool report(const flinch::Result<T>& result) {
  std::fputs(to_string(result.diagnostics()).c_str(), stderr);
  return static_cast<bool>(result);
}

constexpr shell::FileKind replay_file{"a replay", [](const std::string& path) {
                                        const flinch::Result<flinch::Source> source = demo::read_source(path);
                                        return source && demo::is_replay(*source);
                                      }};

bool run(const Options& options) {
  const auto opened = demo::Session::open(options.data, options.level, options.replay);
  if (!report(opened)) return false;
  demo::Session& session = **opened;
  if (!options.types.empty()) {
    return report(shell::write_output(options.types, shell::type_file,
                                      flinch::io::to_text(session.content().registry().catalog())));
  }

  const auto save_recording = [&] {
    return options.record.empty() ||
           report(shell::write_output(options.record, replay_file, to_string(session.recording())));
  };
  // Better to learn of a bad path now than after the game.
  if (!report(shell::check_output(options.screenshot, shell::png_file)) ||
      !report(shell::check_output(options.record, replay_file))) {
    return false;
  }
  if (!demo::exists(options.record) && !save_recording()) return false;

  bool succeeded =
      report((options.headless ? demo::play_headless : demo::play_in_window)(session, options.screenshot));
  if (!succeeded && session.recording().inputs.empty()) return false;
  succeeded &= save_recording();
  if (!options.replay.empty()) std::puts(session.game().outcome().c_str());
  if (options.headless) {
    std::fputs(session.problems().c_str(), stderr);
    succeeded &= !has_errors(session.diagnostics());
  }
  return report(session.verdict()) && succeeded;
}

}  // namespace

int main(int argc, char** argv) {
  Options options{.data = find_data()};
  CLI::App app("A small platformer whose decisions are all in flinch definition files.", "demo_platformer");
  const auto add = [&](const char* name, std::string& value, const char* type, const char* help) {
    // An empty value, as from an unset shell variable, must not pass for leaving the option out.
    return app.add_option(name, value, help)->type_name(type)->check([](const std::string& given) {
      return std::string(given.empty() ? "it is empty" : "");
    });
  };
  CLI::Option* replay =
      add("--replay", options.replay, "FILE", "Play a replay, and check that it ends as recorded");
  add("--record", options.record, "FILE", "Save what is played as a replay");
  app.add_flag("--headless", options.headless, "Run the replay at full speed with no display")->needs(replay);
  add("--screenshot", options.screenshot, "FILE.png", "Save the last frame");
  add("--level", options.level, "LEVEL", "Start in this level: a name, or a .level file")->excludes(replay);
  add("--data", options.data, "DIR", "Use this copy of the game's files");
  add("--write-types", options.types, "FILE",
      "Write the game's types for flinch check and flinch edit, and exit");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return run(options) ? 0 : 1;
}
