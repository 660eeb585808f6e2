#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "persist/bytes.hpp"
#include "program/program.hpp"

namespace flinch::detail {

/// What a definition names: enough to read an agent's state without it, and to find each part in another.
/// Its text points into the program or the bytes that it was made from.
struct SaveSchema {
  struct Parameter {
    std::string_view name{};
    ParameterType type = ParameterType::boolean;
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

  /// An action that has per-agent data. Its owner is a state or, failing that, a reaction.
  struct Data {
    std::string_view action{};
    StateIndex state = no_state;
    std::uint32_t reaction = no_index;
    std::uint64_t schema = 0;
    /// The fingerprint of the fields that the file gave it.
    std::uint64_t fields = 0;
  };

  [[nodiscard]] std::string path(StateIndex state) const;

  std::vector<Parameter> parameters{};
  std::vector<std::string_view> reactions{};
  std::vector<State> states{};
  std::vector<Window> windows{};
  std::vector<Data> data{};
};

[[nodiscard]] SaveSchema schema_of(const Program& program);
void write_schema(const SaveSchema& schema, ByteWriter& out);
/// Sound unless `in` has failed.
[[nodiscard]] SaveSchema read_schema(ByteReader& in);

}  // namespace flinch::detail
