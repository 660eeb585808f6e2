#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "flinch/controller.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/result.hpp"

/// Scripts, as `flinch run` and `flinch test` run them. Link `flinch::io`. A whole script is checked first,
/// and one with errors runs nothing. An `expect` that fails is an error too, but the run goes on.
namespace flinch::io {

/// Takes one line of a trace, with its `\n`. Returning false ends the run.
using TraceSink = std::function<bool(std::string_view line)>;

/// Runs a script on a fresh controller. `name` stands for its file in diagnostics.
Result<void> run_script(const Definition<Rehearsal>& definition, std::string_view script,
                        const TraceSink& sink, std::string name = {});

/// Any of these may be left out.
struct ScriptOptions {
  /// Stands for the script's file in diagnostics.
  std::string name{};
  TraceSink trace{};
  /// Runs in place of each of the controller's ticks, so that the game can step its world around it.
  std::function<Status(Duration dt)> tick{};
  /// For the game's own state, at `save` and `restore`.
  std::function<void()> save{};
  std::function<void()> restore{};
};

}  // namespace flinch::io

namespace flinch::detail {

Result<void> run_script(AnyController& controller, void* context, std::string_view script,
                        const io::ScriptOptions& options);

}  // namespace flinch::detail

namespace flinch::io {

/// Runs a script on one of the game's own controllers, from where that is now, with its real callbacks.
template <class Context>
Result<void> run_script(ReactionController<Context>& controller, Context& context, std::string_view script,
                        const ScriptOptions& options = {}) {
  return detail::run_script(controller, &context, script, options);
}
inline Result<void> run_script(ReactionController<>& controller, std::string_view script,
                               const ScriptOptions& options = {}) {
  return detail::run_script(controller, nullptr, script, options);
}

}  // namespace flinch::io
