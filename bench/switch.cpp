#include "harness.hpp"
#include "switch_hero.hpp"

namespace bench {
namespace {

const bool entered = enter<OneByOne<SwitchHero>>("switch", {1, 1024, 102400, 1024000});

}  // namespace
}  // namespace bench
