#pragma once

#include <cstddef>

/// Input past one of these limits is refused with a message.
namespace flinch::limits {

inline constexpr std::size_t file_bytes = std::size_t{64} << 20U;
/// A JSON file may have this many tokens (keys, scalars and brackets), and one more for each
/// `bytes_per_token` of its size. Loading takes about 50 bytes a token, so this ties its memory to the file's
/// size.
inline constexpr std::size_t free_tokens = 1'000'000;
inline constexpr std::size_t bytes_per_token = 6;
/// In one file: its decisions, messages, fields of messages, reactions, transitions, actions, effects and
/// former names.
inline constexpr std::size_t parts = 500'000;
/// Of one condition in a file, and of all of them together.
inline constexpr std::size_t condition_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t all_conditions_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t name_bytes = 1024;
/// Layers count as states.
inline constexpr std::size_t states = 65000;
inline constexpr std::size_t parameters = 16384;
/// Of states in states, of brackets and `!` in a condition, and of values in `meta` or a field.
inline constexpr std::size_t nesting = 100;
inline constexpr std::size_t stack_depth = 1024;
/// Requests and messages that can wait at once.
inline constexpr std::size_t queue = 4096;
/// Queued requests and messages that one call runs before it reports an endless chain.
inline constexpr std::size_t chain = 8192;
/// Of a message or of a request's argument.
inline constexpr std::size_t payload_bytes = 64;
/// An id counts as two.
inline constexpr std::size_t message_fields = 16;
inline constexpr std::size_t enum_values = 1024;
/// How many files one definition may use through `extends` and `include`, and how long a chain of them.
inline constexpr std::size_t used_files = 1024;
inline constexpr std::size_t file_depth = 32;
/// The names, conditions, effects and values that those files add, counting each use.
inline constexpr std::size_t expanded_parts = 1'000'000;
/// The points of a blend, with those of the blends around it; and of one that has two dimensions.
inline constexpr std::size_t blend_points = 256;
inline constexpr std::size_t points_in_a_plane = 64;
/// The values that an expression of a playing state may hold at once.
inline constexpr std::size_t playback_nesting = 32;
/// Of all clips together.
inline constexpr std::size_t frames = 1'000'000;
/// A tick that passes more loops than this raises the events of only so many, the last.
inline constexpr std::size_t raised_loops = 1000;
inline constexpr std::size_t controller_bytes = std::size_t{64} << 20U;
/// Errors listed for one input; one more line says that the list was cut.
inline constexpr std::size_t diagnostics = 200;

}  // namespace flinch::limits
