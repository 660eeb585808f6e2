#include "flinch/script.hpp"

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <array>
#include <charconv>
#include "flinch/controller.hpp"
#include "flinch/explain.hpp"
#include "flinch/observer.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/snapshot.hpp"
#include "io/encoding.hpp"
#include "io/script/script_reader.hpp"
#include "io/script/use.hpp"
#include "program/access.hpp"

namespace flinch::io {
namespace {

using Kind = Command::Kind;

std::string four_places(float value) {
  std::array<char, 64> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed, 4).ptr};
}

/// Carries out commands on one controller, and writes what it does as a trace.
class Runner final : Observer {
 public:
  Runner(AnyController& controller, void* context, const ScriptOptions& options,
         detail::Expectations& expectations, Report& report, bool explains)
      : controller_(controller),
        context_(context),
        definition_(controller.definition()),
        options_(options),
        expectations_(expectations),
        report_(&report),
        explains_(explains) {
    controller_.seed(0);
    controller_.add_observer(*this);
    if (explains_) recorder_.attach(controller_);
  }

  [[nodiscard]] bool going() const { return going_; }

  void run(const Command& command) {
    place_ = command.place;
    switch (command.kind) {
      case Kind::rate: dt_ = command.dt; return;
      case Kind::set: return set(command);
      case Kind::fire: return check(controller_.fire(command.parameter));
      case Kind::reset: return check(controller_.reset(command.parameter));
      case Kind::tick: return tick(command.number);
      case Kind::print: return print(command.parameter);
      case Kind::save: return save();
      case Kind::restore: return restore();
      case Kind::send:
        return check(detail::send(agent(), context_, detail::Verb::send, command.name, command.values));
      case Kind::why: return why(command.name);
      case Kind::expect: return expect(command.name);
      case Kind::seed: return controller_.seed(command.number);
      case Kind::use: return;
      case Kind::samples: return print_samples(command.name);
    }
  }

 private:
  struct Saved {
    std::vector<std::byte> bytes;
    std::uint64_t tick = 0;
    detail::Calls calls;
  };

  [[nodiscard]] detail::Instance& agent() const { return *detail::Access::instance(controller_); }

  void expect(const std::string& condition) {
    if (const auto cause = expectations_.why_false(condition, controller_, calls_))
      report_->error(place_, "the expectation fails after tick " + std::to_string(tick_) + ": " + *cause);
  }

  void set(const Command& command) {
    const Value& value = command.values.front();
    if (command.decision) {
      std::vector<bool>& answers = static_cast<Rehearsal*>(context_)->answers;
      answers.resize(std::max(answers.size(), *command.decision + 1));
      answers[*command.decision] = value == Value(true);
    } else {
      check(controller_.set(command.parameter, value));
    }
  }

  void tick(std::uint64_t count) {
    for (; count > 0 && going(); --count) {
      calls_.clear();
      check(options_.tick ? options_.tick(dt_) : detail::tick(agent(), context_, dt_));
      if (controller_.definition() != definition_) fail("the controller was reloaded while the script ran");
    }
  }

  void print(Parameter parameter) {
    const Result<Value> value = controller_.look_up(parameter);
    if (check(value)) line("value", std::string{definition_.name(parameter)} + ' ' + to_string(*value));
  }

  void print_samples(const std::string& layer) {
    std::vector<Sample> room(definition_.most_samples());
    for (const Sample& sample : controller_.samples(layer, room)) {
      line("sample", layer + ' ' + std::string{sample.clip->name} + ' ' + four_places(sample.time) + ' ' +
                         four_places(sample.weight) +
                         (sample.clip->frames.empty() ? "" : ' ' + std::to_string(sample.frame)));
    }
  }

  void save() {
    check(take_snapshot(controller_, saved_.bytes));
    saved_.tick = tick_;
    saved_.calls = calls_;
    if (options_.save) options_.save();
  }

