#include "persist/envelope.hpp"

#include <boost/crc.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "persist/bytes.hpp"

namespace flinch::detail {
namespace {

constexpr std::string_view signature = "FL";
constexpr std::uint8_t version = 1;
constexpr std::size_t header_size = signature.size() + 2;
constexpr std::size_t checksum_size = 4;

std::uint32_t checksum(std::span<const std::byte> bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return static_cast<std::uint32_t>(crc.checksum());
}

/// Empty for a kind that there is not.
std::string name_of(Stored kind) {
  switch (kind) {
    case Stored::snapshot: return "snapshot";
    case Stored::saved_game: return "saved game";
    case Stored::crowd: return "crowd's snapshot";
  }
  return {};
}

}  // namespace

void begin_envelope(std::vector<std::byte>& bytes, Stored kind) {
  bytes.clear();
  ByteWriter out{bytes};
  for (const char letter : {signature[0], signature[1], static_cast<char>(kind)}) {
    out.byte(static_cast<unsigned char>(letter));
  }
  out.byte(version);
}

void seal(std::vector<std::byte>& bytes) {
  bytes.resize(bytes.size() + checksum_size);
  reseal(bytes);
}

void reseal(std::span<std::byte> bytes) {
  if (bytes.size() < checksum_size) return;
  std::uint32_t sum = checksum(bytes.first(bytes.size() - checksum_size));
  for (std::byte& byte : bytes.last(checksum_size))
    byte = static_cast<std::byte>(std::exchange(sum, sum >> 8U));
}

Result<std::span<const std::byte>> open_envelope(std::span<const std::byte> bytes, Stored kind) {
  if (bytes.size() < header_size + checksum_size) {
    return Diagnostic{.message = "the " + name_of(kind) + " is cut short: it has only " +
                                 std::to_string(bytes.size()) + " bytes"};
  }
  const auto letter = [&](std::size_t index) { return static_cast<char>(bytes[index]); };
  const auto found = static_cast<Stored>(letter(2));
  if (letter(0) != signature[0] || letter(1) != signature[1] || (found != kind && name_of(found).empty())) {
    return Diagnostic{.message = "these bytes are not a flinch " + name_of(kind)};
  }
  if (found != kind)
    return Diagnostic{.message = "these bytes are a " + name_of(found) + ", not a " + name_of(kind)};
  if (const auto stored = static_cast<std::uint8_t>(bytes[3]); stored != version) {
    return Diagnostic{.message = "the " + name_of(kind) + " has format version " + std::to_string(stored) +
                                 ", and this release reads version " + std::to_string(version)};
  }
  const auto covered = bytes.first(bytes.size() - checksum_size);
  if (ByteReader{bytes.last(checksum_size)}.fixed(checksum_size) != checksum(covered)) {
    return Diagnostic{.message = "the " + name_of(kind) + " is cut short or corrupt: its checksum is wrong"};
  }
  return covered.subspan(header_size);
}

Diagnostic malformed(Stored kind) {
  return {.message = "the " + name_of(kind) + " is corrupt: it holds no state that a controller can be in"};
}

}  // namespace flinch::detail
