#include "program/faults.hpp"

#include <array>

#include "base/suggest.hpp"

namespace flinch {

void detail::call_fault_handler(const Program& program, Status status, const Concern& concern) noexcept {
  const FaultHandler& handler = program.linkage->bindings.on_fault;
  Fault fault{program.self, status, concern.subject, concern.name};
  if (concern.id.type != TypeId::none) {
    fault.name = concern.id.type.name();
    fault.enum_value = concern.id.value;
  } else if (concern.index != no_index && concern.subject == Fault::Subject::parameter) {
    fault.parameter = Access::parameter(program, concern.index);
    fault.name = program.self.name(fault.parameter);
  } else if (concern.index < program.states.size()) {
    fault.state = Access::state(program, concern.index);
    fault.name = program.self.name(fault.state);
  }
  handler.call(handler.target.get(), fault);
}

std::string to_string(const Fault& fault) {
  constexpr std::array<const char*, 6> nouns{"", "parameter", "state", "reaction", "message", "event"};
  const std::string noun = nouns[static_cast<std::size_t>(fault.subject)];
  const std::string cause{to_string(fault.status)};
  if (fault.enum_value)
    return "no " + noun + " has the value " + std::to_string(*fault.enum_value) + " of " +
           detail::cite(fault.name);
  if (fault.name.empty()) return noun.empty() ? cause : "a " + noun + ": " + cause;

  if (fault.status == Status::unknown_name) {
    const detail::Program& program = detail::Access::program(fault.definition);
    const auto unknown = [&](const auto& id) { return detail::not_found(program, id, fault.status).message; };
    if (fault.subject == Fault::Subject::parameter) return unknown(ParameterId{fault.name});
    if (fault.subject == Fault::Subject::state) return unknown(StateId{fault.name});
    if (fault.subject == Fault::Subject::reaction) return unknown(ReactionId{fault.name});
  }
  return "the " + noun + " " + detail::cite(fault.state ? fault.definition.path(fault.state) : fault.name) +
         ": " + cause;
}

}  // namespace flinch
