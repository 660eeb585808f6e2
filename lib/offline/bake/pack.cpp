#include <array>
#include <cstring>
#include <functional>

#include <algorithm>
#include "flinch/failure.hpp"
#include "offline/bake/bake.hpp"
#include "offline/bake/object_writer.hpp"
#include "offline/lower/compilation.hpp"

// Writes what program/baked/schema.hpp describes.
namespace flinch::detail {
namespace baked {
namespace {

template <class T>
T value_in(const std::byte* cell) {
  T value;
  std::memcpy(static_cast<void*>(&value), cell, sizeof value);
  return value;
}

class TableWriter {
 public:
  TableWriter(const Lowered& program, ByteWriter& out) : program_(program), out_(out) {}

  void write() {
    for (const TableSchema& table : tables())
      out_.number(rows_of(program_, table).bytes().size() / table.row_size);
    write_row(reinterpret_cast<const std::byte*>(&program_), nullptr, own_columns());
    for (const TableSchema& table : tables()) {
      const std::vector<std::byte> zeros(table.row_size);
      const std::span<const std::byte> rows = rows_of(program_, table).bytes();
      for (std::size_t at = 0; at < rows.size(); at += table.row_size)
        write_row(&rows[at], at == 0 ? zeros.data() : &rows[at - table.row_size], columns_of(table));
    }
  }

  bool has_json = false;

 private:
  void write_row(const std::byte* row, const std::byte* above, std::span<const Column> columns) {
    for (const Column column : columns) {
      const std::byte* cell = row + column.offset();
      if (column.kind() == Column::Kind::linked) {
        if (value_in<const void*>(cell) != nullptr) fail("lowering set a pointer that only linking may");
        continue;
      }
      const bool differs =
          above == nullptr || encoded(cell, column) != encoded(above + column.offset(), column) ||
          (column.kind() == Column::Kind::json && value_in<const Json*>(above + column.offset()) == nullptr);
      out_.bit(differs);
      has_json |= column.kind() == Column::Kind::json && has_meta(value_in<const Json*>(cell));
      if (differs) write_cell(cell, column.kind(), out_);
    }
  }

  [[nodiscard]] std::vector<std::byte> encoded(const std::byte* cell, Column column) const {
    std::vector<std::byte> bytes;
    ByteWriter out{bytes};
    write_cell(cell, column.kind(), out);
    return bytes;
  }

  void write_cell(const std::byte* cell, Column::Kind kind, ByteWriter& out) const {
    using enum Column::Kind;
    switch (kind) {
      case bits_8: return out.number(to_zigzag(value_in<std::int8_t>(cell)));
      case bits_16: return out.number(to_zigzag(value_in<std::int16_t>(cell)));
      case bits_32: return out.number(to_zigzag(value_in<std::int32_t>(cell)));
      case bits_64: return out.number(to_zigzag(value_in<std::int64_t>(cell)));
      case text: return out.text(value_in<std::string_view>(cell));
      case row: return write_pointer(value_in<const std::byte*>(cell), out);
      case rows: return write_span(value_in<std::span<const std::byte>>(cell), out);
      case json: return write_meta(value_in<const Json*>(cell), out);
      case values: return write_values(value_in<std::span<const model::Text>>(cell), out);
      case linked: break;
    }
  }

  void write_pointer(const std::byte* row, ByteWriter& out) const {
    if (row == nullptr) return out.number(0);
    for (const TableSchema& table : tables()) {
      const std::span<const std::byte> rows = rows_of(program_, table).bytes();
      if (std::less{}(row, rows.data()) || !std::less{}(row, rows.data() + rows.size())) continue;
      const auto offset = static_cast<std::size_t>(row - rows.data());
      if (offset % table.row_size != 0) break;
      out.number(static_cast<std::size_t>(&table - tables().data()) + 1);
      return out.number(offset / table.row_size);
    }
    fail("a lowered record points at something that is no row of a table, and so cannot be baked");
  }

  /// The size of `rows` counts items, and not bytes.
  void write_span(std::span<const std::byte> rows, ByteWriter& out) const {
    write_pointer(rows.empty() ? nullptr : rows.data(), out);
    out.number(rows.size());
  }

  static bool has_meta(const Json* json) { return json != nullptr && !json->is_null(); }

  static void write_meta(const Json* json, ByteWriter& out) {
    out.bit(has_meta(json));
    if (has_meta(json)) write_json(*json, out);
  }

  static void write_values(std::span<const model::Text> values, ByteWriter& out) {
    out.number(values.size());
    for (const model::Text& value : values) out.text(value.text);
  }

  const Lowered& program_;
  ByteWriter& out_;
};

void write_clip_files(const Program& program, ObjectWriter& out) {
  std::vector<Shared<const ClipFile>> files;
  for (const model::UsedClipFile& file : program.model().clip_files) files.push_back(file.contents);
  if (files.empty()) return;
  out.write(files);
  for (const Clip& clip : program.clips) {
    out.write(clip.file != nullptr);
    if (clip.file == nullptr) continue;
    out.write(std::ranges::find(files, clip.file, &Shared<const ClipFile>::get) - files.begin());
    out.write(clip.imported - clip.file->clips.data());
  }
}

}  // namespace

void write_json(const Json& json, ByteWriter& out) {
  out.number(static_cast<std::uint64_t>(json.kind()));
  switch (json.kind()) {
    case Json::Kind::boolean: return out.bit(json.as_bool());
    case Json::Kind::integer: return out.number(to_zigzag(json.as_integer()));
    case Json::Kind::real: return out.number(std::bit_cast<std::uint64_t>(json.as_number()));
    case Json::Kind::string: return out.text(json.as_string());
    case Json::Kind::array:
      out.number(json.items().size());
      for (const Json& item : json.items()) write_json(item, out);
      return;
    case Json::Kind::object:
      out.number(json.members().size());
      for (const Json::Member& member : json.members()) {
        out.text(member.key);
        write_json(member.value, out);
      }
      return;
    case Json::Kind::null: break;
  }
}

}  // namespace baked

Packed pack(const AnyDefinition& definition) {
  const Program& linked = Access::program(definition);
  Program program{std::pmr::get_default_resource()};
  program.set_model(linked.model());
  program.linkage = linked.linkage;
  Compilation unit{program};
  lower(unit);

  const std::string_view file = file_name(program.model());
  std::string_view folder = program.model().source ? program.model().source->name() : std::string_view{};
  folder.remove_suffix(file.size());
  std::vector<std::byte> clip_files;
  baked::ObjectWriter clip_writer{clip_files, folder, {}};
  baked::write_clip_files(program, clip_writer);

  Packed packed{.features = features_needed(program), .has_clip_files = !clip_files.empty()};
  std::vector<std::byte>& bytes = packed.bytes;
  ByteWriter out{bytes};
  out.text(file);
  out.fixed(baked::signature(), 8);
  out.number(program.linkage->family);
  out.block([&] { baked::ObjectWriter{bytes, folder, clip_writer.shared}.write(program.model()); });
  out.block([&] { bytes.insert(bytes.end(), clip_files.begin(), clip_files.end()); });
  baked::TableWriter tables{program, out};
  tables.write();
  packed.has_json = tables.has_json;
  for (const StageRecord& stage : program.stage_records) {
    const auto kind = static_cast<std::size_t>(stage.kind);
    packed.stages.resize(std::max(packed.stages.size(), kind + 1));
    packed.stages[kind] = true;
  }
  return packed;
}

}  // namespace flinch::detail
