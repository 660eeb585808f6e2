#include <algorithm>
#include <set>
#include <utility>

#include "persist/members.hpp"

// Whether a `describe` has listed every member.
namespace flinch::detail {
namespace {

/// A member that is listed twice counts once.
std::size_t count_listed(const Shape& record) {
  std::set<std::pair<std::size_t, std::size_t>> places;
  for (const Member& member : record.members) places.emplace(member.offset, member.shape.size);
  return places.size();
}

/// Padding is narrower than the alignment.
bool has_wide_gap(const Shape& record) {
  const std::vector<std::size_t> gaps = gaps_in(record);
  for (std::size_t last = record.alignment - 1; last < gaps.size(); ++last) {
    if (gaps[last] - gaps[last - (record.alignment - 1)] == record.alignment - 1) return true;
  }
  return false;
}

}  // namespace

std::vector<std::size_t> gaps_in(const Shape& record) {
  std::vector<bool> listed(record.size);
  for (const Member& member : record.members)
    std::fill_n(listed.begin() + static_cast<std::ptrdiff_t>(member.offset), member.shape.size, true);
  std::vector<std::size_t> gaps;
  for (std::size_t at = record.first_offset; at < record.size; ++at) {
    if (!listed[at]) gaps.push_back(at);
  }
  return gaps;
}

bool has_gap_at(const std::vector<std::size_t>& gaps, std::size_t offset) {
  return std::ranges::binary_search(gaps, offset);
}

bool writes_only_members(const std::vector<bool>& written, const std::vector<std::size_t>& gaps,
                         const Shape& record) {
  const auto is_written = [&](const Member& member) {
    const auto first = written.begin() + static_cast<std::ptrdiff_t>(member.offset);
    return std::count(first, first + static_cast<std::ptrdiff_t>(member.shape.size), true) != 0;
  };
  return std::ranges::all_of(record.members, is_written) &&
         std::ranges::none_of(gaps, [&](std::size_t gap) { return written[gap]; });
}

bool is_fully_described(const Shape& shape) {
  if (shape.kind == Shape::Kind::opaque) return false;
  if (shape.kind == Shape::Kind::record &&
      (!shape.gaps_are_padding || count_listed(shape) < shape.member_count || has_wide_gap(shape))) {
    return false;
  }
  return std::all_of(shape.members.begin(), shape.members.end(), [](const Member& member) {
    return !is_saved(member) || is_fully_described(member.shape);
  });
}

}  // namespace flinch::detail
