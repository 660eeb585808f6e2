#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/spelling.hpp"
#include "base/suggest.hpp"
#include "flinch/io.hpp"
#include "io/encoding.hpp"
#include "io/json/model_format.hpp"
#include "io/json/read_playback.hpp"

namespace flinch::io {
namespace {

using detail::cite;
using model::Text;
using Int32 = std::numeric_limits<std::int32_t>;

class ModelReader : public PlaybackReader {
 public:
  using PlaybackReader::PlaybackReader;

  std::optional<Model> read(const Node& root) {
    if (!version(root, "flinch", "a definition")) return std::nullopt;
    const Keys key =
        keys(root, "a definition",
             {"flinch", "parameters", "decisions", "messages", "reactions", "layers", "queue", "meta",
              "$schema", "constants", "frame_rate", "extends", "exits", "clips", "clip_files"});
    text(key["$schema"]);
    Model model;
    model.extends = optional_text(key["extends"]);
    model.exits = texts(key["exits"]);
    inherits_ = is_variant_ = key["extends"] != nullptr;
    model.constants = list(key["constants"], Kind::object, {}, parts(), &ModelReader::constant);
    if (const auto rate = number(key["frame_rate"])) {
      if (rate->value <= 0) mismatch(*key["frame_rate"], "above 0");
      model.frame_rate = rate->value;
    }
    model.parameters = list(key["parameters"], Kind::object, {}, parameters_, &ModelReader::parameter);
    model.decisions = list(key["decisions"], Kind::object, Kind::object, parts(), &ModelReader::decision);
    model.messages = list(key["messages"], Kind::object, Kind::object, parts(), &ModelReader::message);
    for (Text& path : texts(key["clip_files"])) model.clip_files.push_back({std::move(path)});
    model.clips = list(key["clips"], Kind::object, Kind::object, parts(), &ModelReader::clip);
    model.reactions = list(key["reactions"], Kind::array, Kind::object, parts(), &ModelReader::reaction);
    model.layers = states(key["layers"], 0);
    model.queue = count(key["queue"], limits::queue);
    model.meta = json(key["meta"]);
    if (is_past_limit()) return std::nullopt;
    return model;
  }

 private:
  model::Constant constant(const Node& node) { return {key_of(node), json(&node), node.place()}; }

  model::Decision decision(const Node& node) {
    model::Action use = typed_object(node, "a decision", !is_variant_);
    return {key_of(node), std::move(use.type), std::move(use.fields), std::move(use.meta), use.place};
  }

  model::Parameter parameter(const Node& node) {
    model::Parameter result{.name = key_of(node), .place = node.place()};
    if (node.kind != Kind::object) {
      result.type = static_cast<ParameterType>(choice(&node, parameter_type_names).value_or(0));
      return result;
    }
    const Keys key =
        keys(node, "a parameter", {"type", "values", "value", "buffer", "latch", "formerly", "meta"});
    result.inherits_type = is_variant_ && key["type"] == nullptr;
    result.values = texts(key["values"]);
    result.cleared = cleared(key, {"latch", "formerly"});
    const auto type = result.inherits_type
                          ? 0
                          : choice(required(node, "a parameter", "type", key["type"]), parameter_type_names);
    if (type) {
      result.type = static_cast<ParameterType>(*type);
      if (const Node* given = key["value"]; is_text(given) && result.type != ParameterType::trigger) {
        result.value_text = optional_text(given);
      } else if (given != nullptr) {
        result.value = value(*given, result.inherits_type ? apparent_type(*given) : result.type);
      }
      if (is_text(key["buffer"])) {
        result.buffer_text = optional_text(key["buffer"]);
      } else if (const auto buffer = number(key["buffer"])) {
        result.buffer = buffer->value;
      }
      result.latch = flag(key["latch"]);
    }
    result.formerly = texts(key["formerly"]);
    result.meta = json(key["meta"]);
    return result;
  }

