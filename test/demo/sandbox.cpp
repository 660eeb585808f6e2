#include "sandbox.hpp"

#include <filesystem>

#include "flinch/io.hpp"
#include "support/catch.hpp"

namespace demo::test {

namespace fs = std::filesystem;

Sandbox::Sandbox() {
  fs::path folder;
  int number = 0;
  do {
    folder = fs::temp_directory_path() / ("flinch_demo_test_" + std::to_string(number++));
  } while (!fs::create_directory(folder));
  for (const char* part : {"art", "behaviours", "levels", "replays", "rules"}) {
    fs::copy(fs::path("demo_platformer") / part, folder / part, fs::copy_options::recursive);
  }
  folder_ = folder.string();
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Sandbox::read(const std::string& file) const {
  const flinch::Result<std::string> text = flinch::io::read_text(path(file));
  REQUIRE(to_string(text.diagnostics()) == "");
  return *text;
}

void Sandbox::write(const std::string& file, const std::string& text) const {
  REQUIRE(to_string(flinch::io::write_file(path(file), text).diagnostics()) == "");
}

void Sandbox::replace(const std::string& file, const std::string& old_text,
                      const std::string& new_text) const {
  std::string text = read(file);
  const std::size_t at = text.find(old_text);
  INFO(file << " should have " << old_text);
  REQUIRE(at != std::string::npos);
  write(file, text.replace(at, old_text.size(), new_text));
}

void Sandbox::start(const std::string& level, const std::string& replay) {
  auto opened = Session::open(folder_, level, replay);
  REQUIRE(to_string(opened.diagnostics()) == "");
  session_ = std::move(*opened);
  held_ = {};
  reactions_.clear();
}

void Sandbox::start_map(const std::string& map, const std::string& settings) {
  write("levels/test.level",
        "flinch-level 1\nspawn b beetle\nspawn t toad\nspawn K boss\nspawn L lantern\nspawn D door\n" +
            settings + "\nmap\n" + map);
  start("test");
}

void Sandbox::hold(int ticks, Buttons buttons) {
  for (int i = 0; i < ticks; ++i) tick({buttons, buttons.without(held_)});
}

void Sandbox::tick(const Input& input) {
  held_ = input.held;
  session_->tick(input);
  if (!game().problems().empty()) FAIL(to_string(game().problems()));
  const flinch::AnyDefinition& definition = mind().definition();
  for (const flinch::Reaction reaction : definition.reactions()) {
    if (mind().is_reacting(reaction))
      ++reactions_[definition.model().reactions[index_hint(reaction)].name.text];
  }
}

WorldState Sandbox::state() const {
  REQUIRE(to_string(game().problems()) == "");
  const World& world = game().world();
  WorldState state{stage().actors,        stage().shots,
                   stage().progress,      stage().requests,
                   world.swarm().gnats(), {checksum(world.difficulty()), checksum(world.swarm().crowd())}};
  for (const Character& character : world.characters())
    state.checksums.push_back(checksum(character.controller));
  return state;
}

void Sandbox::check_patience(int ticks) {
  if (ticks > 20 * ticks_per_second) FAIL("it has not happened in twenty seconds of play");
}

}  // namespace demo::test
