#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "import/unity/animator.hpp"
#include "import/unity/conditions.hpp"

namespace flinch::unity {

/// A transition, with its conditions read and its fate decided.
struct Edge {
  const animator::Transition* transition;
  Terms terms;
  bool muted = false;

  [[nodiscard]] bool is_live() const { return !muted && terms.obstacle.empty(); }
  [[nodiscard]] bool is_certain() const { return is_live() && terms.terms.empty(); }
};

/// A state of the model: a node, or one of a machine's instant helpers.
struct Stop {
  enum class Port : std::uint8_t { self, entry, exit };

  animator::NodeIndex node = animator::root;
  Port port = Port::self;

  [[nodiscard]] bool operator==(const Stop&) const = default;
};

/// Works out where Entry and Exit lead. They need a helper state only where that depends on a condition.
class Routes {
 public:
  using NodeIndex = animator::NodeIndex;

  struct Ways {
    std::vector<Edge> transitions{};
    std::vector<Edge> entries{};
    /// Where Entry leads when none of its transitions is taken.
    Stop fallback{};
    /// Where entering the machine leads.
    Stop start{};
    /// Following `initial` from the machine down arrives at `start`.
    bool starts_by_itself = false;
    bool has_entry = false;
    bool is_exited = false;
    bool has_exit = false;
  };

  Routes(const animator::Graph& graph, const Parameters& parameters);

  [[nodiscard]] const Ways& operator[](NodeIndex node) const { return ways_[node]; }
  [[nodiscard]] const std::vector<Edge>& any_state() const { return any_state_; }

  /// Where a live edge leads, if its Exit is that of `machine`.
  [[nodiscard]] Stop destination(const Edge& edge, NodeIndex machine) const;
  [[nodiscard]] bool contains(NodeIndex outer, NodeIndex inner) const {
    return outer <= inner && inner < graph_.nodes[outer].end;
  }
  /// The child of `machine` on the way down to `inner`.
  [[nodiscard]] NodeIndex child_towards(NodeIndex machine, NodeIndex inner) const;

 private:
  [[nodiscard]] Stop default_of(NodeIndex machine) const;
  void route_entry(NodeIndex machine);
  void route_exit(NodeIndex machine);

  const animator::Graph& graph_;
  std::vector<Ways> ways_;
  std::vector<Edge> any_state_;
};

[[nodiscard]] bool has_certain_edge(const std::vector<Edge>& edges);

}  // namespace flinch::unity
