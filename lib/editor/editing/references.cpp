#include "editor/editing/references.hpp"

#include <algorithm>
#include <vector>

namespace flinch::ui {
namespace {

void collect(const syntax::Operand& value, std::vector<Mention>& mentions) {
  for (const syntax::Operand& term : syntax::terms_of(value))
    mentions.push_back({Mention::Kind::value, &term});
}

void collect(const syntax::Condition& condition, std::vector<Mention>& mentions) {
  using Test = syntax::Condition::Kind;
  if (condition.kind == Test::in) return mentions.push_back({Mention::Kind::state, &condition.left});
  if (condition.kind == Test::event) return;
  if (condition.kind == Test::played || condition.kind == Test::crosses || condition.kind == Test::fading) {
    mentions.push_back({Mention::Kind::state, &condition.left});
  } else {
    collect(condition.left, mentions);
  }
  if (condition.kind == Test::fading) return mentions.push_back({Mention::Kind::state, &condition.right});
  collect(condition.right, mentions);
  for (const syntax::Condition& operand : condition.operands) collect(operand, mentions);
}

void rewrite(std::string& text, std::vector<Mention> mentions, const Respell& respell) {
  std::erase_if(mentions, [](const Mention& mention) {
    return mention.operand->kind != syntax::Operand::Kind::name || mention.operand->name.empty();
  });
  std::sort(mentions.begin(), mentions.end(),
            [](const Mention& a, const Mention& b) { return a.operand->span.begin > b.operand->span.begin; });
  for (const Mention& mention : mentions) {
    const syntax::Span span = mention.operand->span;
    if (const auto spelling = respell(mention)) text.replace(span.begin, span.end - span.begin, *spelling);
  }
}

void respell_condition(model::Text& when, const Respell& respell) {
  if (when.empty()) return;
  const auto parsed = syntax::parse_condition(when.text);
  if (!parsed.value) return;
  std::vector<Mention> mentions;
  collect(*parsed.value, mentions);
  rewrite(when.text, std::move(mentions), respell);
}

void respell_value(model::Text& value, const Respell& respell) {
  const auto parsed = syntax::parse_expression(value.text);
  if (!parsed.value) return;
  std::vector<Mention> mentions;
  collect(*parsed.value, mentions);
  rewrite(value.text, std::move(mentions), respell);
}

void respell_effects(model::Effects& effects, const Respell& respell) {
  for (model::Text& effect : effects) {
    const auto parsed = syntax::parse_effect(effect.text);
    if (!parsed.value) continue;
    const bool call = parsed.value->kind == syntax::Effect::Kind::call;
    std::vector<Mention> mentions{
        {call ? Mention::Kind::function : Mention::Kind::value, &parsed.value->target}};
    collect(parsed.value->value, mentions);
    if (parsed.value->condition) collect(*parsed.value->condition, mentions);
    rewrite(effect.text, std::move(mentions), respell);
  }
}

void respell_motion(model::Motion& motion, const Respell& respell) {
  for (model::Text& input : motion.by) respell_value(input, respell);
  for (model::BlendPoint& point : motion.points) {
    respell_value(point.weight, respell);
    respell_motion(point.play, respell);
  }
}

void visit_tree(model::State& state, const std::function<void(model::State&)>& visit) {
  visit(state);
  for (model::State& child : state.states) visit_tree(child, visit);
}

}  // namespace

void for_each_state(Model& model, const std::function<void(model::State&)>& visit) {
  for (model::State& layer : model.layers) visit_tree(layer, visit);
}

void respell_mentions(Model& model, const Respell& respell) {
  for (model::Reaction& reaction : model.reactions) {
    respell_condition(reaction.when, respell);
    for (auto* effects : {&reaction.enter, &reaction.run, &reaction.exit}) respell_effects(*effects, respell);
  }
  for_each_state(model, [&](model::State& state) {
    for (auto* effects : {&state.enter, &state.run, &state.exit}) respell_effects(*effects, respell);
    respell_condition(state.locked, respell);
    respell_motion(state.play, respell);
    for (model::SyncedPlay& entry : state.plays) respell_motion(entry.play, respell);
    for (model::Text* value :
         {&state.speed, &state.progress, &state.cycle_offset, &state.weight, &state.mirror})
      respell_value(*value, respell);
    if (state.suspend) respell_effects(*state.suspend, respell);
    if (state.resume) respell_effects(*state.resume, respell);
    for (model::Transition& transition : state.transitions) {
      respell_condition(transition.when, respell);
      respell_effects(transition.run, respell);
      for (model::WeightedTarget& option : transition.targets) respell_value(option.weight, respell);
    }
  });
}

}  // namespace flinch::ui
