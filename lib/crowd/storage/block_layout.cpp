#include "crowd/storage/block_layout.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <vector>

#include "crowd/storage/block.hpp"
#include "program/numbers.hpp"

namespace flinch::detail::crowd {
namespace {

class Placer {
 public:
  explicit Placer(BlockLayout& layout) : layout_(layout), program_(layout.program) {}

  void place(bool preserves) {
    layout_.agents.begin = planes(0);
    layout_.occupied = set(program_.states.size());
    layout_.agent_planes.begin = layout_.present = planes();
    layout_.fresh = planes();
    layout_.running = planes();
    place_flags();
    place_states();
    layout_.answers = planes(program_.answers.size());
    layout_.raised = planes(program_.event_names.size());
    layout_.agent_planes.end = planes(0);
    place_columns(preserves);

    layout_.derived.begin = layout_.agents.end;
    layout_.nobody = planes();
    layout_.joining = planes();
    if (program_.layout.waiting_words != 0) layout_.waiting = planes();
    layout_.stamps[BlockLayout::origin].restarted = layout_.stamps[BlockLayout::origin].recent =
        layout_.nobody;
    place_facts();
    layout_.touched = set(program_.states.size());
    layout_.newest = packer_.take<std::int64_t>(layout_.stamps.size());
    layout_.freshness = packer_.take<Freshness>(layout_.comparisons.size());
    layout_.derived.end = packer_.take(0, 1);
    list_polled();

    if (program_.layout.data_size != 0) {
      layout_.alignment = std::max<std::size_t>(layout_.alignment, program_.layout.data_alignment);
      layout_.constructed = planes();
      layout_.data =
          packer_.take(std::uint64_t{agents_per_block} * program_.layout.data_size, layout_.alignment);
    }
    if (preserves) {
      layout_.preserved = packer_.take<std::atomic<std::uint64_t>>(layout_.agents.size() / page_bytes);
      layout_.earlier = packer_.take(layout_.agents.size(), plane_bytes) - layout_.agents.begin;
    }
    layout_.size = packer_.size < std::uint64_t{1} << 31U ? packer_.take(0, 1) : 0;
  }

 private:
  Offset set(std::uint64_t members) { return packer_.take<std::uint64_t>((members + 63) / 64); }
  Plane planes(std::uint64_t count = 1) { return packer_.take(count * plane_bytes, plane_bytes); }
  Offset column(std::uint64_t item_bytes) { return planes(8 * item_bytes); }
  void end_page() {
    packer_.size += (page_bytes - (packer_.size - layout_.agents.begin) % page_bytes) % page_bytes;
  }

  std::uint32_t add_stamp() {
    layout_.stamps.push_back({.restarted = planes(), .recent = planes(), .ages = planes(age_bits)});
    return layout_.stamps.count() - 1;
  }

  /// For any of the states from `first` up to `end`.
  StateCode add_code(std::uint32_t first, std::uint32_t end) {
    const auto bits = static_cast<std::uint32_t>(32 - std::countl_zero(end - first));
    return {planes(bits), bits, static_cast<StateIndex>(first)};
  }

  std::uint32_t add_timing(std::uint32_t stamp, Interval interval, bool at_most) {
    Timing timing{.stamp = stamp, .at_most = at_most};
    if (interval.parameter != no_index) {
      timing.seconds = layout_.parameters[interval.parameter].value;
    } else {
      timing.bound = at_most ? interval.units + time_tolerance + 1 : interval.units - time_tolerance;
    }
    layout_.timings.push_back(timing);
    return layout_.timings.count() - 1;
  }

