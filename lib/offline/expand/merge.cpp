#include "offline/expand/merge.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <unordered_set>

#include "flinch/limits.hpp"

namespace flinch::detail {
namespace {

bool is_given(bool flag) { return flag; }
template <class T>
bool is_given(const std::optional<T>& value) {
  return value.has_value();
}
template <class T>
bool is_given(const T& text_or_list) {
  return !text_or_list.empty();
}

template <class Element>
struct Overlay {
  /// `key` is given for what a file can clear.
  template <class T>
  void take(T Element::*member, std::string_view key = {}) const {
    if (is_given(later.*member) || std::ranges::find(later.cleared, key) != later.cleared.end())
      earlier.*member = std::move(later.*member);
  }

  /// What reactions and states have in common.
  void take_behaviour() const {
    take(&Element::enter, "enter");
    take(&Element::run, "do");
    take(&Element::exit, "exit");
    take(&Element::actions, "actions");
    merge(earlier.meta, later.meta);
  }

  Element& earlier;
  Element& later;
};

/// By each state's name as it is written.
void merge_plays(std::vector<model::SyncedPlay>& earlier, std::vector<model::SyncedPlay>& later) {
  std::unordered_set<std::string_view> replaced;
  for (const model::SyncedPlay& entry : later) replaced.insert(entry.state.text);
  std::erase_if(earlier, [&](const model::SyncedPlay& entry) { return replaced.contains(entry.state.text); });
  std::ranges::move(later, std::back_inserter(earlier));
}

}  // namespace

void merge(Json& earlier, const Json& later) {
  if (earlier.kind() != Json::Kind::object || later.kind() != Json::Kind::object) {
    if (!later.is_null()) earlier = later;
    return;
  }
  std::vector<Json::Member> members = earlier.members();
  std::unordered_map<std::string_view, std::size_t> places;
  for (const Json::Member& member : earlier.members()) places.emplace(member.key, places.size());
  for (const Json::Member& member : later.members()) {
    if (const auto found = places.find(member.key); found != places.end()) {
      merge(members[found->second].value, member.value);
    } else {
      members.push_back(member);
    }
  }
  earlier = Json::object(std::move(members));
  earlier.set_place(later.place());
}

void merge(model::Constant& earlier, model::Constant& later) { earlier = std::move(later); }

void merge(model::Parameter& earlier, model::Parameter& later) {
  using model::Parameter;
  if (!later.inherits_type && later.type != earlier.type) {
    earlier = std::move(later);
    return;
  }
  const Overlay<Parameter> overlay{earlier, later};
  if (later.value || !later.value_text.empty()) {
    earlier.value = later.value;
    earlier.value_text = std::move(later.value_text);
  }
  // A trigger has a buffer or a latch, so either takes the place of the other.
  if (later.buffer || !later.buffer_text.empty() || later.latch) {
    earlier.buffer = later.buffer;
    earlier.buffer_text = std::move(later.buffer_text);
    earlier.latch = false;
  }
  overlay.take(&Parameter::latch, "latch");
  overlay.take(&Parameter::values);
  overlay.take(&Parameter::formerly, "formerly");
  merge(earlier.meta, later.meta);
  earlier.place = later.place;
}

void merge(model::Decision& earlier, model::Decision& later) {
  if (!later.type.empty() && later.type.text != earlier.type.text) {
    earlier = std::move(later);
    return;
  }
  merge(earlier.fields, later.fields);
  merge(earlier.meta, later.meta);
}

void merge(model::Message& earlier, model::Message& later) {
  for (model::MessageField& field : later.fields) {
    const auto found = std::ranges::find(
        earlier.fields, field.name.text,
        [](const model::MessageField& known) -> const std::string& { return known.name.text; });
    (found != earlier.fields.end() ? *found : earlier.fields.emplace_back()) = std::move(field);
    // The compiler refuses it, so the rest need not be searched for.
    if (earlier.fields.size() > limits::message_fields) break;
  }
  merge(earlier.meta, later.meta);
}

void merge(model::Clip& earlier, model::Clip& later) {
  using model::Clip;
  const Overlay<Clip> overlay{earlier, later};
  // A clip has one timing.
  if (!later.length.empty() || !later.frames.empty() || later.frame_count) {
    earlier.length = std::move(later.length);
    earlier.frames = std::move(later.frames);
    earlier.frame_count = later.frame_count;
    if (!later.frame_count) earlier.fps = {};
  }
  overlay.take(&Clip::fps);
  overlay.take(&Clip::loop);
  overlay.take(&Clip::events, "events");
  overlay.take(&Clip::source);
  overlay.take(&Clip::file);
  merge(earlier.meta, later.meta);
  earlier.place = later.place;
}

void merge(model::Reaction& earlier, model::Reaction& later) {
  const Overlay<model::Reaction> overlay{earlier, later};
  overlay.take(&model::Reaction::when);
  overlay.take(&model::Reaction::group);
  overlay.take_behaviour();
}

void merge(model::State& earlier, model::State& later) {
  using model::State;
  const Overlay<State> overlay{earlier, later};
  overlay.take(&State::initial);
  overlay.take(&State::parallel, "parallel");
  overlay.take(&State::instant, "instant");
  overlay.take(&State::restart_on_restore, "restart_on_restore");
  overlay.take(&State::suspend);
  overlay.take(&State::resume);
  overlay.take(&State::stack);
  overlay.take(&State::formerly, "formerly");
  overlay.take(&State::locked, "locked");
  overlay.take(&State::defer, "defer");
  overlay.take(&State::play);
  for (const auto text : {&State::speed, &State::progress, &State::cycle_offset, &State::fade, &State::weight,
                          &State::mask, &State::mirror, &State::sync})
    overlay.take(text);
  overlay.take(&State::additive, "additive");
  overlay.take(&State::outgoing_events, "outgoing_events");
  merge_plays(earlier.plays, later.plays);
  overlay.take_behaviour();
  if (later.replaces_transitions) earlier.transitions.clear();
  std::ranges::move(later.transitions, std::back_inserter(earlier.transitions));
}

}  // namespace flinch::detail
