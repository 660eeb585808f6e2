#pragma once

#include <string_view>

/// Mistakes that a call has no way to return, such as reading a failed `Result`. They stop the program in
/// every build.
namespace flinch {

/// Is told what went wrong, in lines that each end with a newline. If it returns, the program aborts.
using FailureHandler = void (*)(std::string_view message);

/// Replaces the handler for all threads, and returns the one before. Null stands for the default, which
/// writes the message to standard error.
FailureHandler set_failure_handler(FailureHandler handler);

namespace detail {

[[noreturn]] void fail(std::string_view message);

}  // namespace detail
}  // namespace flinch
