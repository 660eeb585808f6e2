#include "persist/member_matcher.hpp"

#include <algorithm>

#include "persist/conversion.hpp"
#include "persist/sections.hpp"

namespace flinch::detail {
namespace {

void skip_value(const SavedShape& saved, ByteReader& in) {
  switch (saved.kind) {
    case Shape::Kind::text: in.text(); break;
    case Shape::Kind::sequence: repeat(in, in.count(), [&] { skip_value(saved.members[0], in); }); break;
    case Shape::Kind::record:
      if (saved.members.empty()) in.number(0);
      for (const SavedShape& member : saved.members) skip_value(member, in);
      break;
    default: in.number(with_scalar(saved.kind, saved.size, [](auto scalar) { return scalar.largest_word; }));
  }
}

bool is_word(Shape::Kind kind) { return is_scalar(kind) || kind == Shape::Kind::number; }

/// A `Number` that is not tied is a float.
ScalarType word_type(Shape::Kind kind, std::size_t size) {
  return kind == Shape::Kind::number ? ScalarType{Shape::Kind::real, sizeof(float)} : ScalarType{kind, size};
}

}  // namespace

bool is_one_object(const SavedShape& saved, std::span<const std::byte> bytes) {
  ByteReader in{bytes};
  skip_value(saved, in);
  return in.expect(in.remaining() == 0);
}

void MemberMatcher::load(const SavedShape& saved, std::span<const std::byte> bytes, void* data) {
  in_ = ByteReader{bytes};
  load_record(saved, action_.shape(), data);
}

void MemberMatcher::load_value(const SavedShape& saved, const Shape& shape, void* at) {
  if (is_word(saved.kind) && is_word(shape.kind)) return load_number(saved, shape, at);
  const bool are_bits = saved.kind == Shape::Kind::sequence && saved.members[0].kind == Shape::Kind::boolean;
  if (shape.kind == Shape::Kind::bits ? !are_bits : shape.kind != saved.kind) {
    skip_value(saved, in_);
    return lose(Loss::member_misfit);
  }
  if (shape.kind == Shape::Kind::record) return load_record(saved, shape, at);
  if (shape.kind == Shape::Kind::sequence) return load_items(saved, shape, at);
  load_members(action_.program, shape, at, in_);
}

void MemberMatcher::load_record(const SavedShape& saved, const Shape& shape, void* at) {
  if (saved.members.empty()) in_.number();
  const std::size_t outer = path_.size();
  std::vector<bool> loaded(shape.members.size());
  for (const SavedShape& old : saved.members) {
    path_.append(outer != 0 ? "." : "").append(old.name);
    std::size_t index = 0;
    while (index < loaded.size() &&
           (loaded[index] || !is_saved(shape.members[index]) || shape.members[index].info.name != old.name)) {
      ++index;
    }
    if (index == loaded.size()) {
      skip_value(old, in_);
      lose(Loss::member_gone);
    } else {
      const Member& member = shape.members[index];
      loaded[index] = true;
      load_value(old, member.shape, member_in(at, member));
      if (&shape == &action_.shape()) tune(old, member, at);
    }
    path_.resize(outer);
  }
}

void MemberMatcher::load_items(const SavedShape& saved, const Shape& shape, void* at) {
  const std::size_t length = in_.count();
  const std::size_t kept = std::min(length, shape.max_length);
  if (shape.resize != nullptr) shape.resize(at, kept);
  for (std::size_t i = 0; i < kept; ++i)
    load_value(saved.members[0], shape.members[0].shape, shape.item(at, i));
  repeat(in_, length - kept, [&] { skip_value(saved.members[0], in_); });
  if (kept != length) lose(Loss::member_cut);
}

void MemberMatcher::load_number(const SavedShape& saved, const Shape& shape, void* at) {
  const bool was_tieable = saved.kind == Shape::Kind::number;
  const std::uint64_t word = in_.number();
  NumberWord parts = was_tieable ? NumberWord::from(word) : NumberWord{};
  const auto converted = convert_word(word_type(saved.kind, saved.size), word_type(shape.kind, shape.size),
                                      was_tieable ? parts.constant : word);
  const std::optional<std::uint32_t> tie = parts.parameter();
  if (!converted || (tie && (shape.kind != Shape::Kind::number || *tie >= parameters_.size() ||
                             parameters_[*tie] == no_index)))
    return lose(Loss::member_misfit);
  if (!converted->exact) lose(Loss::member_rounded);
  if (shape.kind != Shape::Kind::number)
    return with_scalar(shape.kind, shape.size, [&](auto scalar) { scalar.write(at, converted->value); });
  parts.constant = static_cast<std::uint32_t>(converted->value);
  if (tie) parts.tie = NumberWord::first_parameter + parameters_[*tie];
  if (!number_from_word(action_.program, parts, static_cast<Number*>(at))) lose(Loss::member_misfit);
}

void MemberMatcher::tune(const SavedShape& saved, const Member& member, void* data) {
  const auto first = action_.first_value(member);
  if (!first || !saved.first_value || first == saved.first_value) return;
  const std::uint64_t value = action_.value(member, data);
  if (value != saved.first_value && value != first) lose(Loss::member_tuned);
  action_.reset(member, data);
}

}  // namespace flinch::detail
