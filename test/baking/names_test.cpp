#include "support/catch.hpp"

#define GAME_MACRO 7
#include "game/cast/2 odd names.flinch.hpp"
static_assert(GAME_MACRO == 7);
#undef GAME_MACRO

#include "flinch/controller.hpp"
#include "offline/bake/spelling.hpp"

namespace flinch {
namespace {

namespace odd = game::cast::_2_odd_names;

TEST_CASE("any name has a handle in a baked header") {
  const Definition<> definition = *link(odd::baked);
  const std::vector<std::pair<Parameter, std::string_view>> handles{{odd::class_, "class_"},
                                                                    {odd::Is_Night, "Is Night"},
                                                                    {odd::_2nd, "2nd"},
                                                                    {odd::a_b, "a_b"},
                                                                    {odd::x_, "__x__"},
                                                                    {odd::baked_, "baked"},
                                                                    {odd::states_, "states"},
                                                                    {odd::errno_, "errno"},
                                                                    {odd::GAME_MACRO, "GAME_MACRO"},
                                                                    {odd::flinch, "flinch"},
                                                                    {odd::std, "std"},
                                                                    {odd::gr\u00F6\u00DFe, "größe"},
                                                                    {odd::\u8DF3\u3076, "跳ぶ"},
                                                                    {odd::u01F642, "🙂"},
                                                                    {odd::oops_, R"("; */ oops ?)"
                                                                                 R"(?/ \)"},
                                                                    {odd::two_lines, "two\nlines"}};
  for (const auto& [handle, name] : handles) CHECK(definition.name(handle) == name);

  CHECK(definition.name(odd::parameters::Jump) == "Jump");
  CHECK(definition.name(odd::reactions::Jump) == "Jump");
  CHECK(definition.path(odd::states::Jump) == "Legs/Jump");
  CHECK(definition.path(odd::Legs_Idle) == "Legs/Idle");
  CHECK(definition.path(odd::Arms_Idle) == "Arms/Idle");
  CHECK(definition.path(odd::Legs) == "Legs");
  CHECK(definition.path(odd::Arms_Legs) == "Arms/Legs");
  CHECK(definition.clip(odd::clips::new_)->events.front() == odd::events::_100_sure_);
  CHECK(odd::events::_100_sure_.name == R"(100% "sure"\)");

  ReactionController controller{definition};
  using Odd = odd::enums::describe_;
  for (const auto& [value, name] : {std::pair{Odd::int_, "int"}, std::pair{Odd::dark_blue, "dark blue"},
                                    std::pair{Odd::say_hi_, "say \"hi\""}, std::pair{Odd::NULL_, "NULL"}}) {
    CHECK(controller.set(odd::describe, value) == Status::ok);
    CHECK(controller.get<EnumValue>("describe").name == name);
  }
}

TEST_CASE("names that come to one identifier are told apart, whatever their order") {
  using detail::cpp::identifiers;
  const std::vector<std::string> words = identifiers({"a b", "a-b", "a_b"});
  CHECK(words[0].starts_with("a_b_"));
  CHECK(words[1].starts_with("a_b_"));
  CHECK(words[0] != words[1]);
  CHECK(words[2] == "a_b");
  CHECK(identifiers({"a-b", "a b"}) == std::vector{words[1], words[0]});
  CHECK(identifiers({"a b", "a-b", words[0]})[0] != words[0]);
}

}  // namespace
}  // namespace flinch
