#include <algorithm>

#include "base/concat.hpp"
#include "base/suggest.hpp"
#include "program/access.hpp"

// The errors of the lookups.
namespace flinch::detail {
namespace {

Diagnostic no_such(std::string_view what, std::string_view name, Status status,
                   std::span<const Label> labels) {
  if (status != Status::unknown_name) return {.message = std::string{to_string(status)}};
  if (name.empty()) return {.message = concat({"no ", what, " has that id"})};
  Suggestion nearest{name};
  for (const Label& label : labels) nearest.consider(label.name);
  return {.message = concat({"unknown ", what, " ", cite(name), nearest.hint()})};
}

}  // namespace

std::string why_no_state(const Program& program, std::span<const StateIndex> sorted, std::string_view tail) {
  if (const auto matches = match_tail(program, sorted, tail); matches.size() > 1) {
    return concat({cite(tail), " is ambiguous: it could be ", cite(path_of(program, matches[0])), " or ",
                   cite(path_of(program, matches[1])), "; give more of the path"});
  }
  const auto depth = static_cast<std::size_t>(std::count(tail.begin(), tail.end(), '/'));
  Suggestion nearest{tail};
  for (const StateIndex state : sorted) {
    std::string candidate{program.state_labels[state].name};
    StateIndex above = program.states[state].parent;
    for (std::size_t level = 0; level < depth && above != no_state && candidate.size() < limits::name_bytes;
         ++level) {
      candidate = concat({program.state_labels[above].name, "/", candidate});
      above = program.states[above].parent;
    }
    nearest.consider(candidate);
  }
  return concat({"unknown state ", cite(tail), nearest.hint()});
}

Diagnostic not_found(const Program& program, const ParameterId& id, Status status) {
  if (const Found found = Access::find(program, id); found && status == Status::wrong_type) {
    return {.message = concat({"the parameter ", cite(program.parameter_labels[found.index].name),
                               " has the type ", to_string(program.parameters[found.index].type),
                               ", which is not the one asked for"})};
  }
  return no_such("parameter", Access::name(id), status, program.parameter_labels);
}

Diagnostic not_found(const Program& program, const StateId& id, Status status) {
  if (!Access::name(id).empty()) return {.message = why_no_state(program, program.by_tail, Access::name(id))};
  return no_such("state", {}, status, program.state_labels);
}

Diagnostic not_found(const Program& program, const ReactionId& id, Status status) {
  return no_such("reaction", Access::name(id), status, program.reaction_labels);
}

}  // namespace flinch::detail
