#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "flinch/catalog.hpp"
#include "flinch/fwd.hpp"
#include "flinch/playback.hpp"
#include "flinch/result.hpp"
#include "flinch/ui/history.hpp"

namespace flinch::ui {

/// One frame of a sprite.
struct Picture {
  int width = 0;
  int height = 0;
  /// Red, green, blue and alpha, row by row from the top.
  std::vector<std::uint8_t> rgba{};
};

/// Something of the game's that a clip's `source` can name.
struct ClipSource {
  std::string name{};
  std::size_t frames = 1;
};

/// Any of these may be left out.
struct EditorOptions {
  /// The game's types, for the palette and for checking. Without them, the palette has those that the file
  /// uses.
  std::optional<Catalog> catalog{};
  /// Names the ImGui window.
  std::string title = "Editor";
  /// Cover the whole viewport, with no title bar.
  bool fill_viewport = false;
  /// A file in which to keep the list of recent files from one run to the next.
  std::string recent_list{};

  /// The game's own checks, such as whether its art has what a definition names. Make each diagnostic with
  /// `diagnose(definition.model(), ...)`, and it is shown at its place. None of them keeps an edit from
  /// running.
  std::function<Diagnostics(const AnyDefinition& definition)> check{};
  /// Offered when a clip is added.
  std::function<std::vector<ClipSource>()> clip_sources{};
  /// For the preview of a clip. An empty picture shows nothing.
  std::function<Picture(const Clip& clip, std::size_t frame)> picture{};
  /// Draws the game into a pane of the editor, which is the current ImGui window.
  std::function<void()> show_game{};
  /// Called when an edit is ready to run, in place of reloading the controller. The game then loads its files
  /// again through `Editor::read`, and reloads every agent that they concern.
  std::function<void()> on_edit{};
};

/// A Dear ImGui window that edits definition files, and shows all that an `Inspector` does. Link
/// `flinch::ui`.
class Editor {
 public:
  /// A file that does not exist starts empty, and is written by the first save. One with a mistake in its
  /// JSON opens as text. One that cannot be read, or is of another kind, is an error.
  [[nodiscard]] static Result<Editor> open(const std::string& path, EditorOptions options = {});

  Editor(Editor&& other) noexcept;
  Editor& operator=(Editor&& other) noexcept;
  ~Editor();

  /// Call one of these once a frame; `ImGui::SetNextWindowPos` and the like apply. They return false in the
  /// frame that the editor closes, which is after it has asked about unsaved work.
  ///
  /// This one plays the definition itself, with no game code.
  bool show();
  /// Call this one between ticks. `controller` runs the file that was given to `open` or to `switch_to`, and
  /// each finished edit that compiles is reloaded into it. It is recorded as by `Inspector::show`.
  bool show(AnyController& controller);
  /// The same, with the ticks that `history` has. That is attached to `controller` if it is not yet.
  bool show(AnyController& controller, History& history);

  /// Shows that file, as the one which the next controller runs. The others stay open.
  Result<void> switch_to(const std::string& path);
  /// Of the file on show.
  [[nodiscard]] const std::string& path() const;

  /// An `io::FileReader` that gives an open file's edits as far as they are ready to run.
  [[nodiscard]] Result<std::string> read(const std::string& path) const;

  /// Call it when the editor is hidden. It stops its own recording, and backs up what is unsaved.
  void detach();

  /// As if the user had pressed the window's close button. Keep calling `show` until it returns false.
  void request_close();

  /// Text that is still in a field counts.
  [[nodiscard]] bool has_unsaved_changes() const;
  /// Whether the picture changes with no input. A host may sleep for up to a second when it does not.
  [[nodiscard]] bool is_playing() const;

 private:
  struct Parts;
  explicit Editor(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace flinch::ui
