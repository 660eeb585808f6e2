#pragma once

#include <optional>
#include <string>

#include "offline/lower/compilation.hpp"

namespace flinch::detail {

/// The operand if it is a literal, or what it stands for if it names a constant. A time is in seconds.
[[nodiscard]] std::optional<syntax::Operand> as_literal(const Compilation& unit,
                                                        const syntax::Operand& source);

/// An expression of literals and constants, worked out without rounding to binary32.
[[nodiscard]] std::optional<double> constant_seconds(const Compilation& unit, const syntax::Operand& source);

/// "; did you mean ...?", or nothing.
[[nodiscard]] std::string suggest_constant(const Compilation& unit, std::string_view name);

}  // namespace flinch::detail
