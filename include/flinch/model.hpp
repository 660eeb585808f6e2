#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "flinch/clip_file.hpp"
#include "flinch/diagnostic.hpp"
#include "flinch/fwd.hpp"
#include "flinch/json.hpp"
#include "flinch/result.hpp"
#include "flinch/source.hpp"
#include "flinch/value.hpp"

/// What an author wrote, as plain data that mirrors the file format. Nothing here is checked until it is
/// compiled. Conditions, effects and references to states are kept as written.
namespace flinch::model {

/// A name, a reference, a condition or an effect. Empty means absent.
struct Text {
  Text() = default;
  Text(std::string value, Place where = Place::none) : text(std::move(value)), place(where) {}
  Text(const char* value) : text(value) {}

  [[nodiscard]] bool empty() const { return text.empty(); }

  std::string text;
  /// Of the opening quote.
  Place place = Place::none;
  /// In an expanded model: which use of an included file it came from, or 0 for none.
  std::uint32_t scope = 0;
};

using Effects = std::vector<Text>;

/// The keys that a variant gives as false or as empty, which would otherwise pass for absent.
using ClearedKeys = std::vector<std::string>;

/// A named bool, number or time, which stands wherever a literal can.
struct Constant {
  Text name{};
  /// A bool, an integer, a real, or a string such as "6 frames".
  Json value{};
  Place place = Place::none;
};

struct Parameter {
  Text name{};
  ParameterType type = ParameterType::boolean;
  /// Absent means false or zero.
  std::optional<Value> value{};
  /// Seconds.
  std::optional<double> buffer{};
  bool latch = false;
  /// Earlier names, by which hot reload and saved games still find it.
  std::vector<Text> formerly{};
  Json meta{};
  Place place = Place::none;
  /// In place of `value` and of `buffer`: a constant's name, a time with its unit, or one of `values`. It is
  /// an error to set both forms.
  Text value_text{};
  Text buffer_text{};
  /// An enum's.
  std::vector<Text> values{};
  /// In a variant: it gives no type, and keeps the one that it has.
  bool inherits_type = false;
  ClearedKeys cleared{};
};

/// One use of a registered action type.
struct Action {
  Text type{};
  /// An object, or null for none.
  Json fields{};
  Json meta{};
  Place place = Place::none;
};

struct Decision {
  Text name{};
  /// In a variant it may be absent.
  Text type{};
  /// An object, or null for none.
  Json fields{};
  Json meta{};
  Place place = Place::none;
};

struct MessageField {
  Text name{};
  /// Any but a trigger.
  ParameterType type = ParameterType::boolean;
  /// An enum's.
  std::vector<Text> values{};
};

struct Message {
  Text name{};
  std::vector<MessageField> fields{};
  Json meta{};
  Place place = Place::none;
};

struct Reaction {
  Text name{};
  Text when{};
  std::optional<std::string> group{};
  Effects enter{};
  /// `do` in a file.
  Effects run{};
  Effects exit{};
  std::vector<Action> actions{};
  Json meta{};
  Place place = Place::none;
  /// It drops the inherited reaction of this name.
  bool remove = false;
  ClearedKeys cleared{};
};

/// In what follows, a number is kept as text, since a time with its unit or a constant can stand for it.
struct ClipEvent {
  Text name{};
  /// A time, or else `frame`.
  Text at{};
  std::optional<std::uint32_t> frame{};
  /// One of these, if it lasts.
  Text until{};
  std::optional<std::uint32_t> until_frame{};
  Json meta{};
  Place place = Place::none;
};

/// What it leaves out comes from the clip of its `source` in the model's clip files.
struct Clip {
  Text name{};
  Text length{};
  /// Each frame's time, or else how many there are at `fps`.
  std::vector<Text> frames{};
  std::optional<std::uint32_t> frame_count{};
  Text fps{};
  std::optional<bool> loop{};
  std::vector<ClipEvent> events{};
  /// Absent means its name.
  Text source{};
  /// One of `clip_files`, as written there, where several have its source.
  Text file{};
  Json meta{};
  Place place = Place::none;
  ClearedKeys cleared{};
};

struct UsedClipFile {
  Text path{};
  /// `io::load` reads it.
  detail::Shared<const ClipFile> contents{};
};

/// A `BlendPoint`. It is a template so that a `Motion` can hold some.
template <class Played>
struct PointOf {
  /// A number for each dimension.
  std::vector<Text> at{};
  Played play{};
  Text speed{};
  /// In a direct blend: an expression.
  Text weight{};
  Json meta{};
  Place place = Place::none;
  Text cycle_offset{};
  bool mirror = false;
};

/// A clip, a blend or nothing. The clip `none`, unless one is declared, passes time and shows nothing.
struct Motion {
  [[nodiscard]] bool empty() const { return clip.empty() && !blend; }

