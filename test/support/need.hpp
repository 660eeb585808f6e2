#pragma once

#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <utility>

#include "flinch/result.hpp"

namespace flinch::test {

/// For programs without Catch2: the value, or the errors on standard error and an abort.
template <class T>
T need(Result<T> result) {
  if (!result) {
    std::fputs(to_string(result.diagnostics()).c_str(), stderr);
    std::abort();
  }
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace flinch::test
