// Links the importer, and libyaml with it.
#include "flinch/unity.hpp"

int main() {
  const auto imported = flinch::unity::import_text("not a controller", "notes.txt");
  return !imported && imported.diagnostics().front().file == "notes.txt" ? 0 : 1;
}