  /// An int suits a float parameter too, so a number is one wherever it can be.
  ParameterType apparent_type(const Node& node) {
    if (node.kind == Kind::boolean) return ParameterType::boolean;
    const double number = json(&node).as_number();
    const bool is_int = std::trunc(number) == number && number >= Int32::min() && number <= Int32::max();
    return is_int ? ParameterType::integer : ParameterType::real;
  }

  std::optional<Value> value(const Node& node, ParameterType type) {
    if (type == ParameterType::trigger || type == ParameterType::id) {
      error(node.key_place(), type == ParameterType::id ? "an id has no 'value': it begins as none"
                                                        : "a trigger has no 'value'");
    } else if (type == ParameterType::enumeration) {
      mismatch(node, "the name of one of its values");
    } else if (type == ParameterType::boolean) {
      if (const auto truth = boolean(&node)) return *truth;
    } else if (type == ParameterType::integer) {
      if (const auto whole = integer(&node, Int32::min(), Int32::max()))
        return static_cast<std::int32_t>(*whole);
    } else if (const auto real = number(&node)) {
      if (std::isfinite(real->single)) return real->single;
      error(node.place(), "this number is too large for a float");
    }
    return std::nullopt;
  }

  /// An action or a decision, whose other keys are its type's fields.
  model::Action typed_object(const Node& node, std::string_view owner, bool needs_type = true) {
    model::Action result{.place = node.place()};
    const Node* type = find_member(node, "type");
    std::vector<Json::Member> fields;
    each(&node, Kind::object, [&](const Node& member) {
      if (&member == type) return;
      if (type == nullptr && misspells_type(member, owner)) {
        type = &member;
      } else if (member.key() == "meta") {
        result.meta = json(&member);
      } else {
        fields.push_back({std::string(member.key()), json(&member), member.key_place()});
      }
    });
    result.type = name(node, needs_type ? required(node, owner, "type", type) : type);
    if (!fields.empty()) result.fields = Json::object(std::move(fields));
    result.fields.set_place(node.place());
    return result;
  }

  bool misspells_type(const Node& member, std::string_view owner) {
    detail::Suggestion suggestion(member.key());
    suggestion.consider("type");
    if (suggestion.nearest().empty()) return false;
    error(member.key_place(),
          "unknown key " + cite(member.key()) + " in " + std::string(owner) + suggestion.hint());
    return true;
  }

  model::Message message(const Node& node) {
    const Keys key = keys(node, "a message", {"fields", "meta"});
    model::Message result{.name = key_of(node), .meta = json(key["meta"]), .place = node.place()};
    result.fields = list(key["fields"], Kind::object, {}, parts(), &ModelReader::message_field);
    return result;
  }

  model::MessageField message_field(const Node& node) {
    model::MessageField result{key_of(node)};
    const Node* type = &node;
    if (node.kind == Kind::object) {
      const Keys key = keys(node, "a field", {"type", "values"});
      type = required(node, "a field", "type", key["type"]);
      result.values = texts(key["values"]);
    }
    const std::string_view named = field_types[choice(type, field_types).value_or(0)];
    result.type = static_cast<ParameterType>(std::ranges::find(parameter_type_names, named) -
                                             parameter_type_names.begin());
    return result;
  }

  /// Those of `names` that are written as false or as an empty list, where that has anything to clear.
  [[nodiscard]] model::ClearedKeys cleared(const Keys& key,
                                           std::initializer_list<std::string_view> names) const {
    model::ClearedKeys result;
    for (const std::string_view name : names) {
      const Node* node = inherits_ ? key[name] : nullptr;
      if (node != nullptr &&
          (node->kind == Kind::array ? !node->has_children()
                                     : node->kind == Kind::boolean && node->text() == "false"))
        result.emplace_back(name);
    }
    return result;
  }

