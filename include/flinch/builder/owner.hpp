#pragma once

#include <string>
#include <type_traits>
#include <utility>

#include "flinch/detail/element_writer.hpp"

/// The members of `OwnerBuilder` are public API: a `ReactionBuilder` and a `StateBuilder` both have them.
namespace flinch::detail {

/// What reactions and states have in common. `Self` is the builder that derives from this.
///
/// An *effect* is a callback (see `Registry`), an `Effect`, or text as a file spells it.
template <class Self, class Context, class Data>
class OwnerBuilder {
 public:
  /// Each of these appends its effects, which run in order. `run` is a file's `do`.
  template <class... Effects>
  Self enter(Effects... effects) const {
    writer_.add_effects(Phase::enter, std::move(effects)...);
    return self();
  }
  template <class... Effects>
  Self run(Effects... effects) const {
    writer_.add_effects(Phase::run, std::move(effects)...);
    return self();
  }
  template <class... Effects>
  Self exit(Effects... effects) const {
    writer_.add_effects(Phase::exit, std::move(effects)...);
    return self();
  }

  /// Appends an action object (see `Registry::action`).
  template <class Action, class = std::enable_if_t<!std::is_convertible_v<Action, std::string>>>
  Self action(Action action, Json meta = {}) const {
    writer_.builder->add_action(writer_.site, detail::action_prototype<Context>(std::move(action)), {},
                                std::move(meta));
    return self();
  }
  /// Appends an action or a state class from the builder's registry, as a file does.
  Self action(std::string type, Json fields = {}, Json meta = {}) const {
    writer_.builder->add_action(writer_.site, std::move(type), std::move(fields), std::move(meta));
    return self();
  }

  /// Drops the one of this name that the definition would inherit.
  void remove() const { writer_.builder->set(writer_.site, Setting::remove, true); }

  Self meta(Json meta) const {
    writer_.builder->set(writer_.site, Setting::meta, std::move(meta));
    return self();
  }

 protected:
  explicit OwnerBuilder(ElementWriter<Context, Data> writer) : writer_(std::move(writer)) {}

  [[nodiscard]] Self self() const { return static_cast<const Self&>(*this); }

  ElementWriter<Context, Data> writer_;
};

}  // namespace flinch::detail
