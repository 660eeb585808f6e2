#include <utility>

#include "flinch/io.hpp"
#include "io/encoding.hpp"
#include "io/json/printer.hpp"
#include "io/json/reader.hpp"

namespace flinch::io {

Result<Json> parse_json(std::string_view text, std::string name) {
  Result<std::string> decoded = decode(text, name);
  if (!decoded) return decoded.diagnostics();
  const Source source(std::move(name), *std::move(decoded));
  Report report(source);
  const Document document(source, report);
  Json json = Reader(report, Reader::Places::dropped).json(document.root());
  if (!report.empty()) return report.take();
  return json;
}

std::string to_text(const Json& json) { return print_value(json); }

}  // namespace flinch::io
