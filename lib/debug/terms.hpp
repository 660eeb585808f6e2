#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "debug/tick_record.hpp"
#include "flinch/explain.hpp"

namespace flinch::detail {

/// The terms of the condition at `root`, which is written `text`. `readings` begins with that of `root`.
[[nodiscard]] std::vector<Term> explain_terms(const Program& program, std::uint32_t root,
                                              std::string_view text, const Reading* readings);

/// The sentences of the decisive terms, each once.
[[nodiscard]] std::string reasons(const std::vector<Term>& terms);

}  // namespace flinch::detail
