#include <algorithm>
#include <bit>
#include <vector>

#include "link/linker.hpp"
#include "runtime/tick/reactions.hpp"
#include "runtime/tick/update.hpp"

// Gives a controller's tick its calls: one for each reaction, and one for each state that has a `do`.
namespace flinch::detail {
namespace {

/// The ops as one plain call, or `otherwise`. Null if none of them works.
DirectCall direct_call(const Program& program, Range range, DirectCall otherwise) {
  const auto ops = program.ops[range];
  const auto works = [](const Op& op) { return op.works(); };
  const auto first = std::ranges::find_if(ops, works);
  if (first == ops.end()) return {};
  if (first->code.call_each == nullptr || std::ranges::any_of(first + 1, ops.end(), works)) return otherwise;
  return {first->code.call, first->target, first->data};
}

template <class Record, void (*Run)(Executor&, const Record&)>
DirectCall executor_call(const Record& record) {
  return {[](const void* target, void*, void*, Step& step) {
            Run(static_cast<Executor&>(step), *static_cast<const Record*>(target));
          },
          &record};
}

DirectCall update_call(const Program& program, StateIndex index) {
  const StateRecord& state = program.states[index];
  const DirectCall whole = executor_call<StateRecord, update_state>(state);
  DirectCall call = direct_call(program, state.run, whole);
  if (call.call == nullptr || program.layers[state.layer].has_async_changes) call = whole;
  call.owner = index;
  return call;
}

}  // namespace

void link_reactions(Program& program) {
  std::size_t total = 0;
  for (ReactionBank& bank : program.reaction_banks) {
    bank.first_bit = static_cast<std::uint32_t>(std::countr_zero(bank.own_bits));
    total += static_cast<std::size_t>(std::bit_width(bank.own_bits >> bank.first_bit));
  }
  Rows<DirectCall>& calls = program.reaction_calls;
  calls.reserve(total);
  for (const ReactionRecord& reaction : program.reactions) {
    ReactionBank& bank = program.reaction_banks[reaction.bank];
    if (bank.calls == nullptr) bank.calls = calls.data() + calls.size();
    calls.resize(static_cast<std::size_t>(bank.calls - calls.data() +
                                          std::countr_zero(reaction.bit >> bank.first_bit)));
    const DirectCall whole = executor_call<ReactionRecord, run_reaction>(reaction);
    calls.push_back(reaction.has_edges() ? whole : direct_call(program, reaction.run, whole));
    if (calls.back().call != nullptr) bank.acting |= reaction.bit;
    if (reaction.has_edges()) bank.edged |= reaction.bit;
  }
  if (!program.reaction_banks.empty()) program.main_bank = program.reaction_banks.back();
  program.has_several_banks = program.reaction_banks.size() > 1;
}

void link_updates(Program& program) {
  // By track: whether any of its states has a `do`.
  std::vector<char> is_updated(program.layout.track_count);
  // By state: whether the update of one of its regions runs in place of its own.
  std::vector<char> overridden(program.states.size());
  for (const StateRecord& state : program.states) {
    if (state.overrides_parent && state.parent != no_state && program.states[state.parent].parallel)
      overridden[state.parent] = 1;
  }
  Rows<DirectCall>& calls = program.update_calls;
  std::vector<Range> lists(program.states.size() + 1);
  for (std::uint32_t index = 0; index < program.states.count(); ++index) {
    const StateRecord& state = program.states[index];
    Range list = lists[row_of(state.above)];
    if (!list.empty() && calls[list.end - 1].owner == state.above &&
        (state.overrides_parent || overridden[state.above] != 0))
      --list.end;
    if (!state.run.empty()) {
      const std::uint32_t first = calls.count();
      for (std::uint32_t row = list.begin; row < list.end; ++row) calls.push_back(calls[row]);
      calls.push_back(update_call(program, static_cast<StateIndex>(index)));
      list = {first, calls.count()};
      is_updated[state.track] = 1;
    }
    lists[index + 1] = list;
  }
  for (std::size_t row = 0; row < lists.size(); ++row) program.track_work[row].updates = calls[lists[row]];
  for (std::uint32_t track = 0; track < is_updated.size(); ++track) {
    if (is_updated[track] != 0) program.updated_tips.push_back(program.layout.tip(track));
  }
}

}  // namespace flinch::detail
