#include "persist/reload_debt.hpp"

#include <algorithm>

#include "program/access.hpp"
#include "runtime/events.hpp"

namespace flinch::detail {
namespace {

/// A part that has waited for a coroutine, or that came from forged bytes, may no longer.
bool stands_entered(const AgentView& view, const Part& part) {
  if (view.agent.life != Life::running) return false;
  if (part.owner >= view.program.states.size())
    return view.is_reacting(part.owner - view.program.states.size());
  const auto state = static_cast<StateIndex>(part.owner);
  if (part.is_entered_while(false) && view.is_active(state)) return true;
  const StackView stack = view.stack(layer_of(view.program, state));
  for (std::size_t frame = 0; frame < stack.depth(); ++frame) {
    if (stack.has(frame, state)) return part.is_entered_while(true);
  }
  return false;
}

}  // namespace

ReloadDebt& ReloadDebt::in(std::shared_ptr<Debt>& slot) {
  if (slot == nullptr) slot = std::make_shared<ReloadDebt>();
  return static_cast<ReloadDebt&>(*slot);
}

void ReloadDebt::pay(Executor& executor) {
  pay_exits(executor, past.size(), *executor.agent().watchers);
  report_writes(executor);
  pay_enters(executor);
}

void ReloadDebt::pay_exits(Executor& heir, std::size_t count, Watchers& watchers) {
  if (count == 0 || past[count - 1].is_paid()) return;
  PastAgent::Revival revival{past[count - 1], heir};
  pay_exits(revival.past, count - 1, watchers);
  revival.pay(watchers);
}

void ReloadDebt::pay_enters(Executor& executor) {
  PartList& list = new_parts.list;
  for (std::size_t next = 0; next < list.size();) {
    const Part& part = (*new_parts.all)[list[next]];
    const Op* op = part.enter_op;
    const bool stands = stands_entered(executor.view(), part);
    if (stands && op != nullptr && op->code.is_coroutine() &&
        is_changing(executor.agent(), layer_of(executor.program, op->owner))) {
      ++next;
      continue;
    }
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(next));
    if (stands && op != nullptr) run_owed_enter(executor, *op);
    if (stands && part.kind == Part::Kind::state) {
      executor.owner = static_cast<StateIndex>(part.owner);
      emit(executor,
           {.kind = Event::Kind::state_entered, .state = Access::state(executor.program, part.owner)});
    }
  }
}

bool ReloadDebt::is_paid() const { return new_parts.list.empty() && (past.empty() || past.back().is_paid()); }

bool ReloadDebt::has_past(const Instance& instance) const {
  return std::any_of(past.begin(), past.end(),
                     [&](const PastAgent& one) { return &one.agent() == &instance; });
}

const NewParts* new_parts_of(const Debt* debt) {
  return debt != nullptr ? &static_cast<const ReloadDebt*>(debt)->new_parts : nullptr;
}

std::span<const std::uint32_t> new_part_list(const Debt* debt) {
  return debt != nullptr ? new_parts_of(debt)->list : std::span<const std::uint32_t>{};
}

void ReloadDebt::copy_enters_to(Instance& agent) const { set_new_parts(agent, &new_parts); }

bool ReloadDebt::owes_exits() const {
  return std::any_of(past.begin(), past.end(), [](const PastAgent& one) { return one.owes_code(); });
}

Result<void> ReloadDebt::warn_of_exits() const { return saved_without_exits(owes_exits()); }

void set_new_parts(std::shared_ptr<Debt>& slot, const NewParts* parts) {
  if (parts != nullptr && !parts->list.empty()) {
    ReloadDebt::in(slot).new_parts = *parts;
  } else if (slot != nullptr) {
    ReloadDebt::in(slot).new_parts = {};
  }
}

void set_new_parts(Instance& agent, const NewParts* parts) {
  if (agent.watchers != nullptr || (parts != nullptr && !parts->list.empty()))
    set_new_parts(watch(agent).debt, parts);
}

Result<void> saved_without_exits(bool owed) {
  if (!owed) return {};
  return Diagnostic{.severity = Severity::warning,
                    .message =
                        "a reload still owes exits, which run once and are not in what was saved; to "
                        "run them first, call start()"};
}

}  // namespace flinch::detail
