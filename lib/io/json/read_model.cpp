#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <type_traits>
#include <utility>

#include "base/spelling.hpp"
#include "base/suggest.hpp"
#include "flinch/io.hpp"
#include "io/encoding.hpp"
#include "io/json/model_format.hpp"
#include "io/json/reader.hpp"

namespace flinch::io {
namespace {

using detail::cite;
using model::Text;
using Kind = Node::Kind;
using Int32 = std::numeric_limits<std::int32_t>;

Text key_of(const Node& member) { return {std::string(member.key()), member.key_place()}; }

bool is_text(const Node* node) { return node != nullptr && node->kind == Kind::string; }

class ModelReader : Reader {
 public:
  using Reader::Reader;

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
    model.constants = list(key["constants"], Kind::object, {}, parts_, &ModelReader::constant);
    if (const auto rate = number(key["frame_rate"])) {
      if (rate->value <= 0) mismatch(*key["frame_rate"], "above 0");
      model.frame_rate = rate->value;
    }
    model.parameters = list(key["parameters"], Kind::object, {}, parameters_, &ModelReader::parameter);
    model.decisions = list(key["decisions"], Kind::object, Kind::object, parts_, &ModelReader::decision);
    model.messages = list(key["messages"], Kind::object, Kind::object, parts_, &ModelReader::message);
    for (Text& path : texts(key["clip_files"])) model.clip_files.push_back({std::move(path)});
    model.clips = list(key["clips"], Kind::object, Kind::object, parts_, &ModelReader::clip);
    model.reactions = list(key["reactions"], Kind::array, Kind::object, parts_, &ModelReader::reaction);
    model.layers = states(key["layers"], 0);
    model.queue = count(key["queue"], limits::queue);
    model.meta = json(key["meta"]);
    if (past_limit_) return std::nullopt;
    return model;
  }

 private:
  /// How much of something the whole file may have.
  struct Quota {
    std::size_t most;
    std::string_view of;
    std::size_t used = 0;
  };

  /// Once past any limit, nothing more is taken.
  bool take(Quota& quota, std::size_t amount, const Node& node) {
    if (past_limit_) return false;
    quota.used += amount;
    past_limit_ = quota.used > quota.most;
    if (past_limit_)
      error(node.place(),
            "a definition has at most " + std::to_string(quota.most) + ' ' + std::string(quota.of));
    return !past_limit_;
  }

  template <class Read>
  using ListOf = std::vector<std::invoke_result_t<Read, ModelReader*, const Node&>>;

