#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

/// Views of the game's own arrays, with one item for each agent of a crowd. They own nothing.
namespace flinch {

/// Evenly spaced items: an array of them, or one member of each struct in an array.
template <class T>
class Column {
 public:
  Column() = default;

  /// A `std::vector`, a `std::span` or an array.
  template <class Items>
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): a Column does not meet the constraint
  requires std::convertible_to<Items, std::span<T>> Column(Items&& items)
      : first_(std::data(items)), size_(std::size(items)) {}

  /// Such as `{bodies, &Body::speed}`.
  template <class Rows, class Member, class Row>
  requires std::convertible_to<Member*, T*> Column(Rows&& rows, Member Row::*member)
      : first_(std::size(rows) == 0 ? nullptr : &(std::data(rows)->*member)),
        size_(std::size(rows)),
        stride_(sizeof(*std::data(rows))) {
    static_assert(std::is_const_v<T> ||
                      std::convertible_to<Rows, std::span<std::remove_pointer_t<decltype(std::data(rows))>>>,
                  "flinch: what is written to a temporary's column would be lost");
  }

  /// `stride` is in bytes. With 0, all agents share the one item. A crowd refuses items that overlap.
  Column(T* first, std::size_t size, std::size_t stride) : first_(first), size_(size), stride_(stride) {}

  [[nodiscard]] T* data() const { return first_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t stride() const { return stride_; }

  [[nodiscard]] bool overlaps() const { return stride_ != 0 && stride_ < sizeof(T); }

  T& operator[](std::size_t index) const {
    using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;
    return *reinterpret_cast<T*>(reinterpret_cast<Byte*>(first_) + index * stride_);
  }

 private:
  T* first_ = nullptr;
  std::size_t size_ = 0;
  std::size_t stride_ = sizeof(T);
};

/// Packed bools: item `i` is bit `i % 64` of word `i / 64`.
class Mask {
 public:
  /// The first `size` bits of `words`, or all of them if there are fewer.
  Mask(std::span<const std::uint64_t> words, std::size_t size)
      : words_(words.data()), size_((std::min)(size, words.size() * 64)) {}

  /// The last word may have bits past `size()`.
  [[nodiscard]] std::span<const std::uint64_t> words() const { return {words_, (size_ + 63) / 64}; }
  [[nodiscard]] std::size_t size() const { return size_; }

  bool operator[](std::size_t index) const { return (words_[index / 64] >> (index % 64) & 1U) != 0; }

 private:
  const std::uint64_t* words_;
  std::size_t size_;
};

}  // namespace flinch
