#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <memory>
#include <memory_resource>
#include <string>
#include <vector>

#include "flinch/definition.hpp"
#include "flinch/detail/bindings.hpp"
#include "flinch/detail/instance.hpp"
#include "flinch/model.hpp"
#include "flinch/playback.hpp"
#include "program/arithmetic.hpp"
#include "program/guard_tables.hpp"
#include "program/guards.hpp"
#include "program/layout.hpp"
#include "program/motions.hpp"
#include "program/nodes.hpp"
#include "program/ops.hpp"
#include "program/records.hpp"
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

/// A definition, lowered to flat tables. The compiler fills it, and it is immutable from then on. Both
/// executors run it, and explanations, warnings and diagrams read it. docs/architecture.md walks through it.
struct Program : ProgramHead {
  explicit Program(std::pmr::memory_resource* resource);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  std::pmr::memory_resource* memory;
  AgentLayout layout;
  bool has_coroutines = false;
  /// Whether any layer has.
  bool has_async_changes = false;
  /// Whether any state has `sampled_helds`.
  bool has_state_helds = false;
  /// Whether it draws on chance, and so each agent has a generator.
  bool has_chance = false;
  /// Whether a tick can call the game.
  bool has_code = false;
  /// Whether all its per-agent data is `DataType::plain`.
  bool has_plain_data = true;
  std::uint32_t group_count = 0;
  std::uint32_t instant_count = 0;
  std::uint32_t queue_capacity = 0;
  /// The most weighted targets that one transition has.
  std::uint32_t most_options = 0;

  // The blackboard.
  Table<ParameterRecord> parameters{memory};
  Table<std::uint64_t> keys{memory};
  /// The first is cell 0, whether it has triggers or not.
  Table<TriggerWord> trigger_words{memory};
  /// The parameters that are triggers.
  Table<std::uint32_t> triggers{memory};
  Table<Buffer> buffers{memory};
  /// A new agent's cells.
  Table<std::uint32_t> initial_cells{memory};

  // Expressions.
  Table<Instruction> instructions{memory};
  Table<Range> expressions{memory};
  /// The deepest that any expression's stack gets.
  std::uint32_t stack_height = 0;

  // Conditions.
  Table<Node> nodes{memory};
  Table<Fact> facts{memory};
  Table<Literal> literals{memory};
  Table<Clause> clauses{memory};
  Table<Guard> guards{memory};
  /// The flags that say which of the states that guards ask about are active.
  Table<Cell> active_cells{memory};
  Table<Window> windows{memory};
  /// The windows sampled whatever is active, inner ones first.
  Table<std::uint32_t> global_windows{memory};
  Table<DecisionRecord> decisions{memory};

  // Behaviour.
  Table<ReactionRecord> reactions{memory};
  Table<StateRecord> states{memory};
  Table<LayerRecord> layers{memory};
  /// Layer by layer, in the order they are tried, so an index is also a rank.
  Table<Transition> transitions{memory};
  Table<PlanStep> steps{memory};
  Table<Op> ops{memory};
  Table<ActionRecord> actions{memory};
  Table<MessageRecord> messages{memory};
  Table<FieldRecord> fields{memory};
  /// The messages that any state defers, by name.
  Table<std::uint32_t> deferred{memory};
  Table<HandlerRecord> handlers{memory};
  /// The lists of indices that records have ranges of.
  Table<std::uint32_t> lists{memory};

  // Playback.
  Table<Clip> clips{memory};
  Table<double> frame_starts{memory};
  Table<ClipEvent> clip_events{memory};
  Table<Mark> marks{memory};
  Table<std::string_view> event_names{memory};
  Table<MotionNode> motions{memory};
  Table<Band> bands{memory};
  Table<PlayerRecord> players{memory};
  /// Empty if there are no players.
  Table<StatePlay> state_plays{memory};
  Table<SyncedLayer> synced_layers{memory};
  Table<Entry> entries{memory};
  Table<PlayTerm> play_terms{memory};
  Table<PlayTest> play_tests{memory};
  Table<Answer> answers{memory};
  Table<EventAnswer> event_answers{memory};
  Table<FlagBits> flag_bits{memory};
  std::uint32_t most_samples = 0;

  // The same guards and ops, indexed for one agent at a time.
  Table<GuardTable> guard_tables{memory};
  Table<TableRow> table_rows{memory};
  Table<FlagLookup> flag_lookups{memory};
  Table<ClauseMask> flag_results{memory};
  Table<NumberLookup> number_lookups{memory};
  /// By window.
  Table<WindowRow> window_rows{memory};
  Table<ReactionBank> reaction_banks{memory};
  Table<Rivals> rivals{memory};
  /// The table of the last reactions, and of the first transitions.
  std::uint32_t main_table = 0;
  /// By `row_of` a track's tip, and then the further links.
  Table<Candidates> candidates{memory};

  // A controller's tick, as the runtime links it from the above.
  Table<StageStorage> stages{memory};
  /// A copy of the last of `reaction_banks`, or an empty one.
  ReactionBank main_bank;
  bool has_several_banks = false;
  Table<TrackWork> track_work{memory};
  /// The tips of the tracks on which any state has a `do`, as offsets into the agent's block.
  Table<std::uint32_t> updated_tips{memory};
  Table<DirectCall> reaction_calls{memory};
  Table<DirectCall> update_calls{memory};

  // Names.
  /// Sorted by hash.
  Table<Lookup> lookups{memory};
  Table<AliasLookup> aliases{memory};
  /// States sorted by their paths read backwards, so that those which share a tail are adjacent.
  Table<StateIndex> by_tail{memory};
  /// What snapshots know this definition by.
  std::uint64_t fingerprint = 0;

  /// The records point into the model, and into the behaviours' targets.
  Model model;
  std::vector<Behaviour> behaviours;
  /// By behaviour: its fields, with each constant as its value.
  std::vector<Json> settings;
  /// In `Model::constants`: those that nothing compiled names.
  std::vector<std::uint32_t> unused_constants;
  std::pmr::forward_list<std::pmr::string> function_names{memory};
  /// The values of the enum fields that only a binding declares.
  std::forward_list<std::vector<model::Text>> bound_values;
  std::shared_ptr<const Linkage> linkage;
  /// The answer to a query about nothing.
  Json no_meta;

  mutable std::atomic<std::size_t> references{1};
  /// Refers to this program without counting.
  union {
    AnyDefinition self;
  };
};

void retain(const Program& program);
void release(const Program& program);

inline const Program& program_of(const Instance& agent) {
  return static_cast<const Program&>(*agent.program);
}

inline VariableType type_of(const Program& program, std::size_t parameter) {
  return {program.parameters[parameter].type, program.model.parameters[parameter].values};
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
