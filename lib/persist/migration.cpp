#include "persist/migration.hpp"

#include <algorithm>

#include "persist/conversion.hpp"
#include "persist/resemblance.hpp"

namespace flinch::detail {
namespace {

/// The places in `SaveSchema::bodies` of one state's coroutines.
std::vector<std::size_t> bodies_of(const SaveSchema& schema, StateIndex state) {
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < schema.bodies.size(); ++place) {
    if (schema.bodies[place].state == state) places.push_back(place);
  }
  return places;
}

std::optional<Converted> carry_bits(const SaveSchema::Parameter& from, Bits bits, const VariableType& to) {
  return convert_bits(from.type, bits, from.values.empty() ? "" : from.values[static_cast<std::size_t>(bits)],
                      to);
}

}  // namespace

Migration::Migration(SaveSchema from, const Program& to)
    : from_(std::move(from)),
      to_(to),
      schema_(schema_of(to)),
      mapping_(map_schema(from_, schema_, to)),
      new_parts_(std::make_shared<const Parts>(schema_.parts)),
      state_(from_),
      configuration_(to) {}

Migration::Migration(const Program& from, const Program& to) : Migration(schema_of(from), to) {
  pairing_.restart_changed_parts();
  old_parts_ = std::make_shared<const Parts>(from_.parts);
  successors_ = std::make_shared<const Successors>(
      Successors{mapping_.parameters, mapping_.states, data_.moves(from, to)});
}

void Migration::carry(Instance& from, Instance& to, std::shared_ptr<Debt>& debt) {
  bytes_.clear();
  ByteWriter out{bytes_};
  write_state(from, out);
  write_sections(from, out);
  ByteReader in{bytes_};
  StateReader reader{from_, in, state_};
  reader.read();
  reader.read_sections([&] { return from_.parts.size(); });
  // A crowd's agent does not carry its own debt.
  const auto unentered = new_part_list(debt.get());
  state_.new_parts.assign(unentered.begin(), unentered.end());

  apply(to);
  data_.carry(from, to);
  Pairing::Owed owed = pairing_.owed(state_, to);
  const NewParts parts{new_parts_, std::move(owed.new_parts)};
  set_new_parts(debt, &parts);
  owe_exits(from, std::move(owed.exits), debt);
}

void Migration::owe_exits(Instance& from, PartList exits, std::shared_ptr<Debt>& debt) {
  // Only an observer can hear that a state which is gone has exited. A crowd's selections hear of the others.
  const bool observed = from.watchers != nullptr && !from.watchers->observers.empty();
  std::erase_if(exits, [&](std::uint32_t index) {
    const Part& part = from_.parts[index];
    return part.kind == Part::Kind::state ? !observed && mapping_.owners[part.owner] == no_index
                                          : !part.exits;
  });
  if (debt == nullptr && exits.empty()) return;
  std::vector<PastAgent>& past = ReloadDebt::in(debt).past;
  std::erase_if(past, [](const PastAgent& agent) { return agent.is_paid(); });
  if (!exits.empty()) {
    past.emplace_back(from, old_parts_, std::move(exits), successors_);
  } else if (!past.empty()) {
    std::shared_ptr<const Successors>& chained = chained_[past.back().successors()];
    if (chained == nullptr)
      chained = std::make_shared<const Successors>(past.back().successors()->then(*successors_));
    past.back().outlive(from, chained);
  }
}

Result<void> Migration::check_resemblance() const {
  return detail::check_resemblance(from_, schema_, mapping_);
}

