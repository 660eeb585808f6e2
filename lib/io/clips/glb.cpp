#include "io/clips/glb.hpp"

#include <boost/endian/conversion.hpp>
#include <utility>

#include "flinch/limits.hpp"

namespace flinch::io::glb {
namespace {

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  return boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(bytes.data() + offset));
}

Diagnostic cut_short(const std::string& name, std::uint64_t size, std::uint64_t expected) {
  return {.message = "this binary glTF file is cut short: it has " + std::to_string(size) +
                     " bytes, and needs " + std::to_string(expected),
          .file = name};
}

}  // namespace

bool is_glb(std::string_view start) { return start.starts_with("glTF"); }

Result<std::size_t> json_end(std::string_view start, std::uint64_t file_size, const std::string& name) {
  const auto refuse = [&](std::string cause) {
    return Diagnostic{.message = std::move(cause), .file = name};
  };
  if (start.size() < header_bytes) return cut_short(name, start.size(), header_bytes);
  const std::uint32_t version = word_at(start, 4);
  const std::uint32_t length = word_at(start, 8);
  const std::uint64_t json_bytes = word_at(start, 12);
  if (version != 2)
    return refuse("this is binary glTF " + std::to_string(version) + ", and flinch reads only glTF 2");
  if (length > file_size) return cut_short(name, file_size, length);
  if (start.substr(16, 4) != "JSON")
    return refuse("this binary glTF file is damaged at byte 16: its first chunk is not marked as JSON");
  if (header_bytes + json_bytes > length) {
    return refuse("this binary glTF file is damaged at byte 12: a JSON chunk of " +
                  std::to_string(json_bytes) + " bytes does not fit in its length of " +
                  std::to_string(length));
  }
  if (json_bytes > limits::file_bytes)
    return refuse("its JSON chunk is larger than the limit of " + std::to_string(limits::file_bytes >> 20U) +
                  " MB");
  return static_cast<std::size_t>(header_bytes + json_bytes);
}

Result<std::string_view> json(std::string_view start, std::uint64_t file_size, const std::string& name) {
  const Result<std::size_t> end = json_end(start, file_size, name);
  if (!end) return end.diagnostics();
  if (start.size() < *end) return cut_short(name, start.size(), *end);
  const std::string_view chunk = start.substr(header_bytes, *end - header_bytes);
  // Some exporters pad with zeros, where the format says spaces.
  return chunk.substr(0, chunk.find_last_not_of('\0') + 1);
}

}  // namespace flinch::io::glb
