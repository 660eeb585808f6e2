#include <utility>
#include <vector>

#include "program/baked/objects.hpp"
#include "program/program.hpp"

// A program's model.
namespace flinch::detail {

struct Written {
  explicit Written(Model whole) : model(std::move(whole)) {
    std::vector<const model::State*> waiting;
    const auto add = [&](const std::vector<model::State>& siblings) {
      for (auto state = siblings.rbegin(); state != siblings.rend(); ++state) waiting.push_back(&*state);
    };
    for (add(model.layers); !waiting.empty(); add(states.back()->states)) {
      states.push_back(waiting.back());
      waiting.pop_back();
    }
  }

  Model model;
  /// In tree order.
  std::vector<const model::State*> states;
};

namespace {

/// Threads that share a baked program may all unpack its model. The first to finish counts.
const Written& publish(const Program& program, Model model) {
  const Shared<Written> made = own(new Written{std::move(model)});
  const Written* earlier = nullptr;
  if (!program.unpacked.compare_exchange_strong(earlier, made.get())) return *earlier;
  program.unpacked_owner = made;
  return *made;
}

const Written& written_of(const Program& program) {
  if (const Written* known = program.unpacked.load(std::memory_order_acquire)) return *known;
  Model model;
  ObjectReader{program.baked_model, program.baked_clip_files}.read(model);
  return publish(program, std::move(model));
}

}  // namespace

const Model& Program::model() const { return written_of(*this).model; }

const model::State& Program::written(std::size_t state) const { return *written_of(*this).states[state]; }

const model::State& Program::written(const StateRecord& state) const {
  return written(static_cast<std::size_t>(&state - states.data()));
}

void Program::set_model(Model model) {
  publish(*this, std::move(model));
  locate = [](const Program& program, std::string message, Place place, std::uint32_t offset) {
    return diagnose(program.model(), Severity::error, std::move(message), place,
                    offset == no_index ? std::nullopt : std::optional<std::size_t>{offset});
  };
}

const Model& DefinitionQueries::model() const { return program_->model(); }

}  // namespace flinch::detail