bool Migration::load(ByteReader& in, Instance& to) {
  StateReader reader{from_, in, state_};
  reader.read();
  std::vector<std::span<const std::byte>> blocks;
  for (std::size_t old = 0; old < from_.data.size(); ++old) blocks.push_back(in.block());
  reader.read_sections([&] { return from_.parts.size(); });
  if (!in.expect(in.remaining() == 0) || !data_.can_load(blocks)) return false;

  apply(to);
  data_.load(blocks, to);
  Pairing::Owed owed = pairing_.owed(state_, to);
  for (const std::uint32_t old : owed.exits) {
    if (from_.parts[old].exits) losses_.add(Loss::exit, old);
  }
  const NewParts parts{new_parts_, std::move(owed.new_parts)};
  set_new_parts(to, &parts);
  return true;
}

void Migration::apply(Instance& to) {
  const StateLoader loader{to};
  const AgentView view{to};
  loader.begin(state_.life, state_.clock);
  for (std::size_t old = 0; old < from_.parameters.size(); ++old) apply_parameter(loader, old);
  for (const StateIndex old : state_.previous_states) {
    if (mapping_.states[old] == no_state) {
      losses_.add(Loss::previous, old);
    } else {
      loader.previous(mapping_.states[old]);
    }
  }
  if (state_.chance.has_value() != to_.has_chance)
    losses_.add(to_.has_chance ? Loss::unseeded : Loss::generator, 0);
  if (state_.chance && to_.has_chance) view.generator() = *state_.chance;
  if (state_.life != Life::running) return;

  for (const std::size_t old : state_.true_reactions) {
    if (mapping_.reactions[old] == no_index) {
      losses_.add(Loss::reaction, old);
    } else {
      loader.reacting(mapping_.reactions[old]);
    }
  }
  apply_active_states(loader);
  apply_stacks(loader, view);
  apply_players(view);
  apply_windows(loader, view);
  apply_history(loader);
  apply_coroutines(loader);
  for (const WaitingMessage& message : state_.waiting_messages) {
    if (!apply_waiting(view, message)) losses_.add(Loss::message, message.message);
  }
}

bool Migration::apply_waiting(const AgentView& view, const WaitingMessage& old) {
  const SaveSchema::Message& before = from_.deferred[old.message];
  const auto after = std::ranges::find(schema_.deferred, before.name, &SaveSchema::Message::name);
  const StateIndex root = mapping_.states[old.root];
  if (after == schema_.deferred.end() || root == no_state) return false;
  WaitingMessage carried{static_cast<std::size_t>(after - schema_.deferred.begin()), root};
  const auto fields = deferred_fields(to_, carried.message);
  std::ranges::transform(fields, carried.fields.begin(),
                         [](const FieldRecord& field) { return field.type.blank(); });
  for (std::size_t place = 0; place < before.fields.size(); ++place) {
    const auto field = std::ranges::find(fields, before.fields[place].name, &FieldRecord::name);
    const auto bits = field != fields.end() ? carry_bits(before.fields[place], old.fields[place], field->type)
                                            : std::nullopt;
    if (bits) carried.fields[static_cast<std::size_t>(field - fields.begin())] = bits->value;
    if (!bits || !bits->exact) losses_.add(Loss::field, old.message, std::string{before.fields[place].name});
  }
  return add_waiting(to_, view.waiting(), carried);
}

void Migration::apply_players(const AgentView& view) {
  PlayerLoader loader{to_, view};
  const auto carry = [&](StateIndex& state) {
    state = state != no_state ? mapping_.states[state] : no_state;
  };
  for (StateCopy::Player& player : state_.players) {
    StoredPlayer& stored = player.stored;
    const StateIndex old = stored.playheads[0].state;
    for (Playhead& playhead : std::span{stored.playheads}.first(stored.fading.playheads))
      carry(playhead.state);
    carry(stored.fading.from);
    for (Raising& raising : std::span{stored.raisings}.first(stored.raising_count)) carry(raising.state);
    // An active state that is gone has been listed already.
    if (!loader.player(stored) && stored.fading.playheads > 1 && stored.playheads[0].state != no_state)
      losses_.add(Loss::fade, old);
    const auto is_its = [&](const StateCopy::Frame& frame) {
      return old >= frame.root && old < from_.states[frame.root].end;
    };
    const auto first =
        static_cast<std::size_t>(std::ranges::find_if(state_.frames, is_its) - state_.frames.begin());
    for (auto& [frame, playhead] : player.saved) {
      carry(playhead.state);
      if (first + frame < new_frames_.size()) loader.saved_playhead(new_frames_[first + frame], playhead);
    }
    for (const std::uint64_t key : player.answers) loader.answer(key);
  }
}

