#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "counting_model.hpp"
#include "crowd_inputs.hpp"
#include "crowd_results.hpp"
#include "harness.hpp"
#include "must.hpp"

namespace bench {

/// How a crowd's results are counted. Decisions are called in both.
enum class Reading : std::uint8_t { callbacks, masks };

/// A crowd in its plainest use: whole columns, then one `tick` with a context for each agent.
template <class Played, Reading Read = Reading::callbacks>
class PlainCrowd final : public Contender {
 public:
  using Character = Played;

  explicit PlainCrowd(const Workload<Character>& workload,
                      const CountingModel& model = CountingModel{Character::model()})
      : workload_(workload),
        definition_(Read == Reading::callbacks ? model.with_callbacks() : model.without_callbacks<Actor>()),
        names_(model.names),
        takes_hits_(!model.model.messages.empty()) {}

  void reset() override {
    crowd_ = must(flinch::Crowd<Actor>::create(definition_));
    while (crowd_->size() < workload_.agents()) {
      const flinch::AgentId agent = crowd_->add();
      crowd_->seed(agent, agent.index);
    }
    actors_.assign(workload_.agents(), {&counts_});
    must(crowd_->start(actors_));
    results_ = {*crowd_, names_};
  }

  void run(Counts& counts) override { run_ticks(counts, 0, workload_.ticks()); }

  void run_ticks(Counts& counts, std::size_t begin, std::size_t end) {
    flinch::Crowd<Actor>& crowd = *crowd_;
    const flinch::Blocks all = crowd.blocks();
    counts_ = {};
    for (std::size_t tick = begin; tick < end; ++tick) {
      const InputColumns& inputs = ticks_[tick];
      parameters_.write(crowd, inputs, all);
      for (std::size_t agent = 0; agent < inputs.answers.size(); ++agent)
        actors_[agent].answers = inputs.answers[agent];
      crowd.tick(actors_, fixed_step);
      if constexpr (Read == Reading::masks) results_.count_before_messages(counts_, all);
      if (takes_hits_) send(workload_.hits(tick));
      if constexpr (Read == Reading::masks) results_.count_after_messages(counts_, all);
    }
    counts += counts_;
  }

  /// What holds the agents' state.
  [[nodiscard]] std::span<flinch::Crowd<Actor>> holders() { return {&*crowd_, 1}; }

 private:
  void send(Hits hits) {
    for (const Hit& hit : hits) {
      crowd_->visit(crowd_->at(hit.agent), [&](auto& agent) { return agent.send(actors_[hit.agent], hit); });
    }
  }

  const Workload<Character>& workload_;
  const std::vector<InputColumns>& ticks_ = columns_of(workload_);
  flinch::Definition<Actor> definition_;
  CountNames names_;
  bool takes_hits_;
  Parameters parameters_ = Parameters::of<Character>(definition_);
  std::optional<flinch::Crowd<Actor>> crowd_;
  Results results_;
  /// Where every actor points.
  Counts counts_;
  std::vector<Actor> actors_;
};

}  // namespace bench
