#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include <string>
#include <string_view>

#include <optional>
#include <vector>
#include "flinch/condition.hpp"
#include "flinch/detail/weak.hpp"
#include "flinch/effect.hpp"
#include "flinch/registry.hpp"

namespace flinch::detail {

/// The whole model, a parameter, a reaction, a state, or one of a state's transitions. States are numbered as
/// declared.
struct Site {
  enum class Kind : std::uint8_t { model, parameter, reaction, state, transition };

  Kind kind = Kind::state;
  std::uint32_t index = 0;
  std::uint32_t transition = 0;
};

enum class Phase : std::uint8_t { enter, run, exit, suspend, resume };

/// The plain members of a model, by their names in a file.
enum class Setting : std::uint8_t {
  meta,
  formerly,
  queue,
  buffer,
  latch,
  group,
  parallel,
  instant,
  restart_on_restore,
  stack,
  priority,
  hold,
  reenter,
  shallow_history,
  deep_history,
  clear_stack,
  frame_rate,
  exits,
  value,
  force,
  locked,
  remove,
  replace_transitions,
  mask,
  additive,
  outgoing_events,
  sync
};

/// The members that hold an expression, a time or a progress.
enum class Quantity : std::uint8_t { speed, progress, cycle_offset, fade, weight, offset, mirror };

enum class ClipSetting : std::uint8_t { frames, frame_count, fps, loop, source, file, meta, event_meta };

/// A clip or a blend and, in a blend, its point.
struct MotionDraft {
  explicit MotionDraft(std::string_view name);
  MotionDraft(model::Blend kind, std::initializer_list<TokenList> inputs);
  // Out of line, as for `Shape`.
  MotionDraft(const MotionDraft& other);
  MotionDraft(MotionDraft&& other) noexcept;
  MotionDraft& operator=(const MotionDraft& other);
  MotionDraft& operator=(MotionDraft&& other) noexcept;
  ~MotionDraft();

  /// `where` is its coordinates or, in a direct blend, its weight.
  void add_point(const MotionDraft& played, std::initializer_list<TokenList> where, double its_speed);
  /// Null if it has none.
  [[nodiscard]] MotionDraft* latest_point();

  std::string clip;
  bool is_blend = false;
  model::Blend blend = model::Blend::linear;
  std::vector<TokenList> by;
  std::vector<MotionDraft> points;
  bool nearest = false;
  bool normalize = false;
  std::vector<TokenList> at;
  TokenList weight;
  double speed = 1;
  double cycle_offset = 0;
  bool mirror = false;
};

/// A constant's value, as a file gives it.
template <class T>
Json constant_value(const T& value) {
  if constexpr (std::is_base_of_v<ConstantName, T>) {
    return value.name;
  } else if constexpr (std::is_same_v<T, Frames>) {
    return TokenList{value}.items().front().symbol.text + " frames";
  } else if constexpr (std::is_same_v<T, bool>) {
    return value;
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<std::int64_t>(value);
  } else {
    return detail::seconds_of(value);
  }
}

/// How what a builder returns gets back to it. It owns nothing, since callbacks that the builder holds may
/// capture it.
class BuilderLink {
 public:
  BuilderLink(ModelBuilder& builder);

  /// These stop the program if the builder is gone.
  ModelBuilder& operator*() const;
  ModelBuilder* operator->() const { return &**this; }

  [[nodiscard]] bool is(const ModelBuilder& builder) const { return builder_.get() == &builder; }

 private:
  Weak<ModelBuilder> builder_;
};

/// The part of a `Builder` that does not depend on the game's types. Errors are collected, and returned by
/// `model` and `build`. It hides the model, whose header is slow to compile.
class ModelBuilder {
 public:
  static constexpr std::uint32_t no_parent = 0xFFFFFFFF;

  explicit ModelBuilder(Registry registry);
  ModelBuilder(const ModelBuilder&) = delete;
  ModelBuilder& operator=(const ModelBuilder&) = delete;

  [[nodiscard]] Result<Model> model() const;
  [[nodiscard]] Result<AnyDefinition> build(ContextType context, std::pmr::memory_resource* memory) const;
  [[nodiscard]] Registry& registry();

  /// `site` must have such a member. `formerly` and `exits` append.
  void set(Site site, Setting setting, Json value);

  /// A default `id` means that the element has no enum value.
  Parameter add_parameter(EnumId id, std::string name, ParameterType type, const Value& value,
                          ListValues values = nullptr);
  ConstantName add_constant(std::string name, Json value);
  void extend(const AnyDefinition& base);
  Reaction add_reaction(EnumId id, std::string name);
  /// `named_parent`, if there is one, is looked for at or beneath `parent`.
  State add_state(std::uint32_t parent, EnumId id, std::string name, const StateRef& named_parent = {});
  void make_initial(std::uint32_t state);
  /// `verb` is `change`, `push` or `pop`.
  Site add_transition(std::uint32_t source, Verb verb, StateRef target);
  void set_otherwise(Site transition, StateRef target);
  void add_weighted_target(Site transition, StateRef target, TokenList weight);
  void defer(std::uint32_t state, const BuilderLink& owner, std::uint32_t message);
  void include(std::uint32_t state, const Model& part);
  /// `value` is a constant's, or else `exit` is given.
  void add_with(std::uint32_t state, std::string name, Json value, StateRef exit);

  /// These return, and take, an index into `Model::clips`. `length` and `until` may be empty.
  std::uint32_t add_clip(std::string name, const TokenList& length);
  void set(std::uint32_t clip, ClipSetting setting, Json value);
  void add_event(std::uint32_t clip, std::string name, const TokenList& at, const TokenList& until);
  void add_event(std::uint32_t clip, std::string name, std::uint32_t frame,
                 std::optional<std::uint32_t> until);
  void add_clip_file(const ClipFile& file);
  void set_motion(std::uint32_t state, const MotionDraft& motion);
  void add_synced_play(std::uint32_t layer, std::string state, const MotionDraft& motion);
  void set(Site site, Quantity quantity, const TokenList& value);

  /// Joins it to the site's condition, or to a state's lock, with `&&`.
  void require(Site site, Condition condition);
  void require(Site site, Prototype guard);

  /// `suspend` or `resume` gives the state that list, even if it stays empty.
  void open_effects(Site site, Phase phase);
  void add_effect(Site site, Phase phase, std::string text);
  void add_effect(Site site, Phase phase, const Effect& effect);
  void add_effect(Site site, Phase phase, Prototype function);

  void add_action(Site site, std::string type, Json fields, Json meta);
  /// It is named after the site and `role`, or with no role after its C++ type.
  void add_action(Site site, Prototype action, std::string_view role, Json meta = {});

  Decision add_decision(std::string name, std::string type, Json fields, Json meta);
  Decision add_decision(std::string name, Prototype decision, Json meta);

  /// These return, and take, an index into `Model::messages`.
  std::uint32_t add_message(std::string name, Json meta);
  std::uint32_t add_message(std::string name, Prototype type, Json meta);
  Symbol add_field(std::uint32_t message, std::string name, ParameterType type, ListValues values = nullptr);
  Symbol field_at(std::uint32_t message, std::size_t offset);
  void wait_on(Site transition, const BuilderLink& owner, std::uint32_t message);

 private:
  friend BuilderLink;
  struct Data;

  Shared<Data> data_;
  Anchor<ModelBuilder> anchor_{*this};
};

}  // namespace flinch::detail
