#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "flinch/detail/shape.hpp"
#include "flinch/detail/shared.hpp"

/// Tells the padding of a class from a member that its `describe` has left out. C++20 has no one way to ask.
namespace flinch::detail {

/// The offsets of the bytes that no listed member takes.
[[nodiscard]] std::vector<std::size_t> gaps_in(const Shape& record);
[[nodiscard]] bool has_gap_at(const std::vector<std::size_t>& gaps, std::size_t offset);
/// Whether the `written` bytes take in some of each listed member, and none of the gaps.
[[nodiscard]] bool writes_only_members(const std::vector<bool>& written, const std::vector<std::size_t>& gaps,
                                       const Shape& record);

#if defined(__GNUC__) && !defined(__clang__)

/// GCC knows, but for most classes answers only of a variable.
template <class T>
bool are_padding(const std::vector<std::size_t>& gaps, const Shape& /*record*/,
                 [[maybe_unused]] const T& sample) {
  if constexpr (std::is_default_constructible_v<T> || std::is_copy_constructible_v<T>) {
    T object = [&] {
      if constexpr (std::is_default_constructible_v<T>) {
        return T();
      } else {
        return T(sample);
      }
    }();
    auto* bytes = reinterpret_cast<unsigned char*>(__builtin_addressof(object));
    for (const std::size_t gap : gaps) {
      const unsigned char kept = std::exchange(bytes[gap], 0xFF);
      __builtin_clear_padding(__builtin_addressof(object));
      if (std::exchange(bytes[gap], kept) != 0) return false;
    }
    return true;
  }
  return false;
}

#else

/// Where the ABI lets a neighbour into a class's padding, that begins where the last member ends.
template <class T>
constexpr std::size_t end_of_members() {
  struct Followed {
    [[no_unique_address]] T object;
    char next;
  };
#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Winvalid-offsetof"
#endif
  return offsetof(Followed, next);
#if defined(__clang__)
#pragma clang diagnostic pop
#endif
}

class EndsInPadding {
 public:
  [[nodiscard]] int sum() const { return wide_ + narrow_; }

 private:
  int wide_ = 0;
  char narrow_ = 0;
};

/// The bytes that the default constructor writes.
template <class T>
std::vector<bool> initialised_bytes() {
  struct alignas(T) Room {
    std::array<unsigned char, sizeof(T)> bytes;
  };
  const Shared<Room> room = detail::own(new Room{});
  std::vector<bool> written(sizeof(T));
  for (const int filler : {0x5A, 0xA5}) {
    std::memset(room.get(), filler, sizeof(T));
    const T* object = ::new (static_cast<void*>(room.get())) T;
    for (std::size_t at = 0; at < sizeof(T); ++at) written[at] = written[at] || room->bytes[at] != filler;
    object->~T();
  }
  return written;
}

/// An aggregate's members have been counted. In any other class, a gap after the last member is padding, and
/// so is one that a constructor which writes every listed member leaves alone.
template <class T>
bool are_padding(const std::vector<std::size_t>& gaps, const Shape& record, const T& /*sample*/) {
  constexpr std::size_t end = end_of_members<T>();
  constexpr bool end_is_exact = end_of_members<EndsInPadding>() < sizeof(EndsInPadding);
  if (std::is_aggregate_v<T> || gaps.front() >= end) return true;
  if (end_is_exact && has_gap_at(gaps, end - 1)) return false;
  if constexpr (std::is_default_constructible_v<T>)
    return writes_only_members(initialised_bytes<T>(), gaps, record);
  return false;
}

#endif

}  // namespace flinch::detail
