#pragma once

#include <algorithm>
#include <span>

#include "persist/bytes.hpp"
#include "persist/member_access.hpp"
#include "persist/scalars.hpp"
#include "program/program.hpp"

/// Saves, loads and copies per-agent data, by what its `describe` lists.
namespace flinch::detail {

/// Whether the description leaves no member out, as far as that can be told: an aggregate's members are
/// counted, and in any class a gap too wide to be padding gives one away.
[[nodiscard]] bool is_fully_described(const Shape& shape);

/// Tells `data` how it can be saved and copied. `shape` must outlive it.
void enable_saving(DataType& data, const Shape& shape);

inline bool is_saved(const Member& member) { return member.role != Member::Role::skipped; }

/// A `Number` has its constant in the low half of a word. The high half is 1 for a constant, and 2 more than
/// the index of the parameter that it is tied to. 0 leaves it tied as it is.
[[nodiscard]] std::uint64_t number_to_word(const Program& program, const Number& number);
/// Returns whether the word is a `Number` of this program. Given no `number`, it only checks.
bool number_from_word(const Program& program, std::uint64_t word, Number* number);

/// Every value is a base-128 number, so the bytes do not depend on the width of `long` or on byte order.
template <class Out>
void save_members(const Program& program, const Shape& shape, const void* at, Out& out) {
  switch (shape.kind) {
    case Shape::Kind::number: return out.number(number_to_word(program, *static_cast<const Number*>(at)));
    case Shape::Kind::text: return out.text(*static_cast<const std::string*>(at));
    case Shape::Kind::bits:
      out.number(static_cast<const std::vector<bool>*>(at)->size());
      for (const bool bit : *static_cast<const std::vector<bool>*>(at)) out.number(bit ? 1 : 0);
      return;
    case Shape::Kind::sequence:
      out.number(shape.length(at));
      for (std::size_t i = 0; i < shape.length(at); ++i)
        save_members(program, shape.members[0].shape, item_in(shape, at, i), out);
      return;
    case Shape::Kind::record:
      // A record takes at least a byte, so that a sequence is never longer than its bytes.
      if (std::none_of(shape.members.begin(), shape.members.end(), is_saved)) out.number(0);
      for (const Member& member : shape.members) {
        if (is_saved(member)) save_members(program, member.shape, member_in(at, member), out);
      }
      return;
    default: out.number(with_scalar(shape.kind, shape.size, [&](auto scalar) { return scalar.read(at); }));
  }
}

/// Reads what `save_members` wrote. Given no object `at`, it only checks.
void load_members(const Program& program, const Shape& shape, void* at, ByteReader& in);
/// The same for bytes that hold nothing else. Returns whether they were sound.
bool load_members(const Program& program, const Shape& shape, void* at, std::span<const std::byte> bytes);

/// Copies all the per-agent data of some agents that lie next to each other. Skipped members keep their
/// values.
void copy_data(const Program& program, const std::byte* from, std::byte* to, std::size_t agents);

/// Gives a state class's per-agent `data` the fields that the file set. Leaves an action's `Data` alone.
void set_own_fields(const Behaviour& behaviour, void* data);

}  // namespace flinch::detail
