#include "persist/migration.hpp"

#include "base/suggest.hpp"
#include "persist/fingerprint.hpp"
#include "persist/members.hpp"
#include "persist/snapshot.hpp"
#include "program/access.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail {

Migration::Migration(SaveSchema from, const Program& to)
    : from_(std::move(from)), to_(to), mapping_(map_schema(from_, to)), state_(from_), configuration_(to) {}

void Migration::carry(Instance& from, Instance& to) {
  bytes_.clear();
  ByteWriter out{bytes_};
  write_state(from, out);
  ByteReader in{bytes_};
  StateReader{from_, in, state_}.read();
  apply(to);

  std::size_t old = 0;
  for_each_data(program_of(from), [&](const ActionRecord& action, const DataType& type) {
    const std::uint32_t index = mapping_.data[old];
    const DataType* kept = index == no_index ? nullptr : &to_.behaviours[to_.actions[index].behaviour].data;
    if (kept != nullptr && kept->id == type.id && kept->move != nullptr) {
      kept->move(agent_data(from) + action.data, agent_data(to) + to_.actions[index].data);
      // Fields tied to parameters hold handles, which fit only revisions.
      update_fields(to, old, program_of(from).linkage != to_.linkage);
    } else {
      lose(Loss::data, old);
    }
    ++old;
  });
}

bool Migration::load(ByteReader& in, Instance& to) {
  StateReader{from_, in, state_}.read();
  std::vector<std::span<const std::byte>> blocks;
  for (std::size_t old = 0; old < from_.data.size(); ++old) blocks.push_back(in.block());
  if (!in.expect(in.remaining() == 0)) return false;
  apply(to);

  std::vector<bool> loaded(to_.actions.size());
  for (std::size_t old = 0; old < blocks.size(); ++old) {
    const std::uint32_t index = mapping_.data[old];
    if (index != no_index) {
      const Behaviour& behaviour = to_.behaviours[to_.actions[index].behaviour];
      const auto load_into = [&](void* data) {
        return load_members(to_, *behaviour.data.members, data, blocks[old]);
      };
      loaded[index] = behaviour.data.members != nullptr && behaviour.data.schema == from_.data[old].schema &&
                      load_into(nullptr) && load_into(agent_data(to) + to_.actions[index].data);
    }
    if (index != no_index && loaded[index]) {
      update_fields(to, old, false);
    } else {
      lose(Loss::data, old);
    }
  }
  for_each_data(to_, [&](const ActionRecord& action, const DataType& type) {
    if (loaded[static_cast<std::size_t>(&action - to_.actions.data())]) return;
    type.destroy(agent_data(to) + action.data);
    type.construct(to_.behaviours[action.behaviour].target.get(), agent_data(to) + action.data);
  });
  return true;
}

void Migration::update_fields(Instance& to, std::size_t old, bool even_if_same) const {
  const ActionRecord& action = to_.actions[mapping_.data[old]];
  if (even_if_same || fingerprint_of(action.model->fields) != from_.data[old].fields) {
    set_own_fields(to_.behaviours[action.behaviour], agent_data(to) + action.data);
  }
}

void Migration::apply(Instance& to) {
  const StateLoader loader{to};
  const AgentView view{to};
  loader.begin(state_.life, state_.clock);
  for (std::size_t old = 0; old < from_.parameters.size(); ++old) apply_parameter(loader, old);
  for (const StateIndex old : state_.previous_states) {
    if (mapping_.states[old] != no_state) loader.previous(mapping_.states[old]);
  }
  if (state_.life != Life::running) return;

  for (const std::size_t old : state_.true_reactions) {
    if (mapping_.reactions[old] == no_index) {
      lose(Loss::reaction, old);
    } else {
      loader.reacting(mapping_.reactions[old]);
    }
  }
  apply_active_states(loader);
  apply_stacks(loader, view);
  apply_windows(loader, view);
  for (const StateIndex old : state_.memories) {
    const StateIndex parent = mapping_.states[from_.states[old].parent];
    const StateIndex child = mapping_.states[old];
    if (parent == no_state || to_.states[parent].memory == no_state) continue;
    if (child == no_state || child == parent || !contains(to_, parent, child)) {
      lose(Loss::memory, old);
      continue;
    }
    // A child that has moved deeper is remembered by each state down to it.
    for (StateIndex state = child; state != parent; state = to_.states[state].parent)
      loader.remembered(state);
  }
  for (const StateCopy::Finished& body : state_.finished_bodies) {
    if (mapping_.states[body.state] != no_state) loader.finished(mapping_.states[body.state], body.nth);
  }
}

