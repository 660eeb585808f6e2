#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// The commands of the `flinch` program, each in a file of its own. An empty string is an option not given.
namespace flinch::cli {

enum class Exit : std::uint8_t { success = 0, bad_input = 1, wrong_usage = 2 };

struct RunOptions {
  std::string definition;
  std::string script;
};

struct TestOptions {
  /// Scripts, and folders to search for them.
  std::vector<std::string> paths;
};

struct CheckOptions {
  std::vector<std::string> definitions;
  std::string types;
  bool strict = false;
};

struct BakeOptions {
  std::string definition;
  /// The source file. The header goes beside it.
  std::string output;
  std::string outer_namespace;
  std::string types;
  std::string depfile;
};

struct GraphOptions {
  std::string definition;
  /// "dot" or "mermaid".
  std::string format = "dot";
};

struct ImportOptions {
  struct Length {
    std::string name;
    /// Positive and finite.
    double seconds = 0;
  };

  std::string controller;
  std::string output;
  bool force = false;
  std::string base;
  std::vector<std::string> assets;
  std::vector<Length> lengths;
};

struct EditOptions {
  std::string definition;
  std::string types;
  std::string screenshot;
};

Exit run(const RunOptions& options);
Exit test(const TestOptions& options);
Exit check(const CheckOptions& options);
Exit bake(const BakeOptions& options);
Exit graph(const GraphOptions& options);
Exit import_controller(const ImportOptions& options);
Exit edit(const EditOptions& options);

}  // namespace flinch::cli
