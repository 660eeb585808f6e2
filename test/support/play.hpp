#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "flinch/duration.hpp"
#include "flinch/limits.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/status.hpp"

namespace flinch::test {

/// Seeded input for any definition, through the public API alone. It needs no Catch2, and allocates nothing
/// once made. The pinned trace in test/platforms depends on every draw made here.
class Play {
 public:
  Play(const AnyDefinition& definition, std::uint64_t seed)
      : definition_(definition), parameters_(definition.parameters()), state_(seed) {}

  /// A number below `bound`.
  std::size_t draw(std::size_t bound) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::size_t>((state_ >> 33U) % bound);
  }

  /// Sets or fires one parameter of a controller, or of one agent of a crowd.
  template <class Target, class... Which>
  void write(Target& target, Which... agent) {
    if (parameters_.empty()) return;
    const Parameter parameter = parameters_[draw(parameters_.size())];
    const model::Parameter& declared = definition_.model().parameters[*definition_.index(parameter)];
    if (declared.type == ParameterType::trigger) {
      target.fire(agent..., parameter);
    } else {
      target.set(agent..., parameter, value(declared));
    }
  }

  /// Now and then, sends one of the messages that the definition declares.
  template <class Controller, class Context>
  void send(Controller& controller, Context& context) {
    const std::vector<model::Message>& messages = definition_.model().messages;
    if (messages.empty() || draw(16) != 0) return;
    const model::Message& message = messages[draw(messages.size())];
    std::array<Value, limits::message_fields> fields{};
    for (std::size_t i = 0; i < message.fields.size(); ++i) fields[i] = value(message.fields[i]);
    controller.send(context, message.name.text, {fields.data(), message.fields.size()});
  }

  /// Now and then, changes what a decision answers.
  void answer(Rehearsal& rehearsal) {
    rehearsal.answers.resize(definition_.model().decisions.size());
    if (!rehearsal.answers.empty() && draw(16) == 0) rehearsal.answers[draw(rehearsal.answers.size())].flip();
  }

  /// Mostly a usual frame, spelt in several ways; sometimes none, or a ragged one.
  Duration dt() {
    switch (draw(8)) {
      case 0: return 0;
      case 1: return 1 / 144.0;
      case 2: return static_cast<double>(draw(50'000)) / 1e6;
      default: return 1 / 60.F;
    }
  }

  /// All of the above, then a tick.
  template <class Controller>
  Status tick(Controller& controller, Rehearsal& rehearsal) {
    write(controller);
    answer(rehearsal);
    send(controller, rehearsal);
    return controller.tick(rehearsal, dt());
  }

  /// The same for a crowd, without messages.
  template <class Many>
  Status tick(Many& crowd, std::vector<Rehearsal>& rehearsals) {
    for (std::size_t index = 0; index < rehearsals.size(); ++index) {
      write(crowd, crowd.at(index));
      answer(rehearsals[index]);
    }
    return crowd.tick(rehearsals, dt());
  }

 private:
  /// One in sixteen numbers is extreme.
  template <class Variable>
  Value value(const Variable& variable) {
    const ParameterType type = variable.type;
    if (type == ParameterType::enumeration)
      return EnumValue{variable.values[draw(variable.values.size())].text};
    if (type == ParameterType::id) return draw(3) == 0 ? no_id : IdValue{std::uint64_t{draw(3)} << 31U};
    using Ints = std::numeric_limits<std::int32_t>;
    using Floats = std::numeric_limits<float>;
    constexpr std::array extreme_floats{Floats::infinity(),   -Floats::infinity(), Floats::quiet_NaN(),
                                        Floats::denorm_min(), Floats::max(),       -0.F};
    if (type == ParameterType::boolean) return draw(2) == 0;
    const bool extreme = draw(16) == 0;
    if (type == ParameterType::integer) {
      if (extreme) return draw(2) == 0 ? Ints::min() : Ints::max();
      return static_cast<std::int32_t>(draw(14)) - 1;
    }
    if (extreme) return extreme_floats[draw(extreme_floats.size())];
    const std::size_t range = draw(2) == 0 ? 20 : 200;
    return (static_cast<float>(draw(range)) - 3) / 10;
  }

  AnyDefinition definition_;
  std::vector<Parameter> parameters_;
  std::uint64_t state_;
};

}  // namespace flinch::test
