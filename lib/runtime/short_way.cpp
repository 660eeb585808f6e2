#include <bit>

#include "program/numbers.hpp"
#include "runtime/call_sets.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/sift.hpp"
#include "runtime/tick/evaluate.hpp"
#include "runtime/tick/rounds.hpp"
#include "runtime/tick/sample.hpp"
#include "runtime/tick/tick.hpp"

namespace flinch::detail {
namespace {

/// By layer; null where no transition was chosen.
using Shortcuts = std::array<const Shortcut*, ShortWay::most_layers>;

/// Hands the chosen transitions to the long way, because a callback has made a request.
[[gnu::noinline]] Status rejoin(Engine& engine, std::span<const Shortcut* const> chosen) {
  Round round = open_round(engine, RoundKind::tick);
  for (const Shortcut* shortcut : chosen) {
    if (shortcut != nullptr) round.choices[round.count++] = {shortcut->transition, no_state, false, 0};
  }
  return tick_from_move(engine, round);
}

inline void take(Engine& engine, const AgentView& view, std::size_t layer, const Shortcut& shortcut) {
  const ShortWay::Chain& chain = view.program.short_way.chains[layer];
  auto* active = view.agent.at<StateIndex>(chain.active);
  auto* entered = view.agent.at<std::int64_t>(chain.entered);
  const std::int64_t now = view.agent.clock;
  // Every level is written, with no branch, so that the loop is the same for every transition.
  for (std::size_t level = 0; level < Shortcut::depth && level < chain.levels; ++level) {
    active[level] = shortcut.chain[level];
    entered[level] += (now - entered[level]) & shortcut.renewed[level];
  }
  const StateIndex from = std::exchange(view.leaves()[layer], shortcut.leaf);
  view.previous()[layer] = from;
  if (shortcut.enter.call == nullptr) return;
  engine.owner = shortcut.leaf;
  engine.passage = {from, shortcut.target, Cause::change};
  shortcut.enter.call(shortcut.enter.target, nullptr, engine.context, engine);
  engine.passage = {};
}

std::uint32_t reactions_of(const Program& program, Terms terms) {
  std::uint32_t reactions = 0;
  for (; terms != 0; terms &= terms - 1)
    reactions |= 1U << program.term_owners[static_cast<std::size_t>(std::countr_zero(terms))];
  return reactions;
}

[[gnu::noinline]] Terms run_other_screen(const Program& program, std::uint32_t screen,
                                         const std::uint32_t* cells) {
  return screen == no_index ? ~Terms{0} : run_screen(program.screens[screen], cells);
}

bool is_in_order(const Instance& agent, Duration dt) {
  return agent.engine == nullptr && agent.watchers == nullptr && agent.life == Life::running &&
         can_advance(agent.clock, dt);
}

/// The leaf's terms that its timer does not transition out.
inline Terms timely_terms(const Junction& junction, const Instance& agent, std::int64_t now) {
  return junction.terms[now - *agent.at<std::int64_t>(junction.timer) >= junction.wait ? 1 : 0];
}

inline void sample_bare(Engine& engine, std::int64_t now) {
  std::uint32_t* cells = engine.agent().cells();
  engine.agent().clock = now;
  cells[0] |= std::exchange(cells[1], 0U);
  engine.sampled = true;
}

inline Status finish_bare(Engine& engine, Instance& agent) {
  if (engine.prepared()) [[unlikely]]
    return tick_from_update(engine);
  agent.cells()[0] &= program_of(agent).short_way.bools;
  if (agent.fault != Status::ok) [[unlikely]]
    return engine.finish();
  engine.agent().engine = nullptr;
  return Status::ok;
}

/// The rest of a tick that has been sampled. `Bare` only lets the compiler drop what cannot apply.
template <bool Bare>
[[gnu::always_inline]] inline Status take_shortcuts(Engine& engine, Instance& agent, Terms first_screen) {
  const AgentView view{agent};
  const Program& program = view.program;
  const ShortWay& way = program.short_way;
  Terms detours = first_screen & way.reaction_detours;
  const auto reactions = Bare ? static_cast<std::uint32_t>(first_screen & way.reaction_terms)
                              : reactions_of(program, first_screen & way.reaction_terms);
  if (!Bare && program.has_reaction_edges && reactions != agent.few_reactions) detours = 1;

  // With no layer, the one leaf is 0 and its junction is empty.
  const std::size_t layers = Bare ? 1 : way.layers;
  std::array<const Junction*, ShortWay::most_layers> junctions;
  std::array<Terms, ShortWay::most_layers> alive;
  for (std::size_t layer = 0; layer < layers; ++layer) {
    const Junction& junction = program.junctions[Bare ? agent.only_leaf : view.leaves()[layer]];
    Terms screened = first_screen;
    if (junction.screen != 0) [[unlikely]]
      screened = run_other_screen(program, junction.screen, agent.cells());
    alive[layer] = screened & timely_terms(junction, agent, agent.clock);
    junctions[layer] = &junction;
    detours |= alive[layer] & junction.detours;
  }
  if (detours != 0) [[unlikely]] {
    if constexpr (Bare) begin_round(engine);
    return tick_from_decide(engine);
  }

  agent.few_reactions = reactions;
  call_set(way.reactions.data(), engine, reactions & way.acting);

  const auto shortcut = [&](std::size_t layer) {
    const Junction& junction = *junctions[layer];
    return &program.shortcuts[junction.first +
                              junction.by_term[static_cast<std::size_t>(std::countr_zero(alive[layer]))]];
  };
  if (engine.prepared() && (Bare || has_requests(engine))) [[unlikely]] {
    Shortcuts chosen{};
    for (std::size_t layer = 0; layer < layers; ++layer)
      chosen[layer] = alive[layer] != 0 ? shortcut(layer) : nullptr;
    return rejoin(engine, chosen);
  }
  for (std::size_t layer = 0; layer < layers; ++layer) {
    if (alive[layer] != 0) take(engine, view, layer, *shortcut(layer));
  }
  return Bare ? finish_bare(engine, agent) : tick_from_update(engine);
}

[[gnu::noinline]] Status move_bare(Instance& agent, void* context, Duration dt, Terms screened) {
  if (!is_in_order(agent, dt)) [[unlikely]]
    return tick_the_long_way(agent, context, dt);
  Engine engine{agent, context, dt};
  sample_bare(engine, agent.clock + dt.units());
  return take_shortcuts<true>(engine, agent, screened);
}

/// Handles a tick in which no state changes, and hands on any other. It screens before it checks anything,
/// since the branches that are hard to predict wait for the screen, and the checks fit in that wait.
template <std::size_t Numbers>
Status tick_bare(Instance& agent, void* context, Duration dt) {
  const Program& program = program_of(agent);
  const ShortWay& way = program.short_way;
  const std::uint32_t* cells = agent.cells();
  Terms screened = ~Terms{0};
  for (std::size_t axis = 0; axis < Numbers; ++axis) screened &= survivors(way.numbers[axis], cells);
  const std::uint32_t flags = cells[0] | cells[1];
  screened &= way.by_flag_byte[0][flags & 0xFFU] & way.by_flag_byte[1][flags >> 8U & 0xFFU];
  if (way.flag_bytes > 2) [[unlikely]]
    screened &= way.by_flag_byte[2][flags >> 16U & 0xFFU] & way.by_flag_byte[3][flags >> 24U];

  if (!can_advance(agent.clock, dt)) [[unlikely]]
    return tick_the_long_way(agent, context, dt);
  const std::int64_t now = agent.clock + dt.units();
  const Junction& junction = program.junctions[agent.only_leaf];
  if ((screened & (timely_terms(junction, agent, now) | way.reaction_detours)) != 0 || junction.screen != 0 ||
      !is_in_order(agent, dt)) [[unlikely]] {
    return move_bare(agent, context, dt, screened);
  }

  Engine engine{agent, context, dt};
  sample_bare(engine, now);
  agent.few_reactions = static_cast<std::uint32_t>(screened & way.reaction_terms);
  call_set(way.reactions.data(), engine, static_cast<std::uint32_t>(screened) & way.acting);
  return finish_bare(engine, agent);
}

template <std::size_t... Numbers>
constexpr std::array<Tick, sizeof...(Numbers)> list_bare_ticks(std::index_sequence<Numbers...> /*all*/) {
  return {tick_bare<Numbers>...};
}

}  // namespace

void run_op_list(const void* ops, void* /*data*/, void* /*context*/, Step& step) {
  run_ops(static_cast<Engine&>(step), *static_cast<const Range*>(ops));
}

Status tick_the_short_way(Instance& agent, void* context, Duration dt) {
  if (!is_in_order(agent, dt)) [[unlikely]]
    return tick_the_long_way(agent, context, dt);
  Engine engine{agent, context, dt};
  agent.clock += dt.units();
  sample(engine);
  engine.owner = no_state;
  return take_shortcuts<false>(engine, agent, run_screen(program_of(agent).screens.front(), agent.cells()));
}

Tick bare_tick(const ShortWay& way) {
  return list_bare_ticks(std::make_index_sequence<ShortWay::most_numbers + 1>{})[way.number_count];
}

}  // namespace flinch::detail
