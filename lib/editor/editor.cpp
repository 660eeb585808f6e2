#include "flinch/ui/editor.hpp"

#include "editor/editing/formerly.hpp"
#include "editor/graph/positions.hpp"
#include "editor/live/player.hpp"
#include "editor/panels/editor_window.hpp"
#include "flinch/analysis.hpp"
#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/reload.hpp"

namespace flinch::ui {
namespace {

/// Whether they differ in more than where their states are drawn.
bool behave_differently(const AnyDefinition& a, const AnyDefinition& b) {
  const auto text_of = [](Model model) {
    model.source.reset();
    model.expansion = {};
    for (const StateIndex layer : StateTree{model}.layers()) clear_positions(model, layer);
    return io::to_text(model);
  };
  return text_of(a.model()) != text_of(b.model()) ||
         text_of(as_written(a.model())) != text_of(as_written(b.model()));
}

/// Keeps the definition if there is one, and gives all that is wrong with it.
template <class Compiled>
Diagnostics keep(Result<Compiled> result, std::optional<Compiled>& kept) {
  Diagnostics diagnostics = result.diagnostics();
  if (!result) return diagnostics;
  for (Diagnostic& warning : analyse(*result)) diagnostics.push_back(std::move(warning));
  kept = *std::move(result);
  return diagnostics;
}

}  // namespace

struct Editor::Parts {
  Parts(Document document, EditorOptions given)
      : options(std::move(given)),
        editor(std::move(document), options.catalog),
        seen_version(editor.document.version()) {
    context.editor = &editor;
    context.present(editor.document.model());
  }

  /// Compiles the document, with the game's bindings if there is a game.
  void check(AnyController* game) {
    const bool edited = std::exchange(seen_version, editor.document.version()) != editor.document.version();
    const bool other_game =
        game != nullptr ? game_definition != game->definition() : game_definition.has_value();
    if (std::exchange(checked_revision, context.revision) == context.revision && !other_game) return;
    // A controller is left as the game made it until there is something new to give it.
    owed_to_game = owed_to_game || edited || editor.document.has_unsaved_changes();
    game_definition = game != nullptr ? std::optional{game->definition()} : std::nullopt;
    for_game.reset();
    for_player.reset();

    const AnyController* running = game != nullptr ? game : player.controller();
    editor.refresh_types();
    editor.problems = find_problems(editor.document.model(), [&](Model model) {
      if (running != nullptr) add_running_names(model, running->definition().model());
      if (game != nullptr) return keep(game->definition().revise(model), for_game);
      return keep(rehearse(model, editor.knows_types() ? &editor.catalog : nullptr), for_player);
    });
  }

  /// Half-typed text may compile and mean something else, so it is not run.
  void deliver(AnyController* game) {
    if (ImGui::GetIO().WantTextInput && (game != nullptr || player.controller() != nullptr)) return;
    // A reload clears the timeline and restarts coroutines, which moving a box should not.
    const auto is_news = [](const AnyController* running, const AnyDefinition& next) {
      return running == nullptr || behave_differently(running->definition(), next);
    };
    if (const auto next = std::exchange(for_player, {}); next && is_news(player.controller(), *next)) {
      editor.report(player.load(*next));
    }
    if (!for_game || !owed_to_game) return;
    owed_to_game = is_news(game, *for_game);
    if (!owed_to_game) return;
    // It fails while a change waits on a coroutine, and is tried again.
    if (!editor.report(reload(*game, *for_game))) return;
    game_definition = std::exchange(for_game, {});
    owed_to_game = false;
  }

  bool begin_window() {
    if (options.fill_viewport) {
      ImGui::SetNextWindowPos(ImGui::GetMainViewport()->WorkPos);
      ImGui::SetNextWindowSize(ImGui::GetMainViewport()->WorkSize);
      ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
      const bool visible = ImGui::Begin(
          options.title.c_str(), nullptr,
          ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings);
      ImGui::PopStyleVar();
      return visible;
    }
    if (window.files.is_asking()) ImGui::SetNextWindowCollapsed(false);
    bool open = true;
    const bool visible = begin_panel(options.title, {em(76), em(44)}, &open);
    if (!open) window.files.close(editor);
    return visible;
  }

  bool show(AnyController* game) {
    check(game);
    deliver(game);
    context.player = game == nullptr ? &player : nullptr;
    AnyController* running = game;
    if (game == nullptr) {
      const Status fault = player.advance(ImGui::GetIO().DeltaTime);
      if (fault != Status::ok) editor.notice = to_string(fault);
      running = player.controller();
    }
    context.live.update(running, *context.model, context.tree, context.revision);

    if (begin_window()) window.show(context);
    ImGui::End();
    if (!window.files.take_closed()) return true;
    // Discarded edits leave the game too.
    check(game);
    deliver(game);
    context.live.detach();
    return false;
  }

  EditorOptions options;
  DocumentEditor editor;
  Player player;
  PanelContext context;
  EditorWindow window;

  std::uint64_t seen_version;
  std::uint64_t checked_revision = 0;
  /// What the game's controller ran when it was last seen.
  std::optional<AnyDefinition> game_definition;
  /// Compiled, and waiting to run.
  std::optional<AnyDefinition> for_game;
  std::optional<Definition<Rehearsal>> for_player;
  bool owed_to_game = false;
};

Editor::Editor(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Editor::Editor(Editor&&) noexcept = default;
Editor& Editor::operator=(Editor&&) noexcept = default;
Editor::~Editor() = default;

Result<Editor> Editor::open(const std::string& path, EditorOptions options) {
  auto document = Document::open(path);
  if (!document) return document.diagnostics();
  return Editor{std::make_unique<Parts>(*std::move(document), std::move(options))};
}

bool Editor::show() { return parts_->show(nullptr); }
bool Editor::show(AnyController& controller) { return parts_->show(&controller); }
void Editor::detach() { parts_->context.live.detach(); }
void Editor::request_close() { parts_->window.files.close(parts_->editor); }
bool Editor::has_unsaved_changes() const { return parts_->editor.document.has_unsaved_changes(); }
bool Editor::is_playing() const { return parts_->context.player == nullptr || parts_->player.playing; }

}  // namespace flinch::ui
