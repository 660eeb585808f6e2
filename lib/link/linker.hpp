#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/detail/features.hpp"
#include "flinch/limits.hpp"
#include "program/program.hpp"

namespace flinch::detail {

class Suggestion;

/// Ties a lowered program to the game's code, and lays out what depends on that or on the platform. A baked
/// program and one that has just been lowered take the same steps. The compiler derives from this, and adds
/// what only it knows.
class Linker {
 public:
  explicit Linker(Program& output);
  Linker(const Linker&) = delete;
  Linker& operator=(const Linker&) = delete;
  virtual ~Linker();

  /// Finds all that the program names, once it has its `features`. It goes on past errors, its own or the
  /// compiler's, so that all are reported.
  void bind();
  /// Needs a program without errors, and leaves one that can run. `makers` is by kind of stage.
  void finish(std::span<const MakeStage> makers);

  /// `offset`, if given, is a byte within the text at `place`.
  void error(Place place, std::string_view message, std::uint32_t offset = no_index);
  /// Past this, errors are dropped, so their messages need not be worked out.
  [[nodiscard]] bool saturated() const { return errors.size() > limits::diagnostics; }
  /// Says which state or reaction the errors that follow belong to, for those that have no line.
  void within(StateIndex state, std::uint32_t reaction = no_index);

  /// The latest binding of that kind and name before `later`, or of all. Null if there is none.
  [[nodiscard]] const Binding* latest(TypeKind kind, std::string_view name,
                                      const Binding* later = nullptr) const;
  /// `hint` ends the message.
  void report_unknown_field(const BehaviourRecord& use, const Json::Member& field, std::string_view hint);
  virtual void suggest_constants(const BehaviourRecord& /*use*/, Suggestion& /*nearest*/) const {}

  Program& program;
  const Linkage& linkage;
  Diagnostics errors;
  StateIndex current_state = no_state;
  std::uint32_t current_reaction = no_index;

 protected:
  /// Null, and an error, if nothing suits.
  virtual const Binding* find_binding(const BehaviourRecord& use);
  /// What ends the message for a name that is not registered.
  [[nodiscard]] virtual std::string hint_for(const BehaviourRecord& /*use*/) const { return {}; }
  [[nodiscard]] bool fits_context(const Binding& binding) const;
  /// Says that `use` has no binding, or only `misfit`, which is for another context than `context`.
  void report_unbound(const BehaviourRecord& use, const Binding* misfit, std::string_view context);

 private:
  /// Listed however many errors came before.
  void always_report(Place place, std::string_view message, std::uint32_t offset);
  void bind_behaviour(BehaviourRecord& use);

  [[nodiscard]] std::size_t bucket_of(std::string_view name) const;

  /// The bindings in chains, latest first, by their numbers from 1: what follows each binding, and then where
  /// each bucket's begins.
  std::vector<std::uint32_t> chains_;
};

/// The steps of `Linker::bind` and `Linker::finish` that have files of their own.
void link_ops(Linker& linker);
void lay_out_agent(Linker& linker);
void link_stages(Program& program, std::span<const MakeStage> makers);
void link_reactions(Program& program);
void link_updates(Program& program);

/// For a use of a type that has no fields.
void refuse_fields(Linker& linker, const BehaviourRecord& use);

/// What a program is linked with. `registry` may be null.
[[nodiscard]] Shared<Linkage> new_linkage(const Registry* registry, ContextType context);

}  // namespace flinch::detail
