#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/model.hpp"
#include "flinch/result.hpp"

/// Turns Unity's Animator controllers into models. Paths are UTF-8.
namespace flinch::unity {

/// How long a clip lasts at speed 1. It takes the place of whatever the project says.
struct Length {
  /// A state's name or its path from the layer down, as in Unity; or a clip's name or GUID. A state
  /// stands for all the clips that it plays.
  std::string name{};
  double seconds = 1;
};

struct Options {
  /// Folders to search for clips and other assets, ahead of the project around the controller.
  std::vector<std::string> assets{};
  std::vector<Length> lengths{};
  /// For an override controller: the path that its variant `extends`. By default it is the name of the
  /// overridden controller's file, with `.flinch.json` for its extension.
  std::string base{};
};

/// One way in which the model differs from the controller.
struct Remark {
  enum class Kind : std::uint8_t {
    approximated,
    /// It has no effect in Unity either. A transition is kept in `meta`.
    left_out,
    /// Kept in `meta` for the game to act on.
    carried,
  };

  Kind kind = Kind::approximated;
  std::string what{};
  /// Paths of states, or names of clips or parameters, as in the model.
  std::vector<std::string> where{};
};

/// What the controller's layers hold. A synced layer's states and transitions count once, with its source.
struct Summary {
  std::size_t layers = 0;
  std::size_t parameters = 0;
  std::size_t clips = 0;
  std::size_t states = 0;
  std::size_t sub_machines = 0;
  std::size_t state_transitions = 0;
  std::size_t any_transitions = 0;
  std::size_t entry_transitions = 0;
  std::size_t machine_transitions = 0;
  /// Only for an override controller. The other counts are then those of its base.
  std::optional<std::size_t> swapped_clips{};
  std::vector<Remark> remarks{};
};

struct Import {
  /// An override controller gives a variant, and the only one of its `files` is its base.
  Model model{};
  Summary summary{};
};

/// Imports a `.controller` or `.overrideController` file, looking for its clips in the Unity project around
/// it.
[[nodiscard]] Result<Import> import_file(const std::string& path, const Options& options = {});

/// Imports the bytes of one. `name` is for diagnostics. No file is read but those under `options.assets`.
[[nodiscard]] Result<Import> import_text(std::string_view bytes, const std::string& name,
                                         const Options& options = {});

/// A few lines for people. Ends with a newline.
[[nodiscard]] std::string to_string(const Summary& summary);

}  // namespace flinch::unity
