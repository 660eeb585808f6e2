#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "flinch/detail/shape.hpp"

namespace flinch::detail {

struct DataAction;

/// Enough of a `Shape` to read what `save_members` wrote, without the type.
struct SavedShape {
  /// `opaque` if it is not known.
  Shape::Kind kind = Shape::Kind::opaque;
  /// A real's own. Any other scalar counts as 8 bytes wide, whatever the platform made it.
  std::size_t size = sizeof(std::uint64_t);
  /// Of a member; see `DataAction` for the second.
  std::string_view name{};
  std::optional<std::uint64_t> first_value{};
  /// A record's saved members, or a sequence's item.
  std::vector<SavedShape> members{};
};

[[nodiscard]] SavedShape saved_shape_of(const DataAction& action);
void write_shape(const SavedShape& shape, ByteWriter& out);
[[nodiscard]] SavedShape read_shape(ByteReader& in);

}  // namespace flinch::detail
