#include "persist/format_1/envelope.hpp"

#include <boost/crc.hpp>

#include "persist/sections.hpp"

namespace flinch::detail::format_1 {

Result<std::span<const std::byte>> open(std::span<const std::byte> bytes, Stored kind) {
  constexpr std::size_t crc_size = 4;
  if (auto labelled = check_label(bytes, kind, label_size + crc_size); !labelled)
    return labelled.diagnostics();
  const auto covered = bytes.first(bytes.size() - crc_size);
  boost::crc_32_type crc;
  crc.process_bytes(covered.data(), covered.size());
  if (ByteReader{bytes.last(crc_size)}.fixed(crc_size) != crc.checksum()) return wrong_hash(kind);
  return covered.subspan(label_size);
}

Result<std::span<const std::byte>> upgrade(std::span<const std::byte> bytes, Stored kind,
                                           std::vector<std::byte>& room) {
  auto contents = open(bytes, kind);
  if (!contents) return contents;
  return upgrade_agent(*contents, room);
}

std::span<const std::byte> upgrade_agent(std::span<const std::byte> bytes, std::vector<std::byte>& room) {
  room.assign(bytes.begin(), bytes.end());
  ByteWriter out{room};
  end_sections(out);
  return room;
}

}  // namespace flinch::detail::format_1
