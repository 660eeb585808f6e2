#include <initializer_list>
#include <string>
#include <utility>

#include "base/suggest.hpp"
#include "base/utf8.hpp"
#include "flinch/json.hpp"
#include "flinch/source.hpp"
#include "support/catch.hpp"

namespace flinch {
namespace {

std::string nearest(const std::string& misspelt, std::initializer_list<std::string> names) {
  detail::Suggestion suggestion(misspelt);
  for (const std::string& name : names) suggestion.consider(name);
  return suggestion.nearest();
}

Diagnostic point_at(const std::string& text, const std::string& needle) {
  return Source("a.json", text).diagnose(Severity::error, "wrong", static_cast<Place>(text.find(needle)));
}

TEST_CASE("the nearest name is suggested, if one is near") {
  CHECK(nearest("sped", {"spend_all", "speed", "hp"}) == "speed");
  CHECK(nearest("jmup", {"jumped", "jump"}) == "jump");
  CHECK(nearest("GROUNDED", {"rounded", "grounded"}) == "grounded");
  CHECK(nearest("跳ふ", {"走る", "跳ぶ"}) == "跳ぶ");
  CHECK(nearest("x", {"y"}).empty());
  CHECK(nearest("walk", {"dash", "hp"}).empty());
  const std::string padding(100'000, 'a');
  CHECK(nearest(padding + "Idel" + padding, {padding + "Idle" + padding}).size() == 200'004);
  CHECK(nearest(padding, {std::string(100'000, 'b')}).empty());
}

TEST_CASE("a name that only looks the same is pointed out") {
  detail::Suggestion suggestion("e\u0301te\u0301");
  suggestion.consider("\u00E9te");
  CHECK(suggestion.hint() == "; did you mean '\u00E9te', whose accents are encoded another way?");
  CHECK(nearest("\u8DF3\u3075\u3099", {"\u8DF3\u3076"}) == "\u8DF3\u3076");
}

TEST_CASE("cited text is short and safe to print") {
  CHECK(detail::cite("a\n\x1B[2J\xFF") == "'a\\n\\u001b[2J\uFFFD'");
  CHECK(detail::cite(std::string(500, 'x')) == '\'' + std::string(80, 'x') + "...'");
}

TEST_CASE("only the shortest spelling of a real character is UTF-8") {
  CHECK(utf8::find_malformed("aé跳😀") == std::string::npos);
  for (const char* bad :
       {"\x80", "\xC0\x80", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE8\xB7"}) {
    CHECK(utf8::find_malformed("é" + std::string(bad)) == 2);
    CHECK((utf8::first(bad).code == utf8::replacement && utf8::first(bad).bytes == 1));
  }
}

TEST_CASE("a diagnostic shows its line with a caret") {
  CHECK(to_string(point_at("{\r\n\t\"跳ぶ\": oops\r\n}", "oops")) ==
        "a.json:2:8: error: wrong\n"
        "   \"跳ぶ\": oops\n"
        "           ^\n");
  CHECK(to_string(point_at("\xEF\xBB\xBFoops", "oops")) == "a.json:1:1: error: wrong\n  oops\n  ^\n");
  CHECK(to_string(point_at("text", "absent")) == "a.json: error: wrong\n");
  CHECK(to_string(Diagnostic{.severity = Severity::warning, .message = "odd"}) == "warning: odd\n");
}

TEST_CASE("a long line is counted in full and shown in part") {
  std::string text = "\n\n";
  for (int count = 0; count < 5000; ++count) text += "é";
  const Diagnostic diagnostic = point_at(text + "oops" + std::string(5000, '-'), "oops");
  CHECK(diagnostic.line == 3);
  CHECK(diagnostic.column == 5001);
  CHECK(diagnostic.caret == 103);
  CHECK(diagnostic.excerpt == "..." + text.substr(2, 200) + "oops" + std::string(96, '-') + "...");
}

TEST_CASE("an offset in a string's value is found behind its escapes") {
  const std::string text = R"( "\"\u00e9\ud83d\ude00x" )";
  const Source source("", text);
  CHECK(source.inside_string(Place{1}, 1 + 2 + 4) == static_cast<Place>(text.find('x')));
  CHECK(source.inside_string(Place{1}, 99) == static_cast<Place>(text.rfind('"')));
  CHECK(source.inside_string(Place::none, 1) == Place::none);
}

TEST_CASE("reading Json never fails") {
  const Json json = Json::object({{"whole", 5.0}, {"half", 0.5}, {"huge", 1e300}, {"text", "a"}});
  CHECK(json["whole"].as_integer() == 5);
  CHECK(json["half"].as_integer(-1) == -1);
  CHECK(json["huge"].as_integer(-1) == -1);
  CHECK(json["text"].as_number(2) == 2);
  CHECK(json["absent"]["deeper"].as_string("none") == "none");
  CHECK(json["whole"] == Json(5));
  CHECK(Json(true) != Json(1));
}

TEST_CASE("Json is small, and a copy is its own") {
  CHECK(sizeof(Json) == 16);
  for (std::size_t size = 0; size < 20; ++size) {
    const std::string text = std::string(size / 2, '\0') + std::string(size - size / 2, 'x');
    Json list = Json::array({text, Json::object({{"key", text}})});
    const Json copy = list;
    list = 1;
    CHECK(copy.items()[0].as_string() == text);
    CHECK(copy.items()[1]["key"] == Json(text));
  }
  CHECK(Json::array() != Json::object());
}

TEST_CASE("Json keeps its order, and may be assigned its own part") {
  Json json = 1;
  json.set("b", 1);
  json.set("a", {}).push_back("item");
  json.set("c", 3);
  json.set("b", 2);
  json.erase("c");
  CHECK(json == Json::object({{"b", 2}, {"a", Json::array({"item"})}}));
  json = std::move(*json.find("a"));
  json = json.items()[0];
  CHECK(json == Json("item"));
}

}  // namespace
}  // namespace flinch
