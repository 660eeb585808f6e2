#include "flinch/script.hpp"

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "flinch/controller.hpp"
#include "flinch/explain.hpp"
#include "flinch/observer.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/snapshot.hpp"
#include "io/encoding.hpp"
#include "io/script/script_reader.hpp"

namespace flinch::io {
namespace {

using Kind = Command::Kind;

/// Carries out commands on one controller, and writes what it does as a trace.
class Runner final : Observer {
 public:
  Runner(const Definition<Rehearsal>& definition, const TraceSink& sink, Report& report, bool explains)
      : definition_(definition),
        sink_(&sink),
        report_(&report),
        explains_(explains),
        controller_(definition) {
    context_.answers.resize(definition.model().decisions.size());
    watch();
  }

  [[nodiscard]] bool going() const { return heard_ && report_->empty(); }

  void run(const Command& command) {
    place_ = command.place;
    switch (command.kind) {
      case Kind::rate: dt_ = command.dt; return;
      case Kind::set: return set(command);
      case Kind::fire: return check(controller_.fire(command.parameter));
      case Kind::reset: return check(controller_.reset(command.parameter));
      case Kind::tick: return tick(command.ticks);
      case Kind::print: return print(command.parameter);
      case Kind::save: return save();
      case Kind::restore: return restore();
      case Kind::send: return check(controller_.send(context_, command.name, command.values));
      case Kind::why: return why(command.name);
    }
  }

 private:
  struct Saved {
    std::vector<std::byte> bytes;
    std::uint64_t tick = 0;
    Rehearsal context;
  };

  void watch() {
    controller_.add_observer(*this);
    if (explains_) recorder_.attach(controller_);
  }

  void set(const Command& command) {
    const Value& value = command.values.front();
    if (command.decision) {
      context_.answers[*command.decision] = value == Value(true);
    } else {
      check(controller_.set(command.parameter, value));
    }
  }

  void tick(std::uint64_t count) {
    for (; count > 0 && going(); --count) check(controller_.tick(context_, dt_));
  }

  void print(Parameter parameter) {
    const Result<Value> value = controller_.look_up(parameter);
    if (check(value)) line("value", std::string{definition_.name(parameter)} + ' ' + to_string(*value));
  }

  void save() {
    check(take_snapshot(controller_, saved_.bytes));
    saved_.tick = tick_;
    saved_.context = context_;
  }

  void restore() {
    recorder_ = Recorder();
    controller_ = ReactionController<Rehearsal>(definition_);
    check(restore_snapshot(controller_, saved_.bytes));
    watch();
    tick_ = saved_.tick;
    context_ = saved_.context;
  }

  void why(const std::string& name) {
    if (recorder_.empty()) return line("why", name + ": no tick has run since the restore");
    const Result<std::vector<Explanation>> explanations = recorder_.latest().why(name);
    if (!check(explanations)) return;
    if (explanations->empty()) line("why", name + ": no transition leads to it");
    for (const Explanation& explanation : *explanations) line("why", to_string(explanation));
  }

  void on_event(const Event& event, Step& /*step*/) override {
    switch (event.kind) {
      case Event::Kind::tick_began: ++tick_; return;
      case Event::Kind::state_entered: return line("enter", definition_.path(event.state));
      case Event::Kind::state_exited: return line("exit", definition_.path(event.state));
      case Event::Kind::cycle: return line("cycle", definition_.path(event.state));
      case Event::Kind::reaction: return line("react", std::string{definition_.name(event.reaction)});
      case Event::Kind::call: return line("call", event.name);
      case Event::Kind::message: return line("message", describe_message(event));
      default: return;
    }
  }

  [[nodiscard]] std::string describe_message(const Event& event) const {
    std::string text(event.name);
    for (const model::Message& message : definition_.model().messages) {
      if (message.name.text != event.name) continue;
      for (std::size_t index = 0; index < event.fields.size(); ++index) {
        text += ' ' + message.fields[index].name.text + '=' + to_string(event.fields[index]);
      }
    }
    return text;
  }

  void line(std::string_view kind, std::string_view subject) {
    std::string text = std::to_string(tick_);
    text.append(" ").append(kind).append(" ").append(subject).append("\n");
    heard_ = heard_ && (*sink_)(text);
  }

  /// A cycle of instant states has its line in the trace, and the run goes on.
  void check(Status status) {
    if (status != Status::ok && status != Status::instant_cycle)
      report_->error(place_, std::string(to_string(status)));
  }

  template <class T>
  bool check(const Result<T>& result) {
    if (!result) report_->error(place_, result.diagnostics().front().message);
    return static_cast<bool>(result);
  }

  Definition<Rehearsal> definition_;
  const TraceSink* sink_;
  Report* report_;
  bool explains_;
  ReactionController<Rehearsal> controller_;
  Recorder recorder_;
  Rehearsal context_;
  Saved saved_;
  Duration dt_ = 1.0 / 60;
  std::uint64_t tick_ = 0;
  Place place_ = Place::none;
  bool heard_ = true;
};

}  // namespace

Result<void> run_script(const Definition<Rehearsal>& definition, std::string_view script,
                        const TraceSink& sink, std::string name) {
  Result<std::string> text = decode_plain(script, name);
  if (!text) return text.diagnostics();
  const Source source(std::move(name), *std::move(text));
  Report report(source);

  bool explains = false;
  ScriptReader proofreader(definition, source, report);
  while (const std::optional<Command> command = proofreader.next())
    explains = explains || command->kind == Kind::why;

  Runner runner(definition, sink, report, explains);
  ScriptReader reader(definition, source, report);
  while (runner.going()) {
    const std::optional<Command> command = reader.next();
    if (!command) break;
    runner.run(*command);
  }
  return report.take();
}

}  // namespace flinch::io
