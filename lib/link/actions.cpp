#include "link/actions.hpp"

#include <algorithm>
#include <vector>

#include "base/concat.hpp"
#include "base/suggest.hpp"

namespace flinch::detail {

void link_actions(Linker& linker) {
  Program& program = linker.program;
  AgentLayout& layout = program.layout;
  Packer data;
  for (ActionRecord& action : program.actions) {
    const Behaviour& behaviour = program.behaviours[action.behaviour];
    if (behaviour.data.size != 0) {
      action.data = data.take(behaviour.data.size, behaviour.data.alignment);
      layout.data_alignment =
          std::max(layout.data_alignment, static_cast<std::uint32_t>(behaviour.data.alignment));
      program.has_plain_data &= behaviour.data.plain;
    }
    if (action.state == no_state) {
      const BehaviourRecord& use = program.behaviour_records[action.behaviour];
      linker.within(no_state, action.reaction);
      if (!behaviour.handlers.empty())
        linker.error(use.place, concat({cite(use.name), " handles messages, which only reach states"}));
      continue;
    }
    StateRecord& state = program.states[action.state];
    state.overrides_parent |= behaviour.overrides_parent;
    if (state.handlers.empty()) state.handlers.begin = program.handlers.count();
    for (const Handler& handler : behaviour.handlers)
      program.handlers.push_back({handler, behaviour.target.get(), action.data});
    state.handlers.end = program.handlers.count();
  }
  data.take(0, layout.data_alignment);
  // Too much is reported when the agent is laid out.
  layout.data_size = static_cast<std::uint32_t>(std::min<std::uint64_t>(data.size, UINT32_MAX));
}

void drop_absent_phases(Program& program) {
  // By op, and for the end: how many before it are kept.
  std::vector<std::uint32_t> moved(program.ops.size() + 1);
  std::uint32_t kept = 0;
  for (std::size_t index = 0; index < program.ops.size(); ++index) {
    const Op op = program.ops[index];
    if (op.kind != Op::Kind::action || op.works()) program.ops[kept++] = op;
    moved[index + 1] = kept;
  }
  program.ops.truncate(kept);
  const auto move = [&](std::initializer_list<Range*> ranges) {
    for (Range* range : ranges) *range = {moved[range->begin], moved[range->end]};
  };
  for (ReactionRecord& reaction : program.reactions) move({&reaction.enter, &reaction.run, &reaction.exit});
  for (StateRecord& state : program.states)
    move({&state.enter, &state.run, &state.exit, &state.suspend, &state.resume});
  for (Transition& transition : program.transitions) move({&transition.run});
  for (PlanStep& step : program.steps) move({&step.ops});
}

}  // namespace flinch::detail
