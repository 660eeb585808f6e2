#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <memory_resource>
#include <string>
#include <vector>

#include "flinch/definition.hpp"
#include "flinch/detail/bindings.hpp"
#include "flinch/detail/instance.hpp"
#include "flinch/model.hpp"
#include "flinch/playback.hpp"
#include "program/arithmetic.hpp"
#include "program/features.hpp"
#include "program/guard_tables.hpp"
#include "program/guards.hpp"
#include "program/layout.hpp"
#include "program/motions.hpp"
#include "program/nodes.hpp"
#include "program/ops.hpp"
#include "program/records.hpp"
#include "program/rows.hpp"
#include "program/stage.hpp"

namespace flinch::detail {

/// Finds a parameter, state or reaction by the hash of a name or a former name.
struct Lookup {
  std::uint64_t hash;
  std::uint32_t index;
};

/// The same, by one of the game's enum values.
struct AliasLookup {
  std::uint64_t hash;
  TypeId type;
  std::uint32_t index;
};

/// What the game can ask about a parameter, a reaction or a state.
struct Label {
  std::string_view name{};
  const Json* meta = nullptr;
};

/// What a definition was compiled with, kept for its revisions.
struct Linkage {
  Bindings bindings{};
  ContextType context{};
  /// Unbound names are stand-ins, and are checked only if `bindings` came from a catalog.
  bool rehearsal = false;
  bool has_catalog = false;
  /// Salts the keys of handles, so that those of an unrelated definition do not fit.
  std::uint64_t family = 0;
};

/// A definition as the compiler lowers it to flat tables: the same on every platform, and bound to none of
/// the game's code. Baking writes out all that is here, found by reflection (program/baked/schema.hpp). A
/// comment says where linking fills something in.
struct Lowered {
  /// Linking lays out the block from `bodies` on, and the workspace from its changes on.
  AgentLayout layout{};
  /// Whether any state has `sampled_helds`.
  bool has_state_helds = false;
  /// Whether it draws on chance, and so each agent has a generator.
  bool has_chance = false;
  std::uint32_t group_count = 0;
  std::uint32_t instant_count = 0;
  /// If the model gives none, linking does.
  std::uint32_t queue_capacity = no_index;
  /// The most weighted targets that one transition has.
  std::uint32_t most_options = 0;

  // The blackboard.
  Rows<ParameterRecord> parameters;
  Rows<VariableType> parameter_types;
  Rows<std::uint64_t> keys;
  /// The first is cell 0, whether it has triggers or not.
  Rows<TriggerWord> trigger_words;
  /// The parameters that are triggers.
  Rows<std::uint32_t> triggers;
  Rows<Buffer> buffers;
  /// A new agent's cells.
  Rows<std::uint32_t> initial_cells;

  // Expressions.
  Rows<Instruction> instructions;
  Rows<Range> expressions;
  /// The deepest that any expression's stack gets.
  std::uint32_t stack_height = 0;

  // Conditions.
  Rows<Node> nodes;
  Rows<Fact> facts;
  Rows<Literal> literals;
  Rows<Clause> clauses;
  Rows<Guard> guards;
  /// The flags that say which of the states that guards ask about are active.
  Rows<Cell> active_cells;
  Rows<Window> windows;
  /// The windows sampled whatever is active, inner ones first.
  Rows<std::uint32_t> global_windows;
  Rows<DecisionRecord> decisions;

  // Behaviour.
  Rows<ReactionRecord> reactions;
  Rows<StateRecord> states;
  Rows<LayerRecord> layers;
  /// Layer by layer, in the order they are tried, so an index is also a rank.
  Rows<Transition> transitions;
  Rows<PlanStep> steps;
  /// Each action has an op for each phase, until linking drops those that it has no code for.
  Rows<Op> ops;
  Rows<CallRecord> calls;
  /// The decisions', and then those of functions and actions.
  Rows<BehaviourRecord> behaviour_records;
  Rows<ActionRecord> actions;
  Rows<MessageRecord> messages;
  Rows<FieldRecord> fields;
  /// The messages that any state defers, by name.
  Rows<std::uint32_t> deferred;
  /// The lists of indices that records have ranges of.
  Rows<std::uint32_t> lists;

  // Playback.
  Rows<Clip> clips;
  Rows<double> frame_starts;
  Rows<ClipEvent> clip_events;
  Rows<Mark> marks;
  Rows<std::string_view> event_names;
  Rows<MotionNode> motions;
  Rows<Band> bands;
  Rows<PlayerRecord> players;
  /// Empty if there are no players.
  Rows<StatePlay> state_plays;
  Rows<SyncedLayer> synced_layers;
  Rows<Entry> entries;
  Rows<PlayTerm> play_terms;
  Rows<PlayTest> play_tests;
  Rows<Answer> answers;
  Rows<EventAnswer> event_answers;
  Rows<FlagBits> flag_bits;
  std::uint32_t most_samples = 0;

  // The same guards and ops, indexed for one agent at a time.
  Rows<GuardTable> guard_tables;
  Rows<TableRow> table_rows;
  Rows<FlagLookup> flag_lookups;
  Rows<ClauseMask> flag_results;
  Rows<NumberLookup> number_lookups;
  /// By window.
  Rows<WindowRow> window_rows;
  Rows<ReactionBank> reaction_banks;
  Rows<Rivals> rivals;
  /// The table of the last reactions, and of the first transitions.
  std::uint32_t main_table = 0;
  /// By `row_of` a track's tip, and then the further links.
  Rows<Candidates> candidates;
  Rows<StageRecord> stage_records;

