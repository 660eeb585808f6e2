#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "flinch/fault.hpp"
#include "program/access.hpp"

namespace flinch::detail {

/// What a fault concerns.
struct Concern {
  static Concern parameter(std::uint32_t index) { return {Fault::Subject::parameter, index}; }
  static Concern state(std::uint32_t index) { return {Fault::Subject::state, index}; }
  static Concern message(std::string_view name) { return {Fault::Subject::message, no_index, name}; }

  /// What was asked for and not found.
  template <class Picked>
  static Concern missing(const Pick<Picked>& id) {
    constexpr auto subject = std::is_same_v<Picked, Parameter> ? Fault::Subject::parameter
                             : std::is_same_v<Picked, State>   ? Fault::Subject::state
                                                               : Fault::Subject::reaction;
    return {subject, no_index, Access::name(id), Access::enum_id(id)};
  }

  Fault::Subject subject = Fault::Subject::none;
  std::uint32_t index = no_index;
  std::string_view name{};
  EnumId id{};
};

/// Calls the definition's fault handler, if it has one. The caller keeps the status for a tick to return.
inline void report_fault(const Program& program, Status status, const Concern& concern) noexcept {
  if (const auto report = program.linkage->bindings.on_fault.report) report(program, status, concern);
}

}  // namespace flinch::detail
