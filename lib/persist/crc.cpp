#include "persist/crc.hpp"

#include "persist/envelope.hpp"

namespace flinch::detail {

std::uint64_t crc_64(std::span<const std::byte> contents) {
  Crc64 crc;
  crc.process_bytes(contents.data(), contents.size());
  return crc.checksum();
}

}  // namespace flinch::detail
