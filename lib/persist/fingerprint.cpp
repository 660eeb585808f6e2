#include "persist/fingerprint.hpp"

#include <bit>
#include <cmath>
#include <string_view>

#include "program/expansion.hpp"
#include "program/numbers.hpp"

namespace flinch::detail {
namespace {

/// FNV-1a, over words as eight little-endian bytes.
class Digest {
 public:
  [[nodiscard]] std::uint64_t value() const { return hash_; }

  void word(std::uint64_t value) {
    for (unsigned shift = 0; shift < 64; shift += 8) byte(static_cast<char>(value >> shift));
  }
  template <class... Small>
  void marks(Small... values) {
    (byte(static_cast<char>(values)), ...);
  }
  void number(double value) {
    word(value == 0 || std::isnan(value) ? 0 : std::bit_cast<std::uint64_t>(value));
  }

  void text(std::string_view value) {
    word(value.size());
    hash_ = hash_text(value, hash_);
  }

  /// A condition or an effect, whatever its spacing.
  void code(const model::Text& source) {
    bool quoted = false;
    for (const char letter : source.text) {
      quoted = quoted != (letter == '\'');
      if (quoted || static_cast<unsigned char>(letter) > ' ') byte(letter);
    }
    byte(0);
  }

  /// A definition that does without a feature keeps the fingerprint that stored snapshots have.
  void code_if_any(char mark, const model::Text& source) {
    if (source.empty()) return;
    byte(mark);
    code(source);
  }

  void effects(const model::Effects& list) {
    word(list.size());
    for (const model::Text& effect : list) code(effect);
  }

  /// Whatever the order of an object's members. Null is an empty object, and 5 is 5.0.
  void json(const Json& value) {
    if (value.is_number()) {
      byte('n');
      number(value.as_number());
    } else if (value.kind() == Json::Kind::boolean) {
      byte(value.as_bool() ? 't' : 'f');
    } else if (value.kind() == Json::Kind::string) {
      byte('s');
      text(value.as_string());
    } else if (value.kind() == Json::Kind::array) {
      byte('a');
      word(value.items().size());
      for (const Json& item : value.items()) json(item);
    } else {
      std::uint64_t sum = 0;
      for (const Json::Member& member : value.members()) {
        Digest part;
        part.text(member.key);
        part.json(member.value);
        sum += part.value();
      }
      byte('o');
      word(sum);
    }
  }

 private:
  void byte(char value) { hash_ = hash_text({&value, 1}, hash_); }

  std::uint64_t hash_ = hash_seed;
};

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

void add(Digest& digest, const FieldRecord& field) {
  digest.text(field.name);
  digest.marks(field.type.kind);
  for (const model::Text& value : field.type.values) digest.text(value.text);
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

std::uint64_t fingerprint_of(const Json& fields) {
  Digest digest;
  digest.json(fields);
  return digest.value();
}

std::uint64_t compute_fingerprint(const Program& program) {
  Digest digest;
  add(digest, program.model.parameters);
  add(digest, program.model.decisions);
  add(digest, program.model.reactions);
  add(digest, program.model.layers);
  if (!program.model.constants.empty()) add(digest, program.model.constants);
  if (program.model.frame_rate) digest.number(*program.model.frame_rate);
  if (const Expansion* expansion = program.model.expansion.get();
      expansion != nullptr && expansion->scopes.size() > 1)
    add(digest, expansion->scopes);
  for (const Clip& clip : program.clips) add(digest, clip);
  for (const std::uint32_t message : program.deferred) {
    for (const FieldRecord& field : program.fields[program.messages[message].fields]) add(digest, field);
  }
  for (const ActionRecord& action : program.actions) {
    const DataType& data = program.behaviours[action.behaviour].data;
    if (data.size != 0) digest.word(data.schema);
  }
  return digest.value();
}

}  // namespace flinch::detail
