#include "import_stamp.hpp"

#include <boost/crc.hpp>
#include <cstddef>

#include "flinch/io.hpp"

namespace flinch::cli {
namespace {

constexpr std::string_view stamp_key = "import_checksum";
/// Stands for the checksum while the text is summed. As wide as one, so that the layout is the same.
constexpr std::string_view blank_stamp = "00000000";

std::string checksum(std::string_view text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  std::string digits;
  for (std::size_t digit = blank_stamp.size(); digit-- > 0;)
    digits += "0123456789abcdef"[crc.checksum() >> (4 * digit) & 0xFU];
  return digits;
}

}  // namespace

void stamp(Model& model) {
  model.meta.set(stamp_key, std::string(blank_stamp));
  model.meta.set(stamp_key, checksum(io::to_text(model)));
}

bool has_intact_stamp(std::string_view text) {
  const std::string label = '"' + std::string(stamp_key) + "\": \"";
  const std::size_t found = text.rfind(label);
  if (found == std::string_view::npos) return false;
  const std::size_t at = found + label.size();
  return text.substr(at, blank_stamp.size()) ==
         checksum(std::string(text).replace(at, blank_stamp.size(), blank_stamp));
}

}  // namespace flinch::cli
