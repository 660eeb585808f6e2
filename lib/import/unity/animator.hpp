#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "flinch/json.hpp"
#include "flinch/model.hpp"
#include "import/unity/field.hpp"
#include "import/unity/report.hpp"

namespace flinch::unity {

/// The model's parameters, by their names in Unity.
using Parameters = std::unordered_map<std::string, model::Parameter>;

/// What a definition plays to pass time and show nothing.
inline constexpr const char* no_motion = "none";

}  // namespace flinch::unity

/// A controller in the Animator's own terms, whichever version of Unity wrote it.
namespace flinch::unity::animator {

/// An index into a layer's nodes.
using NodeIndex = std::size_t;
inline constexpr NodeIndex root = 0;

enum class Mode : std::int64_t {
  on = 1,
  off = 2,
  greater = 3,
  less = 4,
  exit_time = 5,
  equal = 6,
  not_equal = 7
};

struct Condition {
  Mode mode;
  std::string parameter;
  double threshold;
  Field origin;
};

/// Whose transitions may interrupt one, besides those of Any State.
enum class Interruption : std::uint8_t {
  none,
  source,
  destination,
  source_then_destination,
  destination_then_source
};

struct Transition {
  Field origin;
  std::vector<Condition> conditions{};
  /// In cycles of the source's motion.
  std::optional<double> exit_time{};
  /// A state or a machine. Absent for Exit, and for a transition that leads nowhere.
  std::optional<NodeIndex> target{};
  bool to_exit = false;
  bool to_self = true;
  bool mute = false;
  bool solo = false;
  /// Of its fade: seconds if it is fixed, and else cycles of the source. 0 for a cut.
  double duration = 0;
  bool is_fixed = false;
  double offset = 0;
  Interruption interruption = Interruption::none;
  bool is_ordered = true;
  Json meta{};
};

/// A clip, a blend tree or nothing.
struct Motion {
  model::Motion play{};
  /// Whether any of its clips does.
  bool loops = false;
  bool has_events = false;
  /// Of its first clip.
  double seconds = 0;
  /// What had to be approximated.
  Topics topics{};
};

/// What a state plays and runs, which a synced layer overrides.
struct StateContent {
  Motion motion{};
  Json behaviours{};
};

/// A state or a state machine.
struct Node {
  bool is_machine = false;
  std::string name{};
  NodeIndex parent = root;
  /// One past its last descendant: nodes are in tree order.
  NodeIndex end = 0;
  std::vector<NodeIndex> children{};
  /// A machine's are tried when its Exit is reached.
  std::vector<Transition> transitions{};
  std::vector<Transition> entries{};
  /// Any state of the layer, not only a child.
  std::optional<NodeIndex> default_state{};
  Json entry_position{};
  Json exit_position{};
  StateContent content{};
  double speed = 1;
  /// Expressions, or empty. The first multiplies `speed`.
  std::string speed_factor{};
  std::string progress{};
  std::string cycle_offset{};
  std::string mirror{};
  /// A synced layer shows something for it.
  bool is_followed = false;
  Json meta{};
};

struct Graph {
  std::vector<Node> nodes{};
  std::vector<Transition> any_state{};
  /// Whether the start goes through Entry, or straight to the default state.
  bool starts_at_entry = false;
};

struct Layer {
  std::string name{};
  /// The layer whose graph this one runs: itself, unless it is synced.
  std::size_t source = 0;
  /// Empty if it is synced.
  Graph graph{};
  /// If it is synced: one for each node of the source's graph.
  std::vector<StateContent> contents{};
  /// An expression, or empty for 1.
  std::string weight{};
  std::string mask{};
  bool additive = false;
  Json meta{};
};

struct Controller {
  std::string name{};
  /// Its own, and then those that hold the weights of its layers.
  std::vector<model::Parameter> parameters{};
  std::size_t own_parameters = 0;
  /// Of parameters with one name, the first.
  Parameters by_name{};
  std::vector<Layer> layers{};
};

}  // namespace flinch::unity::animator
