#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <utility>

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

Text key_of(const Node& member) { return {std::string(member.key), member.key_place()}; }

class ModelReader : Reader {
 public:
  using Reader::Reader;

  std::optional<Model> read(const Node& root) {
    if (!version(root, "flinch", "a definition")) return std::nullopt;
    const Keys key = keys(
        root, "a definition",
        {"flinch", "parameters", "decisions", "messages", "reactions", "layers", "queue", "meta", "$schema"});
    text(key["$schema"]);
    Model model;
    each(key["parameters"], Kind::object,
         [&](const Node& node) { model.parameters.push_back(parameter(node)); });
    each_object(key["decisions"], Kind::object, [&](const Node& node) {
      model::Action use = typed_object(node, "a decision");
      model.decisions.push_back(
          {key_of(node), std::move(use.type), std::move(use.fields), std::move(use.meta), use.place});
    });
    each_object(key["messages"], Kind::object,
                [&](const Node& node) { model.messages.push_back(message(node)); });
    each_object(key["reactions"], Kind::array,
                [&](const Node& node) { model.reactions.push_back(reaction(node)); });
    model.layers = states(key["layers"], 0);
    model.queue = count(key["queue"], limits::queue);
    model.meta = json(key["meta"]);
    if (states_ > limits::states) return std::nullopt;
    return model;
  }

 private:
  model::Parameter parameter(const Node& node) {
    model::Parameter result{.name = key_of(node), .place = node.place()};
    if (node.kind != Kind::object) {
      result.type = static_cast<ParameterType>(choice(&node, parameter_type_names).value_or(0));
      return result;
    }
    const Keys key = keys(node, "a parameter", {"type", "value", "buffer", "latch", "formerly", "meta"});
    if (const auto type = choice(required(node, "a parameter", "type", key["type"]), parameter_type_names)) {
      result.type = static_cast<ParameterType>(*type);
      if (const Node* given = key["value"]) result.value = value(*given, result.type);
      if (const auto buffer = number(key["buffer"])) result.buffer = buffer->value;
      result.latch = flag(key["latch"]);
    }
    result.formerly = texts(key["formerly"]);
    result.meta = json(key["meta"]);
    return result;
  }

  std::optional<Value> value(const Node& node, ParameterType type) {
    if (type == ParameterType::trigger) {
      error(node.key_place(), "a trigger has no 'value'");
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
  model::Action typed_object(const Node& node, std::string_view owner) {
    model::Action result{.place = node.place()};
    const Node* type = find_member(node, "type");
    std::vector<Json::Member> fields;
    each(&node, Kind::object, [&](const Node& member) {
      if (&member == type) return;
      if (type == nullptr && misspells_type(member, owner)) {
        type = &member;
      } else if (member.key == "meta") {
        result.meta = json(&member);
      } else {
        fields.push_back({std::string(member.key), json(&member), member.key_place()});
      }
    });
    result.type = name(node, required(node, owner, "type", type));
    if (!fields.empty()) result.fields = Json::object(std::move(fields));
    result.fields.set_place(node.place());
    return result;
  }

  bool misspells_type(const Node& member, std::string_view owner) {
    detail::Suggestion suggestion(member.key);
    suggestion.consider("type");
    if (suggestion.nearest().empty()) return false;
    error(member.key_place(),
          "unknown key " + cite(member.key) + " in " + std::string(owner) + suggestion.hint());
    return true;
  }

  model::Message message(const Node& node) {
    const Keys key = keys(node, "a message", {"fields", "meta"});
    model::Message result{.name = key_of(node), .meta = json(key["meta"]), .place = node.place()};
    each(key["fields"], Kind::object, [&](const Node& field) {
      const auto type = choice(&field, std::span(parameter_type_names).first(3));
      result.fields.push_back({key_of(field), static_cast<ParameterType>(type.value_or(0))});
    });
    return result;
  }

  model::Reaction reaction(const Node& node) {
    const Keys key =
        keys(node, "a reaction", {"name", "when", "group", "enter", "do", "exit", "actions", "meta"});
    model::Reaction result{.name = name(node, required(node, "a reaction", "name", key["name"])),
                           .when = optional_text(key["when"]),
                           .enter = texts(key["enter"]),
                           .run = texts(key["do"]),
                           .exit = texts(key["exit"]),
                           .actions = actions(key["actions"]),
                           .meta = json(key["meta"]),
                           .place = node.place()};
    if (const Node* group = key["group"]) result.group = text(group).text;
    return result;
  }

  model::Transition transition(const Node& node) {
    const Keys key = keys(node, "a transition",
                          {"on", "when", "to", "push", "pop", "else", "priority", "hold", "reenter",
                           "history", "clear_stack", "do", "meta"});
    model::Transition result{
        .on = optional_text(key["on"]),
        .when = optional_text(key["when"]),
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
      if (move != model::Move::pop) transition.target = text(node);
    }
  }

  std::vector<model::State> states(const Node* list, std::size_t depth) {
    std::vector<model::State> result;
    each_object(list, Kind::array, [&](const Node& node) {
      result.reserve(std::min<std::size_t>(list->children, limits::states));
      if (++states_ == limits::states + 1) {
        error(node.place(), "a definition has at most " + std::to_string(limits::states) + " states");
      } else if (states_ <= limits::states) {
        result.push_back(state(node, depth));
      }
    });
    return result;
  }

  model::State state(const Node& node, std::size_t depth) {
    const std::string_view owner = depth == 0 ? "a layer" : "a state";
    const Keys key = keys(
        node, owner,
        {"name", "states", "initial", "parallel", depth == 0 ? "stack" : "instant", "enter", "do", "exit",
         "suspend", "resume", "actions", "transitions", "restart_on_restore", "formerly", "meta"});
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
    if (const Node* suspend = key["suspend"]) result.suspend = texts(suspend);
    if (const Node* resume = key["resume"]) result.resume = texts(resume);
    each_object(key["transitions"], Kind::array,
                [&](const Node& item) { result.transitions.push_back(transition(item)); });
    return result;
  }

  std::vector<model::Action> actions(const Node* list) {
    std::vector<model::Action> result;
    each_object(list, Kind::array,
                [&](const Node& node) { result.push_back(typed_object(node, "an action")); });
    return result;
  }

  std::vector<Text> texts(const Node* list) {
    std::vector<Text> result;
    each(list, Kind::array, [&](const Node& item) {
      if (is(&item, Kind::string, "a string")) result.push_back(text(&item));
    });
    return result;
  }

  /// A missing name has its owner's place, where it was reported.
  Text name(const Node& owner, const Node* node) {
    return node != nullptr ? text(node) : Text("", owner.place());
  }

  /// In a model, empty means absent; so an empty `when` would silently mean "always".
  Text optional_text(const Node* node) {
    if (node != nullptr && node->kind == Kind::string && node->text.empty()) {
      error(node->place(), cite(node->key) + " is empty; fill it in or leave it out");
    }
    return text(node);
  }

  bool flag(const Node* node) { return boolean(node).value_or(false); }

  std::optional<std::uint32_t> count(const Node* node, std::size_t most) {
    const std::optional<std::int64_t> whole = integer(node, 0, static_cast<std::int64_t>(most));
    return whole ? std::optional(static_cast<std::uint32_t>(*whole)) : std::nullopt;
  }

  std::size_t states_ = 0;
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

Result<Model> load(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.diagnostics();
  return parse(*bytes, path);
}

}  // namespace flinch::io