void Migration::apply_history(const StateLoader& loader) {
  for (const StateIndex old : state_.memories) {
    const StateIndex parent = mapping_.states[from_.states[old].parent];
    const StateIndex child = mapping_.states[old];
    if (parent != no_state && to_.states[parent].memory == no_state) continue;
    if (parent == no_state || child == no_state || child == parent || !contains(to_, parent, child)) {
      losses_.add(Loss::memory, old);
      continue;
    }
    // A child that has moved deeper is remembered by each state down to it.
    for (StateIndex state = child; state != parent; state = to_.states[state].parent)
      loader.remembered(state);
  }
}

void Migration::apply_coroutines(const StateLoader& loader) {
  for (const StateIndex old : state_.suspended_bodies) losses_.add(Loss::coroutine, old);
  // One that has finished is known by its name, and by how many before it in the `do` share that.
  for (const StateCopy::Finished& body : state_.finished_bodies) {
    const auto before = bodies_of(from_, body.state);
    if (body.nth >= before.size()) continue;
    const std::string_view name = from_.bodies[before[body.nth]].name;
    auto namesakes = std::count_if(before.begin(), before.begin() + static_cast<std::ptrdiff_t>(body.nth),
                                   [&](std::size_t place) { return from_.bodies[place].name == name; });
    const auto after = bodies_of(schema_, mapping_.states[body.state]);
    for (std::uint32_t nth = 0; nth < after.size(); ++nth) {
      if (schema_.bodies[after[nth]].name == name && namesakes-- == 0)
        loader.finished(mapping_.states[body.state], nth);
    }
  }
}

void Migration::apply_parameter(const StateLoader& loader, std::size_t old) {
  const std::uint32_t index = mapping_.parameters[old];
  const ParameterType type = from_.parameters[old].type;
  const StateCopy::Parameter& kept = state_.parameters[old];
  if (type != ParameterType::trigger) {
    const auto bits =
        index == no_index ? std::nullopt : carry_bits(from_.parameters[old], kept.bits, type_of(to_, index));
    const bool lacks_value = !bits && type == ParameterType::enumeration && index != no_index &&
                             to_.parameters[index].type == type;
    if (lacks_value)
      return losses_.add(Loss::enum_value, old,
                         std::string{from_.parameters[old].values[static_cast<std::size_t>(kept.bits)]});
    if (!bits) return losses_.add(Loss::value, old);
    if (!bits->exact) losses_.add(Loss::rounded, old);
    return loader.value(index, bits->value);
  }
  if (kept.bits == 0) return;
  if (index == no_index || to_.parameters[index].type != type) return losses_.add(Loss::trigger, old);
  if (kept.age == never) return loader.pending(index);
  const bool lasts = to_.parameters[index].lasts();
  return lasts ? loader.seen(index, kept.age) : losses_.add(Loss::trigger, old);
}

void Migration::apply_active_states(const StateLoader& loader) {
  configuration_.clear();
  // Children first, so that a state which has moved takes the agent along.
  for (auto old = state_.active_states.rbegin(); old != state_.active_states.rend(); ++old) {
    const StateIndex state = mapping_.states[old->state];
    if (state == no_state || !configuration_.add({state, old->age})) losses_.add(Loss::active, old->state);
  }
  for (const LayerRecord& layer : to_.layers)
    configuration_.complete(layer.root,
                            [&](StateIndex state, std::int64_t age) { loader.active(state, age); });
}

