#include "editor/editing/walk.hpp"

#include "editor/editing/elements.hpp"

namespace flinch::ui {
namespace {

class Walker {
 public:
  explicit Walker(const ModelVisitor& visitor) : visitor_(visitor) {}

  void file(Model& model) {
    texts(Role::other, model.extends, model.exits);
    for (model::UsedClipFile& used : model.clip_files) texts(Role::other, used.path);
    if (visitor_.meta) visitor_.meta(element_, model.meta);
    for_each_list([&](Selection::Kind kind, auto list) {
      for (std::size_t index = 0; index < (model.*list).size(); ++index) {
        element_ = {kind, index};
        texts(Role::name, (model.*list)[index].name);
        visit((model.*list)[index]);
      }
    });
    for (model::State& layer : model.layers) visit(layer);
  }

 private:
  void text(Role role, model::Text& one) {
    if (visitor_.text) visitor_.text(element_, role, one);
  }
  void text(Role role, std::vector<model::Text>& list) {
    for (model::Text& one : list) text(role, one);
  }
  void text(Role role, std::optional<model::Effects>& list) {
    if (list) text(role, *list);
  }
  template <class... Texts>
  void texts(Role role, Texts&... all) {
    (text(role, all), ...);
  }

  template <class Object>
  void object(Object& it) {
    if (visitor_.place) visitor_.place(element_, it.place);
    if (visitor_.meta) visitor_.meta(element_, it.meta);
  }

  template <class Use>
  void typed(TypeKind kind, Use& it) {
    object(it);
    texts(Role::other, it.type);
    if (visitor_.fields) visitor_.fields(element_, kind, it.type.text, it.fields);
  }

  template <class Owner>
  void behaviour(Owner& it) {
    object(it);
    texts(Role::effect, it.enter, it.run, it.exit);
    for (model::Action& action : it.actions) typed(TypeKind::action, action);
  }

  void visit(model::Constant& it) {
    if (visitor_.place) visitor_.place(element_, it.place);
    if (visitor_.constant) visitor_.constant(element_, it);
  }

  void visit(model::Parameter& it) {
    object(it);
    texts(Role::expression, it.value_text, it.buffer_text);
    texts(Role::other, it.values, it.formerly);
  }

  void visit(model::Decision& it) { typed(TypeKind::decision, it); }

  void visit(model::Message& it) {
    object(it);
    for (model::MessageField& field : it.fields) texts(Role::other, field.name, field.values);
  }

  void visit(model::Clip& it) {
    object(it);
    texts(Role::expression, it.length, it.frames, it.fps);
    texts(Role::other, it.source, it.file);
    for (std::size_t index = 0; index < it.events.size(); ++index) {
      model::ClipEvent& event = it.events[index];
      element_ = {Selection::Kind::event, element_.index, index};
      object(event);
      texts(Role::name, event.name);
      texts(Role::expression, event.at, event.until);
    }
  }

  void visit(model::Reaction& it) {
    texts(Role::condition, it.when);
    behaviour(it);
  }

  void visit(model::Motion& it) {
    object(it);
    texts(Role::clip, it.clip);
    texts(Role::expression, it.by);
    for (model::BlendPoint& point : it.points) {
      object(point);
      texts(Role::expression, point.at, point.speed, point.weight, point.cycle_offset);
      visit(point.play);
    }
  }

  void visit(model::Transition& it) {
    object(it);
    texts(Role::message, it.on);
    texts(Role::condition, it.when);
    texts(Role::target, it.target, it.otherwise);
    for (model::WeightedTarget& option : it.targets) {
      texts(Role::target, option.target);
      texts(Role::expression, option.weight);
    }
    texts(Role::effect, it.run);
    texts(Role::expression, it.fade, it.offset);
  }

  void visit(model::State& it) {
    element_ = {Selection::Kind::state, states_++};
    texts(Role::name, it.name);
    behaviour(it);
    texts(Role::effect, it.suspend, it.resume);
    texts(Role::condition, it.locked);
    texts(Role::message, it.defer);
    texts(Role::expression, it.speed, it.progress, it.cycle_offset, it.fade, it.weight, it.mirror);
    texts(Role::other, it.initial, it.formerly, it.include, it.mask, it.sync);
    for (model::Constant& given : it.with) {
      texts(Role::other, given.name);
      visit(given);
    }
    visit(it.play);
    for (model::SyncedPlay& entry : it.plays) {
      texts(Role::other, entry.state);
      visit(entry.play);
    }
    for (std::size_t index = 0; index < it.transitions.size(); ++index) {
      element_ = {Selection::Kind::transition, element_.index, index};
      visit(it.transitions[index]);
    }
    for (model::State& child : it.states) visit(child);
  }

  const ModelVisitor& visitor_;
  Selection element_;
  std::size_t states_ = 0;
};

void visit_tree(model::State& state, const std::function<void(model::State&)>& visit) {
  visit(state);
  for (model::State& child : state.states) visit_tree(child, visit);
}

}  // namespace

void walk(Model& model, const ModelVisitor& visitor) { Walker{visitor}.file(model); }

void for_each_state(Model& model, const std::function<void(model::State&)>& visit) {
  for (model::State& layer : model.layers) visit_tree(layer, visit);
}

}  // namespace flinch::ui
