#include <glob.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "flinch/io.hpp"
#include "support/catch.hpp"
#include "targets/targets.hpp"

namespace flinch::fuzz {
namespace {

std::vector<std::string> matches(const std::string& pattern) {
  glob_t found{};
  glob(pattern.c_str(), 0, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

// A seed that is refused would leave its fuzzer stuck at the door.
TEST_CASE("Every fuzz target has seeds, and accepts them all") {
  std::istringstream lines(*io::read_text("test/fuzz/seeds.txt"));
  std::set<std::string> seeded;
  for (std::string name, pattern; lines >> name >> pattern;) {
    const auto target = std::find_if(targets().begin(), targets().end(),
                                     [&](const Target& candidate) { return candidate.name == name; });
    REQUIRE(target != targets().end());
    for (const std::string& path : matches(pattern)) {
      INFO(path);
      CHECK(target->run(*io::read_file(path)));
      seeded.insert(name);
    }
  }
  CHECK(seeded.size() == targets().size());
}

}  // namespace
}  // namespace flinch::fuzz
