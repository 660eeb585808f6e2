#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "flinch/fwd.hpp"
#include "flinch/handles.hpp"
#include "flinch/status.hpp"

namespace flinch {

/// A `Status` that a tick is to return, with what it concerns. See `Registry::on_fault`. It is valid only
/// while the handler runs.
struct Fault {
  enum class Subject : std::uint8_t { none, parameter, state, reaction, message, event };

  const AnyDefinition& definition;
  Status status = Status::ok;
  Subject subject = Subject::none;
  /// The subject's name, as it was given if nothing has it. That of the C++ type for an enum value that
  /// nothing has, and for a message that is not declared. Empty for a foreign handle.
  std::string_view name{};
  /// The enum value that nothing has.
  std::optional<std::int64_t> enum_value{};
  /// The subject, if the definition has it.
  Parameter parameter{};
  State state{};
};

/// Such as `unknown state 'Puase'; did you mean 'Pause'?`.
[[nodiscard]] std::string to_string(const Fault& fault);

}  // namespace flinch
