#include "offline/expand/relocate.hpp"

namespace flinch::detail {
namespace {

struct Relocator {
  template <class... Parts>
  void all(Parts&... parts) {
    (move(parts), ...);
  }
  template <class Item>
  void move(std::vector<Item>& items) {
    for (Item& item : items) move(item);
  }
  template <class Item>
  void move(std::optional<Item>& item) {
    if (item) move(*item);
  }

  void move(Place& place) const {
    if (place != Place::none) place = Place{static_cast<std::uint32_t>(place) + shift};
  }
  void move(model::Text& text) {
    move(text.place);
    text.scope = scope;
    weight.parts += text.empty() ? 0U : 1U;
    weight.bytes += text.text.size();
  }
  void move(Json& json) {
    if (json.is_null()) return;
    Place place = json.place();
    std::vector<Json> items = json.items();
    std::vector<Json::Member> members = json.members();
    all(place, items, members);
    if (!items.empty()) json = Json::array(std::move(items));
    if (!members.empty()) json = Json::object(std::move(members));
    json.set_place(place);
    ++weight.parts;
    weight.bytes += json.as_string().size();
  }
  void move(Json::Member& member) {
    all(member.value, member.place);
    weight.bytes += member.key.size();
  }

  void move(model::Constant& it) { all(it.name, it.value, it.place); }
  void move(model::Parameter& it) {
    all(it.name, it.formerly, it.meta, it.place, it.value_text, it.buffer_text, it.values);
  }
  void move(model::Action& it) { all(it.type, it.fields, it.meta, it.place); }
  void move(model::Decision& it) { all(it.name, it.type, it.fields, it.meta, it.place); }
  void move(model::MessageField& it) { all(it.name, it.values); }
  void move(model::Message& it) { all(it.name, it.fields, it.meta, it.place); }
  void move(model::Reaction& it) {
    all(it.name, it.when, it.enter, it.run, it.exit, it.actions, it.meta, it.place);
  }
  void move(model::ClipEvent& it) { all(it.name, it.at, it.until, it.meta, it.place); }
  void move(model::Clip& it) {
    all(it.name, it.length, it.frames, it.fps, it.events, it.source, it.file, it.meta, it.place);
  }
  void move(model::UsedClipFile& it) { move(it.path); }
  void move(model::Motion& it) { all(it.clip, it.by, it.points, it.meta, it.place); }
  void move(model::BlendPoint& it) {
    all(it.at, it.play, it.speed, it.weight, it.meta, it.place, it.cycle_offset);
  }
  void move(model::SyncedPlay& it) { all(it.state, it.play); }
  void move(model::WeightedTarget& it) { all(it.target, it.weight); }
  void move(model::Transition& it) {
    all(it.on, it.when, it.target, it.otherwise, it.run, it.meta, it.place, it.targets, it.fade, it.offset);
    ++weight.parts;
  }
  void move(model::State& it) {
    all(it.name, it.states, it.initial, it.enter, it.run, it.exit, it.suspend, it.resume, it.actions,
        it.transitions, it.formerly, it.meta, it.place, it.locked, it.defer, it.include, it.with, it.play,
        it.speed, it.progress, it.cycle_offset, it.fade, it.weight, it.mask, it.mirror, it.sync, it.plays);
  }

  std::uint32_t shift;
  std::uint32_t scope;
  Weight weight{};
};

}  // namespace

Weight relocate(Model& model, std::uint32_t shift, std::uint32_t scope) {
  Relocator relocator{shift, scope};
  relocator.all(model.constants, model.parameters, model.decisions, model.messages, model.reactions,
                model.layers, model.meta, model.extends, model.exits, model.clips, model.clip_files);
  return relocator.weight;
}

}  // namespace flinch::detail
