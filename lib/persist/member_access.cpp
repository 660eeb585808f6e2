#include "persist/member_access.hpp"

#include <cstring>

namespace flinch::detail {
namespace {

// Through memcpy, because the object may be an enum, or another type of the same width.
template <class T>
T load_as(const void* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

template <class T>
void store_as(void* at, std::uint64_t bits) {
  const auto value = static_cast<T>(bits);
  std::memcpy(at, &value, sizeof value);
}

}  // namespace

std::uint64_t read_integer(const Shape& shape, const void* at) {
  const std::uint64_t bits = shape.size == 1   ? load_as<std::uint8_t>(at)
                             : shape.size == 2 ? load_as<std::uint16_t>(at)
                             : shape.size == 4 ? load_as<std::uint32_t>(at)
                                               : load_as<std::uint64_t>(at);
  if (shape.kind != Shape::Kind::signed_integer) return bits;
  const std::uint64_t sign = std::uint64_t{1} << (shape.size * 8 - 1);
  return (bits ^ sign) - sign;
}

void write_integer(const Shape& shape, void* at, std::uint64_t bits) {
  switch (shape.size) {
    case 1: store_as<std::uint8_t>(at, bits); break;
    case 2: store_as<std::uint16_t>(at, bits); break;
    case 4: store_as<std::uint32_t>(at, bits); break;
    default: store_as<std::uint64_t>(at, bits); break;
  }
}

}  // namespace flinch::detail
