#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "flinch/json.hpp"
#include "flinch/model.hpp"
#include "import/unity/field.hpp"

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
  bool fades = false;
  bool has_offset = false;
  Json meta{};
};

/// How long a motion lasts, and how sure that is.
struct Timing {
  /// From surest to least sure.
  enum class Basis : std::uint8_t { known, blended, no_motion, assumed };

  double seconds = 1;
  Basis basis = Basis::no_motion;
};

/// What a state plays and runs, which a synced layer overrides.
struct StateContent {
  Json motion{};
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
  Timing timing{};
  double speed = 1;
  std::optional<std::string> speed_parameter{};
  bool has_time_parameter = false;
  Json meta{};
};

struct Graph {
  std::vector<Node> nodes{};
  std::vector<Transition> any_state{};
};

struct Layer {
  std::string name{};
  /// The layer whose graph this one runs: itself, unless it is synced.
  std::size_t source = 0;
  /// Empty if it is synced.
  Graph graph{};
  /// For each node of the source's graph.
  std::vector<StateContent> contents{};
  bool affects_timing = false;
  Json meta{};
};

struct Controller {
  std::string name{};
  /// Under Unity's names, which may be empty or repeated.
  std::vector<model::Parameter> parameters{};
  std::vector<Layer> layers{};
};

}  // namespace flinch::unity::animator
