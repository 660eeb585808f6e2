#include <bit>

#include "flinch/controller.hpp"
#include "runtime/evaluate.hpp"
#include "runtime/numbers.hpp"
#include "runtime/requests.hpp"
#include "runtime/rounds.hpp"
#include "runtime/sample.hpp"
#include "runtime/sift.hpp"
#include "runtime/tick.hpp"

namespace flinch::detail {
namespace {

/// By layer; null where no transition was chosen.
using Shortcuts = std::array<const Shortcut*, ShortWay::most_layers>;

/// Hands the chosen transitions to the long way, because a callback has made a request.
[[gnu::noinline]] Status rejoin(Engine& engine, std::span<const Shortcut* const> chosen) {
  Round round = open_round(engine, RoundKind::tick);
  for (const Shortcut* shortcut : chosen) {
    if (shortcut != nullptr) round.choices[round.count++] = {shortcut->rule, no_state, false, 0};
  }
  return tick_from_move(engine, round);
}

inline void take(Engine& engine, const AgentView& view, std::size_t layer, const Shortcut& shortcut) {
  const ShortWay::Chain& chain = view.tables.short_way.chains[layer];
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

std::uint32_t reactions_of(const Tables& tables, Terms terms) {
  std::uint32_t reactions = 0;
  for (; terms != 0; terms &= terms - 1)
    reactions |= 1U << tables.term_owners[static_cast<std::size_t>(std::countr_zero(terms))];
  return reactions;
}

inline Terms sample_and_screen(const ShortWay& way, std::uint32_t* cells) {
  std::uint32_t* word = cells + way.flags.cell;
  const std::uint32_t flags = word[0] |= std::exchange(word[1], 0U);
  Terms alive = way.by_flag_byte[0][flags & 0xFFU] & way.by_flag_byte[1][flags >> 8U & 0xFFU];
  if (way.flag_bytes > 2) [[unlikely]]
    alive &= way.by_flag_byte[2][flags >> 16U & 0xFFU] & way.by_flag_byte[3][flags >> 24U];
  static_assert(ShortWay::most_numbers == 8);
  // clang-format off
  switch (way.number_count) {
    case 8: alive &= survivors(way.numbers[7], cells); [[fallthrough]];
    case 7: alive &= survivors(way.numbers[6], cells); [[fallthrough]];
    case 6: alive &= survivors(way.numbers[5], cells); [[fallthrough]];
    case 5: alive &= survivors(way.numbers[4], cells); [[fallthrough]];
    case 4: alive &= survivors(way.numbers[3], cells); [[fallthrough]];
    case 3: alive &= survivors(way.numbers[2], cells); [[fallthrough]];
    case 2: alive &= survivors(way.numbers[1], cells); [[fallthrough]];
    case 1: alive &= survivors(way.numbers[0], cells); break;
    default: break;
  }
  // clang-format on
  return alive;
}

[[gnu::noinline]] Terms run_other_screen(const Tables& tables, std::uint32_t screen,
                                         const std::uint32_t* cells) {
  return screen == no_index ? ~Terms{0} : run_screen(tables.screens[screen], cells);
}

/// The first few reactions each have a branch and a call of their own, as in hand-written code: a processor
/// predicts those far better than one call whose target varies.
template <std::size_t... Index>
[[gnu::always_inline]] inline void react(Engine& engine, const ShortWay& way, std::uint32_t acting,
                                         void* context, std::index_sequence<Index...> /*first*/) {
  const auto call = [&](std::size_t index) {
    way.reactions[index].call(way.reactions[index].target, nullptr, context, engine);
  };
  (((acting >> Index & 1U) != 0 ? call(Index) : void()), ...);
  for (acting &= ~0U << sizeof...(Index); acting != 0; acting &= acting - 1) {
    call(static_cast<std::size_t>(std::countr_zero(acting)));
  }
}

/// `Bare` only lets the compiler drop what `ShortWay::bare` rules out.
template <bool Bare>
[[gnu::always_inline]] inline Status tick_the_short_way(Instance& agent, void* context, Duration dt) {
  const AgentView view{agent};
  const Tables& tables = view.tables;
  const ShortWay& way = tables.short_way;
  std::uint32_t* cells = agent.cells();
  Engine engine{agent, context, dt};

  const std::int64_t now = agent.clock += dt.units();
  if constexpr (Bare) {
    engine.sampled = true;
  } else {
    sample(engine);
    engine.owner = no_state;
  }
  const Terms first_screen = Bare ? sample_and_screen(way, cells) : run_screen(tables.screens.front(), cells);
  Terms detours = first_screen & way.reaction_detours;
  const auto reactions = Bare ? static_cast<std::uint32_t>(first_screen & way.reaction_terms)
                              : reactions_of(tables, first_screen & way.reaction_terms);
  if (!Bare && tables.has_reaction_edges && reactions != *view.reacting()) detours = 1;

  // With no layer, the one leaf is 0 and its junction is empty.
  const std::size_t layers = Bare ? 1 : way.layers;
  std::array<const Junction*, ShortWay::most_layers> junctions;
  std::array<Terms, ShortWay::most_layers> alive;
  for (std::size_t layer = 0; layer < layers; ++layer) {
    const Junction& junction = tables.junctions[view.leaves()[layer]];
    Terms screened = first_screen;
    if (junction.screen != 0) [[unlikely]]
      screened = run_other_screen(tables, junction.screen, cells);
    alive[layer] =
        screened & junction.terms[now - *agent.at<std::int64_t>(junction.timer) >= junction.wait ? 1 : 0];
    junctions[layer] = &junction;
    detours |= alive[layer] & junction.detours;
  }
  if (detours != 0) [[unlikely]] {
    if constexpr (Bare) begin_round(engine);
    return tick_from_decide(engine);
  }

  *view.reacting() = reactions;
  react(engine, way, reactions & way.acting, context, std::make_index_sequence<8>{});

  const auto shortcut = [&](std::size_t layer) {
    const Junction& junction = *junctions[layer];
    return &tables.shortcuts[junction.first +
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

  if (!Bare || engine.prepared()) return tick_from_update(engine);
  agent.cells()[way.flags.cell] &= ~way.flags.all;
  agent.engine = nullptr;
  if (agent.fault == Status::ok) [[likely]]
    return Status::ok;
  return engine.finish();
}

[[gnu::noinline]] Status tick_dressed(Instance& agent, void* context, Duration dt) {
  return tick_the_short_way<false>(agent, context, dt);
}

}  // namespace

void run_op_list(const void* ops, void* /*data*/, void* /*context*/, Step& step) {
  run_ops(static_cast<Engine&>(step), *static_cast<const Range*>(ops));
}

Status tick(Instance& agent, void* context, Duration dt) {
  const ShortWay& way = tables_of(agent).short_way;
  if (agent.engine == nullptr && agent.watchers == nullptr && agent.life == Life::running &&
      can_advance(agent.clock, dt)) [[likely]] {
    if (way.bare) [[likely]]
      return tick_the_short_way<true>(agent, context, dt);
    if (way.open) return tick_dressed(agent, context, dt);
  }
  return tick_the_long_way(agent, context, dt);
}

}  // namespace flinch::detail
