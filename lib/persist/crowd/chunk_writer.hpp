#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "base/bytes.hpp"

namespace flinch::detail::crowd {

/// Hands bytes on in large pieces, to be stored or hashed.
class ChunkWriter : public NumberWriter<ChunkWriter> {
 public:
  ChunkWriter(const ChunkWriter&) = delete;
  ChunkWriter& operator=(const ChunkWriter&) = delete;

  void byte(std::uint64_t value) {
    if (used_ == waiting_.size()) flush();
    waiting_[used_++] = static_cast<std::byte>(value);
  }
  void append(std::span<const std::byte> bytes) {
    flush();
    take(bytes);
  }
  /// Call it after the last byte.
  void flush() {
    if (used_ != 0) take({waiting_.data(), used_});
    used_ = 0;
  }

 protected:
  ChunkWriter() = default;
  virtual ~ChunkWriter() = default;

 private:
  virtual void take(std::span<const std::byte> bytes) = 0;

  std::array<std::byte, 1024> waiting_{};
  std::size_t used_ = 0;
};

class VectorWriter final : public ChunkWriter {
 public:
  explicit VectorWriter(std::vector<std::byte>& bytes) : bytes_(bytes) {}

 private:
  void take(std::span<const std::byte> bytes) override {
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  }

  std::vector<std::byte>& bytes_;
};

}  // namespace flinch::detail::crowd
