#include "runtime/tick/call_sets.hpp"

#include <bit>
#include <utility>

namespace flinch::detail {
namespace {

template <unsigned Set>
void call_each([[maybe_unused]] const DirectCall* calls, [[maybe_unused]] Executor& executor) {
  if constexpr (Set != 0) {
    make_call(calls[std::countr_zero(Set)], executor);
    constexpr unsigned rest = Set & (Set - 1);
    call_each<rest>(calls, executor);
  }
}

template <unsigned... Set>
constexpr std::array<CallSet, sizeof...(Set)> list_call_sets(
    std::integer_sequence<unsigned, Set...> /*all*/) {
  return {call_each<Set>...};
}

}  // namespace

constinit const std::array<CallSet, 256> call_sets =
    list_call_sets(std::make_integer_sequence<unsigned, 256>{});

}  // namespace flinch::detail
