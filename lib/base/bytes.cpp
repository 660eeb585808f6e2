#include "base/bytes.hpp"

#include "base/inline.hpp"

namespace flinch::detail {

void ByteWriter::byte(std::uint64_t value) { bytes_.push_back(static_cast<std::byte>(value)); }
FLINCH_FLATTEN void ByteWriter::fixed(std::uint64_t value, std::size_t size) {
  NumberWriter::fixed(value, size);
}
FLINCH_FLATTEN void ByteWriter::number(std::uint64_t value) { NumberWriter::number(value); }
void ByteWriter::text(std::string_view value) { NumberWriter::text(value); }

std::uint64_t ByteReader::number(std::uint64_t most) {
  std::uint64_t value = 0;
  for (unsigned shift = 0;; shift += 7) {
    const std::uint64_t next = byte();
    if (!expect(shift < 63 || next <= 1)) return 0;
    value |= (next & 0x7FU) << shift;
    if (next < 0x80) break;
  }
  return expect(value <= most) ? value : 0;
}

}  // namespace flinch::detail
