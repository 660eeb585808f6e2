#pragma once

#include <cstddef>
#include <span>

#include "flinch/fwd.hpp"

/// The engine's code that only some definitions need. A baked definition names what it needs, and a game's
/// linker drops the rest.
namespace flinch::detail {

class ByteReader;
struct Features;
struct StageRecord;

using AddFeature = void (*)(Features& features);
void add_actions(Features& features);
void add_deferral(Features& features);
void add_fields(Features& features);
void add_history(Features& features);
void add_instant_states(Features& features);
void add_locks(Features& features);
void add_plane_blends(Features& features);
void add_playback(Features& features);
void add_several_banks(Features& features);
void add_stacks(Features& features);
void add_updates(Features& features);
void add_weighted_targets(Features& features);

using MakeStage = void (*)(Program& program, const StageRecord& record);
template <unsigned Kind>
void make_stage(Program& program, const StageRecord& record);

using ReadJson = const Json& (*)(Program& program, ByteReader& in);
const Json& read_json(Program& program, ByteReader& in);

using ReadClipFiles = void (*)(Program& program, std::span<const std::byte> bytes);
void read_clip_files(Program& program, std::span<const std::byte> bytes);

}  // namespace flinch::detail
