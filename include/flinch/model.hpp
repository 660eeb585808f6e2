#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "flinch/diagnostic.hpp"
#include "flinch/json.hpp"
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
};

using Effects = std::vector<Text>;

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
  /// In place of `value` and of `buffer`: a constant's name, or a time with its unit.
  Text value_text{};
  Text buffer_text{};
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
  /// The text that every `Place` in the model points into, if any. Saving takes comments and layout from it.
  std::optional<Source> source{};
  std::vector<model::Constant> constants{};
  /// How many frames make a second, in times such as `6 frames`. Absent means 60.
  std::optional<double> frame_rate{};
};

}  // namespace flinch
