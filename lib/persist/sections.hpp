#pragma once

#include <cstdint>

#include "base/bytes.hpp"

/// Stored bytes grow by *sections*: lists that each follow a tag, in the order of the tags, and end at the
/// tag 0. An empty list is left out, so a new tag changes the bytes only of those who use it. A tag's number
/// and meaning never change.
namespace flinch::detail {

/// These follow an agent, or a crowd's group.
enum class AgentTag : std::uint8_t {
  end,
  suspended_coroutines,
  new_parts,
  generator,
  waiting_messages,
  players,
  last = players
};

/// These make up a saved game's schema.
enum class SchemaTag : std::uint8_t {
  end,
  file,
  parameters,
  reactions,
  states,
  windows,
  parts,
  data,
  bodies,
  messages,
  last = messages
};

/// The caller then writes the items.
template <class Out, class Tag>
void begin_section(Out& out, Tag tag, std::size_t count) {
  if (count == 0) return;
  out.number(static_cast<std::uint64_t>(tag));
  out.number(count);
}

template <class Out>
void end_sections(Out& out) {
  out.number(0);
}

/// Calls `read(tag, count)` for each section. Returns false at a tag of a later release, and `in` then fails:
/// to skip it would lose what it holds.
template <class Tag, class Read>
bool read_sections(ByteReader& in, const Read& read) {
  for (std::uint64_t before = 0, tag = in.number(); tag != 0; before = tag, tag = in.number()) {
    if (tag > static_cast<std::uint64_t>(Tag::last)) return in.expect(false);
    const std::size_t count = in.count();
    if (in.expect(tag > before && count != 0)) read(static_cast<Tag>(tag), count);
  }
  return true;
}

/// Calls `read()` that many times, or until `in` fails.
template <class Read>
void repeat(const ByteReader& in, std::size_t count, const Read& read) {
  for (; count > 0 && in.ok(); --count) read();
}

}  // namespace flinch::detail
