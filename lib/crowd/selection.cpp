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

std::uint32_t Selection::live_plane() const {
  const BlockLayout& layout = population_->layout();
  const Program& program = layout.program;
  const auto index_in = [&](const auto& records) {
    return index_ < records.size() && records[index_].key == key_ ? index_ : look_up();
  };
  if (kind_ == Kind::present) return layout.present;
  if (kind_ == Kind::added) return layout.fresh;
  if (kind_ == Kind::raised) {
    const auto& names = program.event_names;
    const auto is_it = [&](std::string_view name) { return hash_text(name) == key_; };
    const auto event = index_ < names.size() && is_it(names[index_])
                           ? index_
                           : static_cast<std::uint32_t>(std::ranges::find_if(names, is_it) - names.begin());
    return event < names.size() ? layout.raised_plane(event) : layout.nobody;
  }
  const std::uint32_t index = kind_ == Kind::flag       ? look_up()
                              : kind_ == Kind::reacting ? index_in(program.reactions)
                                                        : index_in(program.states);
  if (index == no_index) return layout.nobody;
  if (kind_ == Kind::flag) return layout.parameters[index].value;
  if (kind_ == Kind::reacting) return layout.reacting[index];
  const StatePlanes& state = layout.states[index];
  return kind_ == Kind::active ? state.active : kind_ == Kind::entered ? state.entered() : state.exited();
}

[[gnu::noinline]] std::uint32_t Selection::look_up() const {
  const Program& program = population_->program();
  if (kind_ == Kind::flag)
    return Access::find(program, ParameterId{Access::parameter(key_, index_, {cell_, bit_})}).index;
  if (kind_ == Kind::reacting) return Access::find(program, ReactionId{Access::reaction(key_, index_)}).index;
  return Access::find(program, StateId{Access::state(key_, index_, {})}).index;
}

std::uint32_t Selection::plane(Blocks blocks) const {
  const Store& store = population_->store();
  const Plane live = live_plane();
  if (population_->caller() == nullptr || live == store.layout.nobody) return live;
  for (Block* block : blocks_of(*population_, blocks))
    block->preserve(store.layout, store.epoch, live, plane_bytes);
  return live + store.layout.earlier;
}

bool Selection::contains(AgentId agent) const {
  const Mask members = mask(agent.index / agents_per_block);
  return members.size() != 0 && members[agent.index % agents_per_block] &&
         population_->store().at(agent.index) == agent;
}

[[gnu::flatten]] std::size_t Selection::count() const {
  if (population_ == nullptr) return 0;
  const Blocks blocks = extent();
  return population_->kernels().count(blocks_of(*population_, blocks), plane(blocks));
}

Mask Selection::mask(std::size_t block) const {
  const Blocks blocks = extent();
  if (block < blocks.begin || block >= blocks.end) return {{}, 0};
  return {{population_->store().blocks[block]->words(plane({block, block + 1})), plane_words},
          agents_per_block};
}

std::span<std::uint32_t> Selection::list(std::span<std::uint32_t> room) const {
  if (population_ == nullptr) return {};
  return room.first(population_->kernels().list(blocks_of(*population_, extent()), plane(extent()), room));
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

Selection AnyCrowd::raised(std::string_view event) const {
  const auto& names = population_->program().event_names;
  const auto found = std::ranges::find(names, event);
  if (found == names.end()) {
    population_->fault(Status::unknown_event, {Fault::Subject::event, no_index, event});
    return {};
  }
  Selection selection = all();
  selection.kind_ = Selection::Kind::raised;
  selection.index_ = static_cast<std::uint32_t>(found - names.begin());
  selection.key_ = hash_text(event);
  return selection;
}

template <class Id>
Selection AnyCrowd::select(Selection::Kind kind, const Id& id) const {
  const Found found = population_->find(id);
  if (!found) return {};
  const Program& program = population_->program();
  Selection selection = all();
  selection.kind_ = kind;
  selection.index_ = found.index;
  if constexpr (std::is_same_v<Id, Parameter>) {
    selection.key_ = program.keys[found.index];
    selection.cell_ = program.parameters[found.index].cell.index;
    selection.bit_ = program.parameters[found.index].cell.bit;
  } else if constexpr (std::is_same_v<Id, ReactionId>) {
    selection.key_ = program.reactions[found.index].key;
  } else {
    selection.key_ = program.states[found.index].key;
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
