#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/explain.hpp"
#include "runtime/explain/tick_record.hpp"

namespace flinch::detail {

/// The terms of the condition at `root`, which is written `text`. `readings` begins with that of `root`.
[[nodiscard]] std::vector<Term> explain_terms(const Tables& tables, std::uint32_t root, std::string_view text,
                                              const Reading* readings);

/// The sentences of the decisive terms, each once.
[[nodiscard]] std::string reasons(const std::vector<Term>& terms);

}  // namespace flinch::detail