  /// Reads each child that is of the kind `wanted`, or of any kind without one.
  template <class Read>
  ListOf<Read> list(const Node* node, Kind kind, std::optional<Kind> wanted, Quota& quota, Read read_child) {
    ListOf<Read> result;
    if (node != nullptr && !past_limit_)
      result.reserve(std::min(node->count_children(), quota.most - quota.used));
    each(node, kind, [&](const Node& child) {
      const Kind needed = wanted.value_or(child.kind);
      if (!is(&child, needed, needed == Kind::string ? "a string" : "an object in { }")) return;
      if (take(quota, 1, child)) result.push_back(std::invoke(read_child, this, child));
    });
    return result;
  }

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
    result.fields = list(key["fields"], Kind::object, {}, parts_, &ModelReader::message_field);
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
      transition.targets = list(node, Kind::object, {}, parts_, &ModelReader::weighted_target);
      if (node->count_children() == 0)
        error(node->place(), "name a state, or give some weights, as in {\"Jab\": 3, \"Slam\": 1}");
    }
  }

  model::WeightedTarget weighted_target(const Node& node) { return {key_of(node), amount(&node)}; }

  /// A number, or text that stands for one.
  Text amount(const Node* node) {
    if (node == nullptr || is_text(node)) return condition(node);
    const Json number = json(node);
    if (!number.is_number()) mismatch(*node, "a number, or an expression in quotes");
    return {syntax::spell(number.as_number()), node->place()};
  }

  /// One alone, or a list.
  std::vector<Text> amounts(const Node* node) {
    if (node != nullptr && node->kind != Kind::array) return {amount(node)};
    return list(node, Kind::array, {}, parts_,
                [](ModelReader* reader, const Node& item) { return reader->amount(&item); });
  }

  model::Clip clip(const Node& node) {
    const Keys key =
        keys(node, "a clip", {"length", "frames", "fps", "loop", "events", "source", "file", "meta"});
    const bool has_list = key["frames"] != nullptr && key["frames"]->kind == Kind::array;
    return {.name = key_of(node),
            .length = amount(key["length"]),
            .frames = amounts(has_list ? key["frames"] : nullptr),
            .frame_count = count(has_list ? nullptr : key["frames"], limits::frames),
            .fps = amount(key["fps"]),
            .loop = boolean(key["loop"]),
            .events = list(key["events"], Kind::array, Kind::object, parts_, &ModelReader::event),
            .source = optional_text(key["source"]),
            .file = optional_text(key["file"]),
            .meta = json(key["meta"]),
            .place = node.place(),
            .cleared = key["events"] != nullptr && key["events"]->count_children() == 0
                           ? model::ClearedKeys{"events"}
                           : model::ClearedKeys{}};
  }

  model::ClipEvent event(const Node& node) {
    const Keys key = keys(node, "an event", {"name", "at", "frame", "until", "until_frame", "meta"});
    return {name(node, required(node, "an event", "name", key["name"])),
            amount(key["at"]),
            count(key["frame"], limits::frames),
            amount(key["until"]),
            count(key["until_frame"], limits::frames),
            json(key["meta"]),
            node.place()};
  }

  model::Motion motion(const Node* node) {
    if (node == nullptr) return {};
    if (is_text(node)) return {.clip = optional_text(node), .place = node->place()};
    if (!is(node, Kind::object, "a clip's name, or a blend in { }")) return {};
    const Keys key = keys(*node, "a blend", {"blend", "by", "points", "nearest", "normalize", "meta"});
    return {.blend = static_cast<model::Blend>(
                choice(required(*node, "a blend", "blend", key["blend"]), blend_names).value_or(0)),
            .by = amounts(key["by"]),
            .points = list(key["points"], Kind::array, Kind::object, parts_, &ModelReader::point),
            .nearest = flag(key["nearest"]),
            .normalize = flag(key["normalize"]),
            .meta = json(key["meta"]),
            .place = node->place()};
  }

  model::BlendPoint point(const Node& node) {
    const Keys key =
        keys(node, "a point", {"at", "play", "speed", "weight", "cycle_offset", "mirror", "meta"});
    return {amounts(key["at"]),          motion(required(node, "a point", "play", key["play"])),
            amount(key["speed"]),        amount(key["weight"]),
            json(key["meta"]),           node.place(),
            amount(key["cycle_offset"]), flag(key["mirror"])};
  }

  model::SyncedPlay synced_play(const Node& node) { return {key_of(node), motion(&node)}; }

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
                [depth](ModelReader* reader, const Node& item) { return reader->state(item, depth); });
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
    result.with = list(key["with"], Kind::object, {}, parts_, &ModelReader::constant);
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
    result.plays = list(key["plays"], Kind::object, {}, parts_, &ModelReader::synced_play);
    inherits_ = outer_inherits;
    if (const Node* suspend = key["suspend"]) result.suspend = texts(suspend);
    if (const Node* resume = key["resume"]) result.resume = texts(resume);
    result.transitions =
        list(key["transitions"], Kind::array, Kind::object, parts_, &ModelReader::transition);
    return result;
  }

  std::vector<model::Action> actions(const Node* node) {
    return list(node, Kind::array, Kind::object, parts_, [](ModelReader* reader, const Node& item) {
      return reader->typed_object(item, "an action");
    });
  }

  std::vector<Text> texts(const Node* node) {
    return list(node, Kind::array, Kind::string, parts_,
                [](ModelReader* reader, const Node& item) { return reader->text(&item); });
  }

  Text condition(const Node* node) {
    if (node == nullptr) return {};
    Quota alone{limits::condition_bytes, "bytes in one condition"};
    const std::size_t bytes = node->text().size();
    return take(alone, bytes, *node) && take(conditions_, bytes, *node) ? optional_text(node) : Text();
  }

  /// A missing name has its owner's place, where it was reported.
  Text name(const Node& owner, const Node* node) {
    return node != nullptr ? text(node) : Text("", owner.place());
  }

  /// In a model, empty means absent; so an empty `when` would silently mean "always".
  Text optional_text(const Node* node) {
    if (node != nullptr && node->kind == Kind::string && node->text().empty()) {
      error(node->place(), cite(node->key()) + " is empty; fill it in or leave it out");
    }
    return text(node);
  }

  bool flag(const Node* node) { return boolean(node).value_or(false); }

  std::optional<std::uint32_t> count(const Node* node, std::size_t most) {
    const std::optional<std::int64_t> whole = integer(node, 0, static_cast<std::int64_t>(most));
    return whole ? std::optional(static_cast<std::uint32_t>(*whole)) : std::nullopt;
  }

  Quota states_{limits::states, "states"};
  Quota parameters_{limits::parameters, "parameters"};
  Quota parts_{limits::parts, "reactions, transitions, actions, effects and other such parts"};
  Quota conditions_{limits::all_conditions_bytes, "bytes of conditions"};
  bool past_limit_ = false;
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
