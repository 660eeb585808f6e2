#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "persist/losses.hpp"
#include "persist/saved_shape.hpp"
#include "persist/tuning.hpp"

namespace flinch::detail {

/// Whether the bytes are just one object of that shape.
[[nodiscard]] bool is_one_object(const SavedShape& saved, std::span<const std::byte> bytes);

/// Loads per-agent data that was saved from another version of its type, member by name.
class MemberMatcher {
 public:
  /// `parameters` is `Mapping::parameters`. What is lost is listed under `subject`.
  MemberMatcher(const DataAction& action, std::span<const std::uint32_t> parameters, Losses& losses,
                std::size_t subject)
      : action_(action), parameters_(parameters), losses_(losses), subject_(subject) {}

  /// `bytes` must be one object. `data` is new, and keeps what they lack.
  void load(const SavedShape& saved, std::span<const std::byte> bytes, void* data);

 private:
  void load_value(const SavedShape& saved, const Shape& shape, void* at);
  void load_record(const SavedShape& saved, const Shape& shape, void* at);
  void load_items(const SavedShape& saved, const Shape& shape, void* at);
  void load_number(const SavedShape& saved, const Shape& shape, void* at);
  void tune(const SavedShape& saved, const Member& member, void* data);
  void lose(Loss loss) const { losses_.add(loss, subject_, path_); }

  const DataAction& action_;
  std::span<const std::uint32_t> parameters_;
  Losses& losses_;
  std::size_t subject_;
  ByteReader in_{{}};
  /// Of the member being loaded, such as `trail.x`.
  std::string path_;
};

}  // namespace flinch::detail
