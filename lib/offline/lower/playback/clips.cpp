#include "offline/lower/playback/clips.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/suggest.hpp"
#include "offline/lower/playback/amounts.hpp"
#include "program/numbers.hpp"

namespace flinch::detail {
namespace {

constexpr double tolerance_in_seconds = double{time_tolerance} / Duration::units_per_second;

std::string in_seconds(double seconds) { return syntax::spell(static_cast<float>(seconds)) + " s"; }

/// One end of an event, in seconds.
std::optional<double> moment_of(Compilation& unit, const model::ClipEvent& event, const Clip& clip,
                                std::span<const double> starts, bool is_end) {
  const model::Text& time = is_end ? event.until : event.at;
  const std::optional<std::uint32_t> frame = is_end ? event.until_frame : event.frame;
  const std::string keys = is_end ? R"("until" or "until_frame")" : R"("at" or "frame")";
  const auto refuse = [&](const std::string& cause) {
    unit.error(time.empty() ? event.place : time.place, "the event " + cite(event.name.text) + cause);
    return std::nullopt;
  };
  if (time.empty() == !frame) return refuse(" takes one of " + keys);
  if (frame && starts.empty()) return refuse(" is given a frame, but " + cite(clip.name) + " has none");
  if (frame && *frame >= starts.size() + (is_end ? 1 : 0))
    return refuse(" is past the end of " + cite(clip.name) + ", whose frames are 0 to " +
                  std::to_string(starts.size() - 1));
  if (frame) return *frame < starts.size() ? starts[*frame] : clip.length;
  const std::optional<double> seconds = compile_seconds(unit, time, is_end ? "until" : "at");
  if (seconds > clip.length + tolerance_in_seconds)
    return refuse(" is past the end of " + cite(clip.name) + ", which lasts " + in_seconds(clip.length));
  return seconds > clip.length - tolerance_in_seconds ? clip.length : seconds;
}

}  // namespace

ClipCompiler::ClipCompiler(Compilation& unit) : unit_(unit), program_(unit.program) {
  for (const model::UsedClipFile& file : unit.model.clip_files) {
    if (file.contents.get() == nullptr) {
      unit.error(file.path.place, "the file " + cite(file.path.text) +
                                      " has not been read; use io::load, or io::read_used_files");
      continue;
    }
    for (const ImportedClip& clip : file.contents->clips) imports_[clip.name].push_back({&file, &clip});
  }
  for (const model::Clip& clip : unit.model.clips) {
    if (declare(unit, names_, clip.name, clip.place, "clip", program_.clips.count()))
      add(clip, clip.name.text);
  }
}

std::uint32_t ClipCompiler::find(const model::Text& name) {
  if (!names_.contains(name.text) && imports_.contains(name.text)) {
    names_.emplace(name.text, program_.clips.count());
    add({.name = name, .place = name.place}, name.text);
  }
  if (const auto found = names_.find(name.text); found != names_.end()) return found->second;
  if (unit_.saturated()) return no_index;
  Suggestion nearest{name.text};
  for (const Clip& clip : program_.clips) nearest.consider(clip.name);
  std::string files;
  for (const model::UsedClipFile& file : unit_.model.clip_files) {
    if (file.contents.get() == nullptr) return no_index;
    for (const ImportedClip& clip : file.contents->clips) nearest.consider(clip.name);
    files = " or in " + (files.empty() ? cite(file.path.text) : "\"clip_files\"");
  }
  unit_.error(name.place, "there is no clip " + cite(name.text) + " in \"clips\"" + files + nearest.hint());
  return no_index;
}

const ClipCompiler::Import* ClipCompiler::find_import(const model::Clip& written, bool is_needed) {
  const model::Text& source = written.source.empty() ? written.name : written.source;
  const auto is_allowed = [&](const model::UsedClipFile& file) {
    return written.file.empty() || file.path.text == written.file.text;
  };
  const Import* best = nullptr;
  if (const auto found = imports_.find(source.text); found != imports_.end()) {
    // An includer's files come first, and win.
    for (const Import& other : found->second) {
      if (!is_allowed(*other.file)) continue;
      if (best == nullptr) best = &other;
      if (other.file->path.scope == best->file->path.scope &&
          other.file->contents->path != best->file->contents->path) {
        unit_.error(source.place, "both " + cite(best->file->path.text) + " and " +
                                      cite(other.file->path.text) + " have a clip " + cite(source.text) +
                                      R"(; give it an entry in "clips" whose "file" says which)");
        break;
      }
    }
  }
  if (best != nullptr || (!is_needed && written.file.empty()) || unit_.saturated()) return best;
  Suggestion nearest{source.text};
  std::string searched;
  for (const model::UsedClipFile& file : unit_.model.clip_files) {
    if (file.contents.get() == nullptr) return nullptr;
    if (!is_allowed(file)) continue;
    for (const ImportedClip& clip : file.contents->clips) nearest.consider(clip.name);
    searched = searched.empty() ? cite(file.path.text) : "\"clip_files\"";
  }
  if (searched.empty() && !written.file.empty()) {
    unit_.error(written.file.place, cite(written.file.text) + " is not one of the \"clip_files\"");
  } else if (searched.empty()) {
    unit_.error(written.place, "the clip " + cite(written.name.text) + R"( needs a "length" or "frames")");
  } else {
    unit_.error(source.place, "there is no clip " + cite(source.text) + " in " + searched +
                                  R"( to take a length from)" + nearest.hint());
  }
  return nullptr;
}

std::vector<double> ClipCompiler::durations_of(const model::Clip& written, const ImportedClip* imported) {
  const auto above_zero = [&](const model::Text& text, std::string_view key) {
    const std::optional<double> value = compile_seconds(unit_, text, key);
    if (value == 0.0) unit_.error(text.place, '"' + std::string{key} + "\" must be above 0");
    return value > 0.0 ? *value : 1.0;
  };
  if (written.frame_count.has_value() == written.fps.empty() || written.frame_count == 0U)
    unit_.error(written.place, R"("frames" is a list of times, or a count above 0 that goes with "fps")");
  if (!written.length.empty() && (written.frame_count || !written.frames.empty()))
    unit_.error(written.length.place, R"(a clip has a "length" or "frames", but not both)");
  const std::size_t count = written.frame_count.value_or(0) + written.frames.size() +
                            (imported != nullptr ? imported->durations.size() : 0);
  if (program_.frame_starts.size() + count > limits::frames) {
    unit_.error(written.place,
                "a definition's clips have at most " + std::to_string(limits::frames) + " frames");
    return {};
  }
  std::vector<double> durations;
  if (written.frame_count && !written.fps.empty())
    durations.assign(*written.frame_count, 1 / above_zero(written.fps, "fps"));
  for (const model::Text& frame : written.frames) durations.push_back(above_zero(frame, "frames"));
  if (imported == nullptr || imported->durations.empty()) return durations;
  if (!durations.empty() && durations.size() != imported->durations.size()) {
    unit_.error(written.place, "the clip " + cite(written.name.text) + " has " +
                                   std::to_string(imported->durations.size()) + " frames on its sheet, and " +
                                   std::to_string(durations.size()) + " here");
  }
  return durations.empty() ? imported->durations : durations;
}

void ClipCompiler::add(const model::Clip& written, std::string_view name) {
  const std::size_t errors = unit_.errors.size();
  const bool has_timing = !written.length.empty() || !written.frames.empty() || written.frame_count;
  const Import* import = find_import(written, !has_timing);
  Clip clip{.index = program_.clips.count(),
            .name = name,
            .source = written.source.empty() ? name : written.source.text,
            .meta = written.meta.is_null() ? &program_.no_meta : &written.meta};
  if (import != nullptr) {
    clip.file = import->file->contents.get();
    clip.imported = import->clip;
    clip.length = import->clip->length;
  }
  clip.loop = written.loop.value_or(import != nullptr && import->clip->loop);

  std::vector<double> starts = durations_of(written, clip.imported);
  if (!starts.empty()) clip.length = 0;
  for (double& start : starts) clip.length += std::exchange(start, clip.length);
  if (!written.length.empty()) {
    const double length = compile_seconds(unit_, written.length, "length").value_or(1);
    for (double& start : starts) start *= length / clip.length;
    clip.length = length;
  }
  if (!(clip.length >= 1e-6 && clip.length <= 1e9) && unit_.errors.size() == errors) {
    unit_.error(written.length.empty() ? written.place : written.length.place,
                "the clip " + cite(name) + " lasts " + in_seconds(clip.length) +
                    R"(; give it a "length" from 0.000001 to 1e9)");
  }
  const std::uint32_t first = program_.marks.count();
  if (unit_.errors.size() == errors) add_events(written, clip, starts);
  extents_.push_back({program_.frame_starts.append(starts), {first, program_.marks.count()}});
  program_.clips.push_back(clip);
}

void ClipCompiler::add_events(const model::Clip& written, const Clip& clip, std::span<const double> starts) {
  std::vector<ClipEvent> events;
  for (const model::ClipEvent& event : written.events) {
    const bool lasts = !event.until.empty() || event.until_frame;
    const std::optional<double> at = moment_of(unit_, event, clip, starts, false);
    const std::optional<double> until = lasts ? moment_of(unit_, event, clip, starts, true) : at;
    if (!unit_.check_name(event.name, event.place, "clip's event") || !at || !until) continue;
    if (lasts && *until <= *at)
      unit_.error(event.place, "the event " + cite(event.name.text) + " must end after it begins");
    events.push_back({event.name.text, nullptr, *at, *until, &event.meta});
  }
  std::ranges::stable_sort(events, {}, &ClipEvent::at);
  for (const ClipEvent& event : events) {
    const auto [entry, is_new] = unit_.events.try_emplace(event.name, program_.event_names.count());
    if (is_new) program_.event_names.push_back(event.name);
    program_.marks.push_back({event.at / clip.length, event.until / clip.length, entry->second});
  }
  program_.clip_events.append(events);
}

void ClipCompiler::finish() {
  for (Clip& clip : program_.clips) {
    const Extent& extent = extents_[clip.index];
    clip.frames = program_.frame_starts[extent.frames];
    clip.events = program_.clip_events[extent.marks];
    for (std::uint32_t event = extent.marks.begin; event < extent.marks.end; ++event)
      program_.clip_events[event].clip = &clip;
  }
}

}  // namespace flinch::detail
