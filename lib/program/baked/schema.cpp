#include "program/baked/schema.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/reflect.hpp"

namespace flinch::detail {

template <>
inline constexpr std::size_t reflect::member_count<VariableType> = 2;

namespace baked {
namespace {

using Kind = Column::Kind;

template <class T>
constexpr bool is_span = false;
template <class T>
constexpr bool is_span<std::span<const T>> = sizeof(std::span<const T>) == sizeof(std::span<const std::byte>);

template <class T>
constexpr bool is_array = false;
template <class T, std::size_t Size>
constexpr bool is_array<std::array<T, Size>> = true;

template <class T, class... Others>
constexpr bool is_one_of = (std::is_same_v<T, Others> || ...);

/// Neither is baked with the tables: a place means nothing without its file, and clip files have a block.
template <class T>
constexpr bool is_left_out = is_one_of<T, Place, const ClipFile*, const ImportedClip*>;

template <class T>
constexpr bool is_linked =
    std::is_function_v<std::remove_pointer_t<T>> || is_one_of<T, const void*, const Binding*, TypeId>;

constexpr std::size_t round_up(std::size_t offset, std::size_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

template <class... Members>
constexpr std::size_t end_of(reflect::Types<Members...> /*members*/) {
  std::size_t end = 0;
  ((end = round_up(end, alignof(Members)) + sizeof(Members)), ...);
  return end;
}

template <class T, std::size_t Capacity>
struct List {
  constexpr void add(T item) { items[size++] = item; }

  std::array<T, Capacity> items{};
  std::uint16_t size = 0;
};

/// Roomy, and used only while compiling.
struct Draft {
  using Columns = List<Column, 2048>;

  template <class T>
  constexpr void add(Columns& columns, std::size_t offset) {
    const auto add_column = [&](Kind kind) {
      fits = fits && offset < 0x1000;
      columns.add({static_cast<std::uint16_t>(offset << 4U | static_cast<unsigned>(kind))});
    };
    if constexpr (is_left_out<T>) {
      return;
    } else if constexpr (is_linked<T>) {
      add_column(Kind::linked);
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      add_column(static_cast<Kind>(std::countr_zero(sizeof(T))));
    } else if constexpr (std::is_same_v<T, std::string_view>) {
      add_column(Kind::text);
    } else if constexpr (std::is_pointer_v<T>) {
      add_column(std::is_same_v<T, const Json*> ? Kind::json : Kind::row);
    } else if constexpr (is_span<T>) {
      add_column(std::is_same_v<T, std::span<const model::Text>> ? Kind::values : Kind::rows);
    } else if constexpr (is_array<T>) {
      for (std::size_t at = 0; at < sizeof(T); at += sizeof(typename T::value_type))
        add<typename T::value_type>(columns, offset + at);
    } else if constexpr (reflect::is_a<T, Rows>) {
      add_table<std::remove_cvref_t<decltype(std::declval<T>().front())>>(offset);
    } else {
      static_assert(std::is_aggregate_v<T> || std::is_same_v<T, VariableType>,
                    "this cannot be baked: make it plain, or move it from Lowered to Program and link it");
      static_assert(round_up(end_of(reflect::MemberTypes<T>{}), alignof(T)) == sizeof(T),
                    "a baked record has no bit field, and no member with an alignas of its own");
      add_members(columns, offset, reflect::MemberTypes<T>{});
    }
  }

  template <class... Members>
  constexpr void add_members(Columns& columns, std::size_t offset, reflect::Types<Members...> /*members*/) {
    std::size_t at = 0;
    ((at = round_up(at, alignof(Members)), add<Members>(columns, offset + at), at += sizeof(Members)), ...);
  }

  template <class Row>
  constexpr void add_table(std::size_t offset) {
    const std::uint16_t first = in_tables.size;
    add<Row>(in_tables, 0);
    tables.add({static_cast<std::uint16_t>(offset), sizeof(Row), first,
                static_cast<std::uint16_t>(in_tables.size - first)});
  }

  Columns own;
  Columns in_tables;
  List<TableSchema, 256> tables;
  bool fits = true;
};

constexpr Draft draft = [] {
  Draft made;
  made.add<Lowered>(made.own, 0);
  return made;
}();
static_assert(draft.fits, "an offset has outgrown a Column");

template <std::size_t Size, class T, std::size_t Capacity>
constexpr std::array<T, Size> trimmed(const List<T, Capacity>& list) {
  std::array<T, Size> items{};
  std::copy_n(list.items.begin(), Size, items.begin());
  return items;
}

constexpr auto all_tables = trimmed<draft.tables.size>(draft.tables);
constexpr auto table_columns = trimmed<draft.in_tables.size>(draft.in_tables);
constexpr auto other_columns = trimmed<draft.own.size>(draft.own);

constexpr std::uint64_t schema_hash = [] {
  std::uint64_t hash = hash_text(FLINCH_VERSION);
  for (const TableSchema& table : all_tables) hash = hash_word(table.column_count, hash);
  for (const Column column : table_columns) hash = hash_word(static_cast<std::uint64_t>(column.kind()), hash);
  for (const Column column : other_columns) hash = hash_word(static_cast<std::uint64_t>(column.kind()), hash);
  return hash;
}();

}  // namespace

std::span<const TableSchema> tables() { return all_tables; }

std::span<const Column> columns_of(const TableSchema& table) {
  return std::span{table_columns}.subspan(table.first_column, table.column_count);
}

std::span<const Column> own_columns() { return other_columns; }

std::uint64_t signature() { return schema_hash; }

}  // namespace baked
}  // namespace flinch::detail