  model::Reaction reaction(const Node& node) {
    const Keys key = keys(node, "a reaction",
                          {"name", "when", "group", "enter", "do", "exit", "actions", "meta", "remove"});
    model::Reaction result{.name = name(node, required(node, "a reaction", "name", key["name"])),
                           .when = condition(key["when"]),
                           .enter = texts(key["enter"]),
                           .run = texts(key["do"]),
                           .exit = texts(key["exit"]),
                           .actions = actions(key["actions"]),
                           .meta = json(key["meta"]),
                           .place = node.place()};
    result.remove = flag(key["remove"]);
    result.cleared = cleared(key, {"enter", "do", "exit", "actions"});
    if (const Node* group = key["group"]) result.group = text(group).text;
    return result;
  }

  model::Transition transition(const Node& node) {
    const Keys key = keys(node, "a transition",
                          {"on", "when", "to", "push", "pop", "else", "priority", "hold", "reenter",
                           "history", "clear_stack", "force", "do", "meta", "fade", "offset"});
    model::Transition result{
        .on = optional_text(key["on"]),
        .when = condition(key["when"]),
        .otherwise = optional_text(key["else"]),
        .priority =
            static_cast<std::int32_t>(integer(key["priority"], Int32::min(), Int32::max()).value_or(0)),
        .hold = flag(key["hold"]),
        .reenter = boolean(key["reenter"]),
        .history = static_cast<model::History>(choice(key["history"], history_names).value_or(0)),
        .clear_stack = flag(key["clear_stack"]),
        .run = texts(key["do"]),
        .meta = json(key["meta"]),
        .place = node.place()};
    result.force = flag(key["force"]);
    result.fade = amount(key["fade"]);
    result.offset = amount(key["offset"]);
    destination(key, result);
    return result;
  }

  void destination(const Keys& key, model::Transition& transition) {
    bool found = false;
    for (const model::Move move : {model::Move::to, model::Move::push, model::Move::pop}) {
      const Node* node = key[move_names[static_cast<std::size_t>(move)]];
      if (node == nullptr || (move == model::Move::pop && !boolean(node).value_or(true))) continue;
      if (std::exchange(found, true)) {
        error(node->key_place(), "a transition takes only one of 'to', 'push' and 'pop'");
        continue;
      }
      transition.move = move;
      if (move == model::Move::pop) continue;
      if (node->kind != Kind::object) {
        transition.target = optional_text(node);
        continue;
      }
      transition.targets = list(node, Kind::object, {}, parts(), &ModelReader::weighted_target);
      if (node->count_children() == 0)
        error(node->place(), "name a state, or give some weights, as in {\"Jab\": 3, \"Slam\": 1}");
    }
  }

  model::WeightedTarget weighted_target(const Node& node) { return {key_of(node), amount(&node)}; }

  /// A bool, or the name of one.
  Text switch_of(const Node* node) {
    if (node == nullptr || is_text(node)) return condition(node);
    return {boolean(node).value_or(false) ? "true" : "false", node->place()};
  }

  Text lock(const Node* node) {
    if (node == nullptr || is_text(node)) return condition(node);
    return boolean(node).value_or(false) ? Text{"true", node->place()} : Text{};
  }

  std::vector<model::State> states(const Node* node, std::size_t depth) {
    return list(node, Kind::array, Kind::object, states_,
                [this, depth](const Node& item) { return state(item, depth); });
  }

