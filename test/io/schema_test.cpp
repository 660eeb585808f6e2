#include <set>

#include "io/helpers.hpp"
#include "support/random_model.hpp"

namespace flinch::test {
namespace {

void gather_keys(const Json& json, bool has_free_keys, std::set<std::string>& keys) {
  for (const Json& item : json.items()) gather_keys(item, false, keys);
  for (const Json::Member& member : json.members()) {
    if (!has_free_keys) keys.insert(member.key);
    if (member.key == "meta" || member.key == "decisions") continue;
    static const std::set<std::string> by_name{"constants", "clips", "parameters", "messages",
                                               "fields",    "to",    "push",       "plays"};
    gather_keys(member.value, by_name.contains(member.key), keys);
  }
}

TEST_CASE("The schema and the loader know the same keys") {
  const Json schema = must(io::parse_json(must(io::read_text("docs/flinch.schema.json"))));
  // Each kind of object in a file, with KEY in the place of one more member.
  const Case objects[] = {
      {"", R"({"flinch": 1, KEY})"},
      {"parameter", R"({"flinch": 1, "parameters": {"p": {KEY}}})"},
      {"message", R"({"flinch": 1, "messages": {"m": {KEY}}})"},
      {"clip", R"({"flinch": 1, "clips": {"c": {KEY}}})"},
      {"event", R"({"flinch": 1, "clips": {"c": {"events": [{KEY}]}}})"},
      {"blend", R"({"flinch": 1, "layers": [{"name": "L", "play": {KEY}}]})"},
      {"point", R"({"flinch": 1, "layers": [{"name": "L", "play": {"points": [{KEY}]}}]})"},
      {"reaction", R"({"flinch": 1, "reactions": [{KEY}]})"},
      {"stateOrLayer", R"({"flinch": 1, "layers": [{KEY}]})"},
      {"transition", R"({"flinch": 1, "layers": [{"name": "L", "transitions": [{KEY}]}]})"},
  };
  std::set<std::string> in_schema;
  for (const Case& object : objects) {
    const Json& described = object.text.empty() ? schema : schema["definitions"][object.text];
    const Json& properties = (object.text == "parameter" ? described["else"] : described)["properties"];
    const auto is_known = [&](const std::string& key) {
      const std::string text = replace_all(object.expected, "KEY", '"' + key + "\": 1");
      return brief(io::parse(text).diagnostics()).find("unknown key") == std::string::npos;
    };
    CHECK_FALSE(is_known("surplus"));
    for (const Json::Member& property : properties.members()) {
      INFO(property.key);
      CHECK((is_known(property.key) || property.key == "instant"));
      in_schema.insert(property.key);
    }
  }

  std::set<std::string> saved;
  for (std::uint64_t seed = 0; seed < 30; ++seed)
    gather_keys(must(io::parse_json(io::to_text(random_model(seed)))), false, saved);
  CHECK(saved.size() > 25);
  std::erase_if(saved, [&](const std::string& key) { return in_schema.contains(key); });
  CHECK(saved == std::set<std::string>{});
}

}  // namespace
}  // namespace flinch::test
