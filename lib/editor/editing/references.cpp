#include "editor/editing/references.hpp"

#include <algorithm>

#include "editor/editing/merged_model.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::ui {
namespace {

void collect(const syntax::Operand& value, Mention::Kind kind, std::vector<Mention>& mentions) {
  for (const syntax::Operand& term : syntax::terms_of(value)) {
    if (term.kind == syntax::Operand::Kind::name && !term.name.empty())
      mentions.push_back({kind, term.name, term.field, term.span});
  }
}

void collect(const syntax::Condition& condition, std::vector<Mention>& mentions) {
  using Test = syntax::Condition::Kind;
  const Test test = condition.kind;
  const bool names_state =
      test == Test::in || test == Test::played || test == Test::crosses || test == Test::fading;
  collect(condition.left, names_state ? Mention::Kind::state : Mention::Kind::value, mentions);
  collect(condition.right,
          test == Test::event    ? Mention::Kind::event
          : test == Test::fading ? Mention::Kind::state
                                 : Mention::Kind::value,
          mentions);
  for (const syntax::Condition& operand : condition.operands) collect(operand, mentions);
}

void collect(const syntax::Effect& effect, std::vector<Mention>& mentions) {
  const bool call = effect.kind == syntax::Effect::Kind::call;
  collect(effect.target, call ? Mention::Kind::function : Mention::Kind::value, mentions);
  if (effect.condition) {
    collect(*effect.condition, mentions);
  } else {
    collect(effect.value, Mention::Kind::value, mentions);
  }
}

}  // namespace

std::vector<Mention> mentions_in(Role role, const std::string& text) {
  std::vector<Mention> mentions;
  if (text.empty()) return mentions;
  if (role == Role::condition) {
    if (const auto parsed = syntax::parse_condition(text).value) collect(*parsed, mentions);
  } else if (role == Role::effect) {
    if (const auto parsed = syntax::parse_effect(text).value) collect(*parsed, mentions);
  } else if (role == Role::expression) {
    if (const auto parsed = syntax::parse_expression(text).value)
      collect(*parsed, Mention::Kind::value, mentions);
  }
  std::ranges::sort(mentions, {}, [](const Mention& mention) { return mention.span.begin; });
  return mentions;
}

void respell_mentions(Role role, model::Text& text, const Respell& respell) {
  if (origin_of(text) == Origin::part) return;
  const std::vector<Mention> mentions = mentions_in(role, text.text);
  for (auto mention = mentions.rbegin(); mention != mentions.rend(); ++mention) {
    const syntax::Span span = mention->span;
    if (const auto spelling = respell(*mention))
      text.text.replace(span.begin, span.end - span.begin, *spelling);
  }
}

void respell_mentions(Model& model, const Respell& respell) {
  walk(model,
       {.text = [&](Selection, Role role, model::Text& text) { respell_mentions(role, text, respell); }});
}

void rebase_paths(Model& model, const std::function<std::string(const std::string&)>& rebase) {
  const auto change = [&](model::Text& path) {
    if (!path.empty()) path.text = rebase(path.text);
  };
  change(model.extends);
  for (model::UsedClipFile& file : model.clip_files) change(file.path);
  for (model::Clip& clip : model.clips) change(clip.file);
  for_each_state(model, [&](model::State& state) { change(state.include); });
}

void retype(Json& string, std::string text) {
  const Place place = string.place();
  string = std::move(text);
  string.set_place(place);
}

}  // namespace flinch::ui
