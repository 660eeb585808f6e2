#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/agent.hpp"
#include "flinch/rehearsal.hpp"

namespace flinch::ui {

/// A run as a script for `flinch test`.
struct RunScript {
  std::string text;
  std::uint64_t ticks = 0;
  /// It ends where the definition, run alone, no longer does what was recorded.
  bool is_cut_short = false;
};

/// What was done to a controller since its start, and which states that led to. A rewind takes back what it
/// undoes.
class RunLog {
 public:
  RunLog() = default;
  /// It stays empty unless no time has passed for `agent`.
  explicit RunLog(const Agent& agent) : is_open_(agent.time() == Duration{}) {}
  RunLog(RunLog&&) = default;
  RunLog& operator=(RunLog&&) = default;

  void begin_tick(const Agent& agent);
  /// Between the two.
  void answer(const std::string& decision, bool truth) { set(decision, truth); }
  void end_tick(const Agent& agent);
  void fire(const Agent& agent, Parameter trigger);
  void send(const Agent& agent, std::string_view message, std::span<const Value> fields);

  [[nodiscard]] bool empty() const { return entries_.empty(); }

  /// Plays the log on `definition`, and writes the commands that are needed for that, with an `expect` for
  /// each change of state. It has no `use` line.
  [[nodiscard]] RunScript to_script(const Definition<Rehearsal>& definition) const;

 private:
  struct Entry {
    enum class Kind : std::uint8_t { set, fire, field, send, tick, expect };

    Kind kind = Kind::set;
    /// The agent's clock when it was done. A tick has the one that it ended with.
    Duration time{};
    std::string_view name{};
    Value value{};
  };

  class Writer;

  void follow_clock(const Agent& agent);
  void add(Entry::Kind kind, std::string_view name = {}, const Value& value = {});
  void set(std::string_view name, const Value& value);
  void set_all(const Agent& agent);
  std::string_view kept(std::string_view name);

  bool is_open_ = false;
  Duration time_;
  std::vector<Entry> entries_;
  /// What the entries' views point into.
  std::set<std::string, std::less<>> names_;
  /// As the entries last have them.
  std::map<std::string_view, Value> values_;
  std::vector<State> leaves_;
};

}  // namespace flinch::ui
