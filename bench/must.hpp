#pragma once

#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "flinch/result.hpp"
#include "flinch/status.hpp"

namespace bench {

/// The value, or an exception with the errors, which ends the program.
template <class T>
T must(flinch::Result<T> result) {
  if (!result) throw std::runtime_error{to_string(result.diagnostics())};
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

inline void must(flinch::Status status) {
  if (status != flinch::Status::ok) throw std::runtime_error{std::string{to_string(status)}};
}

}  // namespace bench
