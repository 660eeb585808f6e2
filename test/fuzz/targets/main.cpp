// libFuzzer's entry points. `--target=NAME` picks the target; libFuzzer ignores what starts with two dashes.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "targets.hpp"

namespace {

const flinch::fuzz::Target* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  std::string choices;
  for (const flinch::fuzz::Target& target : flinch::fuzz::targets()) {
    const std::string option = "--target=" + std::string(target.name);
    choices += " " + option;
    for (int i = 1; i < *argc; ++i) {
      if (option == (*argv)[i]) chosen = &target;
    }
  }
  if (chosen != nullptr) return 0;
  std::fprintf(stderr, "Give one of:%s\n", choices.c_str());
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
