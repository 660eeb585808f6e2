#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flinch/json.hpp"
#include "import/unity/asset.hpp"

namespace flinch::unity {

/// What a project says of one clip. These files only add detail, so what is malformed in them reads as
/// absent.
struct ClipFacts {
  struct Event {
    std::string name;
    /// In seconds, or in a model as a share of the clip.
    double time;
    /// What the function is passed.
    Json arguments;
  };

  std::string name{};
  std::optional<double> seconds{};
  bool loops = false;
  std::vector<Event> events{};
  /// The names of the parameters that its curves would set.
  std::vector<std::string> curves{};
  /// Unity bakes these into the poses.
  bool mirror = false;
  double cycle_offset = 0;
  /// Some of it could not be read.
  bool is_damaged = false;
  /// The name of the file, for a clip in a model.
  std::string model{};
  /// Why the model's frame rate was assumed, if it was.
  std::string why_rate_assumed{};
};

/// An `AnimationClip` in a text asset.
[[nodiscard]] ClipFacts read_clip(const Object& clip);
/// Adds a list of events, which both kinds of file spell alike.
void read_events(const yaml::Node* list, ClipFacts& clip);

/// Empty, or absent, unless `node` has a field of that name and kind.
[[nodiscard]] std::string text_of(const yaml::Node* node, std::string_view key);
[[nodiscard]] std::optional<double> finite_number_of(const yaml::Node* node, std::string_view key);

}  // namespace flinch::unity
