#include "flinch/analysis.hpp"
#include "language/helpers.hpp"

namespace flinch::test {
namespace {

TEST_CASE("each recipe is clean, and does what its script expects") {
  const std::string page = must(io::read_text("docs/recipes.md"));
  const auto block_after = [&](std::size_t from, const std::string& fence) {
    const std::size_t begin = page.find(fence, from) + fence.size();
    return page.substr(begin, page.find("```", begin) - begin);
  };
  const auto read_named = [&](const std::string& path) -> Result<std::string> {
    return block_after(0, "// " + path);
  };
  int recipes = 0;
  for (std::size_t at = page.find("\n## "); at != std::string::npos;
       at = page.find("\n## ", at + 1), ++recipes) {
    INFO(page.substr(at, page.find('\n', at + 1) - at));
    Model model = must(io::parse(block_after(at, "```jsonc\n"), "recipe"));
    REQUIRE(io::read_used_files(model, read_named));
    CHECK(brief(analyse(must(rehearse(model)))) == "");
    CHECK(failures_of(model, block_after(at, "```script\n")) == "");
  }
  CHECK(recipes >= 10);
}

}  // namespace
}  // namespace flinch::test
