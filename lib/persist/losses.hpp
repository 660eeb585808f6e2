#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <tuple>

#include "flinch/diagnostic.hpp"
#include "persist/mapping.hpp"

namespace flinch::detail {

/// In groups, by what the subject is in the old schema.
enum class Loss : std::uint8_t {
  // A parameter.
  value,
  enum_value,
  rounded,
  trigger,
  // A state.
  active,
  saved,
  stack,
  memory,
  previous,
  coroutine,
  fade,
  // A reaction, a window and a part.
  reaction,
  window,
  exit,
  // A deferred message.
  message,
  field,
  // Nothing.
  generator,
  unseeded,
  // Per-agent data.
  data_gone,
  data_misfit,
  member_gone,
  member_misfit,
  member_rounded,
  member_cut,
  member_tuned,
};

/// What could not be carried to another definition, each once however many agents lost it.
class Losses {
 public:
  void add(Loss loss, std::size_t subject, const std::string& member = {}) {
    lost_.insert({loss, subject, member});
  }
  [[nodiscard]] Diagnostics warnings(const SaveSchema& from, const SaveSchema& to,
                                     const Mapping& mapping) const;

 private:
  std::set<std::tuple<Loss, std::size_t, std::string>> lost_;
};

}  // namespace flinch::detail