void Migration::apply_parameter(const StateLoader& loader, std::size_t old) {
  const std::uint32_t index = mapping_.parameters[old];
  const ParameterType type = from_.parameters[old].type;
  const StateCopy::Parameter& kept = state_.parameters[old];
  if (type != ParameterType::trigger) {
    const auto bits =
        index == no_index ? std::nullopt : to_bits(to_.parameters[index].type, to_value(type, kept.bits));
    return bits ? loader.value(index, *bits) : lose(Loss::value, old);
  }
  if (kept.bits == 0) return;
  if (index == no_index || to_.parameters[index].type != type) return lose(Loss::trigger, old);
  if (kept.age == never) return loader.pending(index);
  const bool lasts = to_.parameters[index].lasts();
  return lasts ? loader.seen(index, kept.age) : lose(Loss::trigger, old);
}

void Migration::apply_active_states(const StateLoader& loader) {
  configuration_.clear();
  carried_.assign(to_.states.size(), false);
  // Children first, so that a state which has moved takes the agent along.
  for (auto old = state_.active_states.rbegin(); old != state_.active_states.rend(); ++old) {
    const StateIndex state = mapping_.states[old->state];
    if (state != no_state && configuration_.add({state, old->age})) {
      carried_[state] = true;
    } else {
      lose(Loss::active, old->state);
    }
  }
  for (const LayerRecord& layer : to_.layers) {
    configuration_.complete(layer.root, [&](StateIndex state, std::int64_t age) {
      loader.active(state, age);
      if (!carried_[state] && !to_.states[state].enter.empty()) lose(Loss::unentered, state);
    });
  }
}

void Migration::apply_stacks(const StateLoader& loader, const AgentView& view) {
  const auto& frames = state_.frames;
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const StateCopy::Frame& frame = frames[index];
    const StateIndex root = mapping_.states[frame.root];
    if (root == no_state || to_.states[root].parent != no_state) {
      lose(Loss::stack, frame.root);
      continue;
    }
    // A stack that has shrunk keeps its newest frames.
    const LayerRecord& layer = to_.layers[to_.states[root].layer];
    const std::size_t too_new = index + layer.stack_capacity;
    if (too_new < frames.size() && frames[too_new].root == frame.root) {
      lose(Loss::stack, frame.root);
      continue;
    }
    const StateIndex top =
        rebuild_frame(std::span{state_.saved_states}.subspan(frame.states.begin, frame.states.size()), root);
    const std::size_t depth = view.stack(layer).depth();
    if (top == no_state || !loader.frame(root, depth)) continue;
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
      lose(Loss::saved, old->state);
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
    // A parameter's time may have been set since the sample, whose answer stands.
    const bool by_literal =
        window.held ? at_least(age, window.interval.units) : at_most(age, window.interval.units);
    loader.window(
        index, window.interval.parameter == no_index ? by_literal : has_twin && state_.windows[twin].answer,
        age);
  }
}

void Migration::lose(Loss loss, std::size_t subject) {
  if (!losses_.contains({loss, subject})) losses_.emplace(std::pair{loss, subject}, describe(loss, subject));
}

std::string Migration::describe(Loss loss, std::size_t subject) const {
  const auto index = static_cast<StateIndex>(subject);
  const auto fate = [&] {
    return mapping_.states[subject] == no_state ? " is gone" : " no longer goes with the others";
  };
  switch (loss) {
    case Loss::value: {
      const std::string name = "the parameter " + cite(from_.parameters[subject].name);
      if (mapping_.parameters[subject] == no_index) return name + " is gone, and its value with it";
      return name + " has changed from " + std::string{to_string(from_.parameters[subject].type)} + " to " +
             std::string{to_string(to_.parameters[mapping_.parameters[subject]].type)} +
             ", so it begins anew";
    }
    case Loss::trigger:
      return "the trigger " + cite(from_.parameters[subject].name) + " was set, and has been dropped";
    case Loss::active: return "the active state " + cite(from_.path(index)) + fate();
    case Loss::unentered:
      return "the state " + cite(path_of(to_, index)) + " is now active, and its enter has not run";
    case Loss::saved: return "the state " + cite(from_.path(index)) + " on the stack" + fate();
    case Loss::stack:
      return "the stack of the layer " + cite(from_.path(index)) + " no longer has room for all it held";
    case Loss::memory: return "history can no longer return to the state " + cite(from_.path(index));
    case Loss::reaction: return "the running reaction " + cite(from_.reactions[subject]) + " is gone";
    case Loss::data: break;
  }
  const SaveSchema::Data& data = from_.data[subject];
  return "the per-agent data of the action " + cite(data.action) + " of " +
         (data.state != no_state ? "the state " + cite(from_.path(data.state))
                                 : "the reaction " + cite(from_.reactions[data.reaction])) +
         (mapping_.data[subject] == no_index ? " is gone" : " no longer fits its type, so it begins anew");
}

Diagnostics Migration::losses() const {
  Diagnostics warnings;
  for (const auto& loss : losses_)
    warnings.push_back({.severity = Severity::warning, .message = loss.second});
  return warnings;
}

}  // namespace flinch::detail
