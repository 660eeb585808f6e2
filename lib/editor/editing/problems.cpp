#include "editor/editing/problems.hpp"

#include <algorithm>

namespace flinch::ui {
namespace {

using Kind = Selection::Kind;

/// With no file to point into, the compiler begins with `in state 'Body/Idle': `.
std::string without_owner(const std::string& message) {
  const std::size_t end = message.find("': ");
  return message.starts_with("in ") && end != std::string::npos ? message.substr(end + 3) : message;
}

/// Walks a model and its copy together. A place in the copy is an index into `sites`.
class Numbering {
 public:
  Numbering(const Model& model, Model& copy) {
    copy.source.reset();
    copy.extends.place = next();
    for (model::Text& exit : copy.exits) exit.place = copy.extends.place;
    for (model::Constant& constant : copy.constants)
      constant.name.place = constant.place = copy.extends.place;
    each(Kind::parameter, model.parameters, copy.parameters, [&](const auto&, model::Parameter& parameter) {
      for (model::Text& former : parameter.formerly) former.place = parameter.place;
      for (model::Text& value : parameter.values) value.place = parameter.place;
      parameter.value_text.place = parameter.buffer_text.place = parameter.place;
    });
    each(Kind::decision, model.decisions, copy.decisions, [&](const auto&, model::Decision& decision) {
      decision.type.place = decision.place;
      decision.fields = with_place(decision.fields, decision.place);
    });
    each(Kind::message, model.messages, copy.messages, [&](const auto&, model::Message& message) {
      for (model::MessageField& field : message.fields) {
        field.name.place = message.place;
        for (model::Text& value : field.values) value.place = message.place;
      }
    });
    each(Kind::reaction, model.reactions, copy.reactions, [&](const auto& from, model::Reaction& reaction) {
      number(from.when, reaction.when);
      number_behaviour(from, reaction);
    });
    number(model.layers, copy.layers);
  }

  std::vector<Problem> sites;

 private:
  Place next(const void* field = nullptr) {
    sites.push_back({.element = element_, .field = field});
    return static_cast<Place>(sites.size() - 1);
  }

  template <class Element, class Rest>
  void each(Kind kind, const std::vector<Element>& from, std::vector<Element>& to, const Rest& rest) {
    for (std::size_t index = 0; index < from.size(); ++index) {
      element_ = {kind, index};
      to[index].name.place = to[index].place = next();
      rest(from[index], to[index]);
    }
  }

  template <class Item>
  void number(const std::vector<Item>& from, std::vector<Item>& to) {
    for (std::size_t index = 0; index < from.size(); ++index) number(from[index], to[index]);
  }

  void number(const model::Text& from, model::Text& to) { to.place = next(&from); }

  void number(const model::Action& from, model::Action& to) {
    to.type.place = to.place = next(&from);
    to.fields = with_place(from.fields, to.place);
  }

  template <class Owner>
  void number_behaviour(const Owner& from, Owner& to) {
    number(from.enter, to.enter);
    number(from.run, to.run);
    number(from.exit, to.exit);
    number(from.actions, to.actions);
  }

  void number(const model::State& from, model::State& to) {
    element_ = {Kind::state, states_++};
    to.name.place = to.initial.place = to.place = next();
    for (model::Text& former : to.formerly) former.place = to.place;
    to.include.place = to.place;
    for (model::Text& message : to.defer) message.place = to.place;
    for (model::Constant& given : to.with) given.name.place = given.place = to.place;
    number(from.locked, to.locked);
    number_behaviour(from, to);
    if (from.suspend) number(*from.suspend, *to.suspend);
    if (from.resume) number(*from.resume, *to.resume);
    for (std::size_t index = 0; index < from.transitions.size(); ++index) {
      element_ = {Kind::transition, element_.index, index};
      const model::Transition& original = from.transitions[index];
      model::Transition& transition = to.transitions[index];
      transition.place = next();
      for (model::WeightedTarget& option : transition.targets)
        option.target.place = option.weight.place = transition.place;
      number(original.on, transition.on);
      number(original.when, transition.when);
      number(original.target, transition.target);
      number(original.otherwise, transition.otherwise);
      number(original.run, transition.run);
    }
    number(from.states, to.states);
  }

  Selection element_;
  std::size_t states_ = 0;
};

}  // namespace

Json with_place(const Json& json, Place place) {
  std::vector<Json> items;
  for (const Json& item : json.items()) items.push_back(with_place(item, place));
  std::vector<Json::Member> members;
  for (const Json::Member& member : json.members())
    members.push_back({member.key, with_place(member.value, place), place});
  Json result = !items.empty()     ? Json::array(std::move(items))
                : !members.empty() ? Json::object(std::move(members))
                                   : json;
  result.set_place(place);
  return result;
}

Problems find_problems(const Model& model, const std::function<Diagnostics(Model)>& compile) {
  Model copy = model;
  const Numbering numbering{model, copy};
  Problems problems;
  for (Diagnostic& diagnostic : compile(copy)) {
    const auto site = static_cast<std::size_t>(diagnostic.place);
    Problem& problem =
        problems.emplace_back(site < numbering.sites.size() ? numbering.sites[site] : Problem{});
    problem.severity = diagnostic.severity;
    problem.message =
        problem.element.kind == Kind::none ? diagnostic.message : without_owner(diagnostic.message);
    if (diagnostic.line != 0)
      problem.message.insert(0, diagnostic.file + ':' + std::to_string(diagnostic.line) + ": ");
    problem.offset = diagnostic.offset;
  }
  std::stable_partition(problems.begin(), problems.end(),
                        [](const Problem& p) { return p.severity == Severity::error; });
  return problems;
}

}  // namespace flinch::ui
