#include <bit>

#include "program/baked/read.hpp"
#include "program/baked/schema.hpp"

namespace flinch::detail {

Json baked::read_json(ByteReader& in) {
  switch (static_cast<Json::Kind>(in.number())) {
    case Json::Kind::boolean: return in.bit();
    case Json::Kind::integer: return static_cast<std::int64_t>(from_zigzag(in.number()));
    case Json::Kind::real: return std::bit_cast<double>(in.number());
    case Json::Kind::string: return std::string{in.text()};
    case Json::Kind::array: {
      std::vector<Json> items(static_cast<std::size_t>(in.number()));
      for (Json& item : items) item = read_json(in);
      return Json::array(std::move(items));
    }
    case Json::Kind::object: {
      std::vector<Json::Member> members(static_cast<std::size_t>(in.number()));
      for (Json::Member& member : members) {
        member.key = in.text();
        member.value = read_json(in);
      }
      return Json::object(std::move(members));
    }
    case Json::Kind::null: break;
  }
  return {};
}

const Json& read_json(Program& program, ByteReader& in) { return program.keep(baked::read_json(in)); }

}  // namespace flinch::detail
