#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

/// Values as bytes that are the same on every platform. docs/stored-bytes.md has the encodings.
namespace flinch::detail {

/// The encodings that need only `Out::byte`.
template <class Out>
class NumberWriter {
 public:
  /// Little-endian, in `size` bytes.
  void fixed(std::uint64_t value, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) out().byte(value >> (8 * i));
  }

  /// LEB128.
  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) out().byte(value | 0x80U);
    out().byte(value);
  }

  void text(std::string_view value) {
    number(value.size());
    for (const char letter : value) out().byte(static_cast<unsigned char>(letter));
  }

 private:
  Out& out() { return static_cast<Out&>(*this); }
};

/// Appends to a vector. The code that grows it is long, so it is out of line.
class ByteWriter : public NumberWriter<ByteWriter> {
 public:
  explicit ByteWriter(std::vector<std::byte>& bytes) : bytes_(bytes) {}

  void byte(std::uint64_t value);
  void fixed(std::uint64_t value, std::size_t size);
  void number(std::uint64_t value);
  void text(std::string_view value);

  /// Eight share a byte, which stands where the first of them was written.
  void bit(bool value) {
    if (bits_used_ == 8) {
      bits_at_ = bytes_.size();
      bits_used_ = 0;
      byte(0);
    }
    bytes_[bits_at_] |= static_cast<std::byte>(static_cast<unsigned>(value) << bits_used_++);
  }

  /// Whatever `append()` writes, after its length.
  template <class Append>
  void block(const Append& append) {
    const std::size_t start = bytes_.size();
    fixed(0, 4);
    append();
    const std::size_t length = bytes_.size() - start - 4;
    for (std::size_t i = 0; i < 4; ++i) bytes_[start + i] = static_cast<std::byte>(length >> (8 * i));
  }

 private:
  std::vector<std::byte>& bytes_;
  std::size_t bits_at_ = 0;
  unsigned bits_used_ = 8;
};

/// Reads what a `ByteWriter` wrote. Once anything is amiss it has failed for good, and gives only zeros.
class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  [[nodiscard]] bool ok() const { return ok_; }
  [[nodiscard]] std::size_t remaining() const { return rest_.size(); }

  /// Fails unless `condition` holds. Returns whether all is well so far.
  bool expect(bool condition) {
    if (!condition) {
      ok_ = false;
      rest_ = {};
      bits_ = 0;
    }
    return ok_;
  }

  std::span<const std::byte> take(std::uint64_t size) {
    if (!expect(size <= rest_.size())) return {};
    const auto taken = rest_.first(static_cast<std::size_t>(size));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  std::uint8_t byte() { return static_cast<std::uint8_t>(fixed(1)); }

  std::uint64_t fixed(std::size_t size) {
    std::uint64_t value = 0;
    unsigned shift = 0;
    for (const std::byte next : take(size)) {
      value |= static_cast<std::uint64_t>(next) << shift;
      shift += 8;
    }
    return value;
  }

  /// Fails if it is over `most`.
  std::uint64_t number(std::uint64_t most = UINT64_MAX);

  /// A place among `size` things.
  std::size_t index(std::size_t size) {
    return expect(size != 0) ? static_cast<std::size_t>(number(size - 1)) : 0;
  }
  /// How many things follow. Each takes a byte or more, so a false count cannot ask for much memory.
  std::size_t count() {
    const std::uint64_t things = number();
    return expect(things <= rest_.size()) ? static_cast<std::size_t>(things) : 0;
  }

  bool bit() {
    if (bits_ <= 1) bits_ = 0x100U | byte();
    const bool value = (bits_ & 1U) != 0;
    bits_ >>= 1U;
    return value;
  }

  std::string_view text() {
    const auto letters = take(count());
    return {reinterpret_cast<const char*>(letters.data()), letters.size()};
  }

  std::span<const std::byte> block() { return take(fixed(4)); }

 private:
  std::span<const std::byte> rest_;
  /// The bits not yet read, under a leading 1.
  unsigned bits_ = 0;
  bool ok_ = true;
};

}  // namespace flinch::detail