  void restore() {
    recorder_ = Recorder();
    check(restore_snapshot(controller_, saved_.bytes));
    if (explains_) recorder_.attach(controller_);
    tick_ = saved_.tick;
    calls_ = saved_.calls;
    if (options_.restore) options_.restore();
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
      case Event::Kind::call: calls_.emplace(event.name); return line("call", event.name);
      case Event::Kind::message: return line("message", describe_message(event));
      case Event::Kind::clip_event: return line("event", event.name);
      default: return;
    }
  }

  [[nodiscard]] std::string describe_message(const Event& event) const {
    std::string text(event.name);
    const detail::Program& program = detail::Access::program(definition_);
    const auto message = std::ranges::find(program.messages, event.name, &detail::MessageRecord::name);
    for (std::size_t index = 0; index < event.fields.size(); ++index)
      text += ' ' + std::string(program.fields[message->fields][index].name) + '=' +
              to_string(event.fields[index]);
    return text;
  }

  void line(std::string_view kind, std::string_view subject) {
    if (!options_.trace) return;
    std::string text = std::to_string(tick_);
    text.append(" ").append(kind).append(" ");
    // A name with a line break must not pass for two lines.
    for (const char c : subject)
      c == '\n' ? text.append("\\n") : c == '\r' ? text.append("\\r") : text.append(1, c);
    text += '\n';
    going_ = going_ && options_.trace(text);
  }

  void fail(std::string message) {
    report_->error(place_, std::move(message));
    going_ = false;
  }

  /// A cycle of instant states has its line in the trace, and the run goes on.
  void check(Status status) {
    if (status != Status::ok && status != Status::instant_cycle) fail(std::string(to_string(status)));
  }

  template <class T>
  bool check(const Result<T>& result) {
    if (!result) fail(result.diagnostics().front().message);
    return static_cast<bool>(result);
  }

  AnyController& controller_;
  void* context_;
  AnyDefinition definition_;
  const ScriptOptions& options_;
  detail::Expectations& expectations_;
  Report* report_;
  bool explains_;
  Recorder recorder_;
  detail::Calls calls_;
  Saved saved_;
  Duration dt_ = 1.0 / 60;
  std::uint64_t tick_ = 0;
  Place place_ = Place::none;
  bool going_ = true;
};

}  // namespace

Result<void> run_script(const Definition<Rehearsal>& definition, std::string_view script,
                        const TraceSink& sink, std::string name) {
  ReactionController controller{definition};
  Rehearsal context;
  Rehearsal saved;
  return run_script(controller, context, script,
                    {.name = std::move(name),
                     .trace = sink ? TraceSink{std::cref(sink)} : TraceSink{},
                     .save = [&] { saved = context; },
                     .restore = [&] { context = saved; }});
}

Result<std::optional<std::string>> find_use(std::string_view script, std::string name) {
  Result<std::string> decoded = decode_plain(script, name);
  if (!decoded) return decoded.diagnostics();
  const Source source(std::move(name), *std::move(decoded));
  const std::string_view text = source.text();
  std::optional<std::string> path;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    const auto use = read_use(text.substr(begin, end - begin));
    if (!use) continue;
    if (path || !use->value)
      return source.diagnose(Severity::error, path ? "a script has one 'use'" : use->error.message,
                             static_cast<Place>(begin + use->error.offset));
    path = use->value;
  }
  return path;
}

}  // namespace flinch::io

flinch::Result<void> flinch::detail::run_script(AnyController& controller, void* context,
                                                std::string_view script, const io::ScriptOptions& options) {
  Result<std::string> text = io::decode_plain(script, options.name);
  if (!text) return text.diagnostics();
  const Source source(options.name, *std::move(text));
  io::Report report(source);
  const AnyDefinition definition = controller.definition();
  Expectations expectations(definition);

  bool explains = false;
  io::ScriptReader proofreader(controller, source, expectations, report);
  while (const std::optional<io::Command> command = proofreader.next())
    explains = explains || command->kind == io::Command::Kind::why;
  if (!report.empty()) return report.take();

  io::Report sound(source);
  io::ScriptReader reader(controller, source, expectations, sound);
  io::Runner runner(controller, context, options, expectations, report, explains);
  while (runner.going()) {
    const std::optional<io::Command> command = reader.next();
    if (!command) break;
    runner.run(*command);
  }
  return report.take();
}
