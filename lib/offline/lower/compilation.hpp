#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "link/linker.hpp"
#include "offline/lower/constants.hpp"
#include "offline/syntax/syntax.hpp"
#include "program/access.hpp"
#include "program/expansion.hpp"
#include "program/program.hpp"

namespace flinch::detail {

using NameIndex = std::unordered_map<std::string_view, std::uint32_t>;

/// What the texts of one `Scope` can name.
struct CompiledScope {
  Constants constants;
  /// The rest is only for an included file.
  const Scope* written = nullptr;
  /// The state that includes it, and those beneath that, in the order of `Program::by_tail`.
  StateIndex root = no_state;
  std::vector<StateIndex> tails{};
};

/// What the passes of the compiler share. They run in the order of the declarations below, and go on past
/// an error so that all are reported; the program is then thrown away.
struct Compilation final : Linker {
  explicit Compilation(Program& output);

  /// Reports a name that is empty or too long.
  bool check_name(const model::Text& name, Place owner, std::string_view what);

  [[nodiscard]] const CompiledScope& scope(const model::Text& text) const {
    return scopes[text.scope < scopes.size() ? text.scope : 0];
  }
  [[nodiscard]] const Constants& constants(const model::Text& text) const { return scope(text).constants; }
  /// "; did you mean ...?" with a constant that `text` can name, or nothing.
  [[nodiscard]] std::string suggest_constant(const model::Text& text, std::string_view name) const;

  void suggest_constants(const BehaviourRecord& use, Suggestion& nearest) const override;
  const Binding* find_binding(const BehaviourRecord& use) override;
  [[nodiscard]] std::string hint_for(const BehaviourRecord& use) const override;
  [[nodiscard]] bool could_work(const Binding& binding) const;

  const Model& model;

  CellAllocator cells;
  std::vector<CompiledScope> scopes;
  NameIndex parameters;
  NameIndex decisions;
  NameIndex messages;
  /// By message: the states that defer it.
  std::map<std::uint32_t, std::vector<std::uint32_t>> deferrers;
  /// By layer: the states beneath it, in the order of `Program::by_tail`.
  std::vector<std::vector<StateIndex>> layer_tails;
  /// Former names, which yield to the current ones.
  std::vector<Lookup> former_lookups;

  /// Each function's place in `Program::behaviour_records`.
  std::map<std::string, std::uint32_t, std::less<>> functions;
  std::set<std::pair<TypeKind, std::string_view>> named_types;
  /// In a rehearsal: the contexts that every type used so far can work on. Empty until one has said.
  std::vector<std::string_view> possible_contexts;

  /// The flags of the states that a guard asks about.
  std::unordered_map<StateIndex, Cell> active_cells;

  NameIndex events;
  /// By the state that they are asked beneath. An event's are by its player's layer.
  std::map<std::tuple<StateIndex, PlayTerm::Kind, Amount::Kind, double>, std::uint32_t> answers;
  /// By state: the nearest one, from there outward, that has a playing state in it.
  std::vector<StateIndex> playing_around;
  /// By event: the players that can raise it.
  std::vector<std::vector<std::uint32_t>> raisers;
};

/// Runs the passes. False if it stopped too early for there to be anything to bind.
bool lower(Compilation& unit);

void compile_constants(Compilation& unit);
/// Parameters, decisions and messages. False if there are too many to go on.
bool compile_declarations(Compilation& unit);
/// The shape of the layers. False if it is too large to go on.
bool compile_tree(Compilation& unit);
/// The clips, the players, and what each state plays.
void compile_playback(Compilation& unit);
void compile_reactions(Compilation& unit);
/// Each state's effects, actions and transitions.
void compile_states(Compilation& unit);
void compile_lookups(Compilation& unit);
void list_unused_constants(Compilation& unit);
/// These need a model without errors.
void list_answers(Compilation& unit);
void lower_guards(Compilation& unit);
void lower_plans(Compilation& unit);
/// The part of an agent's block that the guard tables refer to.
void lay_out_stamps(Compilation& unit);
void index_guards(Program& program);
void plan_stages(Program& program);
void lay_out_workspace(Compilation& unit);
void begin_fingerprint(Compilation& unit);

/// The parts of `compile_declarations`. `declare` reports a name that is unfit or taken.
bool declare(Compilation& unit, NameIndex& names, const model::Text& name, Place owner, std::string_view what,
             std::uint32_t index);
void check_values(Compilation& unit, const model::Text& owner, const VariableType& type);
void compile_messages(Compilation& unit);

/// Where a condition or an effect stands.
struct Origin {
  /// None in a reaction.
  StateIndex state = no_state;
  /// The message whose fields it may read.
  std::uint32_t message = no_index;
  /// An effect may read `dt` and draw on chance.
  bool is_effect = false;
};

/// Reports a reference in `text` that fits no state among `candidates`, or several. One in an included file
/// has that use's states and exits for candidates.
StateIndex resolve_state(Compilation& unit, std::span<const StateIndex> candidates, std::string_view path,
                         const model::Text& text, std::uint32_t offset = no_index);

/// The helds of one state's transitions, inner ones first.
struct Helds {
  std::vector<std::uint32_t> sampled;
  std::vector<std::uint32_t> all;
};

/// The first of the nodes that it appends, or none for an absent or broken condition.
std::uint32_t compile_condition(Compilation& unit, const model::Text& text, Origin origin, Helds& helds);

/// The same for a reaction. One from an included file holds only while the state that includes it is active.
std::uint32_t compile_reaction_condition(Compilation& unit, const model::Reaction& reaction);
/// The same for a lock, which has no `held` or `within`.
std::uint32_t compile_lock(Compilation& unit, const model::Text& text, StateIndex state);
/// The same for one that an effect assigns, which reads only values and states.
std::uint32_t compile_assigned_condition(Compilation& unit, const model::Text& text,
                                         const syntax::Condition& condition, Origin origin);

/// Appends the nodes of a script's `expect`. Each `reacted`, `called` and trigger becomes a decision, and
/// they are returned in the order of those indices.
std::vector<const syntax::Condition*> compile_expectation(Compilation& unit, const model::Text& text,
                                                          const syntax::Condition& condition);

/// None, and an error, if it is not declared.
std::uint32_t resolve_message(Compilation& unit, const model::Text& name);

/// Appends the effects to `Program::ops`.
Range compile_effects(Compilation& unit, const model::Effects& effects, Origin origin);

/// These return a place in `Program::behaviour_records`. All the uses of a function share one.
std::uint32_t name_type(Compilation& unit, TypeKind kind, const model::Text& type, const Json& fields,
                        Place owner);
std::uint32_t name_function(Compilation& unit, std::string_view name, Place place, std::uint32_t offset);

/// Returns their range of `Program::actions`.
Range compile_actions(Compilation& unit, const std::vector<model::Action>& actions, Origin origin);

/// Appends the effects, then one phase of each action.
Range compile_phase(Compilation& unit, const model::Effects& effects, Range actions, CallRecord::Phase phase,
                    Origin origin);

/// For the latest ops.
void refuse_coroutines(Compilation& unit, Range ops, Place place);

/// Appends the transitions of `source` to `Program::transitions`, as declared.
void compile_transitions(Compilation& unit, StateIndex source);
/// Puts each layer's transitions in the order they are tried, and lists them by state.
void rank_transitions(Compilation& unit);

}  // namespace flinch::detail
