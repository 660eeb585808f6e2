// Reads a definition, and gets errors for bad input with no exception.
#include "flinch/io.hpp"

#include "flinch/flinch.hpp"

constexpr const char* door_text = R"json({"flinch": 1, "layers": [{"name": "Door", "states": [
  {"name": "Shut", "transitions": [{"when": "after(1)", "to": "Open"}]}, {"name": "Open"}]}]})json";

int main() {
  if (flinch::io::load("no such file") || flinch::io::parse("{")) return 1;
  if (!flinch::io::write_file("door.flinch.json", door_text)) return 2;
  const auto model = flinch::io::load("door.flinch.json");
  if (!model) return 3;
  const auto definition = flinch::compile(*model);
  if (!definition) return 4;
  flinch::ReactionController door{*definition};
  door.tick(1.0);
  return door.is_active("Open") ? 0 : 5;
}
