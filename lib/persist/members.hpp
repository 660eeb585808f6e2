#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "persist/member_access.hpp"
#include "program/program.hpp"

/// Saves, loads and copies per-agent data, by what its `describe` lists.
namespace flinch::detail {

/// Whether the description leaves no member out, as far as that can be told: an aggregate's members are
/// counted, and in any class a gap too wide to be padding gives one away.
[[nodiscard]] bool is_fully_described(const Shape& shape);

/// Tells `data` how it can be saved and copied. `shape` must outlive it.
void enable_saving(DataType& data, const Shape& shape);

inline bool is_saved(const Member& member) { return member.role != Member::Role::skipped; }

/// Every value is a base-128 number, so the bytes do not depend on the width of `long` or on byte order.
template <class Out>
void save_members(const Shape& shape, const void* at, Out& out) {
  switch (shape.kind) {
    case Shape::Kind::boolean:
    case Shape::Kind::unsigned_integer:
    case Shape::Kind::real:
    case Shape::Kind::duration: return out.number(read_integer(shape, at));
    case Shape::Kind::signed_integer: {
      // The sign goes in the lowest bit, which keeps small negative numbers short.
      const std::uint64_t bits = read_integer(shape, at);
      return out.number((bits << 1U) ^ (0 - (bits >> 63U)));
    }
    case Shape::Kind::number:
      return out.number(
          std::bit_cast<std::uint32_t>(NumberAccess::constant(*static_cast<const Number*>(at))));
    case Shape::Kind::text: return out.text(*static_cast<const std::string*>(at));
    case Shape::Kind::bits:
      out.number(static_cast<const std::vector<bool>*>(at)->size());
      for (const bool bit : *static_cast<const std::vector<bool>*>(at)) out.number(bit ? 1 : 0);
      return;
    case Shape::Kind::sequence:
      out.number(shape.length(at));
      for (std::size_t i = 0; i < shape.length(at); ++i)
        save_members(shape.members[0].shape, item_in(shape, at, i), out);
      return;
    case Shape::Kind::record:
      // A record takes at least a byte, so that a sequence is never longer than its bytes.
      if (std::none_of(shape.members.begin(), shape.members.end(), is_saved)) out.number(0);
      for (const Member& member : shape.members) {
        if (is_saved(member)) save_members(member.shape, member_in(at, member), out);
      }
      return;
    case Shape::Kind::opaque: return;
  }
}

/// Reads exactly what `save_members` wrote, and returns whether it could. Given no `object`, it only checks.
bool load_members(const Shape& shape, void* object, std::span<const std::byte> bytes);

/// Copies all the per-agent data of some agents that lie next to each other. Skipped members keep their
/// values.
void copy_data(const Program& program, const std::byte* from, std::byte* to, std::size_t agents);

/// Gives a state class's per-agent `data` the fields that the file set. Leaves an action's `Data` alone.
void set_own_fields(const Behaviour& behaviour, void* data);

}  // namespace flinch::detail
