#pragma once

#include <string>
#include <string_view>
#include <vector>

/// A user's names and text in generated C++, where they must stay names and text. All of it is ASCII.
namespace flinch::detail::cpp {

/// The nearest identifier: the name itself if C++ allows that. docs/baking.md has the rules.
[[nodiscard]] std::string identifier(std::string_view name);

/// The same for the names of one scope, none of which then equals another or is one of `taken`. What a name
/// becomes does not depend on their order, so an edit never makes an identifier mean something else.
[[nodiscard]] std::vector<std::string> identifiers(const std::vector<std::string>& names,
                                                   const std::vector<std::string_view>& taken = {});

/// A string literal with the same bytes.
[[nodiscard]] std::string literal(std::string_view text);

}  // namespace flinch::detail::cpp
