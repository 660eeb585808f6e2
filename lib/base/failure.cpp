#include "flinch/failure.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "base/concat.hpp"

// The one file of the libraries that may print or abort.
namespace flinch {
namespace {

std::atomic<FailureHandler> failure_handler{nullptr};

}  // namespace

FailureHandler set_failure_handler(FailureHandler handler) { return failure_handler.exchange(handler); }

void detail::fail(std::string_view message) {
  const std::string text = concat({"flinch: ", message, message.ends_with('\n') ? "" : "\n"});
  if (const FailureHandler handler = failure_handler.load()) {
    handler(text);
  } else {
    std::fwrite(text.data(), 1, text.size(), stderr);
  }
  std::abort();
}

}  // namespace flinch
