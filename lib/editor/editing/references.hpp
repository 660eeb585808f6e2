#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/spelling.hpp"
#include "editor/editing/walk.hpp"

namespace flinch::ui {

/// A name that stands in a condition, an effect or an expression.
struct Mention {
  enum class Kind : std::uint8_t { value, state, function, event };

  Kind kind = Kind::value;
  /// Without quotes. With a `field`, it is a message's.
  std::string name{};
  std::string field{};
  syntax::Span span{};
};

/// In the order written. None if the text has another role, or does not parse.
[[nodiscard]] std::vector<Mention> mentions_in(Role role, const std::string& text);

/// Gives the spelling, quotes and all, to put in a mention's place, or nothing to leave it.
using Respell = std::function<std::optional<std::string>(const Mention&)>;

/// The rest of the text stays as it was written. So does all of one that an included file wrote.
void respell_mentions(Role role, model::Text& text, const Respell& respell);
void respell_mentions(Model& model, const Respell& respell);

/// Gives each path that the model writes anew.
void rebase_paths(Model& model, const std::function<std::string(const std::string&)>& rebase);

/// Gives a string in a `Json` another value, and keeps its place.
void retype(Json& string, std::string text);

}  // namespace flinch::ui
