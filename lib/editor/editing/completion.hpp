#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/catalog.hpp"
#include "flinch/model.hpp"

namespace flinch::ui {

enum class Grammar : std::uint8_t { condition, effect, expression };

struct Candidate {
  /// Quoted where need be.
  std::string text;
  /// What it is: "float", "state", "decision".
  std::string kind;
};

/// What could replace the bytes from `begin` to `end`, best first.
struct Completion {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<Candidate> candidates{};
};

struct CompletionSource {
  /// Merged with the files that it uses.
  const Model* model = nullptr;
  const Catalog* catalog = nullptr;
  Grammar grammar = Grammar::condition;
  /// The message that the transition waits on, if any.
  std::string_view message{};
};

/// Completes the name at the cursor of a text that may be unfinished.
[[nodiscard]] Completion complete(const CompletionSource& source, std::string_view text, std::size_t cursor);

}  // namespace flinch::ui
