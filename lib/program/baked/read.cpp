#include "program/baked/read.hpp"

#include <cstring>

#include "program/baked/schema.hpp"

namespace flinch::detail::baked {
namespace {

std::size_t read_size(ByteReader& in) { return static_cast<std::size_t>(in.number()); }

class TableReader {
 public:
  TableReader(Program& program, ByteReader& in, ReadJson json)
      : program_(program), in_(in), read_json_(json) {}

  void read() {
    // Rows point into other tables, so all get their memory first.
    for (const TableSchema& table : tables())
      rows_of(program_, table).extend(read_size(in_) * table.row_size);
    read_row(reinterpret_cast<std::byte*>(static_cast<Lowered*>(&program_)), own_columns());
    for (const TableSchema& table : tables()) {
      const std::span<std::byte> rows = rows_of(program_, table).bytes();
      for (std::size_t at = 0; at < rows.size(); at += table.row_size) {
        if (at != 0) std::memcpy(&rows[at], &rows[at - table.row_size], table.row_size);
        read_row(&rows[at], columns_of(table));
      }
    }
  }

 private:
  template <class T>
  static void put(std::byte* cell, const T& value) {
    std::memcpy(cell, &value, sizeof value);
  }

  void read_row(std::byte* row, std::span<const Column> columns) {
    for (const Column column : columns) {
      if (column.kind() != Column::Kind::linked && in_.bit()) read_cell(row + column.offset(), column.kind());
    }
  }

  void read_cell(std::byte* cell, Column::Kind kind) {
    using enum Column::Kind;
    const std::uint64_t bits = kind <= bits_64 ? from_zigzag(in_.number()) : 0;
    switch (kind) {
      case bits_8: return put(cell, static_cast<std::uint8_t>(bits));
      case bits_16: return put(cell, static_cast<std::uint16_t>(bits));
      case bits_32: return put(cell, static_cast<std::uint32_t>(bits));
      case bits_64: return put(cell, bits);
      case text: return put(cell, in_.text());
      case row: return put(cell, read_pointer());
      // Every span is a pointer and a count of its items, whatever those are.
      case rows: return put(cell, std::span<const std::byte>{read_pointer(), read_size(in_)});
      case json: return put(cell, in_.bit() ? &read_json_(program_, in_) : &program_.no_meta);
      case values: return put(cell, read_values());
      case linked: break;
    }
  }

  const std::byte* read_pointer() {
    const std::size_t number = read_size(in_);
    if (number == 0) return nullptr;
    const TableSchema& table = tables()[number - 1];
    return rows_of(program_, table).bytes().data() + read_size(in_) * table.row_size;
  }

  std::span<const model::Text> read_values() {
    std::vector<model::Text>& values = program_.keep(std::vector<model::Text>(read_size(in_)));
    for (model::Text& value : values) value.text = in_.text();
    return values;
  }

  Program& program_;
  ByteReader& in_;
  ReadJson read_json_;
};

}  // namespace

bool read_program(const Baked& baked, Program& program, std::uint64_t& family) {
  ByteReader in{std::as_bytes(baked.bytes)};
  program.baked_file = in.text();
  if (in.fixed(8) != signature()) return false;
  family = in.number();
  program.baked_model = in.block();
  const std::span<const std::byte> clip_files = in.block();
  TableReader{program, in, baked.read_json}.read();
  if (baked.read_clip_files != nullptr) baked.read_clip_files(program, clip_files);
  return in.ok();
}

}  // namespace flinch::detail::baked
