#include "persist/members.hpp"

#include <algorithm>
#include <cstring>

#include "flinch/detail/prototype.hpp"
#include "program/access.hpp"

namespace flinch::detail {
namespace {

using Kind = Shape::Kind;

void load_bits(std::vector<bool>* bits, ByteReader& in) {
  if (bits != nullptr) bits->clear();
  for (std::size_t length = in.count(); length > 0; --length) {
    const bool bit = in.number(1) == 1;
    if (bits != nullptr) bits->push_back(bit);
  }
}

void load_sequence(const Program& program, const Shape& shape, void* at, ByteReader& in) {
  const std::size_t length = in.count();
  if (!in.expect(shape.resize != nullptr ? length <= shape.max_length : length == shape.max_length)) return;
  if (at != nullptr && shape.length(at) != length) shape.resize(at, length);
  for (std::size_t i = 0; i < length && in.ok(); ++i)
    load_members(program, shape.members[0].shape, at != nullptr ? shape.item(at, i) : nullptr, in);
}

std::uint64_t hash_of(const Shape& shape, std::uint64_t hash) {
  hash = begin_schema(shape.kind, hash);
  if (shape.kind == Kind::real) hash = hash_word(shape.size, hash);
  for (const Member& member : shape.members) {
    if (is_saved(member)) hash = add_to_schema(member, hash);
  }
  return end_schema(hash);
}

bool skips_any(const Shape& shape) {
  return std::any_of(shape.members.begin(), shape.members.end(),
                     [](const Member& member) { return !is_saved(member) || skips_any(member.shape); });
}

}  // namespace

std::uint64_t begin_schema(Kind kind, std::uint64_t hash) {
  return hash_word(static_cast<std::uint64_t>(kind), hash);
}

std::uint64_t add_to_schema(const Member& member, std::uint64_t hash) {
  return hash_of(member.shape, hash_text(member.info.name, hash));
}

std::uint64_t end_schema(std::uint64_t hash) { return hash_word(0, hash); }

void copy_members(const Shape& shape, const void* from, void* to) {
  switch (shape.kind) {
    case Kind::text: *static_cast<std::string*>(to) = *static_cast<const std::string*>(from); break;
    case Kind::bits:
      *static_cast<std::vector<bool>*>(to) = *static_cast<const std::vector<bool>*>(from);
      break;
    case Kind::sequence:
      if (shape.length(to) != shape.length(from)) shape.resize(to, shape.length(from));
      for (std::size_t i = 0; i < shape.length(from); ++i)
        copy_members(shape.members[0].shape, item_in(shape, from, i), shape.item(to, i));
      break;
    case Kind::record:
      for (const Member& member : shape.members) {
        if (member.role != Member::Role::skipped)
          copy_members(member.shape, member_in(from, member), member_in(to, member));
      }
      break;
    case Kind::opaque: break;
    default: std::memcpy(to, from, shape.size);
  }
}

void enable_saving(DataType& data, const Shape& shape) {
  data.plain = data.plain && !skips_any(shape);
  if (!is_fully_described(shape)) return;
  data.schema = hash_of(shape, hash_seed);
  data.members = &shape;
}

NumberWord number_to_word(const Program& program, const Number& number) {
  NumberWord word{.constant =
                      static_cast<std::uint32_t>(Scalar<float>::to_word(NumberAccess::constant(number)))};
  if (const Parameter handle = NumberAccess::tie(number); !handle.empty()) {
    const Found found = Access::find(program, ParameterId{handle});
    word.tie = found ? NumberWord::first_parameter + found.index : NumberWord::as_it_is;
  }
  return word;
}

bool number_from_word(const Program& program, NumberWord word, Number* number) {
  Number made = number != nullptr && word.tie == NumberWord::as_it_is ? *number : Number{};
  if (const auto index = word.parameter()) {
    if (*index >= program.parameters.size() || program.parameters[*index].is_flag() ||
        type_of(program, *index).is_symbolic())
      return false;
    made = program.parameters[*index].type == ParameterType::real
               ? Number{Access::parameter<Float>(program, *index)}
               : Number{Access::parameter<Int>(program, *index)};
  }
  NumberAccess::constant(made) = Scalar<float>::from_word(word.constant);
  if (number != nullptr) *number = made;
  return true;
}

void load_members(const Program& program, const Shape& shape, void* at, ByteReader& in) {
  switch (shape.kind) {
    case Kind::number:
      in.expect(number_from_word(program, NumberWord::from(in.number()), static_cast<Number*>(at)));
      return;
    case Kind::text:
      if (const std::string_view text = in.text(); at != nullptr) *static_cast<std::string*>(at) = text;
      return;
    case Kind::bits: return load_bits(static_cast<std::vector<bool>*>(at), in);
    case Kind::sequence: return load_sequence(program, shape, at, in);
    case Kind::record:
      if (std::none_of(shape.members.begin(), shape.members.end(), is_saved)) in.number(0);
      for (const Member& member : shape.members) {
        if (is_saved(member))
          load_members(program, member.shape, at != nullptr ? member_in(at, member) : nullptr, in);
      }
      return;
    default:
      with_scalar(shape.kind, shape.size, [&](auto scalar) {
        const std::uint64_t word = in.number(scalar.largest_word);
        if (at != nullptr) scalar.write(at, word);
      });
  }
}

bool load_members(const Program& program, const Shape& shape, void* at, std::span<const std::byte> bytes) {
  ByteReader in{bytes};
  load_members(program, shape, at, in);
  return in.expect(in.remaining() == 0);
}

void copy_data(const Program& program, const std::byte* from, std::byte* to, std::size_t agents) {
  const std::size_t stride = program.layout.data_size;
  if (stride == 0) return;
  if (program.has_plain_data) {
    std::memcpy(to, from, agents * stride);
    return;
  }
  for_each_data(program, [&](const ActionRecord& action, const DataType& type) {
    for (std::size_t at = action.data; at < agents * stride; at += stride) {
      if (type.plain) {
        std::memcpy(to + at, from + at, type.size);
      } else {
        copy_members(*type.members, from + at, to + at);
      }
    }
  });
}

}  // namespace flinch::detail
