#include "runtime/call_sets.hpp"

#include <bit>
#include <utility>

namespace flinch::detail {
namespace {

template <unsigned Set>
void call_each([[maybe_unused]] const DirectCall* calls, [[maybe_unused]] Engine& engine) {
  if constexpr (Set != 0) {
    const DirectCall& first = calls[std::countr_zero(Set)];
    first.call(first.target, nullptr, engine.context, engine);
    constexpr unsigned rest = Set & (Set - 1);
    call_each<rest>(calls, engine);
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

void call_several_sets(const DirectCall* calls, Engine& engine, std::uint32_t set) {
  for (; set != 0; set >>= 8U, calls += 8) call_sets[set & 0xFFU](calls, engine);
}

}  // namespace flinch::detail
