#include "counting_model.hpp"

#include <string>
#include <utility>

#include "must.hpp"

namespace bench {

void describe(flinch::Members<Hit>& members) {
  members.skip(&Hit::agent);
  members.field("damage", &Hit::damage);
}

namespace {

constexpr const char* count_reaction = "count_reaction_";
constexpr const char* count_entry = "count_entry_";
constexpr const char* count_update = "count_update_";
constexpr const char* answer = "Answer";
constexpr std::size_t most_decisions = 2;

std::string numbered(const char* stem, std::size_t number) { return stem + std::to_string(number); }

/// Returns whether there were any. Every other effect has an operator or a second word.
bool remove_calls(flinch::model::Effects& effects) {
  return std::erase_if(effects, [](const flinch::model::Text& effect) {
           return effect.text.find_first_of(" =") == std::string::npos;
         }) != 0;
}

/// Returns whether the reaction or state had an action, or a call in its `do`.
bool remove_game_code(auto& owner) {
  remove_calls(owner.enter);
  remove_calls(owner.exit);
  const bool had_actions = !std::exchange(owner.actions, {}).empty();
  return remove_calls(owner.run) || had_actions;
}

void add_count(flinch::model::Effects& effects, const char* stem, std::vector<std::string>& names,
               const std::string& name) {
  effects.emplace_back(numbered(stem, names.size()));
  names.push_back(name);
}

void swap_calls(flinch::model::State& state, const std::string& path, CountNames& names) {
  if (remove_game_code(state)) add_count(state.run, count_update, names.updates, path);
  if (state.states.empty()) add_count(state.enter, count_entry, names.entries, path);
  for (flinch::model::Transition& transition : state.transitions) remove_calls(transition.run);
  for (flinch::model::State& child : state.states) swap_calls(child, path + "/" + child.name.text, names);
}

/// Calls `visit` with each number below `Count`, as a constant.
template <std::size_t Count>
void for_each_constant(const auto& visit) {
  [&]<std::size_t... Index>(std::index_sequence<Index...> /*all*/) {
    (visit(std::integral_constant<std::size_t, Index>{}), ...);
  }
  (std::make_index_sequence<Count>{});
}

template <auto Kind, std::size_t Index>
struct Counter {
  void operator()(Actor& actor) const { ++(actor.counts->*Kind)[Index]; }
};

template <std::size_t Index>
struct Answer {
  bool operator()(const Actor& actor) const { return (actor.answers >> Index & 1U) != 0; }
};

template <auto Kind>
void bind_counters(flinch::Registry& registry, const char* stem) {
  for_each_constant<(Counts{}.*Kind).size()>(
      [&](auto index) { registry.function(numbered(stem, index), Counter<Kind, index>{}); });
}

void bind_nothing(flinch::Registry& registry, const char* stem, std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) registry.function(numbered(stem, index), nullptr);
}

}  // namespace

CountingModel::CountingModel(flinch::Model original) : model(std::move(original)) {
  for (flinch::model::Reaction& reaction : model.reactions) {
    remove_game_code(reaction);
    add_count(reaction.run, count_reaction, names.reactions, reaction.name.text);
  }
  for (flinch::model::State& layer : model.layers) swap_calls(layer, layer.name.text, names);
  for (std::size_t index = 0; index < model.decisions.size(); ++index)
    model.decisions[index] = {.name = model.decisions[index].name, .type = numbered(answer, index)};
  for_each_constant<most_decisions>(
      [&](auto index) { registry.decision(numbered(answer, index), Answer<index>{}); });
  if (!model.messages.empty()) registry.message<Hit>(model.messages.front().name.text);
}

flinch::Definition<Actor> CountingModel::with_callbacks() const {
  flinch::Registry bound = registry;
  bind_counters<&Counts::reactions>(bound, count_reaction);
  bind_counters<&Counts::entries>(bound, count_entry);
  bind_counters<&Counts::updates>(bound, count_update);
  return must(flinch::compile<Actor>(model, bound));
}

template <class Context>
flinch::Definition<Context> CountingModel::without_callbacks() const {
  flinch::Registry bound = registry;
  bind_nothing(bound, count_reaction, names.reactions.size());
  bind_nothing(bound, count_entry, names.entries.size());
  bind_nothing(bound, count_update, names.updates.size());
  return must(flinch::compile<Context>(model, bound));
}

template flinch::Definition<Actor> CountingModel::without_callbacks() const;
template flinch::Definition<flinch::NoContext> CountingModel::without_callbacks() const;

}  // namespace bench