  Text clip{};
  std::optional<Blend> blend{};
  /// An expression for each dimension.
  std::vector<Text> by{};
  std::vector<PointOf<Motion>> points{};
  bool nearest = false;
  bool normalize = false;
  Json meta{};
  Place place = Place::none;
};

using BlendPoint = PointOf<Motion>;

/// What a synced layer shows while its source plays a state.
struct SyncedPlay {
  Text state{};
  Motion play{};
};

enum class Move : std::uint8_t { to, push, pop };
enum class History : std::uint8_t { none, shallow, deep };

struct WeightedTarget {
  Text target{};
  /// An expression.
  Text weight{};
};

struct Transition {
  /// The message that it waits on. Its `when` and `do` may then read `message.field`.
  Text on{};
  Text when{};
  Move move = Move::to;
  /// A path or an unambiguous tail of one. Empty for a pop, when `otherwise` or `targets` is the destination,
  /// and when there is none.
  Text target{};
  /// `else` in a file.
  Text otherwise{};
  std::int32_t priority = 0;
  bool hold = false;
  /// Absent means true only if the target is the source or one of its ancestors.
  std::optional<bool> reenter{};
  History history = History::none;
  bool clear_stack = false;
  /// `do` in a file.
  Effects run{};
  Json meta{};
  Place place = Place::none;
  /// In place of `target`: it goes to one of these, by chance.
  std::vector<WeightedTarget> targets{};
  /// It passes any lock.
  bool force = false;
  /// A time, or a share of its source's duration such as "25%".
  Text fade{};
  /// A progress, or a time with its unit.
  Text offset{};
};

/// A state, or a layer.
struct State {
  Text name{};
  std::vector<State> states{};
  Text initial{};
  bool parallel = false;
  bool instant = false;
  /// A snapshot may leave out this state's suspended `do` coroutines; a restored controller starts them over.
  bool restart_on_restore = false;
  Effects enter{};
  /// `do` in a file.
  Effects run{};
  Effects exit{};
  std::optional<Effects> suspend{};
  std::optional<Effects> resume{};
  std::vector<Action> actions{};
  std::vector<Transition> transitions{};
  /// Layers only. Absent means 8 if the layer has a push, else 0.
  std::optional<std::uint32_t> stack{};
  /// Earlier names, or earlier full paths if it was moved, by which hot reload and saved games still find it.
  std::vector<Text> formerly{};
  Json meta{};
  Place place = Place::none;
  /// While this condition holds, only its own transitions and those beneath it can exit it.
  Text locked{};
  /// The messages that its layer is not given while it is active, and that wait.
  std::vector<Text> defer{};
  /// The path of a file whose only layer gives this state its first keys.
  Text include{};
  /// For that file: new values for its constants, and a state's name for each of its exits.
  std::vector<Constant> with{};
  /// It drops the inherited state of this name.
  bool remove = false;
  /// Its transitions take the place of those it inherits, which they would otherwise follow.
  bool replaces_transitions = false;
  ClearedKeys cleared{};
  /// Leaves only. The other three are expressions.
  Motion play{};
  Text speed{};
  Text progress{};
  Text cycle_offset{};
  /// Layers only: the default of its transitions, an expression, and what the engine is told.
  Text fade{};
  Text weight{};
  Text mask{};
  bool additive = false;
  /// Whether its states go on raising their events as they fade out.
  bool outgoing_events = false;
  /// With `play`: `true`, `false`, or the name of a bool.
  Text mirror{};
  /// For a layer with no states: the layer whose playheads it shares, and its own motions for them.
  Text sync{};
  std::vector<SyncedPlay> plays{};
};

/// A file that a model extends or includes.
struct UsedFile {
  /// As the model writes it.
  std::string path{};
  detail::Shared<const Model> model{};
};

}  // namespace flinch::model

namespace flinch {

struct Model {
  std::vector<model::Parameter> parameters{};
  std::vector<model::Decision> decisions{};
  std::vector<model::Message> messages{};
  std::vector<model::Reaction> reactions{};
  std::vector<model::State> layers{};
  /// How many requests and messages can wait at once. Absent means 16 if any C++ is bound or any message
  /// deferred, else 0.
  std::optional<std::uint32_t> queue{};
  Json meta{};
  /// The text that the model's own `Place`s point into, if any. Saving takes comments and layout from it.
  std::optional<Source> source{};
  std::vector<model::Constant> constants{};
  /// How many frames make a second, in times such as `6 frames`. Absent means 60.
  std::optional<double> frame_rate{};
  /// The path of the file that this one is a variant of.
  model::Text extends{};
  /// The ways out of a file that is written to be included.
  std::vector<model::Text> exits{};
  /// What `extends` and each `include` name. `io::load` reads them.
  std::vector<model::UsedFile> files{};
  std::vector<model::Clip> clips{};
  std::vector<model::UsedClipFile> clip_files{};
  /// Set by `expand`.
  detail::Shared<const detail::Expansion> expansion{};
};

/// The model with all that it extends and includes merged in, and each of its `exits` as an empty state.
/// Compiling does this first.
Result<Model> expand(const Model& model);
/// What an expanded model was expanded from. Any other is returned as it is.
[[nodiscard]] const Model& as_written(const Model& model);

/// The names of the model's file and of all that it uses, each once: what hot reload should watch.
[[nodiscard]] std::vector<std::string> files_of(const Model& model);

/// A diagnostic that points into whichever file `place` is in. `offset` is a byte within the text there.
[[nodiscard]] Diagnostic diagnose(const Model& model, Severity severity, std::string message, Place place,
                                  std::optional<std::size_t> offset = {});

}  // namespace flinch
