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

struct Transition {
  /// The message that it waits on. Its `when` and `do` may then read `message.field`.
  Text on{};
  Text when{};
  Move move = Move::to;
  /// A path or an unambiguous tail of one. Empty for a pop, and when `otherwise` is the only destination.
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
};

}  // namespace flinch::model

namespace flinch {

struct Model {
  std::vector<model::Parameter> parameters{};
  std::vector<model::Decision> decisions{};
  std::vector<model::Message> messages{};
  std::vector<model::Reaction> reactions{};
  std::vector<model::State> layers{};
  /// How many requests and messages can wait at once. Absent means 16 if any C++ is bound, else 0.
  std::optional<std::uint32_t> queue{};
  Json meta{};
  /// The text that every `Place` in the model points into, if any. Saving takes comments and layout from it.
  std::optional<Source> source{};
};

}  // namespace flinch
