#include "runtime/link.hpp"

#include <algorithm>
#include <bit>

#include "runtime/tick/reactions.hpp"
#include "runtime/tick/update.hpp"

namespace flinch::detail {
namespace {

/// The ops as one plain call, or `otherwise`. Null if none of them works.
DirectCall direct_call(const Program& program, Range range, DirectCall otherwise) {
  const auto ops = program.ops[range];
  const auto works = [](const Op& op) { return op.works(); };
  const auto first = std::find_if(ops.begin(), ops.end(), works);
  if (first == ops.end()) return {};
  if (first->code.call_each == nullptr || std::any_of(first + 1, ops.end(), works)) return otherwise;
  return {first->code.call, first->target, first->data};
}

template <class Record, void (*Run)(Executor&, const Record&)>
DirectCall executor_call(const Record& record) {
  return {[](const void* target, void*, void*, Step& step) {
            Run(static_cast<Executor&>(step), *static_cast<const Record*>(target));
          },
          &record};
}

}  // namespace

void link_calls(Program& program) {
  for (ReactionBank& bank : program.reaction_banks) {
    const auto bytes = static_cast<std::uint32_t>(64 - std::countl_zero(bank.own_bits) + 7) / 8;
    bank.calls = {program.reaction_calls.count(), program.reaction_calls.count() + 8 * bytes};
    program.reaction_calls.resize(bank.calls.end);
  }
  for (const ReactionRecord& reaction : program.reactions) {
    ReactionBank& bank = program.reaction_banks[reaction.bank];
    const DirectCall whole = executor_call<ReactionRecord, react>(reaction);
    const DirectCall call = reaction.has_edges() ? whole : direct_call(program, reaction.run, whole);
    program.reaction_calls[bank.calls.begin + static_cast<unsigned>(std::countr_zero(reaction.bit))] = call;
    if (call.call != nullptr) bank.acting |= reaction.bit;
  }
  for (const StateRecord& state : program.states) {
    const DirectCall whole = executor_call<StateRecord, update_state>(state);
    const DirectCall call = direct_call(program, state.run, whole);
    const bool can_wait = program.layers[state.layer].has_async_changes;
    program.update_calls.push_back(call.call == nullptr || can_wait ? whole : call);
  }
}

}  // namespace flinch::detail
