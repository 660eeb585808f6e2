#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <limits>

#include "support/reference.hpp"
#include "support/widen.hpp"

// The reference's operators, functions and draws.
namespace flinch::test {
namespace {

using syntax::Operation;

bool is_int(const Value& value) { return boost::variant2::holds_alternative<std::int32_t>(value); }

std::int32_t saturate(double number) {
  using Ints = std::numeric_limits<std::int32_t>;
  return std::isnan(number) ? 0
                            : static_cast<std::int32_t>(std::clamp<double>(number, Ints::min(), Ints::max()));
}

/// Doubles hold every int's result well enough to saturate it.
template <class T>
T compute(Operation operation, const std::vector<T>& v, T dt) {
  const auto lesser = [](T a, T b) { return b < a ? b : a; };
  const auto greater = [](T a, T b) { return a < b ? b : a; };
  switch (operation) {
    case Operation::add: return v[0] + v[1];
    case Operation::subtract: return v[0] - v[1];
    case Operation::multiply: return v[0] * v[1];
    case Operation::divide: return v[0] / v[1];
    case Operation::negate: return -v[0];
    case Operation::abs: return std::abs(v[0]);
    case Operation::min: return lesser(v[0], v[1]);
    case Operation::max: return greater(v[0], v[1]);
    case Operation::clamp: return lesser(greater(v[0], v[1]), v[2]);
    default: return dt == 0 ? v[0] : v[0] + (v[1] - v[0]) * (dt / (v[2] + dt));
  }
}

}  // namespace

Value Reference::operate(Operation operation, std::vector<Value> values) {
  if (operation == Operation::floor) return saturate(std::floor(widen(values[0])));
  if (operation == Operation::ceil) return saturate(std::ceil(widen(values[0])));
  if (operation == Operation::round) return saturate(std::round(widen(values[0])));
  if (operation == Operation::random) return draw_between(values[0], values[1]);
  std::vector<double> exact;
  std::vector<float> floats;
  for (const Value& value : values) floats.push_back(static_cast<float>(exact.emplace_back(widen(value))));
  if (operation != Operation::divide && operation != Operation::damp && std::ranges::all_of(values, is_int))
    return saturate(compute<double>(operation, exact, 0));
  return compute(operation, floats, static_cast<float>(static_cast<double>(dt_) / 705'600'000));
}

Value Reference::draw_between(const Value& low, const Value& high) {
  const std::uint64_t number = generator_.next();
  if (is_int(low) && is_int(high)) {
    const auto count = static_cast<std::uint64_t>(std::max(widen(high) - widen(low), 0.0) + 1);
    return saturate(widen(low) +
                    static_cast<double>(boost::multiprecision::uint128_t{number} * count >> 64U));
  }
  const auto from = static_cast<float>(widen(low));
  const auto end = static_cast<float>(widen(high));
  const auto drawn = static_cast<float>(
      widen(from) + (widen(end) - widen(from)) * std::ldexp(static_cast<double>(number >> 40U), -24));
  return from < end && drawn < end ? drawn : from;
}

std::optional<std::size_t> Reference::draw_among(const std::vector<double>& weights) {
  std::vector<std::pair<std::size_t, double>> sums;
  for (std::size_t index = 0; index < weights.size(); ++index) {
    if (!(weights[index] > 0)) continue;
    sums.emplace_back(index, (sums.empty() ? 0 : sums.back().second) +
                                 std::min(weights[index], widen(std::numeric_limits<float>::max())));
  }
  if (sums.empty()) return std::nullopt;
  const double mark = std::ldexp(static_cast<double>(generator_.next() >> 11U), -53) * sums.back().second;
  return std::find_if(sums.begin(), sums.end() - 1, [&](const auto& sum) { return sum.second > mark; })
      ->first;
}

}  // namespace flinch::test