  void place_flags() {
    layout_.stamps.emplace_back();
    for (std::uint32_t timer = 0; timer < program_.layout.timer_count; ++timer) add_stamp();
    std::uint32_t triggers = 0;
    for (const ParameterRecord& record : program_.parameters) {
      ParameterPlanes& parameter = layout_.parameters.emplace_back();
      if (record.is_flag()) parameter.value = planes();
      if (record.type != ParameterType::trigger) continue;
      parameter.seen = planes();
      parameter.trigger = triggers++;
      if (record.stamp == no_index) continue;
      parameter.stamp = add_stamp();
      parameter.timing =
          add_timing(parameter.stamp, {.units = program_.buffers[record.stamp].limit - time_tolerance}, true);
    }
    for (std::size_t window = 0; window < program_.windows.size(); ++window)
      layout_.windows.push_back({.stamp = add_stamp(), .stamped = planes(), .answer = planes()});
    for (std::size_t reaction = 0; reaction < program_.reactions.size(); ++reaction)
      layout_.reacting.push_back(planes());
  }

  void place_states() {
    layout_.memories.resize(program_.layout.memory_count);
    for (const StateRecord& record : program_.states) {
      if (record.memory != no_state)
        layout_.memories[record.memory] = add_code(layout_.states.count() + 1, record.end);
      layout_.states.push_back(
          {.active = planes(3),
           .restarted = layout_.stamps[BlockLayout::timer_stamp(record)].restarted,
           .parent = record.parent,
           .displaces = static_cast<StateIndex>(record.displaces.begin),
           .is_leaf = record.end == layout_.states.size() + 1,
           .is_remembered = record.parent != no_state && program_.states[record.parent].memory != no_state});
      if (record.overrides_parent && record.parent != no_state)
        layout_.states[record.parent].has_overrider = true;
      for (const Op& op : program_.ops[record.run]) layout_.has_updates |= op.works();
    }
    std::vector<std::vector<std::uint32_t>> timed(1 + program_.layout.timer_count);
    for (std::uint32_t state = 0; state < program_.states.count(); ++state)
      timed[BlockLayout::timer_stamp(program_.states[state])].push_back(state);
    for (std::size_t stamp = 0; stamp < timed.size(); ++stamp)
      layout_.stamps[stamp].states = layout_.lists.append(timed[stamp]);
    for (const LayerRecord& layer : program_.layers)
      layout_.layers.push_back({.previous = add_code(layer.root, program_.states[layer.root].end)});
  }

  /// The times have pages of their own, which only the block's owner may copy; see `Block::earlier_time`.
  void place_columns(bool preserves) {
    for (std::size_t index = 0; index < layout_.parameters.size(); ++index) {
      if (!program_.parameters[index].is_flag())
        layout_.parameters[index].value = column(type_of(program_, index).words() * sizeof(std::uint32_t));
    }
    layout_.generations = column(sizeof(std::uint32_t));
    layout_.stack_bytes = program_.layout.plain_size - program_.layout.stacks;
    layout_.stacks = column(layout_.stack_bytes);
    layout_.players.begin = column(program_.layout.stacks - program_.layout.players);
    layout_.players.end = planes(0);
    if (preserves) end_page();
    for (Stamp& stamp : layout_.stamps) stamp.times = column(sizeof(std::int64_t));
    layout_.agents.end = planes(0);
  }

