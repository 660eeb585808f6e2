#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "import/unity/animator.hpp"
#include "import/unity/conditions.hpp"

namespace flinch::unity {

/// A transition, with its conditions translated, and whether it can ever be taken.
struct Edge {
  const animator::Transition* transition;
  Conjunction condition;
  bool muted = false;

  [[nodiscard]] bool is_live() const { return !muted && condition.why_never.empty(); }
  [[nodiscard]] bool is_unconditional() const { return is_live() && condition.terms.empty(); }
};

/// A state of the model: a node, or one of a machine's instant helpers.
struct Endpoint {
  enum class Port : std::uint8_t { self, entry, exit, start };

  animator::NodeIndex node = animator::root;
  Port port = Port::self;

  [[nodiscard]] bool operator==(const Endpoint&) const = default;
};

/// Works out where Entry and Exit lead. They need a helper state only where that depends on a condition.
class Routes {
 public:
  using NodeIndex = animator::NodeIndex;

  struct NodeRoutes {
    std::vector<Edge> transitions{};
    std::vector<Edge> entries{};
    /// Where Entry leads when none of its transitions is taken.
    Endpoint fallback{};
    /// Where entering the machine leads.
    Endpoint start{};
    /// Following `initial` from the machine down arrives at `start`.
    bool starts_by_itself = false;
    bool has_entry = false;
    bool is_exited = false;
    bool has_exit = false;
  };

  Routes(const animator::Graph& graph, const Parameters& parameters);

  [[nodiscard]] const NodeRoutes& operator[](NodeIndex node) const { return nodes_[node]; }
  [[nodiscard]] const std::vector<Edge>& any_state() const { return any_state_; }
  /// Where the layer begins, and whether that takes a helper because `initial` cannot lead there.
  [[nodiscard]] Endpoint beginning() const {
    return graph_.starts_at_entry ? nodes_[animator::root].start : nodes_[animator::root].fallback;
  }
  [[nodiscard]] bool has_start() const { return !is_initial(animator::root, beginning()); }
  /// The states that a move to `endpoint` can end in, in order.
  [[nodiscard]] std::vector<NodeIndex> states_reached(Endpoint endpoint, Report& report) const;

  /// Where a live edge leads, if its Exit is that of `machine`.
  [[nodiscard]] Endpoint destination(const Edge& edge, NodeIndex machine) const;
  [[nodiscard]] bool contains(NodeIndex outer, NodeIndex inner) const {
    return outer <= inner && inner < graph_.nodes[outer].end;
  }
  /// The child of `machine` on the way down to `inner`.
  [[nodiscard]] NodeIndex child_towards(NodeIndex machine, NodeIndex inner) const;

 private:
  [[nodiscard]] Endpoint default_of(NodeIndex machine) const;
  /// Whether following `initial` can lead from the machine down to `inner`.
  [[nodiscard]] bool is_initial(NodeIndex machine, Endpoint inner) const;
  /// Where a helper's transitions lead, in order.
  [[nodiscard]] std::vector<Endpoint> onward_from(Endpoint helper) const;
  void drop_unused_entry();
  void route_entry(NodeIndex machine);
  void route_exit(NodeIndex machine);

  const animator::Graph& graph_;
  std::vector<NodeRoutes> nodes_;
  std::vector<Edge> any_state_;
};

[[nodiscard]] bool has_unconditional_edge(const std::vector<Edge>& edges);

}  // namespace flinch::unity
