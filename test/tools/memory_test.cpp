#include "tools/program.hpp"

// A sanitizer reserves more than any cap.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define FLINCH_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define FLINCH_SANITIZED
#endif
#endif

#ifndef FLINCH_SANITIZED
namespace flinch::test {

TEST_CASE("a large meta is checked, or refused, in ten times the file's size") {
  constexpr std::size_t bytes = 8U << 20U;
  const ScratchFolder folder;
  const std::vector<std::pair<std::string, int>> items{
      {"0.125, ", 0}, {R"("name", )", 0}, {'"' + std::string(1000, 'x') + "\",", 0},
      {"0,", 1},      {"{},", 1},         {"[[[]]],", 1}};
  for (const auto& [item, status] : items) {
    const std::string file = folder.write(
        "a.flinch.json", R"({"flinch": 1, "meta": [)" + repeat(item, bytes / item.size()) + "]}");
    const Outcome outcome =
        run_flinch({"check", file}, {}, "ulimit -d " + std::to_string(11 * bytes / 1024) + "; ");
    INFO(item << outcome.err);
    CHECK(outcome.status == status);
  }
}

}  // namespace flinch::test
#endif