  LiteralPlane place_fact(const Fact& fact, std::vector<std::vector<std::uint32_t>>& readers) {
    switch (fact.kind) {
      case Fact::Kind::flag: return {layout_.parameters[fact.index].value};
      case Fact::Kind::trigger: return {layout_.parameters[fact.index].seen};
      case Fact::Kind::active: return {layout_.states[fact.index].active};
      case Fact::Kind::window: return {layout_.windows[fact.index].answer};
      case Fact::Kind::answer: return {layout_.answer_plane(fact.index)};
      case Fact::Kind::timer:
      case Fact::Kind::beat: {
        const bool own = fact.index != no_state;
        const std::uint32_t timing =
            add_timing(own ? BlockLayout::timer_stamp(program_.states[fact.index]) : BlockLayout::origin,
                       fact.interval, false);
        if (fact.kind == Fact::Kind::beat) layout_.timings[timing].bound = fact.interval.units;
        return {0, timing};
      }
      case Fact::Kind::part:
      case Fact::Kind::decision: return {};
      case Fact::Kind::threshold:
      case Fact::Kind::compare: break;
    }
    std::set<std::uint32_t> inputs;
    bool reads_field = false;
    for (const Operand& side : {fact.left, fact.right}) {
      for_each_input(program_, side, [&](const Operand& input) {
        if (input.kind == Operand::Kind::number) inputs.insert(input.value);
        reads_field = reads_field || input.kind == Operand::Kind::field;
      });
    }
    // A message is delivered to one agent at a time, so no plane needs its fields.
    if (reads_field) return {layout_.nobody};
    const std::uint32_t index = layout_.comparisons.count();
    layout_.comparisons.push_back({fact.left, fact.right, fact.comparison, fact.type, planes()});
    for (const std::uint32_t input : inputs) readers[input].push_back(index);
    comparison_of_[layout_.comparisons.back().plane] = index;
    return {layout_.comparisons.back().plane};
  }

  void place_guard(const Guard& guard) {
    std::set<std::uint32_t> comparisons;
    bool has_planes = true;
    for (const Clause& clause : program_.clauses[guard.clauses]) {
      for (const LiteralPlane& literal : layout_.literals[clause.literals]) {
        has_planes = has_planes && literal.plane != 0;
        if (const auto found = comparison_of_.find(literal.plane); found != comparison_of_.end())
          comparisons.insert(found->second);
      }
    }
    layout_.guards.push_back({guard.clauses, layout_.lists.append(comparisons), has_planes});
  }

  void place_facts() {
    for (std::size_t index = 0; index < program_.windows.size(); ++index) {
      const Window& window = program_.windows[index];
      layout_.windows[index].timing = add_timing(layout_.windows[index].stamp, window.interval, !window.held);
    }
    std::vector<std::vector<std::uint32_t>> readers(program_.parameters.size());
    std::vector<LiteralPlane> facts;
    for (const Fact& fact : program_.facts) facts.push_back(place_fact(fact, readers));
    for (const Literal& literal : program_.literals)
      layout_.literals.emplace_back(facts[literal.fact]).flip = literal.negated ? ~std::uint64_t{0} : 0;
    for (const Guard& guard : program_.guards) place_guard(guard);
    for (std::size_t index = 0; index < readers.size(); ++index)
      layout_.parameters[index].comparisons = layout_.lists.append(readers[index]);
  }

  void list_polled() {
    for (std::size_t layer = 0; layer < program_.layers.size(); ++layer) {
      const Range transitions = program_.layers[layer].transitions;
      const std::uint32_t first = layout_.polled.count();
      for (std::uint32_t index = transitions.begin; index < transitions.end; ++index) {
        const Transition& transition = program_.transitions[index];
        if (!transition.is_polled()) continue;
        layout_.polled.push_back({index, transition.source, layout_.states[transition.source].active,
                                  transition.guard,
                                  !program_.layers[layer].has_parallel && !transition.stays()});
      }
      layout_.layers[layer].polled = {first, layout_.polled.count()};
      const auto priority = [&](std::uint32_t row) {
        return program_.transitions[layout_.polled[row].transition].priority;
      };
      for (std::uint32_t end = layout_.polled.count(), row = end; row-- > first;) {
        layout_.polled[row].priority_end = end;
        if (row > first && priority(row - 1) != priority(row)) end = row;
      }
    }
  }

  BlockLayout& layout_;
  const Program& program_;
  Packer packer_{sizeof(Block)};
  std::map<Plane, std::uint32_t> comparison_of_;
};

}  // namespace

BlockLayout::BlockLayout(const Program& source, std::pmr::memory_resource* resource, bool preserves)
    : definition(source.self), program(source), memory(resource) {
  Placer{*this}.place(preserves);
}

}  // namespace flinch::detail::crowd
