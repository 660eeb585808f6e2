#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/model.hpp"
#include "flinch/result.hpp"

/// Turns Unity's Animator controllers into models. Paths are UTF-8.
namespace flinch::unity {

/// How long a motion lasts at speed 1. It takes the place of whatever the project says.
struct Length {
  /// A state's name or its path from the layer down, as in Unity; or a clip's name or GUID.
  std::string name{};
  double seconds = 1;
};

struct Options {
  /// Folders to search for clips and other assets, ahead of the project around the controller.
  std::vector<std::string> assets{};
  std::vector<Length> lengths{};
};

/// One way in which the model differs from the controller.
struct Remark {
  enum class Kind : std::uint8_t {
    approximated,
    /// Never taken in Unity either. It is kept in `meta`.
    left_out,
    /// Kept in `meta` for the game to act on.
    carried,
  };

  Kind kind = Kind::approximated;
  std::string what{};
  /// Paths of states, or names of parameters, as in the model.
  std::vector<std::string> where{};
};

/// What the controller's layers hold. A synced layer's states and transitions count once, with its source.
struct Summary {
  std::size_t layers = 0;
  std::size_t parameters = 0;
  std::size_t states = 0;
  std::size_t sub_machines = 0;
  std::size_t state_transitions = 0;
  std::size_t any_transitions = 0;
  std::size_t entry_transitions = 0;
  std::size_t machine_transitions = 0;
  std::vector<Remark> remarks{};
};

struct Import {
  Model model{};
  Summary summary{};
};

/// Imports a `.controller` file, looking for its clips in the Unity project around it.
[[nodiscard]] Result<Import> import_file(const std::string& path, const Options& options = {});

/// Imports the bytes of one. `name` is for diagnostics. No file is read but those under `options.assets`.
[[nodiscard]] Result<Import> import_text(std::string_view bytes, const std::string& name,
                                         const Options& options = {});

/// A few lines for people. Ends with a newline.
[[nodiscard]] std::string to_string(const Summary& summary);

}  // namespace flinch::unity
