#include "persist/savable.hpp"

#include "base/concat.hpp"
#include "base/suggest.hpp"
#include "program/access.hpp"
#include "runtime/agent_view.hpp"
#include "runtime/coroutines/tasks.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail {
namespace {

Diagnostic refusal(const char* attempt, std::initializer_list<std::string_view> cause) {
  return {.message = concat({"cannot ", attempt, concat(cause)})};
}

std::string owner_of(const Program& program, const ActionRecord& action) {
  return action.state != no_state
             ? concat({"state ", cite(path_of(program, action.state))})
             : concat({"reaction ", cite(program.reaction_labels[action.reaction].name)});
}

void list_bodies_of(const AgentView& view, StateIndex state, const char* attempt, Diagnostics& errors) {
  const StateRecord& record = view.program.states[state];
  for (const Op& op : view.program.ops[record.run]) {
    if (op.body == no_index || view.bodies()[op.body] != Body::running || record.restarts_on_restore)
      continue;
    errors.push_back(refusal(attempt, {": the coroutine ", cite(op.name), " is suspended, and its state ",
                                       cite(path_of(view.program, state)), " lacks restart_on_restore"}));
  }
}

}  // namespace

Result<void> check_outside_callbacks(const Instance& agent, const char* attempt) {
  if (agent.call == nullptr) return {};
  return refusal(attempt, {" from inside one of the controller's callbacks"});
}

void list_unsavable_data(const Program& program, Saving saving, const char* attempt, Diagnostics& errors) {
  for_each_data(program, [&](const ActionRecord& action, const DataType& type) {
    if (type.members != nullptr || (type.plain && saving == Saving::copy)) return;
    errors.push_back(refusal(
        attempt, {": the action ", cite(program.behaviour_records[action.behaviour].name), " of the ",
                  owner_of(program, action), " keeps per-agent data, ", cite(type.name),
                  ", whose describe() does not save or skip every member, as far as the compiler can tell"}));
  });
}

Result<void> check_nothing_waits(const Instance& agent, const char* attempt) {
  const Program& program = program_of(agent);
  for (const LayerRecord& layer : program.layers) {
    if (!is_changing(agent, layer)) continue;
    return refusal(attempt, {" while a change in the layer ", cite(path_of(program, layer.root)),
                             " waits on a coroutine"});
  }
  if (has_waiting_requests(agent)) return refusal(attempt, {" while requests wait in the queue"});
  return {};
}

void list_suspended_bodies(Instance& agent, const char* attempt, Diagnostics& errors) {
  const AgentView view{agent};
  if (agent.life != Life::running || view.program.layout.body_count == 0) return;
  for (const LayerRecord& layer : view.program.layers)
    view.for_each_active(layer.root, [&](StateIndex state) { list_bodies_of(view, state, attempt, errors); });
}

Result<void> check_at_rest(const Instance& agent, const char* attempt) {
  const CoroutineCode* coroutines = program_of(agent).features.coroutines;
  return agent.call == nullptr && coroutines != nullptr ? coroutines->check_nothing_waits(agent, attempt)
                                                        : check_outside_callbacks(agent, attempt);
}

Result<void> check_savable(Instance& agent, Saving saving, const char* attempt) {
  if (auto at_rest = check_at_rest(agent, attempt); !at_rest) return at_rest;
  const Program& program = program_of(agent);
  Diagnostics errors;
  if (program.layout.data_size != 0) program.features.list_unsavable_data(program, saving, attempt, errors);
  if (program.has_coroutines()) program.features.coroutines->list_suspended_bodies(agent, attempt, errors);
  return errors;
}

Result<void> check_data_savable(const Program& program, Saving saving, const char* attempt) {
  Diagnostics errors;
  list_unsavable_data(program, saving, attempt, errors);
  return errors;
}

Diagnostic wrong_checkpoint(bool is_empty) {
  return {.message =
              concat({is_empty ? "the checkpoint is empty: none has been taken into it"
                               : "the checkpoint is of another definition, or of this one before a reload"})};
}

}  // namespace flinch::detail
