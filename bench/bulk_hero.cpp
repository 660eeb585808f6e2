#include "bulk_hero.hpp"

#include "must.hpp"

namespace bench {

flinch::Definition<> bulk_hero() {
  return CountingModel{Hero::model()}.without_callbacks<flinch::NoContext>();
}

Results hero_results(const flinch::AnyCrowd& crowd) { return {crowd, CountingModel{Hero::model()}.names}; }

StartedCrowd::StartedCrowd(const flinch::Definition<>& definition, std::size_t agents)
    : crowd(must(flinch::Crowd<>::create(definition))) {
  while (crowd.size() < agents) crowd.add();
  must(crowd.start());
  mark();
}

void StartedCrowd::mark() { must(take_snapshot(crowd, start_)); }
void StartedCrowd::reset() { must(restore_snapshot(crowd, start_)); }

}  // namespace bench
