#include "console.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// This one needs windows.h first.
#include <shellapi.h>
#endif

namespace flinch::cli {

#ifdef _WIN32
std::vector<std::string> open_console(int argc, char** /*argv*/) {
  SetConsoleOutputCP(CP_UTF8);
  _setmode(_fileno(stdout), _O_BINARY);
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &argc);
  std::vector<std::string> arguments;
  for (int index = 1; index < argc; ++index) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide[index], -1, nullptr, 0, nullptr, nullptr);
    std::string& argument = arguments.emplace_back(static_cast<std::size_t>(size), '\0');
    WideCharToMultiByte(CP_UTF8, 0, wide[index], -1, argument.data(), size, nullptr, nullptr);
    argument.pop_back();
  }
  LocalFree(wide);
  return arguments;
}
#else
std::vector<std::string> open_console(int argc, char** argv) {
  return {argv + (argc > 0 ? 1 : 0), argv + argc};
}
#endif

bool close_console() {
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return true;
  report("flinch: error: cannot write to standard output: " + std::generic_category().message(errno) + '\n');
  return false;
}

bool print(std::string_view text) { return std::fwrite(text.data(), 1, text.size(), stdout) == text.size(); }

void report(std::string_view text) {
  std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void report(const Diagnostics& diagnostics) { report(to_string(diagnostics)); }

}  // namespace flinch::cli
