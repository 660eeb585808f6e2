#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "program/program.hpp"

/// Where everything in a `Lowered` lies on this platform. A baked program holds just the values, in this
/// order, so it suits any platform:
///
///   the file's name, the signature and the family
///   a block for the model, and one for the clip files (objects.hpp)
///   each table's number of rows
///   the cells of the `Lowered` itself, and then those of each row of each table
///
/// A cell is a bit that says whether it differs from the one above it, and if so its value. It is no stored
/// format: only the release that wrote it reads it.
namespace flinch::detail::baked {

/// One value in a record, however deep in its members.
struct Column {
  enum class Kind : std::uint8_t {
    // Any number, enum or bool, by its size.
    bits_8,
    bits_16,
    bits_32,
    bits_64,
    text,    ///< A `std::string_view`.
    row,     ///< A pointer into a table: the table's number from 1, or 0 for null, and the row.
    rows,    ///< A `std::span`: the same, and its size.
    json,    ///< A pointer to a `Json`.
    values,  ///< Those of a `VariableType`.
    linked,  ///< A pointer that is null until the program is linked. It has no cell.
  };

  [[nodiscard]] constexpr Kind kind() const { return static_cast<Kind>(packed & 0xFU); }
  [[nodiscard]] constexpr std::size_t offset() const { return packed >> 4U; }

  std::uint16_t packed = 0;
};

struct TableSchema {
  /// Of its `Rows`, in the `Lowered`.
  std::uint16_t offset = 0;
  std::uint16_t row_size = 0;
  std::uint16_t first_column = 0;
  std::uint16_t column_count = 0;
};

[[nodiscard]] std::span<const TableSchema> tables();
[[nodiscard]] std::span<const Column> columns_of(const TableSchema& table);
/// Those that are in no table.
[[nodiscard]] std::span<const Column> own_columns();
/// Differs between releases, and between builds whose records differ.
[[nodiscard]] std::uint64_t signature();

inline const RowMemory& rows_of(const Lowered& program, const TableSchema& table) {
  return *reinterpret_cast<const RowMemory*>(reinterpret_cast<const std::byte*>(&program) + table.offset);
}

inline RowMemory& rows_of(Lowered& program, const TableSchema& table) {
  return const_cast<RowMemory&>(rows_of(std::as_const(program), table));
}

/// Small numbers of either sign, such as `no_index`, become small.
constexpr std::uint64_t to_zigzag(std::int64_t number) {
  return static_cast<std::uint64_t>(number) << 1U ^ (number < 0 ? UINT64_MAX : 0);
}
constexpr std::uint64_t from_zigzag(std::uint64_t number) { return number >> 1U ^ (0 - (number & 1U)); }

}  // namespace flinch::detail::baked
