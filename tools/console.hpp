#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "flinch/diagnostic.hpp"

namespace flinch::cli {

/// Makes the console take UTF-8 with plain line ends, and gives the arguments in UTF-8, without the program's
/// name.
[[nodiscard]] std::vector<std::string> open_console(int argc, char** argv);
/// Flushes standard output. False, after saying why, if any of it could not be written.
[[nodiscard]] bool close_console();

/// To standard output. False once it cannot be written, which `close_console` reports.
bool print(std::string_view text);

/// To standard error.
void report(std::string_view text);
void report(const Diagnostics& diagnostics);

}  // namespace flinch::cli
