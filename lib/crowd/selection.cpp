#include "flinch/selection.hpp"

#include "crowd/population.hpp"

// Results in bulk.
namespace flinch {

using namespace detail;
using namespace detail::crowd;

namespace {

std::span<Block* const> blocks_of(const Population& population, Blocks blocks) {
  return {population.store().blocks.data() + blocks.begin, blocks.end - blocks.begin};
}

}  // namespace

Blocks Selection::extent() const {
  const std::size_t end =
      population_ == nullptr ? 0 : std::min(blocks_.end, population_->store().blocks.size());
  return {std::min(blocks_.begin, end), end};
}

std::uint32_t Selection::plane() const {
  const Program& program = population_->program();
  const Tables& tables = program.tables;
  if (kind_ == Kind::present) return program.layout.present;
  if (kind_ == Kind::added) return program.layout.fresh;
  if (kind_ == Kind::flag) {
    const Found found = Access::find(tables, ParameterId{Access::parameter(key_, index_, {cell_, bit_})});
    return found ? program.parameters[found.index].value : program.layout.nobody;
  }
  const auto find = [&](const auto& records, const auto& find_by_key) {
    return index_ < records.size() && records[index_].key == key_ ? Found{index_} : find_by_key();
  };
  if (kind_ == Kind::reacting) {
    const Found found = find(
        tables.reactions, [&] { return Access::find(tables, ReactionId{Access::reaction(key_, index_)}); });
    return found ? program.reactions[found.index].reacting : program.layout.nobody;
  }
  const Found found =
      find(tables.states, [&] { return Access::find(tables, StateId{Access::state(key_, index_, {})}); });
  if (!found) return program.layout.nobody;
  const StatePlan& state = program.states[found.index];
  if (kind_ == Kind::active) return state.active;
  return kind_ == Kind::entered ? state.entered() : state.exited();
}

bool Selection::contains(AgentId agent) const {
  const Mask members = mask(agent.index / agents_per_block);
  return members.size() != 0 && members[agent.index % agents_per_block] &&
         population_->store().at(agent.index) == agent;
}

std::size_t Selection::count() const {
  if (population_ == nullptr) return 0;
  return population_->kernels().count(blocks_of(*population_, extent()), plane());
}

Mask Selection::mask(std::size_t block) const {
  const Blocks blocks = extent();
  if (block < blocks.begin || block >= blocks.end) return {{}, 0};
  return {{population_->store().blocks[block]->words(plane()), plane_words}, agents_per_block};
}

std::span<std::uint32_t> Selection::list(std::span<std::uint32_t> room) const {
  if (population_ == nullptr) return {};
  return room.first(population_->kernels().list(blocks_of(*population_, extent()), plane(), room));
}

Selection AnyCrowd::all() const {
  Selection selection;
  selection.population_ = population_;
  return selection;
}

Selection AnyCrowd::added() const {
  Selection selection = all();
  selection.kind_ = Selection::Kind::added;
  return selection;
}

template <class Id>
Selection AnyCrowd::select(Selection::Kind kind, const Id& id) const {
  const Found found = population_->find(id);
  if (!found) return {};
  const Tables& tables = population_->program().tables;
  Selection selection = all();
  selection.kind_ = kind;
  selection.index_ = found.index;
  if constexpr (std::is_same_v<Id, Parameter>) {
    selection.key_ = tables.keys[found.index];
    selection.cell_ = tables.parameters[found.index].cell.index;
    selection.bit_ = tables.parameters[found.index].cell.bit;
  } else if constexpr (std::is_same_v<Id, ReactionId>) {
    selection.key_ = tables.reactions[found.index].key;
  } else {
    selection.key_ = tables.states[found.index].key;
  }
  return selection;
}

Selection AnyCrowd::where(Bool parameter) const {
  return select<Parameter>(Selection::Kind::flag, parameter);
}
Selection AnyCrowd::reacting(const ReactionId& reaction) const {
  return select(Selection::Kind::reacting, reaction);
}
Selection AnyCrowd::active(const StateId& state) const { return select(Selection::Kind::active, state); }
Selection AnyCrowd::entered(const StateId& state) const { return select(Selection::Kind::entered, state); }
Selection AnyCrowd::exited(const StateId& state) const { return select(Selection::Kind::exited, state); }

}  // namespace flinch