  // Names.
  Rows<Label> parameter_labels;
  Rows<Label> reaction_labels;
  Rows<Label> state_labels;
  /// Sorted by hash.
  Rows<Lookup> lookups;
  /// States sorted by their paths read backwards, so that those which share a tail are adjacent.
  Rows<StateIndex> by_tail;
  /// In `Model::constants`: those that nothing compiled names.
  Rows<std::uint32_t> unused_constants;
  /// What snapshots know this definition by. Linking adds what depends on the game's types.
  std::uint64_t fingerprint = 0;
};

struct Written;

/// A lowered definition that is linked to the game's code, and immutable from then on. Both executors run it,
/// and explanations, warnings and diagrams read it. docs/architecture.md walks through it.
struct Program : ProgramHead, Lowered {
  explicit Program(std::pmr::memory_resource* resource);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// What it was compiled from. A baked program unpacks that on first use, so nothing that every game links
  /// may ask for it.
  [[nodiscard]] const Model& model() const;
  [[nodiscard]] const model::State& written(std::size_t state) const;
  [[nodiscard]] const model::State& written(const StateRecord& state) const;
  /// For a new program that is to be compiled.
  void set_model(Model model);

  /// Gives `object` a place that lasts as long as the program.
  template <class T>
  T& keep(T object) {
    const Shared<T> owned = own(new T(std::move(object)));
    kept.emplace_front(owned);
    return *owned;
  }

  [[nodiscard]] bool has_coroutines() const { return features.coroutines != nullptr; }

  Features features{};
  /// Whether any layer has.
  bool has_async_changes = false;
  /// Whether a tick can call the game.
  bool has_code = false;
  /// Whether all its per-agent data is `DataType::plain`.
  bool has_plain_data = true;

  // A controller's tick, as it is linked from the above. program.cpp lists these tables.
  Rows<StageStorage> stages;
  /// A copy of the last of `reaction_banks`, or an empty one.
  ReactionBank main_bank;
  bool has_several_banks = false;
  Rows<TrackWork> track_work;
  /// The tips of the tracks on which any state has a `do`, as offsets into the agent's block.
  Rows<std::uint32_t> updated_tips;
  Rows<DirectCall> reaction_calls;
  Rows<DirectCall> update_calls;

  Rows<HandlerRecord> handlers;
  /// Sorted by hash.
  Rows<AliasLookup> aliases;
  /// By `behaviour_records`. Ops and decisions point into their targets.
  std::vector<Behaviour> behaviours;
  Shared<const Linkage> linkage;

  /// Records point into these, and into the model or the baked bytes.
  std::forward_list<Shared<const void>> kept;
  /// The answer to a query about nothing.
  Json no_meta;

  /// Of a compiled program: points into its model's files.
  Diagnostic (*locate)(const Program& program, std::string message, Place place,
                       std::uint32_t offset) = nullptr;
  /// Of a baked program: its file's name, its packed model, and the clip files that this refers to.
  std::string_view baked_file;
  std::span<const std::byte> baked_model;
  std::vector<Shared<const void>> baked_clip_files;
  mutable std::atomic<const Written*> unpacked{nullptr};
  mutable Shared<const void> unpacked_owner;

  std::pmr::memory_resource* memory;
  mutable std::atomic<std::size_t> references{1};
  /// Refers to this program without counting.
  union {
    AnyDefinition self;
  };
};

/// An empty program, with one reference for `Access::adopt` to take over.
[[nodiscard]] Program& new_program(std::pmr::memory_resource* memory);
/// An error that points as near to `place` as the program can. `offset` is a byte within the text there.
[[nodiscard]] Diagnostic error_at(const Program& program, std::string message, Place place,
                                  std::uint32_t offset = no_index);

void retain(const Program& program);
void release(const Program& program);

inline const Program& program_of(const Instance& agent) {
  return static_cast<const Program&>(*agent.program);
}

inline VariableType type_of(const Program& program, std::size_t parameter) {
  return program.parameter_types[parameter];
}

/// Of a parameter or a field.
inline VariableType type_of(const Program& program, const Operand& variable) {
  return variable.kind == Operand::Kind::field ? program.fields[variable.value].type
                                               : type_of(program, variable.value);
}

/// Calls `visit(input)` for the operand itself or, of an expression, for each literal, parameter and field in
/// it.
template <class Visit>
void for_each_input(const Program& program, const Operand& operand, const Visit& visit) {
  if (operand.kind != Operand::Kind::expression) return visit(operand);
  for (const Instruction& instruction : program.instructions[program.expressions[operand.value]]) {
    if (instruction.code == Instruction::Code::load) visit(instruction.operand);
  }
}

/// Calls `visit(action, type)` for each action that has per-agent data, in the model's order.
template <class Visit>
void for_each_data(const Program& program, const Visit& visit) {
  if (program.layout.data_size == 0) return;
  for (const ActionRecord& action : program.actions) {
    const DataType& type = program.behaviours[action.behaviour].data;
    if (type.size != 0) visit(action, type);
  }
}

}  // namespace flinch::detail
