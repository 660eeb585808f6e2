#pragma once

#include <array>
#include <string_view>

#include "flinch/agent.hpp"
#include "flinch/definition.hpp"
#include "flinch/model.hpp"
#include "game/input.hpp"
#include "game/stage.hpp"

// The parameters through which the game and a definition talk. A file declares only those that it needs; the
// handles of the rest are empty. Handles are looked up once, so that a tick compares no names.
namespace demo {

/// Looks parameters up by name, and collects an error for each that has the wrong type.
class PortFinder {
 public:
  explicit PortFinder(const flinch::AnyDefinition& definition) : definition_(&definition) {}

  template <class Handle>
  void operator()(Handle& port, std::string_view name) {
    port = {};
    const flinch::Result<flinch::Parameter> declared = definition_->parameter(name);
    if (!declared) return;
    if (const flinch::Result<Handle> typed = definition_->parameter<Handle>(name)) {
      port = *typed;
    } else {
      refuse(*declared, Handle::type);
    }
  }

  void fail(flinch::Place place, std::string message);

  [[nodiscard]] const flinch::Model& model() const { return definition_->model(); }
  [[nodiscard]] const flinch::Diagnostics& errors() const { return errors_; }

 private:
  void refuse(flinch::Parameter parameter, flinch::ParameterType wanted);

  const flinch::AnyDefinition* definition_;
  flinch::Diagnostics errors_;
};

/// Writes to a port, if the definition has it.
template <class Target, class Handle, class T>
void offer(Target& target, Handle port, T value) {
  if (port.empty()) return;
  if constexpr (Handle::type != flinch::ParameterType::trigger) {
    target.set(port, value);
  } else if (value) {
    target.fire(port);
  }
}

/// Reads a port, if the definition has it.
template <class Handle, class T>
[[nodiscard]] T read_or(const flinch::Agent& agent, Handle port, T fallback) {
  return port.empty() ? fallback : agent.get(port);
}

/// For each button, a trigger with its name and a bool with `_held` added.
struct ButtonPorts {
  std::array<flinch::Trigger, button_names.size()> pressed{};
  std::array<flinch::Bool, button_names.size()> held{};

  void connect(PortFinder& find);
  void write(flinch::Agent& agent, const Input& input) const;
};

/// What a character can sense, and what its file's top-level `meta` says of its body.
struct CharacterPorts {
  ButtonPorts buttons{};
  flinch::Bool grounded{};
  flinch::Bool wall_ahead{};
  flinch::Bool wall_near{};
  flinch::Bool in_hazard{};
  flinch::Float vx{};
  flinch::Float vy{};
  flinch::Int max_hp{};
  flinch::Trigger heal{};
  /// Read by the display.
  flinch::Int hp{};
  flinch::Int lives{};

  /// Whether it declares the message `hit`.
  bool feels_blows = false;
  Point size{};
  Team team = Team::none;
  int corner_correction = 0;

  void connect(PortFinder& find);
  void sense(flinch::Agent& agent, const Actor& actor) const;
};

struct FlowPorts {
  ButtonPorts buttons{};
  flinch::Bool skip_title{};
  flinch::Bool won{};
  flinch::Bool lost{};
  flinch::Bool last_level{};
  flinch::Int uncounted_gems{};
  flinch::Trigger gem_counted{};

  void connect(PortFinder& find);
};

struct DifficultyPorts {
  flinch::Trigger died{};
  flinch::Trigger progressed{};
  flinch::Int max_hp{};
  flinch::Float pace{};

  void connect(PortFinder& find);
};

struct SwarmPorts {
  flinch::Float hero_distance{};
  flinch::Float nest_distance{};
  flinch::Bool hero_strikes{};
  flinch::Float patience{};

  void connect(PortFinder& find);
};

}  // namespace demo
