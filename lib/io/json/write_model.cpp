#include <utility>

#include "flinch/io.hpp"
#include "io/json/model_format.hpp"
#include "io/json/object_writer.hpp"
#include "io/json/printer.hpp"
#include "io/json/reader.hpp"
#include "io/json/write_playback.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::io {
namespace {

using model::Text;

Json to_json(const Text& text) { return placed(text.text, text.place); }
Json to_json(const model::UsedClipFile& file) { return to_json(file.path); }
Json to_json(const model::Action& action);
Json to_json(const model::Reaction& reaction);
Json to_json(const model::Transition& transition);
Json to_json(const model::State& state);

template <class Element>
Json list(const std::vector<Element>& elements) {
  std::vector<Json> items;
  items.reserve(elements.size());
  for (const Element& element : elements) items.push_back(to_json(element));
  return Json::array(std::move(items));
}

template <class Element, class Convert>
Json by_name(const std::vector<Element>& elements, Convert convert) {
  ObjectWriter object;
  for (const Element& element : elements) object.add(element.name.text, convert(element));
  return object.take();
}

Json to_json(const Value& value) {
  using boost::variant2::get_if;
  if (const auto* truth = get_if<bool>(&value)) return *truth;
  if (const auto* whole = get_if<std::int32_t>(&value)) return *whole;
  if (!boost::variant2::holds_alternative<float>(value)) return to_string(value);
  // The double that prints as the float does: 0.1, not 0.10000000149011612.
  const float real = *get_if<float>(&value);
  const std::optional<syntax::Number> shortest = syntax::read_number(syntax::spell(real));
  return shortest ? shortest->value : static_cast<double>(real);
}

/// Adds those that the object has no other value for.
Json with_cleared(Json object, const model::ClearedKeys& keys) {
  for (const std::string& key : keys) {
    const bool is_flag = key == "latch" || key == "parallel" || key == "instant" ||
                         key == "restart_on_restore" || key == "locked" || key == "additive" ||
                         key == "outgoing_events";
    if (object.find(key) == nullptr) object.set(key, is_flag ? Json{false} : Json::array());
  }
  return object;
}

Json constants_json(const std::vector<model::Constant>& constants) {
  return by_name(constants,
                 [](const model::Constant& constant) { return placed(constant.value, constant.place); });
}

Json message_field_json(const model::MessageField& field) {
  const std::string type(to_string(field.type));
  return field.values.empty() ? Json{type} : Json::object({{"type", type}, {"values", list(field.values)}});
}

Json parameter_json(const model::Parameter& parameter, const Source* source) {
  const std::string type(to_string(parameter.type));
  ObjectWriter object;
  if (!parameter.inherits_type) object.add("type", type);
  object.add_filled("values", list(parameter.values));
  if (parameter.value) object.add("value", to_json(*parameter.value));
  object.add_filled("value", to_json(parameter.value_text));
  if (parameter.buffer) object.add("buffer", *parameter.buffer);
  object.add_filled("buffer", to_json(parameter.buffer_text));
  object.add_flag("latch", parameter.latch);
  object.add_filled("formerly", list(parameter.formerly));
  object.add_given("meta", parameter.meta);
  Json json = with_cleared(object.take(), parameter.cleared);
  const auto at = static_cast<std::size_t>(parameter.place);
  const bool was_object = source != nullptr && at < source->text().size() && source->text()[at] == '{';
  return placed(
      json.members().size() > 1 || was_object || parameter.inherits_type ? std::move(json) : Json(type),
      parameter.place);
}

template <class Use>
Json typed_json(const Use& use) {
  ObjectWriter object;
  object.add_filled("type", to_json(use.type));
  for (const Json::Member& field : use.fields.members()) object.add(field.key, field.value);
  object.add_given("meta", use.meta);
  return placed(object.take(), use.place);
}

Json message_json(const model::Message& message) {
  ObjectWriter object;
  object.add_filled("fields", by_name(message.fields, message_field_json));
  object.add_given("meta", message.meta);
  return placed(object.take(), message.place);
}

Json to_json(const model::Action& action) { return typed_json(action); }

Json to_json(const model::Reaction& reaction) {
  ObjectWriter object;
  object.add("name", to_json(reaction.name));
  object.add_flag("remove", reaction.remove);
  object.add_filled("when", to_json(reaction.when));
  if (reaction.group) object.add("group", *reaction.group);
  object.add_filled("enter", list(reaction.enter));
  object.add_filled("do", list(reaction.run));
  object.add_filled("exit", list(reaction.exit));
  object.add_filled("actions", list(reaction.actions));
  object.add_given("meta", reaction.meta);
  return placed(with_cleared(object.take(), reaction.cleared), reaction.place);
}

Json destination_json(const model::Transition& transition) {
  if (transition.targets.empty()) return to_json(transition.target);
  ObjectWriter object;
  for (const model::WeightedTarget& option : transition.targets)
    object.add(option.target.text, number_json(option.weight));
  return object.take();
}

Json to_json(const model::Transition& transition) {
  ObjectWriter object;
  object.add_filled("on", to_json(transition.on));
  object.add_filled("when", to_json(transition.when));
  if (transition.move == model::Move::to) object.add_filled("to", destination_json(transition));
  if (transition.move == model::Move::push) object.add("push", destination_json(transition));
  object.add_flag("pop", transition.move == model::Move::pop);
  object.add_filled("else", to_json(transition.otherwise));
  if (transition.priority != 0) object.add("priority", transition.priority);
  object.add_flag("hold", transition.hold);
  object.add_flag("force", transition.force);
  if (transition.reenter) object.add("reenter", *transition.reenter);
  if (transition.history != model::History::none) {
    object.add("history", std::string(history_names[static_cast<std::size_t>(transition.history)]));
  }
  object.add_flag("clear_stack", transition.clear_stack);
  object.add_filled("fade", number_json(transition.fade));
  object.add_filled("offset", number_json(transition.offset));
  object.add_filled("do", list(transition.run));
  object.add_given("meta", transition.meta);
  return placed(object.take(), transition.place);
}

Json to_json(const model::State& state) {
  ObjectWriter object;
  object.add("name", to_json(state.name));
  object.add_flag("remove", state.remove);
  object.add_filled("include", to_json(state.include));
  object.add_filled("with", constants_json(state.with));
  if (state.replaces_transitions) object.add("replace", Json::array({"transitions"}));
  object.add_filled("formerly", list(state.formerly));
  object.add_filled("initial", to_json(state.initial));
  object.add_flag("parallel", state.parallel);
  object.add_flag("instant", state.instant);
  object.add_flag("restart_on_restore", state.restart_on_restore);
  if (state.stack) object.add("stack", std::int64_t{*state.stack});
  object.add_filled("defer", list(state.defer));
  if (!state.locked.empty())
    object.add("locked",
               state.locked.text == "true" ? placed(true, state.locked.place) : to_json(state.locked));
  object.add_filled("sync", to_json(state.sync));
  object.add_filled("fade", number_json(state.fade));
  object.add_filled("weight", number_json(state.weight));
  object.add_filled("mask", to_json(state.mask));
  object.add_flag("additive", state.additive);
  object.add_flag("outgoing_events", state.outgoing_events);
  object.add_filled("play", motion_json(state.play));
  object.add_filled("speed", number_json(state.speed));
  object.add_filled("progress", number_json(state.progress));
  object.add_filled("cycle_offset", number_json(state.cycle_offset));
  if (state.mirror.text == "true" || state.mirror.text == "false") {
    object.add("mirror", placed(state.mirror.text == "true", state.mirror.place));
  } else {
    object.add_filled("mirror", to_json(state.mirror));
  }
  object.add_filled("plays", plays_json(state.plays));
  object.add_filled("enter", list(state.enter));
  object.add_filled("do", list(state.run));
  object.add_filled("exit", list(state.exit));
  if (state.suspend) object.add("suspend", list(*state.suspend));
  if (state.resume) object.add("resume", list(*state.resume));
  object.add_filled("actions", list(state.actions));
  object.add_filled("transitions", list(state.transitions));
  object.add_given("meta", state.meta);
  object.add_filled("states", list(state.states));
  return placed(with_cleared(object.take(), state.cleared), state.place);
}

Json model_json(const Model& model, const Source* source) {
  ObjectWriter object;
  object.add("flinch", format_version);
  object.add_filled("extends", to_json(model.extends));
  object.add_filled("exits", list(model.exits));
  if (model.queue) object.add("queue", std::int64_t{*model.queue});
  if (model.frame_rate) object.add("frame_rate", *model.frame_rate);
  object.add_filled("constants", constants_json(model.constants));
  object.add_filled("parameters", by_name(model.parameters, [source](const model::Parameter& parameter) {
                      return parameter_json(parameter, source);
                    }));
  object.add_filled("decisions", by_name(model.decisions, typed_json<model::Decision>));
  object.add_filled("messages", by_name(model.messages, message_json));
  object.add_filled("clip_files", list(model.clip_files));
  object.add_filled("clips", by_name(model.clips, [](const model::Clip& clip) {
                      return with_cleared(clip_json(clip), clip.cleared);
                    }));
  object.add_filled("reactions", list(model.reactions));
  object.add_filled("layers", list(model.layers));
  object.add_given("meta", model.meta);
  return object.take();
}

}  // namespace

std::string to_text(const Model& model) {
  if (&as_written(model) != &model) return to_text(as_written(model));
  const Source* source = model.source ? &*model.source : nullptr;
  const Json wanted = model_json(model, source);
  if (source == nullptr) return print_file(wanted);
  Report ignored(*source);
  const Document document(*source, ignored);
  const std::optional<Model> loaded = read_model(document, ignored);
  if (!loaded) return print_file(wanted);
  const Json meaning = model_json(*loaded, source);
  return print_file(wanted, Original(source->text(), document, meaning));
}

Result<void> save(const Model& model, const std::string& path) {
  if (&as_written(model) != &model) {
    return Diagnostic{
        .message =
            "not saved, since this model has other files merged into it; edit and save as_written(model)",
        .file = path};
  }
  const std::string text = to_text(model);
  Diagnostics errors = salvage(text, path).diagnostics;
  if (!has_errors(errors)) return write_file(path, text);
  for (Diagnostic& error : errors) {
    error.message = "not saved, since it would not load: " + error.message;
    error.place = Place::none;
  }
  return errors;
}

}  // namespace flinch::io
