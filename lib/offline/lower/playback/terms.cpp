// What conditions ask of playback, and the answers that players keep for them.

#include "offline/lower/playback/terms.hpp"

#include <bit>
#include <map>

#include "offline/lower/playback/amounts.hpp"
#include "program/access.hpp"
#include "program/player.hpp"
#include "program/tree.hpp"

namespace flinch::detail {
namespace {

using TermKind = PlayTerm::Kind;

std::uint32_t add_answer(Compilation& unit, std::uint64_t key = 0) {
  unit.program.answers.push_back({unit.cells.allocate(ParameterType::boolean), key});
  return unit.program.answers.count() - 1;
}

/// For an event, `x` is its number.
std::uint32_t answer_for(Compilation& unit, StateIndex state, TermKind kind, Amount x) {
  const auto [entry, is_new] =
      unit.answers.try_emplace({state, kind, x.kind, x.value}, unit.program.answers.count());
  if (!is_new) return entry->second;
  const std::uint64_t form =
      hash_word(static_cast<std::uint64_t>(kind) << 8U | static_cast<std::uint64_t>(x.kind),
                hash_text(path_of(unit.program, state)));
  return add_answer(unit, kind == TermKind::event
                              ? hash_text(unit.program.event_names[static_cast<std::size_t>(x.value)], form)
                              : hash_word(std::bit_cast<std::uint64_t>(x.value), form));
}

void ask_of_events(Compilation& unit, PlayTerm& term, std::string_view name,
                   std::vector<std::uint32_t>& answers) {
  const auto found = unit.events.find(name);
  if (found == unit.events.end()) return;
  term.event = found->second;
  for (const std::uint32_t player : unit.raisers[term.event])
    answers.push_back(answer_for(unit, unit.program.players[player].root, TermKind::event,
                                 {static_cast<double>(term.event), Amount::Kind::none}));
}

/// Whether a state that plays can be active with this one.
bool can_play_with(const Compilation& unit, StateIndex state) {
  const StateIndex around = unit.playing_around[state];
  return around == state || (around != no_state && unit.program.states[around].parallel);
}

void ask_of_layer(Compilation& unit, PlayTerm& term, StateIndex state, std::vector<std::uint32_t>& answers) {
  const Program& program = unit.program;
  const LayerRecord& layer = layer_of(program, state);
  term.player = layer.player;
  if (term.player == no_index) return;
  if (term.kind == TermKind::fading) {
    answers.push_back(answer_for(unit, term.from != no_state ? term.from : layer.root, term.kind, {}));
  } else if (can_play_with(unit, state)) {
    answers.push_back(answer_for(unit, unit.playing_around[state], term.kind, term.x));
  }
}

void list_bits(Program& program, PlayerRecord& player) {
  std::map<std::uint32_t, std::uint32_t> masks;
  const auto add = [&](const Answer& answer) { masks[answer.cell.index] |= answer.cell.mask(); };
  for (const std::uint32_t answer : program.lists[player.sampled]) add(program.answers[answer]);
  for (const Answer& answer : program.answers[player.raising]) add(answer);
  player.sampled_bits.begin = program.flag_bits.count();
  for (const auto& [cell, mask] : masks) program.flag_bits.push_back({cell, mask});
  player.sampled_bits.end = program.flag_bits.count();
}

}  // namespace

std::uint32_t compile_play_term(Compilation& unit, const model::Text& text, Origin origin,
                                const syntax::Condition& source) {
  Program& program = unit.program;
  const std::size_t errors = unit.errors.size();
  const auto state_named = [&](const syntax::Operand& path) {
    return path.name.empty() ? no_state
                             : resolve_state(unit, program.by_tail, path.name, text, path.span.begin);
  };
  PlayTerm term{.kind = static_cast<TermKind>(static_cast<int>(source.kind) -
                                              static_cast<int>(syntax::Condition::Kind::played)),
                .named = state_named(source.left)};
  if (term.kind == TermKind::fading) term.from = state_named(source.right);
  if (term.kind == TermKind::played || term.kind == TermKind::crosses) {
    term.x = amount_of(unit.constants(text), source.right).value_or(Amount{-1, Amount::Kind::none});
    if (term.x.value < 0)
      unit.error(text.place,
                 "this takes a progress, or a time with its unit, that is not negative and comes from "
                 "numbers and constants",
                 source.right.span.begin);
  }
  const StateIndex state = term.from != no_state    ? term.from
                           : term.named != no_state ? term.named
                                                    : origin.state;
  std::vector<std::uint32_t> answers;
  if (term.kind == TermKind::event) {
    ask_of_events(unit, term, source.right.name, answers);
  } else if (state != no_state) {
    ask_of_layer(unit, term, state, answers);
  } else if (unit.errors.size() == errors) {
    unit.error(text.place,
               "only a transition has a layer of its own; name a state or a layer last in the brackets, as "
               "in finished(Slash) or played(0.5, Body)",
               source.span.begin);
  }
  term.answers = program.lists.append(answers);
  program.play_terms.push_back(term);
  return program.play_terms.count() - 1;
}

std::uint32_t compile_entry(Compilation& unit, const model::Text& fade, const model::Text& offset) {
  if (fade.empty() && offset.empty()) return no_index;
  unit.program.entries.push_back({compile_fade(unit, fade), compile_offset(unit, offset), false, false});
  return unit.program.entries.count() - 1;
}

void list_answers(Compilation& unit) {
  Program& program = unit.program;
  for (PlayerRecord& player : program.players)
    player.fading = answer_for(unit, player.root, TermKind::fading, {});
  for (PlayerRecord& player : program.players) {
    const std::size_t raisers = program.written(player.root).outgoing_events ? most_playheads : 1;
    player.raising = {program.answers.count(), program.answers.count()};
    while (player.raising.size() < raisers) player.raising.end = add_answer(unit) + 1;
  }
  auto entry = unit.answers.begin();
  for (PlayerRecord& player : program.players) {
    std::vector<std::uint32_t> sampled;
    player.events.begin = program.event_answers.count();
    for (StateIndex state = player.root; state < program.states[player.root].end; ++state) {
      StatePlay& play = program.state_plays[state];
      play.tests.begin = program.play_tests.count();
      for (; entry != unit.answers.end() && std::get<StateIndex>(entry->first) == state; ++entry) {
        const auto [owner, kind, x_kind, x] = entry->first;
        if (kind != TermKind::fading) sampled.push_back(entry->second);
        if (kind == TermKind::event) {
          program.event_answers.push_back({static_cast<std::uint32_t>(x), entry->second});
        } else if (entry->second != player.fading) {
          program.play_tests.push_back({kind, entry->second, {x, x_kind}});
        }
      }
      play.tests.end = program.play_tests.count();
      if (state != player.root) play.next_tested = program.state_plays[program.states[state].parent].tested;
      play.tested = play.tests.empty() ? play.next_tested : state;
    }
    player.events.end = program.event_answers.count();
    player.sampled = program.lists.append(sampled);
    list_bits(program, player);
  }
}

}  // namespace flinch::detail
