#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "io/helpers.hpp"
#include "io/scratch_folder.hpp"

namespace flinch::test {

struct Outcome {
  /// -1 if it did not exit by itself.
  int status = -1;
  std::string out;
  std::string err;
};

/// Runs the `flinch` program. Standard output goes to `output` if that is given. The shell runs `prelude`
/// first.
inline Outcome run_flinch(const std::vector<std::string>& arguments, const std::string& output = {},
                          const std::string& prelude = {}) {
  const auto quote = [](const std::string& word) { return '\'' + replace_all(word, "'", "'\\''") + '\''; };
  const ScratchFolder folder;
  std::string command = prelude + quote(FLINCH_PROGRAM);
  for (const std::string& argument : arguments) command += ' ' + quote(argument);
  const std::string out = folder.write("out", "");
  command += " >" + quote(output.empty() ? out : output) + " 2>" + quote(folder / "err");
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, must(io::read_file(out)),
          must(io::read_file(folder / "err"))};
}

}  // namespace flinch::test
