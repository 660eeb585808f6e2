#pragma once

#include <memory>
#include <optional>
#include <string>

#include "flinch/catalog.hpp"
#include "flinch/fwd.hpp"
#include "flinch/result.hpp"

namespace flinch::ui {

struct EditorOptions {
  /// The game's types, for the palette and for checking. Without them, the palette has those that the file
  /// uses.
  std::optional<Catalog> catalog{};
  /// Names the ImGui window.
  std::string title = "Editor";
  /// Cover the whole viewport, with no title bar.
  bool fill_viewport = false;
};

/// A Dear ImGui window that edits one definition file, and shows all that an `Inspector` does. Link
/// `flinch::ui`.
class Editor {
 public:
  /// A file that does not exist starts empty, and is written by the first save. One that cannot be read as a
  /// definition gives its errors.
  [[nodiscard]] static Result<Editor> open(const std::string& path, EditorOptions options = {});

  Editor(Editor&& other) noexcept;
  Editor& operator=(Editor&& other) noexcept;
  ~Editor();

  /// Call one of these once a frame; `ImGui::SetNextWindowPos` and the like apply. They return false in the
  /// frame that the editor closes, which is after it has asked about unsaved work.
  ///
  /// This one plays the definition itself, with no game code.
  bool show();
  /// Call this one between ticks. Each edit that compiles is reloaded into `controller`, which is recorded as
  /// by `Inspector::show`.
  bool show(AnyController& controller);

  /// Stops recording the game's controller.
  void detach();

  /// As if the user had pressed the window's close button. Keep calling `show` until it returns false.
  void request_close();

  [[nodiscard]] bool has_unsaved_changes() const;
  /// Whether the picture changes with no input. A host may sleep until the next event when it does not.
  [[nodiscard]] bool is_playing() const;

 private:
  struct Parts;
  explicit Editor(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace flinch::ui
