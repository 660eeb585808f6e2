#include "persist/crowd/data_columns.hpp"

#include "persist/crowd/packed_column.hpp"
#include "persist/members.hpp"

namespace flinch::detail::crowd {
namespace {

/// Calls `visit(shape, offset)` for each saved member, taking records and arrays apart.
template <class Visit>
void for_each_column(const Shape& shape, std::size_t offset, const Visit& visit) {
  if (shape.kind == Shape::Kind::record) {
    for (const Member& member : shape.members) {
      if (is_saved(member)) for_each_column(member.shape, offset + member.offset, visit);
    }
  } else if (shape.kind == Shape::Kind::sequence && shape.resize == nullptr) {
    const Shape& item = shape.members[0].shape;
    for (std::size_t i = 0; i < shape.max_length; ++i) for_each_column(item, offset + i * item.size, visit);
  } else {
    visit(shape, offset);
  }
}

}  // namespace

void write_data(const BlockLayout& layout, Block& block, ChunkWriter& out) {
  const Program& program = layout.program;
  const std::size_t stride = program.layout.data_size;
  if (stride == 0) return;
  const LaneList present{block.words(layout.present)};
  const auto write_column = [&](const Shape& shape, std::size_t offset) {
    const std::byte* first = block.data_of(layout, 0) + offset;
    if (!is_scalar(shape.kind)) {
      for (const Lane lane : present.lanes()) save_members(program, shape, first + lane * stride, out);
      return;
    }
    with_scalar(shape.kind, shape.size, [&](auto scalar) {
      write_packed(present.lanes(), out, [=](Lane lane) { return scalar.read(first + lane * stride); });
    });
  };
  for_each_data(program, [&](const ActionRecord& action, const DataType& type) {
    if (type.members != nullptr) for_each_column(*type.members, action.data, write_column);
  });
}

void read_data(const BlockLayout& layout, ByteReader& in, Block& block, std::byte* data) {
  const Program& program = layout.program;
  const std::size_t stride = program.layout.data_size;
  if (stride == 0) return;
  const LaneList present{block.words(layout.present)};
  const auto read_column = [&](const Shape& shape, std::size_t offset) {
    const auto member_of = [=](Lane lane) {
      return data != nullptr ? data + offset + lane * stride : nullptr;
    };
    if (!is_scalar(shape.kind)) {
      for (const Lane lane : present.lanes()) load_members(program, shape, member_of(lane), in);
      return;
    }
    with_scalar(shape.kind, shape.size, [&](auto scalar) {
      read_packed(present.lanes(), in, scalar.largest_word, [=](Lane lane, std::uint64_t word) {
        if (data != nullptr) scalar.write(member_of(lane), word);
      });
    });
  };
  for_each_data(program, [&](const ActionRecord& action, const DataType& type) {
    if (in.expect(type.members != nullptr)) for_each_column(*type.members, action.data, read_column);
  });
}

}  // namespace flinch::detail::crowd
