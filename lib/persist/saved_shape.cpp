#include "persist/saved_shape.hpp"

#include "flinch/limits.hpp"
#include "persist/sections.hpp"
#include "persist/tuning.hpp"

namespace flinch::detail {
namespace {

/// `action` is given for the outermost shape.
SavedShape to_saved(const Shape& shape, const DataAction* action) {
  SavedShape saved{.kind = shape.kind};
  if (shape.kind == Shape::Kind::real) saved.size = shape.size;
  // These have the same bytes.
  if (shape.kind == Shape::Kind::bits)
    return {.kind = Shape::Kind::sequence, .members = {{.kind = Shape::Kind::boolean}}};
  for (const Member& member : shape.members) {
    if (!is_saved(member)) continue;
    SavedShape& added = saved.members.emplace_back(to_saved(member.shape, nullptr));
    added.name = member.info.name;
    if (action != nullptr) added.first_value = action->first_value(member);
  }
  return saved;
}

SavedShape read_nested(ByteReader& in, std::size_t depth) {
  SavedShape shape{.kind =
                       static_cast<Shape::Kind>(in.number(static_cast<std::uint64_t>(Shape::Kind::record)))};
  if (!in.expect(depth <= limits::nesting && shape.kind != Shape::Kind::opaque &&
                 shape.kind != Shape::Kind::bits))
    return {};
  if (shape.kind == Shape::Kind::real) shape.size = in.bit() ? sizeof(double) : sizeof(float);
  if (shape.kind == Shape::Kind::sequence) shape.members.push_back(read_nested(in, depth + 1));
  if (shape.kind != Shape::Kind::record) return shape;
  repeat(in, in.count(), [&] {
    SavedShape& member = shape.members.emplace_back(read_nested(in, depth + 1));
    member.name = in.text();
    if (in.bit()) member.first_value = in.fixed(8);
  });
  return shape;
}

}  // namespace

SavedShape saved_shape_of(const DataAction& action) { return to_saved(action.shape(), &action); }

void write_shape(const SavedShape& shape, ByteWriter& out) {
  out.number(static_cast<std::uint64_t>(shape.kind));
  if (shape.kind == Shape::Kind::real) out.bit(shape.size == sizeof(double));
  if (shape.kind == Shape::Kind::sequence) write_shape(shape.members[0], out);
  if (shape.kind != Shape::Kind::record) return;
  out.number(shape.members.size());
  for (const SavedShape& member : shape.members) {
    write_shape(member, out);
    out.text(member.name);
    out.bit(member.first_value.has_value());
    if (member.first_value) out.fixed(*member.first_value, 8);
  }
}

SavedShape read_shape(ByteReader& in) { return read_nested(in, 0); }

}  // namespace flinch::detail
