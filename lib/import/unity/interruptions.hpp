#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "import/unity/layer_names.hpp"
#include "import/unity/report.hpp"
#include "import/unity/routes.hpp"

namespace flinch::unity {

/// Works out what may be taken while a layer is fading. In Unity that depends on which transition is running.
/// A condition can mostly tell from the states; where it cannot, the transition writes its number to a
/// parameter.
class Interruptions {
 public:
  using NodeIndex = animator::NodeIndex;

  /// Some of the layer's fades.
  struct Gate {
    std::vector<std::size_t> fades{};
    /// Terms, of which one holds just while one of them runs. Absent if their numbers must be read.
    std::optional<std::vector<std::string>> by_state{};
  };

  /// A state's transition that may interrupt a fade out of that state, which by then is not active.
  struct Cut {
    NodeIndex source;
    const Edge* edge;
    /// The transitions of the fade's destination go first.
    bool yields;
    /// The fades are Any State's, so they may have begun elsewhere.
    bool asks_source;
    Gate gate{};
  };

  Interruptions(const animator::Graph& graph, const Routes& routes, const LayerNames& names, Report& report);

  [[nodiscard]] bool needs_parameter() const { return numbers_ > 0; }
  /// As an expression has it.
  void set_parameter(std::string name) { parameter_ = std::move(name); }

  /// Terms to add to a state's transitions, to one of Any State's, and to a cut.
  [[nodiscard]] std::vector<std::string> state_terms(NodeIndex state) const;
  [[nodiscard]] std::vector<std::string> any_state_terms(const Edge& edge) const;
  [[nodiscard]] std::vector<std::string> cut_terms(const Cut& cut) const;
  [[nodiscard]] const std::vector<Cut>& cuts() const { return cuts_; }
  /// Whether a cut could aim at the state that it interrupts.
  [[nodiscard]] bool may_restart(const Cut& cut, NodeIndex target) const;

  /// What a transition does as it fires, and a state as it exits.
  [[nodiscard]] model::Effects effects_of(const Edge& edge) const;
  [[nodiscard]] model::Effects exit_effects(NodeIndex state) const;

 private:
  struct Fade {
    /// The root, for Any State.
    NodeIndex source;
    const Edge* edge;
    std::vector<NodeIndex> destinations;
    /// It may begin while another state than its source plays.
    bool roams;
    /// 0 if it writes none.
    std::int32_t number = 0;
  };

  void add_fades(NodeIndex source, const std::vector<Edge>& edges);
  void add_cuts(NodeIndex state, const std::vector<std::size_t>& from_any_state);
  void gate_any_state();
  [[nodiscard]] Gate make_gate(std::vector<std::size_t> fades, std::optional<NodeIndex> active = {});
  [[nodiscard]] std::optional<std::vector<std::string>> tell_by_state(const std::vector<std::size_t>& fades,
                                                                      std::optional<NodeIndex> active) const;
  void give_numbers();
  [[nodiscard]] std::vector<std::string> number_terms(const Gate& gate) const;
  [[nodiscard]] std::string quoted(NodeIndex state) const;

  const animator::Graph& graph_;
  const Routes& routes_;
  const LayerNames& names_;
  Report& report_;
  /// In the order of their numbers, so that those which hold back one of Any State's come last.
  std::vector<Fade> fades_;
  std::map<const Edge*, std::size_t> by_edge_;
  /// By node: the fades that can end there, in order.
  std::vector<std::vector<std::size_t>> arriving_;
  /// The fades that a state's transitions may interrupt, unless that is all of them.
  std::map<NodeIndex, Gate> open_;
  /// The fades that one of Any State's must wait for.
  std::map<const Edge*, Gate> closed_;
  std::vector<Cut> cuts_;
  std::int32_t numbers_ = 0;
  std::string parameter_;
};

}  // namespace flinch::unity
