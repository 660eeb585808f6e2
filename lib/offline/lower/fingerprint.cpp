#include "offline/lower/compilation.hpp"
#include "program/digest.hpp"
#include "program/numbers.hpp"

// The part of a fingerprint that the model decides.
namespace flinch::detail {
namespace {

template <class Item>
void add(Digest& digest, const std::vector<Item>& items);

void add(Digest& digest, const model::Parameter& parameter) {
  digest.text(parameter.name.text);
  digest.marks(parameter.type, parameter.latch, parameter.buffer.has_value());
  digest.number(parameter.buffer.value_or(0));
  digest.word(parameter.value ? to_bits(parameter.type, *parameter.value).value_or(0) : 0);
  digest.code_if_any('v', parameter.value_text);
  digest.code_if_any('b', parameter.buffer_text);
  for (const model::Text& value : parameter.values) digest.text(value.text);
}

void add(Digest& digest, const model::Constant& constant) {
  digest.text(constant.name.text);
  digest.marks(constant.value.kind());
  digest.json(constant.value);
}

void add(Digest& digest, const Scope& scope) {
  digest.text(scope.state);
  add(digest, scope.constants);
  digest.number(scope.frame_rate.value_or(0));
  for (const Scope::Exit& exit : scope.exits) digest.text(exit.target.text);
}

void add(Digest& digest, const model::Decision& decision) {
  digest.text(decision.name.text);
  digest.text(decision.type.text);
  digest.json(decision.fields);
}

void add(Digest& digest, const model::Action& action) {
  digest.text(action.type.text);
  digest.json(action.fields);
}

void add(Digest& digest, const model::Reaction& reaction) {
  digest.text(reaction.name.text);
  digest.code(reaction.when);
  digest.marks(reaction.group.has_value());
  if (reaction.group) digest.text(*reaction.group);
  for (const auto* list : {&reaction.enter, &reaction.run, &reaction.exit}) digest.effects(*list);
  add(digest, reaction.actions);
}

void add(Digest& digest, const model::Transition& transition) {
  for (const auto* name : {&transition.on, &transition.target, &transition.otherwise})
    digest.text(name->text);
  digest.code(transition.when);
  digest.word(static_cast<std::uint32_t>(transition.priority));
  digest.marks(transition.move, transition.history, transition.hold, transition.clear_stack,
               transition.reenter.has_value(), transition.reenter.value_or(false));
  digest.effects(transition.run);
  if (transition.force) digest.marks('f');
  digest.code_if_any('F', transition.fade);
  digest.code_if_any('O', transition.offset);
  for (const model::WeightedTarget& option : transition.targets) {
    digest.code_if_any('w', option.weight);
    digest.text(option.target.text);
  }
}

void add(Digest& digest, const model::Motion& motion) {
  digest.text(motion.clip.text);
  digest.marks(motion.blend.value_or(model::Blend::linear), motion.nearest, motion.normalize);
  digest.effects(motion.by);
  digest.word(motion.points.size());
  for (const model::BlendPoint& point : motion.points) {
    digest.effects(point.at);
    digest.code(point.speed);
    digest.code(point.weight);
    digest.code_if_any('C', point.cycle_offset);
    add(digest, point.play);
  }
}

void add(Digest& digest, const Clip& clip) {
  digest.text(clip.name);
  digest.marks(clip.loop);
  digest.number(clip.length);
  for (const ClipEvent& event : clip.events) {
    digest.text(event.name);
    digest.number(event.at);
    digest.number(event.until);
  }
}

void add(Digest& digest, const model::State& state) {
  digest.text(state.name.text);
  digest.text(state.initial.text);
  digest.marks(state.parallel, state.instant, state.restart_on_restore, state.stack.has_value(),
               state.suspend.has_value(), state.resume.has_value());
  if (state.stack) digest.word(*state.stack);
  if (state.suspend) digest.effects(*state.suspend);
  if (state.resume) digest.effects(*state.resume);
  for (const auto* list : {&state.enter, &state.run, &state.exit}) digest.effects(*list);
  if (!state.play.empty()) add(digest, state.play);
  digest.code_if_any('S', state.speed);
  digest.code_if_any('P', state.progress);
  digest.code_if_any('C', state.cycle_offset);
  digest.code_if_any('F', state.fade);
  if (!state.sync.empty()) digest.marks('Y');
  if (!state.weight.empty() || !state.mask.empty() || state.additive) digest.marks('W');
  if (state.outgoing_events) digest.marks('O');
  digest.code_if_any('l', state.locked);
  for (const model::Text& message : state.defer) digest.code_if_any('d', message);
  add(digest, state.actions);
  add(digest, state.transitions);
  add(digest, state.states);
}

template <class Item>
void add(Digest& digest, const std::vector<Item>& items) {
  digest.word(items.size());
  for (const Item& item : items) add(digest, item);
}

}  // namespace

void begin_fingerprint(Compilation& unit) {
  Digest digest;
  add(digest, unit.model.parameters);
  add(digest, unit.model.decisions);
  add(digest, unit.model.reactions);
  add(digest, unit.model.layers);
  if (!unit.model.constants.empty()) add(digest, unit.model.constants);
  if (unit.model.frame_rate) digest.number(*unit.model.frame_rate);
  if (const Expansion* expansion = unit.model.expansion.get();
      expansion != nullptr && expansion->scopes.size() > 1)
    add(digest, expansion->scopes);
  for (const Clip& clip : unit.program.clips) add(digest, clip);
  unit.program.fingerprint = digest.value();
}

}  // namespace flinch::detail
