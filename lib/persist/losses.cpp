#include "persist/losses.hpp"

#include "base/suggest.hpp"

namespace flinch::detail {
namespace {

struct LossWriter {
  [[nodiscard]] std::string parameter(std::size_t index) const {
    return "the parameter " + cite(from.parameters[index].name);
  }
  [[nodiscard]] std::string state(std::size_t index) const {
    return cite(from.path(static_cast<StateIndex>(index)));
  }
  [[nodiscard]] const char* fate(std::size_t index) const {
    return mapping.states[index] == no_state ? " is gone" : " no longer goes with the others";
  }

  [[nodiscard]] std::string value(std::size_t index) const {
    if (mapping.parameters[index] == no_index) return parameter(index) + " is gone, and its value with it";
    return parameter(index) + " has changed from " + std::string{to_string(from.parameters[index].type)} +
           " to " + std::string{to_string(to.parameters[mapping.parameters[index]].type)} +
           ", so it begins anew";
  }

  [[nodiscard]] std::string window(std::size_t index) const {
    std::string watched;
    for (const SaveSchema::Mention& mention : from.windows[index].mentions) {
      if (mention.kind == SaveSchema::Mention::Kind::window) continue;
      const bool is_state = mention.kind == SaveSchema::Mention::Kind::state;
      watched += (watched.empty() ? " on " : ", ") +
                 (is_state ? state(mention.index) : cite(from.parameters[mention.index].name));
    }
    return "a held or within" + watched + " is gone or watches something else, and its time is lost";
  }

  [[nodiscard]] std::string part(const Part& named) const {
    const std::string owner =
        named.owner < from.states.size()
            ? " of the state " + state(named.owner)
            : " of the reaction " + cite(from.reactions[named.owner - from.states.size()]);
    if (named.kind == Part::Kind::action) return "the action " + cite(named.name) + owner;
    if (named.verb == Part::Verb::call) return "the call of " + cite(named.name) + owner;
    return "the effect on " + cite(from.parameters[named.parameter].name) + owner;
  }

  [[nodiscard]] std::string data(std::size_t index) const {
    return "the per-agent data of " + part(from.parts[from.data[index].part]);
  }

  [[nodiscard]] std::string text(Loss loss, std::size_t subject, const std::string& member) const {
    const auto of_member = [&](const char* cause) {
      return "the member " + cite(member) + " in " + data(subject) + cause;
    };
    switch (loss) {
      case Loss::value: return value(subject);
      case Loss::enum_value:
        return parameter(subject) + " no longer has the value " + cite(member) + ", so it begins anew";
      case Loss::message:
        return "a message " + cite(from.deferred[subject].name) +
               " was waiting, and there is no longer a place for it to wait";
      case Loss::field:
        return "the field " + cite(member) + " of a waiting message " + cite(from.deferred[subject].name) +
               " cannot hold its old value";
      case Loss::generator: return "the definition no longer draws on chance, so the seed is gone";
      case Loss::unseeded: return "the definition now draws on chance, so each agent needs a seed";
      case Loss::rounded: return parameter(subject) + " has become a float, and its value has been rounded";
      case Loss::trigger:
        return "the trigger " + cite(from.parameters[subject].name) + " was set, and has been dropped";
      case Loss::fade: return "the fade into " + state(subject) + " has lost a state that was fading out";
      case Loss::active: return "the active state " + state(subject) + fate(subject);
      case Loss::saved: return "the state " + state(subject) + " on the stack" + fate(subject);
      case Loss::stack:
        return "the stack of the layer " + state(subject) + " no longer has room for all it held";
      case Loss::memory: return "history can no longer return to the state " + state(subject);
      case Loss::previous: return "the previous state " + state(subject) + " is gone";
      case Loss::coroutine:
        return "a coroutine of the state " + state(subject) + " was suspended, and does not go on from there";
      case Loss::reaction: return "the running reaction " + cite(from.reactions[subject]) + " is gone";
      case Loss::window: return window(subject);
      case Loss::exit:
        return part(from.parts[subject]) + " was still to run on the way out, and a saved game cannot run it";
      case Loss::data_gone: return data(subject) + " is gone";
      case Loss::data_misfit: return data(subject) + " no longer fits its type, so it begins anew";
      case Loss::member_gone: return of_member(" is gone, and its value with it");
      case Loss::member_misfit: return of_member(" cannot hold its old value, so it begins anew");
      case Loss::member_rounded: return of_member(" has a new type, and its value has been rounded");
      case Loss::member_cut: return of_member(" no longer has room for all it held");
      case Loss::member_tuned: break;
    }
    return of_member(" has a new first value, which replaces the agent's own");
  }

  const SaveSchema& from;
  const SaveSchema& to;
  const Mapping& mapping;
};

}  // namespace

Diagnostics Losses::warnings(const SaveSchema& from, const SaveSchema& to, const Mapping& mapping) const {
  Diagnostics list;
  for (const auto& [loss, subject, member] : lost_)
    list.push_back({.severity = Severity::warning,
                    .message = LossWriter{from, to, mapping}.text(loss, subject, member)});
  return list;
}

}  // namespace flinch::detail
