#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/result.hpp"
#include "persist/parts.hpp"
#include "persist/saved_shape.hpp"
#include "persist/sections.hpp"

namespace flinch::detail {

/// What a definition names: enough to read an agent's state without it, and to find each part in another.
/// Its text points into the program or the bytes that it was made from.
struct SaveSchema {
  /// Or a field.
  struct Parameter {
    std::string_view name{};
    ParameterType type = ParameterType::boolean;
    /// An enum's.
    std::vector<std::string_view> values{};
  };

  /// One that a state defers.
  struct Message {
    std::string_view name{};
    std::vector<Parameter> fields{};
  };

  /// As in a `StateRecord`.
  struct State {
    std::string_view name{};
    StateIndex parent = no_state;
    StateIndex end = 0;
    bool parallel = false;
  };

  /// Something that a window depends on, and that another definition may number or name otherwise.
  struct Mention {
    enum class Kind : std::uint8_t { parameter, state, window };

    Kind kind = Kind::parameter;
    std::uint32_t index = 0;
  };

  /// A `held` or `within` is known by what it watches, whatever its time.
  struct Window {
    /// A hash of all but its mentions.
    std::uint64_t form = 0;
    /// A window mentions only those before it.
    std::vector<Mention> mentions{};
  };

  /// An action's per-agent data.
  struct Data {
    std::uint32_t part = 0;
    SavedShape shape{};
  };

  /// A coroutine in a state's `do`.
  struct Body {
    StateIndex state = no_state;
    std::string_view name{};
  };

  [[nodiscard]] std::size_t owner_count() const { return states.size() + reactions.size(); }
  [[nodiscard]] std::string path(StateIndex state) const;

  /// The name of the file that the definition came from, without its folder. Empty if there was none.
  std::string_view file{};
  std::vector<Parameter> parameters{};
  std::vector<std::string_view> reactions{};
  std::vector<State> states{};
  std::vector<Window> windows{};
  Parts parts{};
  std::vector<Data> data{};
  /// Those of one state are in the order of its `do`.
  std::vector<Body> bodies{};
  std::vector<Message> deferred{};
};

[[nodiscard]] SaveSchema schema_of(const Program& program);
void write_schema(const SaveSchema& schema, ByteWriter& out);
Result<SaveSchema> read_schema(ByteReader& in);
/// Adds that many items. They are sound unless `in` has failed.
void read_section(SaveSchema& schema, SchemaTag tag, std::size_t count, ByteReader& in);

}  // namespace flinch::detail
