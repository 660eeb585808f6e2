#include <algorithm>
#include <limits>

#include "offline/lower/compilation.hpp"
#include "runtime/sift.hpp"

namespace flinch::detail {
namespace {

constexpr std::int32_t highest = std::numeric_limits<std::int32_t>::max();

/// The edges of `axis` among a number's bits read as an int, where negative floats run backwards.
std::vector<std::int32_t> raw_edges(const NumberAxis& axis, const auto& survivors_at) {
  std::vector<std::int32_t> edges{-1};
  for (const std::int32_t edge : axis.edges) {
    edges.push_back(edge >= -1 || axis.flip == 0 ? edge
                                                 : sort_key(static_cast<std::uint32_t>(edge + 1), axis.flip));
  }
  std::sort(edges.begin(), edges.end());
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  std::erase_if(edges, [&](std::int32_t edge) {
    return edge == highest || survivors_at(edge) == survivors_at(edge + 1);
  });
  return edges;
}

/// Neighbours share an edge, and each strikes out nothing beyond an edge that it shares.
void narrow(const NumberAxis& axis, std::vector<NarrowAxis>& result) {
  const auto survivors_at = [&](std::int32_t bits) {
    return axis.survivors[edges_exceeded(axis, sort_key(static_cast<std::uint32_t>(bits), axis.flip))];
  };
  const std::vector<std::int32_t> edges = raw_edges(axis, survivors_at);
  for (std::size_t first = 0; first == 0 || first + 1 < edges.size(); first += 3) {
    NarrowAxis part{.cell = axis.cell};
    for (std::size_t i = 0; i < 4; ++i) {
      part.edges[i] = first + i < edges.size() ? edges[first + i] : highest;
      part.survivors[(1U << i) - 1] = survivors_at(part.edges[i]);
    }
    if (first != 0) part.survivors.front() = ~Terms{0};
    part.survivors.back() = first + 4 < edges.size() ? ~Terms{0} : survivors_at(highest);
    result.push_back(part);
  }
}

}  // namespace

bool unroll_first_screen(Program& program) {
  ShortWay& way = program.short_way;
  const Screen& screen = program.screens.front();
  const auto is_flag = [](const ParameterRecord& parameter) { return parameter.is_flag(); };
  const auto flags =
      static_cast<std::size_t>(std::count_if(program.parameters.begin(), program.parameters.end(), is_flag));
  if (flags > 32) return false;

  if (!program.trigger_words.empty()) way.bools = ~program.trigger_words.front().all;
  std::vector<NarrowAxis> numbers;
  for (const NumberAxis& axis : screen.number_axes) narrow(axis, numbers);
  if (numbers.size() > ShortWay::most_numbers) return false;
  way.number_count = static_cast<std::uint32_t>(numbers.size());
  std::copy(numbers.begin(), numbers.end(), way.numbers.begin());

  // A term survives one flag's value if it survives some entry of the axis that has that value.
  way.flag_bytes = static_cast<std::uint32_t>((flags + 7) / 8);
  for (auto& table : way.by_flag_byte) table.fill(~Terms{0});
  for (const FlagAxis& axis : screen.flag_axes) {
    for (unsigned bit = 0; bit < FlagAxis::width && axis.shift + bit < 32; ++bit) {
      std::array<Terms, 2> survivors{};
      for (unsigned entry = 0; entry < axis.survivors.size(); ++entry)
        survivors[entry >> bit & 1U] |= axis.survivors[entry];
      auto& table = way.by_flag_byte[(axis.shift + bit) / 8];
      for (unsigned byte = 0; byte < table.size(); ++byte)
        table[byte] &= survivors[byte >> (axis.shift + bit) % 8 & 1U];
    }
  }
  return true;
}

}  // namespace flinch::detail
