#include "persist/envelope.hpp"

#include <string>
#include <string_view>
#include <utility>

#include "base/bytes.hpp"
#include "base/concat.hpp"

namespace flinch::detail {
namespace {

constexpr std::string_view magic = "FL";
constexpr std::uint8_t format_version = 2;
constexpr std::size_t hash_size = 8;
constexpr std::size_t envelope_size = label_size + hash_size;

/// Empty for a kind that there is not.
std::string_view name_of(Stored kind) {
  switch (kind) {
    case Stored::snapshot: return "snapshot";
    case Stored::saved_game: return "saved game";
    case Stored::crowd: return "crowd's snapshot";
  }
  return {};
}

}  // namespace

void begin_envelope(std::vector<std::byte>& bytes, Stored kind) {
  bytes.clear();
  ByteWriter out{bytes};
  for (const char letter : {magic[0], magic[1], static_cast<char>(kind)}) {
    out.byte(static_cast<unsigned char>(letter));
  }
  out.byte(format_version);
  out.fixed(0, hash_size);
}

void seal(std::span<std::byte> bytes, Hasher hash) {
  if (bytes.size() < envelope_size) return;
  std::uint64_t sum = hash(bytes.subspan(envelope_size));
  for (std::byte& byte : bytes.subspan(label_size, hash_size))
    byte = static_cast<std::byte>(std::exchange(sum, sum >> 8U));
}

Result<void> check_label(std::span<const std::byte> bytes, Stored kind, std::size_t least_size) {
  if (bytes.size() < least_size) {
    return Diagnostic{.message = concat({"the ", name_of(kind), " is cut short: it has only ",
                                         std::to_string(bytes.size()), " bytes"})};
  }
  const auto letter = [&](std::size_t index) { return static_cast<char>(bytes[index]); };
  const auto found = static_cast<Stored>(letter(2));
  if (letter(0) != magic[0] || letter(1) != magic[1] || (found != kind && name_of(found).empty())) {
    return Diagnostic{.message = concat({"these bytes are not a flinch ", name_of(kind)})};
  }
  if (found != kind)
    return Diagnostic{.message = concat({"these bytes are a ", name_of(found), ", not a ", name_of(kind)})};
  if (const auto stored = static_cast<std::uint8_t>(bytes[3]); stored == 0 || stored > format_version) {
    return Diagnostic{
        .message = concat({"the ", name_of(kind), " has format version ", std::to_string(stored),
                           ", and this release reads versions 1 to ", std::to_string(format_version)})};
  }
  return {};
}

Result<std::span<const std::byte>> open_envelope(std::span<const std::byte> bytes, Stored kind, Hasher hash) {
  if (auto labelled = check_label(bytes, kind, envelope_size); !labelled) return labelled.diagnostics();
  const auto contents = bytes.subspan(envelope_size);
  if (ByteReader{bytes.subspan(label_size)}.fixed(hash_size) != hash(contents)) return wrong_hash(kind);
  return contents;
}

Diagnostic wrong_hash(Stored kind) {
  return {.message = concat({"the ", name_of(kind), " is cut short or corrupt: its checksum is wrong"})};
}

Diagnostic malformed(Stored kind) {
  return {.message =
              concat({"the ", name_of(kind), " is corrupt: it holds no state that a controller can be in"})};
}

}  // namespace flinch::detail
