#include "editor/live/run_log.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/spelling.hpp"
#include "editor/editing/elements.hpp"
#include "flinch/controller.hpp"

namespace flinch::ui {
namespace {

/// About half an hour of a character that is steered.
constexpr std::size_t most_entries = 300'000;

/// So that it reads back exactly.
std::string script_value(const Value& value) {
  using boost::variant2::get_if;
  if (const auto* real = get_if<float>(&value))
    return std::isfinite(*real) ? syntax::spell(*real) : to_string(value);
  const auto* named = get_if<EnumValue>(&value);
  return named != nullptr ? syntax::quote_name(named->name) : to_string(value);
}

void add_leaves(const Agent& agent, State state, std::vector<State>& leaves) {
  if (!agent.is_active(state)) return;
  const std::vector<State> children = agent.definition().children(state);
  if (children.empty()) leaves.push_back(state);
  for (const State child : children) add_leaves(agent, child, leaves);
}

std::vector<State> leaves_of(const Agent& agent) {
  std::vector<State> leaves;
  for (const State layer : agent.definition().layers()) add_leaves(agent, layer, leaves);
  return leaves;
}

}  // namespace

class RunLog::Writer {
 public:
  explicit Writer(const Definition<Rehearsal>& definition)
      : model_(definition.model()), tree_(model_), controller_(definition) {
    context_.answers.resize(model_.decisions.size());
    controller_.seed(0);
  }

  /// False once the run has gone another way.
  bool play(const Entry& entry) {
    switch (entry.kind) {
      case Entry::Kind::set: set(entry); break;
      case Entry::Kind::fire:
        // A message's own effects fire theirs again.
        if (controller_.look_up(entry.name) && !(has_sent_ && controller_.get<bool>(entry.name))) {
          controller_.fire(entry.name);
          line("fire " + syntax::quote_name(entry.name));
        }
        break;
      case Entry::Kind::field: fields_.push_back(entry.value); break;
      case Entry::Kind::send: send(entry.name, std::exchange(fields_, {})); break;
      case Entry::Kind::tick:
        tick(Duration::from_units(entry.time.units() - std::exchange(time_, entry.time).units()));
        break;
      case Entry::Kind::expect: return expect(entry.name);
    }
    return true;
  }

  /// Up to the last `expect` that held, unless all did.
  RunScript finish(bool is_cut_short) {
    if (is_cut_short) return {text_.substr(0, agreed_bytes_), agreed_ticks_, true};
    if (pending_ticks_ != 0 || text_.size() != agreed_bytes_) {
      for (const State leaf : leaves_of(controller_)) expect(controller_.definition().path(leaf));
    }
    return {text_, ticks_};
  }

 private:
  void line(const std::string& command) {
    if (const std::uint64_t count = std::exchange(pending_ticks_, 0); count != 0)
      text_ += count == 1 ? "tick\n" : "tick " + std::to_string(count) + '\n';
    text_ += command + '\n';
  }

  /// What the definition's own effects have written needs no command.
  void set(const Entry& entry) {
    if (const model::Decision* decision = find_named(model_.decisions, entry.name)) {
      auto answer = context_.answers[static_cast<std::size_t>(decision - model_.decisions.data())];
      if (Value{bool{answer}} == entry.value) return;
      answer.flip();
    } else {
      const Result<Value> now = controller_.look_up(entry.name);
      if (!now || now->index() != entry.value.index() || script_value(*now) == script_value(entry.value) ||
          controller_.set(entry.name, entry.value) != Status::ok) {
        return;
      }
    }
    line("set " + syntax::quote_name(entry.name) + ' ' + script_value(entry.value));
  }

  void send(std::string_view name, const std::vector<Value>& fields) {
    const model::Message* message = find_named(model_.messages, name);
    if (message == nullptr || message->fields.size() != fields.size()) return;
    if (ticks_ == 0) tick({});
    std::string command = "send " + syntax::quote_name(name);
    for (std::size_t index = 0; index < fields.size(); ++index)
      command +=
          ' ' + syntax::quote_name(message->fields[index].name.text) + '=' + script_value(fields[index]);
    if (controller_.send(context_, name, fields) == Status::ok) line(command);
    has_sent_ = true;
  }

