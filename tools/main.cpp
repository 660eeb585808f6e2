#include <CLI/CLI.hpp>
#include <algorithm>
#include <string>
#include <vector>

#include "commands.hpp"
#include "console.hpp"
#include "flinch/io.hpp"

namespace flinch::cli {
namespace {

/// The name may itself hold an `=`.
ImportOptions::Length parse_length(const std::string& text) {
  const std::size_t equals = text.rfind('=');
  if (equals != std::string::npos && equals > 0) {
    const std::string number = text.substr(equals + 1);
    const Result<Json> seconds = io::parse_json(number.starts_with('.') ? '0' + number : number);
    if (seconds && seconds->as_number() > 0) return {text.substr(0, equals), seconds->as_number()};
  }
  throw CLI::ValidationError("--length",
                             "'" + text + "' is not NAME=SECONDS with a time above 0, as in Run=0.8");
}

/// An option that may be left out. An empty value, as from an unset shell variable, must not pass for that.
template <class Paths>
void add_path(CLI::App& command, const std::string& names, Paths& paths, const std::string& kind,
              const std::string& help) {
  command.add_option(names, paths, help)
      ->type_name(kind)
      ->allow_extra_args(false)
      ->check([](const std::string& value) { return std::string(value.empty() ? "the path is empty" : ""); });
}

class Program {
 public:
  Program() {
    app_.set_version_flag("--version", "flinch " FLINCH_VERSION);
    app_.require_subcommand(0, 1);
    const std::string types_help =
        "The game's functions, actions and decisions, as its registry exports them";

    CLI::App* command = app_.add_subcommand("run", "Run a script against a definition and print the trace");
    command->add_option("DEFINITION", run_.definition, "A *.flinch.json file")->required();
    command->add_option("SCRIPT", run_.script, "A *.script file")->required();

    command = app_.add_subcommand(
        "test", "Run scripts against their definitions, and count those whose expectations hold");
    command->add_option("FILE_OR_FOLDER", test_.paths, "*.script files, or folders to search for them")
        ->required();

    command = app_.add_subcommand("check", "List every error and warning in definitions");
    command->add_option("DEFINITION", check_.definitions, "*.flinch.json files")->required();
    add_path(*command, "--types", check_.types, "FILE", types_help);
    command->add_flag("--strict", check_.strict, "Fail on warnings too");

    command =
        app_.add_subcommand("bake", "Turn a definition into C++, for a game that links flinch::runtime");
    command->add_option("DEFINITION", bake_.definition, "A *.flinch.json file")->required();
    command->add_option("-o,--output", bake_.output, "The source file to write; a *.hpp goes beside it")
        ->type_name("FILE.cpp")
        ->required()
        ->check([](const std::string& path) {
          return std::string(path.ends_with(".cpp") ? "" : "it must end in .cpp");
        });
    command->add_option("--namespace", bake_.outer_namespace, "A namespace to go around the definition's own")
        ->type_name("NAME");
    add_path(*command, "--types", bake_.types, "FILE", types_help);
    add_path(*command, "--depfile", bake_.depfile, "FILE",
             "Where to list the files that it reads, as a Make rule");

    command = app_.add_subcommand("graph", "Print a diagram of a definition");
    command->add_option("DEFINITION", graph_.definition, "A *.flinch.json file")->required();
    command->add_option("--format", graph_.format, "The diagram's language (default: dot)")
        ->transform(CLI::IsMember({"dot", "mermaid"}, CLI::ignore_case));

#if FLINCH_HAS_EDITOR
    command = app_.add_subcommand("import", "Turn a Unity Animator controller into a definition");
    command->add_option("CONTROLLER", import_.controller, "A *.controller or *.overrideController file")
        ->required();
    add_path(*command, "-o,--output", import_.output, "FILE", "Where to write it (default: standard output)");
    command->add_flag("--force", import_.force, "Replace the output even if it was edited, or is no import")
        ->needs("--output");
    add_path(*command, "--base", import_.base, "FILE",
             "For an override controller: the file to extend, relative to the output");
    add_path(*command, "--assets", import_.assets, "DIR",
             "Where to find clips, ahead of the surrounding Unity project; may be repeated");
    command->add_option("--length", lengths_, "The length of a clip or a state's motion; may be repeated")
        ->type_name("NAME=SECONDS")
        ->allow_extra_args(false);

    command = app_.add_subcommand("edit", "Open a definition in the visual editor");
    command->add_option("DEFINITION", edit_.definition, "A *.flinch.json file, which need not exist yet")
        ->required();
    add_path(*command, "--types", edit_.types, "FILE", types_help);
    add_path(*command, "--screenshot", edit_.screenshot, "FILE.png",
             "Draw the editor into this file and exit");
#endif
  }

  Exit main(std::vector<std::string> arguments) {
    std::reverse(arguments.begin(), arguments.end());
    try {
      app_.parse(arguments);
      for (const std::string& length : lengths_) import_.lengths.push_back(parse_length(length));
    } catch (const CLI::CallForVersion& version) {
      print(version.what() + std::string("\n"));
      return Exit::success;
    } catch (const CLI::Success&) {
      print(app_.help());
      return Exit::success;
    } catch (const CLI::ParseError& error) {
      const std::vector<std::string> unread = app_.remaining();
      const bool unknown = app_.get_subcommands().empty() && !unread.empty() && !unread[0].starts_with('-');
      const std::string cause = unknown ? "unknown command '" + unread[0] + "'" : error.what();
      report("flinch: error: " + cause + "\n\n" + app_.help());
      return Exit::wrong_usage;
    }
    return dispatch();
  }

 private:
  Exit dispatch() {
    if (app_.got_subcommand("run")) return run(run_);
    if (app_.got_subcommand("test")) return test(test_);
    if (app_.got_subcommand("check")) return check(check_);
    if (app_.got_subcommand("graph")) return graph(graph_);
    if (app_.got_subcommand("bake")) return bake(bake_);
#if FLINCH_HAS_EDITOR
    if (app_.got_subcommand("import")) return import_controller(import_);
    if (app_.got_subcommand("edit")) return edit(edit_);
#endif
    report(app_.help());
    return Exit::wrong_usage;
  }

  CLI::App app_{"Reactions and state machines for game behaviour.", "flinch"};
  RunOptions run_;
  TestOptions test_;
  CheckOptions check_;
  BakeOptions bake_;
  GraphOptions graph_;
  ImportOptions import_;
  EditOptions edit_;
  std::vector<std::string> lengths_;
};

}  // namespace
}  // namespace flinch::cli

int main(int argc, char** argv) {
  using namespace flinch::cli;
  const Exit exit = Program().main(open_console(argc, argv));
  return static_cast<int>(close_console() ? exit : Exit::bad_input);
}
