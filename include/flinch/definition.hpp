#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <vector>

#include "flinch/fwd.hpp"
#include "flinch/handles.hpp"
#include "flinch/json.hpp"

#include "flinch/playback.hpp"
#include "flinch/result.hpp"

namespace flinch {

namespace detail {

/// What every definition answers, whatever its context type. These members are public API.
///
/// A query about something that is not in this definition gives an empty answer.
class DefinitionQueries {
 public:
  /// Whether both are the same compilation.
  bool operator==(const DefinitionQueries& other) const { return program_ == other.program_; }

  /// Looks up a handle. The error for a wrong name offers the nearest right one.
  /// `Handle` is `Bool`, `Int`, `Float`, `Trigger`, `Id`, `Parameter`, or an `Enum<E>` whose `E` names
  /// each of the parameter's values.
  template <class Handle = Parameter>
  [[nodiscard]] Result<Handle> parameter(const ParameterId& id) const {
    const auto found = find_parameter(id, handle_type<Handle>);
    if (!found) return found.diagnostics();
    Handle typed;
    static_cast<ParameterHandle&>(typed) = *found;
    return typed;
  }
  [[nodiscard]] Result<State> state(const StateId& id) const;
  [[nodiscard]] Result<Reaction> reaction(const ReactionId& id) const;

  /// As declared.
  [[nodiscard]] std::vector<Parameter> parameters() const;
  [[nodiscard]] std::vector<Reaction> reactions() const;
  [[nodiscard]] std::vector<State> layers() const;
  /// In tree order, layers included.
  [[nodiscard]] std::vector<State> states() const;

  /// Those that it declares, and then those of its clip files that it plays.
  [[nodiscard]] std::span<const Clip> clips() const;
  /// Null if it has none of that name.
  [[nodiscard]] const Clip* clip(ClipName name) const;
  /// The most that one agent can have in any one layer.
  [[nodiscard]] std::size_t most_samples() const;

  /// Empty for a layer.
  [[nodiscard]] State parent(const StateId& state) const;
  [[nodiscard]] std::vector<State> children(const StateId& state) const;
  /// Such as `Body/Grounded/Idle`.
  [[nodiscard]] std::string path(const StateId& state) const;

  [[nodiscard]] std::string_view name(const Parameter& parameter) const;
  [[nodiscard]] std::string_view name(const Reaction& reaction) const;
  [[nodiscard]] std::string_view name(const StateId& state) const;
  [[nodiscard]] const Json& meta(const Parameter& parameter) const;
  [[nodiscard]] const Json& meta(const Reaction& reaction) const;
  [[nodiscard]] const Json& meta(const StateId& state) const;
  /// Its place in `parameters()`, `reactions()` or `states()`, for a table of the game's own.
  [[nodiscard]] std::optional<std::size_t> index(const Parameter& parameter) const;
  [[nodiscard]] std::optional<std::size_t> index(const Reaction& reaction) const;
  [[nodiscard]] std::optional<std::size_t> index(const StateId& state) const;

  /// What it was compiled from, expanded; include `flinch/model.hpp`. Its parameters and reactions are in the
  /// order of `index`. That of a baked definition is unpacked when first asked for, and has no places.
  [[nodiscard]] const Model& model() const;

 protected:
  explicit DefinitionQueries(const Program* program) : program_(program) {}
  DefinitionQueries(const DefinitionQueries&) = default;
  DefinitionQueries& operator=(const DefinitionQueries&) = default;
  ~DefinitionQueries() = default;

  /// The derived class keeps it alive.
  const Program* program_;

 private:
  [[nodiscard]] Result<Parameter> find_parameter(const ParameterId& id, HandleType wanted) const;
};

}  // namespace detail

/// A compiled model, whatever its context type. It is immutable, so any number of threads may share it.
/// Copies are cheap and share one program, which controllers keep alive.
class AnyDefinition : public detail::DefinitionQueries {
 public:
  AnyDefinition(const AnyDefinition& other) noexcept;
  AnyDefinition& operator=(const AnyDefinition& other) noexcept;
  ~AnyDefinition();

  /// Compiles another model with the same context, bindings and memory. Handles from this definition work
  /// with the result wherever what they name survives, under its name or a former one.
  [[nodiscard]] Result<AnyDefinition> revise(const Model& model) const;

 private:
  friend detail::Access;

  /// Takes over one reference.
  explicit AnyDefinition(const detail::Program* program) : DefinitionQueries(program) {}
};

namespace detail {

struct Typed {
  /// `any` must have been compiled for `Context`. `Any` is `AnyDefinition`; as a parameter, it spares a file
  /// that never calls this the time to instantiate the `Result`.
  template <class Context, class Any>
  static Result<Definition<Context>> cast(Result<Any>&& any) {
    if (!any) return std::move(any).diagnostics();
    Definition<Context> typed{*any};
    return {std::move(typed), std::move(any).diagnostics()};
  }
};

}  // namespace detail

/// A definition whose callbacks take a `Context`. It converts to an `AnyDefinition`, but cannot be changed
/// through one, which might be for another context.
template <class Context>
class Definition : public detail::DefinitionQueries {
 public:
  operator const AnyDefinition&() const { return any_; }

  /// See `AnyDefinition::revise`.
  [[nodiscard]] Result<Definition> revise(const Model& model) const {
    return detail::Typed::cast<Context>(this->any_.revise(model));
  }

 private:
  friend detail::Typed;

  explicit Definition(const AnyDefinition& any) : DefinitionQueries(any), any_(any) {}

  AnyDefinition any_;
};

}  // namespace flinch
