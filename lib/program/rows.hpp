#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory_resource>
#include <new>
#include <span>
#include <type_traits>

#include "program/table.hpp"

namespace flinch::detail {

/// The memory of one of a program's tables, whatever its rows are. All tables share this code, where each
/// `std::vector` would have its own, and a baked program fills them without knowing their types. For the same
/// reason the program opens and closes them all in a loop.
class RowMemory {
 public:
  static constexpr std::size_t alignment = 64;

  RowMemory() = default;
  RowMemory(const RowMemory&) = delete;
  RowMemory& operator=(const RowMemory&) = delete;
  ~RowMemory() = default;

  void open(std::pmr::memory_resource* memory) {
    begin_ = end_ = nullptr;
    capacity_ = 0;
    memory_ = memory;
  }
  void close() const;

  [[nodiscard]] std::span<std::byte> bytes() const { return {begin_, end_}; }
  /// Appends zeros, and returns where they begin.
  std::byte* extend(std::size_t bytes);

 protected:
  void reserve_bytes(std::size_t bytes);

  std::byte* begin_;
  std::byte* end_;

 private:
  std::size_t capacity_;
  std::pmr::memory_resource* memory_;
};

/// One of a program's tables. Adding rows may move them, as in a `std::vector`.
template <class T>
class Rows : public RowMemory {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignment);

 public:
  Rows() = default;

  [[nodiscard]] T* data() { return reinterpret_cast<T*>(begin_); }
  [[nodiscard]] const T* data() const { return reinterpret_cast<const T*>(begin_); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] T* end() { return reinterpret_cast<T*>(end_); }
  [[nodiscard]] const T* end() const { return reinterpret_cast<const T*>(end_); }
  [[nodiscard]] auto rbegin() const { return std::make_reverse_iterator(end()); }
  [[nodiscard]] auto rend() const { return std::make_reverse_iterator(begin()); }

  [[nodiscard]] bool empty() const { return begin_ == end_; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end() - begin()); }
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(size()); }

  T& operator[](std::size_t row) { return *at(row); }
  const T& operator[](std::size_t row) const { return *at(row); }
  [[nodiscard]] std::span<const T> operator[](Range range) const {
    return {data() + range.begin, data() + range.end};
  }
  [[nodiscard]] const T& front() const { return *at(0); }
  [[nodiscard]] T& back() { return *at(size() - 1); }
  [[nodiscard]] const T& back() const { return *at(size() - 1); }

  /// `row` may be one of this table's.
  T& emplace_back(const T& row = {}) {
    const T copy = row;
    return *::new (extend(sizeof(T))) T(copy);
  }
  void push_back(const T& row) { emplace_back(row); }
  /// `rows` are of another table. Returns where they now are.
  template <class Others>
  Range append(const Others& rows) {
    const std::uint32_t first = count();
    for (const T& row : rows) push_back(row);
    return {first, count()};
  }

  void reserve(std::size_t rows) { reserve_bytes(rows * sizeof(T)); }
  /// `filler` is no row of this table.
  void resize(std::size_t rows, const T& filler = {}) {
    if (rows <= size()) return truncate(rows);
    const std::size_t added = rows - size();
    for (T* row = reinterpret_cast<T*>(extend(added * sizeof(T))); row != end(); ++row) ::new (row) T(filler);
  }
  void truncate(std::size_t rows) { end_ = begin_ + rows * sizeof(T); }
  void clear() { truncate(0); }

 private:
  [[nodiscard]] T* at(std::size_t row) const {
    assert(row * sizeof(T) < static_cast<std::size_t>(end_ - begin_));
    return reinterpret_cast<T*>(begin_) + row;
  }
};

}  // namespace flinch::detail
