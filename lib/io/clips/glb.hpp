#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "flinch/result.hpp"

/// The container of a binary glTF file. `start` is as much of the file as has been read.
namespace flinch::io::glb {

/// The file's header and that of its first chunk, which is the JSON.
inline constexpr std::size_t header_bytes = 20;

[[nodiscard]] bool is_glb(std::string_view start);

/// Where the JSON ends, by the headers.
Result<std::size_t> json_end(std::string_view start, std::uint64_t file_size, const std::string& name);
/// Without its padding.
Result<std::string_view> json(std::string_view start, std::uint64_t file_size, const std::string& name);

}  // namespace flinch::io::glb
