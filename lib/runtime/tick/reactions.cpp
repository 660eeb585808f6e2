#include "runtime/tick/reactions.hpp"

#include <algorithm>
#include <bit>

#include "program/access.hpp"
#include "runtime/tick/evaluate.hpp"
#include "runtime/tick/sample.hpp"

namespace flinch::detail {
namespace {

/// The agent's bit changes before the ops run, so that enters and exits pair up even if one throws.
void react(Engine& engine, std::uint32_t index, bool truth) {
  const ReactionRecord& reaction = engine.program().reactions[index];
  std::uint32_t* reacting = engine.view().reacting();
  if (!truth) {
    reacting[index / 32] &= ~(1U << (index % 32));
    if (!engine.silent()) run_ops(engine, reaction.exit);
    return;
  }
  if (engine.watched())
    emit(engine, {.kind = Event::Kind::reaction, .reaction = Access::reaction(engine.program(), index)});
  if (!test_and_set(reacting, index)) run_ops(engine, reaction.enter);
  run_ops(engine, reaction.run);
}

void react_word(Engine& engine, std::uint32_t word, std::uint32_t truths) {
  for (std::uint32_t bits = truths | engine.view().reacting()[word]; bits != 0; bits &= bits - 1) {
    const auto bit = static_cast<std::uint32_t>(std::countr_zero(bits));
    react(engine, word * 32 + bit, (truths >> bit & 1U) != 0);
  }
}

}  // namespace

void decide_reactions(Engine& engine, Sifter& sifter) {
  const Program& program = engine.program();
  auto* truths = engine.work<std::uint32_t>(program.block.work.reacting);
  auto* groups = engine.work<std::uint32_t>(program.block.work.groups);
  std::fill_n(truths, program.block.reaction_words, 0U);
  std::fill_n(groups, words_for(program.group_count), 0U);
  engine.owner = no_state;

  const auto consider = [&](std::uint32_t index, bool proven) {
    const ReactionRecord& reaction = program.reactions[index];
    if (!proven && !evaluate(engine, reaction.condition)) return;
    if (reaction.group != no_index && test_and_set(groups, reaction.group)) return;
    test_and_set(truths, index);
    if (!tracks_uses(engine)) return;
    for_each_used_trigger(engine, reaction.condition,
                          [&](std::uint32_t trigger) { mark_used(engine, trigger); });
  };
  for (const Sieve& sieve : program.reaction_sieves) sifter.sift(sieve, consider);
}

void run_reactions(Engine& engine) {
  const BlockLayout& block = engine.program().block;
  const auto* truths = engine.work<std::uint32_t>(block.work.reacting);
  if (!engine.program().has_reaction_edges)
    std::copy_n(truths, block.reaction_words, engine.view().reacting());
  for (std::uint32_t word = 0; word < block.reaction_words; ++word) react_word(engine, word, truths[word]);
}

void end_reactions(Engine& engine) {
  for (std::uint32_t word = 0; word < engine.program().block.reaction_words; ++word)
    react_word(engine, word, 0);
}

}  // namespace flinch::detail
