#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/editing/comments.hpp"
#include "editor/editing/document_editor.hpp"
#include "editor/editing/elements.hpp"
#include "editor/live/live_view.hpp"
#include "editor/widgets/colours.hpp"
#include "flinch/ui/editor.hpp"

namespace flinch::ui {

class Player;

/// A question for the user: which file?
struct PathRequest {
  std::string title;
  /// On the button.
  const char* verb = "Open";
  /// The folder to begin in, and the name to offer.
  std::string start{};
  /// The files that are listed. A name that is typed with no dot gets the first.
  std::vector<std::string> suffixes{};
  /// After an error, the question stays open.
  std::function<Result<void>(const std::string& path)> accept{};
};

/// What the panels that show one file share.
struct PanelContext {
  /// What the middle of the window shows.
  enum class View : std::uint8_t { layer, reactions, clips };

  /// Call it whenever the model has changed or moved.
  void present(MergedModel& shown);

  /// These take effect in `end_frame`, so that a field being left is still drawn, and can hand in its text.
  /// With `scroll`, the element is brought into view.
  void select(Selection element, bool scroll = false);
  void select(Selections elements, bool scroll = false);
  /// With Ctrl or Shift held, it joins or leaves the selection.
  void click(Selection element);
  void end_frame();

  /// At once.
  void set_selection(Selections elements);
  [[nodiscard]] bool is_selected(Selection element) const;

  [[nodiscard]] std::string describe(Selection element) const { return ui::describe(*model, tree, element); }
  /// The element's first problem. There are none in an inspector.
  [[nodiscard]] const Problem* problem_in(Selection element) const;

  /// The document, or in an inspector what the controller was compiled from.
  MergedModel* merged = nullptr;
  Model* model = nullptr;
  StateTree tree;
  CommentIndex comments;
  /// Counts the calls of `present`.
  std::uint64_t revision = 0;

  Selections selection;
  /// The last of those, or none.
  Selection selected;
  View view = View::layer;
  /// The layer on the canvas, if there is one.
  std::optional<StateIndex> layer;
  bool reveal = false;

  LiveView live;
  /// These two are null in an inspector.
  DocumentEditor* editor = nullptr;
  const EditorOptions* options = nullptr;
  /// Null unless the editor plays this file itself.
  Player* player = nullptr;

  /// For the window to take up.
  std::string file_to_open;
  std::optional<PathRequest> path_request;

 private:
  std::optional<Selections> next_;
  bool scrolls_ = false;
  std::size_t layer_rank_ = 0;
};

/// A line of a list that selects the element. It is coloured for a problem, faint if it is inherited as it
/// is, and has the element's comment as a tooltip.
void element_item(PanelContext& context, Selection element, std::string_view note = {}, float width = 0);

}  // namespace flinch::ui
