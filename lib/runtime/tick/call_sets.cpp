#include "runtime/tick/call_sets.hpp"

#include <bit>

#include "base/inline.hpp"

namespace flinch::detail {

// A set's case makes the call for its lowest bit, and jumps to the case for the set without that bit. Cases
// are named in binary: `high`, the lowest 1, and then `zeros`.
// NOLINTBEGIN(bugprone-macro-parentheses,cppcoreguidelines-avoid-goto,readability-function-size)
// clang-format off
#define FLINCH_SET(high, zeros, bit)           \
  case 0b##high##1##zeros: [[maybe_unused]] set_##high##1##zeros: \
    make_call(calls[bit], executor);           \
    goto set_##high##0##zeros;
#define FLINCH_SETS_1(high, zeros, bit) FLINCH_SET(high##0, zeros, bit) FLINCH_SET(high##1, zeros, bit)
#define FLINCH_SETS_2(high, zeros, bit) FLINCH_SETS_1(high##0, zeros, bit) FLINCH_SETS_1(high##1, zeros, bit)
#define FLINCH_SETS_3(high, zeros, bit) FLINCH_SETS_2(high##0, zeros, bit) FLINCH_SETS_2(high##1, zeros, bit)
#define FLINCH_SETS_4(high, zeros, bit) FLINCH_SETS_3(high##0, zeros, bit) FLINCH_SETS_3(high##1, zeros, bit)
#define FLINCH_SETS_5(high, zeros, bit) FLINCH_SETS_4(high##0, zeros, bit) FLINCH_SETS_4(high##1, zeros, bit)
#define FLINCH_SETS_6(high, zeros, bit) FLINCH_SETS_5(high##0, zeros, bit) FLINCH_SETS_5(high##1, zeros, bit)
#define FLINCH_SETS_7(high, zeros, bit) FLINCH_SETS_6(high##0, zeros, bit) FLINCH_SETS_6(high##1, zeros, bit)
// clang-format on

void call_each(const DirectCall* calls, std::uint64_t set, Executor& executor) {
#if FLINCH_SMALL
  for (; set != 0; set &= set - 1) make_call(calls[std::countr_zero(set)], executor);
#else
  for (;; calls += 8) {
    switch (set & 0xFFU) {
      FLINCH_SET(, 0000000, 7)
      FLINCH_SETS_1(, 000000, 6)
      FLINCH_SETS_2(, 00000, 5)
      FLINCH_SETS_3(, 0000, 4)
      FLINCH_SETS_4(, 000, 3)
      FLINCH_SETS_5(, 00, 2)
      FLINCH_SETS_6(, 0, 1)
      FLINCH_SETS_7(, , 0)
      case 0: break;
    }
  set_00000000:
    set >>= 8U;
    if (set == 0) return;
  }
#endif
}
// NOLINTEND(bugprone-macro-parentheses,cppcoreguidelines-avoid-goto,readability-function-size)

}  // namespace flinch::detail
