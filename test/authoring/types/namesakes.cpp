#include "namesakes.hpp"

namespace flinch::test {
namespace {

struct Blow {
  float seconds = 0;
};
enum class Key { crouch };

}  // namespace

Namesakes NAMESAKES() {
  return {[](ReactionController<>& agent) { return agent.send(Blow{1.5F}); },
          [](ReactionController<>& agent) { return agent.set(Key::crouch, true); },
          [](ReactionController<>& agent) { return agent.send(Shout{10}); }};
}

}  // namespace flinch::test