void Migration::apply_stacks(const StateLoader& loader, const AgentView& view) {
  const auto& frames = state_.frames;
  new_frames_.assign(frames.size(), no_index);
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const StateCopy::Frame& frame = frames[index];
    const StateIndex root = mapping_.states[frame.root];
    if (root == no_state || to_.states[root].parent != no_state) {
      losses_.add(Loss::stack, frame.root);
      continue;
    }
    // A stack that has shrunk keeps its newest frames.
    const LayerRecord& layer = to_.layers[to_.states[root].layer];
    const std::size_t too_new = index + layer.stack_capacity;
    if (too_new < frames.size() && frames[too_new].root == frame.root) {
      losses_.add(Loss::stack, frame.root);
      continue;
    }
    const StateIndex top =
        rebuild_frame(std::span{state_.saved_states}.subspan(frame.states.begin, frame.states.size()), root);
    const std::size_t depth = view.stack(layer).depth();
    if (top == no_state || !loader.frame(root, depth)) continue;
    new_frames_[index] = static_cast<std::uint32_t>(depth);
    configuration_.complete(top, [&](StateIndex state, std::int64_t age) { loader.saved(state, age); });
  }
}

StateIndex Migration::rebuild_frame(std::span<const TimedState> saved, StateIndex root) {
  const auto beneath = [&](StateIndex ancestor, StateIndex state) {
    return state > ancestor && state < to_.states[ancestor].end;
  };
  configuration_.clear();
  StateIndex top = no_state;
  for (auto old = saved.rbegin(); old != saved.rend(); ++old) {
    const StateIndex state = mapping_.states[old->state];
    StateIndex common = state;
    if (beneath(root, state) && top != no_state) {
      while (common != top && !beneath(common, top)) common = to_.states[common].parent;
    }
    if (beneath(root, common) && configuration_.add({state, old->age})) {
      top = common;
    } else {
      losses_.add(Loss::saved, old->state);
    }
  }
  if (top != no_state) return top;

  StateIndex ancestor = from_.states[saved.front().state].parent;
  while (mapping_.states[ancestor] != root && !beneath(root, mapping_.states[ancestor])) {
    ancestor = from_.states[ancestor].parent;
  }
  const StateIndex survivor = mapping_.states[ancestor];
  if (to_.states[survivor].initial != no_state) return to_.states[survivor].initial;
  return survivor == root ? no_state : survivor;
}

void Migration::apply_windows(const StateLoader& loader, const AgentView& view) {
  kin_ages_.assign(from_.windows.size(), never);
  kin_carried_.assign(from_.windows.size(), false);
  for (std::size_t old = 0; old < from_.windows.size(); ++old) {
    if (state_.windows[old].age != never) kin_ages_[mapping_.old_window_kin[old]] = state_.windows[old].age;
  }
  for (std::size_t index = 0; index < to_.windows.size(); ++index) {
    const Window& window = to_.windows[index];
    const std::uint32_t kin = mapping_.new_window_kin[index];
    if (kin == no_index || (window.source != no_state && !view.is_active(window.source))) continue;
    const std::uint32_t twin = mapping_.new_window_twins[index];
    const bool has_twin = twin != no_index && state_.windows[twin].age != never;
    const std::int64_t age = has_twin ? state_.windows[twin].age : kin_ages_[kin];
    if (age == never) continue;
    kin_carried_[kin] = true;
    // A parameter's time may have been set since the sample, whose answer stands.
    const bool by_literal =
        window.held ? at_least(age, window.interval.units) : at_most(age, window.interval.units);
    loader.window(
        index, window.interval.parameter == no_index ? by_literal : has_twin && state_.windows[twin].answer,
        age);
  }
  for (std::size_t kin = 0; kin < from_.windows.size(); ++kin) {
    if (kin_ages_[kin] != never && !kin_carried_[kin]) losses_.add(Loss::window, kin);
  }
}

}  // namespace flinch::detail