  model::State state(const Node& node, std::size_t depth) {
    const std::string_view owner = depth == 0 ? "a layer" : "a state";
    const Keys key = keys(node, owner,
                          {"name",
                           "states",
                           "initial",
                           "parallel",
                           depth == 0 ? "stack" : "instant",
                           "enter",
                           "do",
                           "exit",
                           "suspend",
                           "resume",
                           "actions",
                           "transitions",
                           "restart_on_restore",
                           "formerly",
                           "meta",
                           "locked",
                           "defer",
                           "include",
                           "with",
                           "remove",
                           "replace",
                           "play",
                           "speed",
                           "progress",
                           "cycle_offset",
                           "fade",
                           "weight",
                           "mask",
                           "additive",
                           "outgoing_events",
                           "mirror",
                           "sync",
                           "plays"});
    const bool outer_inherits = std::exchange(inherits_, inherits_ || key["include"] != nullptr);
    model::State result{.name = name(node, required(node, owner, "name", key["name"])),
                        .states = states(key["states"], depth + 1),
                        .initial = optional_text(key["initial"]),
                        .parallel = flag(key["parallel"]),
                        .instant = flag(key["instant"]),
                        .enter = texts(key["enter"]),
                        .run = texts(key["do"]),
                        .exit = texts(key["exit"]),
                        .actions = actions(key["actions"]),
                        .stack = count(key["stack"], limits::stack_depth),
                        .formerly = texts(key["formerly"]),
                        .meta = json(key["meta"]),
                        .place = node.place()};
    result.restart_on_restore = flag(key["restart_on_restore"]);
    result.locked = lock(key["locked"]);
    result.defer = texts(key["defer"]);
    result.include = optional_text(key["include"]);
    result.with = list(key["with"], Kind::object, {}, parts(), &ModelReader::constant);
    result.remove = flag(key["remove"]);
    each(key["replace"], Kind::array, [&](const Node& item) {
      result.replaces_transitions |= choice(&item, replaceable_keys).has_value();
    });
    result.cleared = cleared(key, {"parallel", "instant", "restart_on_restore", "enter", "do", "exit",
                                   "actions", "formerly", "locked", "defer", "additive", "outgoing_events"});
    result.play = motion(key["play"]);
    result.speed = amount(key["speed"]);
    result.progress = amount(key["progress"]);
    result.cycle_offset = amount(key["cycle_offset"]);
    result.fade = amount(key["fade"]);
    result.weight = amount(key["weight"]);
    result.mask = optional_text(key["mask"]);
    result.additive = flag(key["additive"]);
    result.outgoing_events = flag(key["outgoing_events"]);
    result.mirror = switch_of(key["mirror"]);
    result.sync = optional_text(key["sync"]);
    result.plays = list(key["plays"], Kind::object, {}, parts(), &ModelReader::synced_play);
    inherits_ = outer_inherits;
    if (const Node* suspend = key["suspend"]) result.suspend = texts(suspend);
    if (const Node* resume = key["resume"]) result.resume = texts(resume);
    result.transitions =
        list(key["transitions"], Kind::array, Kind::object, parts(), &ModelReader::transition);
    return result;
  }

  std::vector<model::Action> actions(const Node* node) {
    return list(node, Kind::array, Kind::object, parts(),
                [this](const Node& item) { return typed_object(item, "an action"); });
  }

  Quota states_{limits::states, "states"};
  Quota parameters_{limits::parameters, "parameters"};
  bool is_variant_ = false;
  /// Whether what is being read may be laid over something from another file.
  bool inherits_ = false;
};

}  // namespace

std::optional<Model> read_model(const Document& document, Report& report) {
  if (document.root() == nullptr) return std::nullopt;
  return ModelReader(report).read(*document.root());
}

Salvage salvage(std::string_view text, std::string name) {
  Result<std::string> decoded = decode(text, name);
  if (!decoded) return {.diagnostics = decoded.diagnostics()};
  const Source source(std::move(name), *std::move(decoded));
  Report report(source);
  std::optional<Model> model = read_model(Document(source, report), report);
  if (report.full()) model.reset();
  if (model) model->source = source;
  return {std::move(model), report.take()};
}

Result<Model> parse(std::string_view text, std::string name) {
  Salvage read = salvage(text, std::move(name));
  if (!read.model || has_errors(read.diagnostics)) return std::move(read.diagnostics);
  return std::move(*read.model);
}

}  // namespace flinch::io
