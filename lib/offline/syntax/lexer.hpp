#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "offline/syntax/syntax.hpp"

namespace flinch::syntax {

struct Token {
  enum class Kind : std::uint8_t {
    end,
    word,    ///< a plain identifier, `true` and `false` included
    quoted,  ///< a name in single quotes
    number,  ///< whatever starts like one, so `2D` and `1.2.3` too
    symbol,  ///< an operator, or any other character
    unclosed_quote,
  };

  Kind kind = Kind::end;
  /// As written.
  std::string_view text{};
  Span span{};
};

/// The token at or after byte `from`. Shared by conditions, effects and scripts.
[[nodiscard]] Token next_token(std::string_view text, std::uint32_t from);

/// The name that a word or a quoted token stands for.
[[nodiscard]] std::string name_of(const Token& token);

}  // namespace flinch::syntax
