#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace flinch::detail {

/// For messages in code that every game links, where a chain of `+` would take several times the room.
[[nodiscard]] std::string concat(std::initializer_list<std::string_view> parts);
void append(std::string& text, std::initializer_list<std::string_view> parts);

}  // namespace flinch::detail
