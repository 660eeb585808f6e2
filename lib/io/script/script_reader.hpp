#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "flinch/definition.hpp"
#include "flinch/duration.hpp"
#include "io/report.hpp"
#include "offline/expectations.hpp"

namespace flinch::io {

/// One line of a script, with its names resolved. Each kind sets the members that its comment names.
struct Command {
  enum class Kind : std::uint8_t {
    rate,     ///< `dt`
    set,      ///< `parameter` or `decision`, and one of `values`
    fire,     ///< `parameter`
    reset,    ///< `parameter`
    tick,     ///< `number`
    print,    ///< `parameter`
    save,     ///<
    restore,  ///<
    send,     ///< `name`, and `values` for all its fields
    why,      ///< `name`
    expect,   ///< `name`, which is the condition
    seed,     ///< `number`
    use,      ///<
    samples,  ///< `name`
  };

  Kind kind = Kind::tick;
  Place place = Place::none;
  Duration dt{};
  std::uint64_t number = 1;
  Parameter parameter{};
  std::optional<std::size_t> decision{};
  std::string name{};
  std::vector<Value> values{};
};

/// The path of a `use` line, or what is wrong with it. Nothing for any other line.
[[nodiscard]] std::optional<syntax::Parsed<std::string>> read_use(std::string_view line);

/// Gives a script's commands one at a time, so that a long one takes no memory. Wrong lines are reported and
/// skipped.
class ScriptReader {
 public:
  ScriptReader(const Agent& agent, const Source& source, detail::Expectations& expectations, Report& report);

  [[nodiscard]] std::optional<Command> next();

 private:
  class Line;
  using Index = std::unordered_map<std::string_view, std::size_t>;

  const AnyDefinition* definition_;
  std::string_view text_;
  detail::Expectations* expectations_;
  Report* report_;
  Index decisions_;
  Index messages_;
  Index reactions_;
  std::size_t offset_ = 0;
  bool started_ = false;
  /// Once there has been a `save`: whether the controller had started by then.
  std::optional<bool> saved_started_;
};

}  // namespace flinch::io
