#include "namesakes.hpp"

namespace flinch::test {
namespace {

struct Bruise {
  float seconds = 0;
};
enum class Button { crouch };

}  // namespace

Namesakes NAMESAKES() {
  return {[](ReactionController<>& agent) { return agent.send(Bruise{1.5F}); },
          [](ReactionController<>& agent) { return agent.set(Button::crouch, true); },
          [](ReactionController<>& agent) { return agent.send(Yell{10}); }};
}

}  // namespace flinch::test