  void tick(Duration dt) {
    // A script has no tick of no length.
    constexpr double highest_rate = 1e6;
    const double rate = std::min(
        static_cast<double>(Duration::units_per_second) / std::max(static_cast<double>(dt.units()), 1.),
        highest_rate);
    if (std::exchange(rate_, rate) != rate) line("rate " + syntax::spell(rate));
    controller_.tick(context_, 1 / rate);
    ++pending_ticks_;
    ++ticks_;
    has_sent_ = false;
  }

  bool expect(std::string_view path) {
    const auto state = tree_.resolve(path);
    if (!state || !controller_.is_active(path)) return false;
    line("expect in(" + syntax::quote_path(tree_.reference_to(*state)) + ')');
    agreed_bytes_ = text_.size();
    agreed_ticks_ = ticks_;
    return true;
  }

  const Model& model_;
  StateTree tree_;
  ReactionController<Rehearsal> controller_;
  Rehearsal context_;
  std::string text_;
  std::vector<Value> fields_;
  Duration time_;
  double rate_ = 60;
  std::uint64_t ticks_ = 0;
  std::uint64_t pending_ticks_ = 0;
  std::size_t agreed_bytes_ = 0;
  std::uint64_t agreed_ticks_ = 0;
  bool has_sent_ = false;
};

std::string_view RunLog::kept(std::string_view name) {
  const auto found = names_.find(name);
  return found != names_.end() ? *found : *names_.emplace(name).first;
}

void RunLog::add(Entry::Kind kind, std::string_view name, const Value& value) {
  if (!is_open_) return;
  const auto* named = boost::variant2::get_if<EnumValue>(&value);
  entries_.push_back({kind, time_, kept(name), named != nullptr ? EnumValue{kept(named->name)} : value});
}

void RunLog::set(std::string_view name, const Value& value) {
  const auto known = values_.find(name);
  if (!is_open_ || (known != values_.end() && known->second == value)) return;
  add(Entry::Kind::set, name, value);
  values_[entries_.back().name] = entries_.back().value;
}

void RunLog::set_all(const Agent& agent) {
  if (!is_open_) return;
  const std::vector<model::Parameter>& declared = agent.definition().model().parameters;
  const std::vector<Parameter> handles = agent.definition().parameters();
  for (std::size_t index = 0; index < declared.size(); ++index) {
    if (declared[index].type != ParameterType::trigger)
      set(declared[index].name.text, *agent.look_up(handles[index]));
  }
}

void RunLog::follow_clock(const Agent& agent) {
  if (!is_open_ || agent.time() == time_) return;
  // A restore into the future leaves a hole that no script could fill.
  is_open_ = agent.time() < time_;
  if (!is_open_) return;
  time_ = agent.time();
  const auto undone = std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.time > time_; });
  entries_.erase(undone, entries_.end());
  // What was set for the first undone tick goes with it. Messages had arrived by then.
  while (!entries_.empty() && entries_.back().kind <= Entry::Kind::fire) entries_.pop_back();
  values_.clear();
  leaves_.clear();
}

void RunLog::begin_tick(const Agent& agent) {
  is_open_ = is_open_ && entries_.size() < most_entries;
  follow_clock(agent);
  set_all(agent);
}

void RunLog::end_tick(const Agent& agent) {
  if (!is_open_) return;
  time_ = agent.time();
  add(Entry::Kind::tick);
  std::vector<State> leaves = leaves_of(agent);
  for (const State leaf : leaves) {
    if (std::ranges::find(leaves_, leaf) == leaves_.end())
      add(Entry::Kind::expect, agent.definition().path(leaf));
  }
  leaves_ = std::move(leaves);
  // An effect may have written what the game then sets back.
  set_all(agent);
}

void RunLog::fire(const Agent& agent, Parameter trigger) {
  follow_clock(agent);
  add(Entry::Kind::fire, agent.definition().name(trigger));
}

void RunLog::send(const Agent& agent, std::string_view message, std::span<const Value> fields) {
  follow_clock(agent);
  set_all(agent);
  for (const Value& field : fields) add(Entry::Kind::field, {}, field);
  add(Entry::Kind::send, message);
}

RunScript RunLog::to_script(const Definition<Rehearsal>& definition) const {
  Writer writer{definition};
  const bool agrees = std::ranges::all_of(entries_, [&](const Entry& entry) { return writer.play(entry); });
  return writer.finish(!agrees);
}

}  // namespace flinch::ui
