#include "flinch/ui/editor.hpp"

#include "editor/editing/formerly.hpp"
#include "editor/editing/paths.hpp"
#include "editor/live/player.hpp"
#include "editor/panels/editor_window.hpp"
#include "flinch/analysis.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/reload.hpp"

namespace flinch::ui {
namespace {

/// Between looks at the disk, and between backups.
constexpr double seconds_between_chores = 0.5;

/// The path of the state in `whole` that includes `part`, an active one if there is any. Empty if there is
/// none, as for a base.
std::string includer_of(OpenFile& whole, const OpenFile& part, const AnyController& controller) {
  const MergedModel& merged = whole.editor.document.merged();
  const StateTree tree{merged.model};
  std::string found;
  for (StateIndex state = 0; state < tree.size(); ++state) {
    const StateBasis* basis = merged.inheritance.basis_of(*tree[state].state);
    if (basis == nullptr || basis->part.empty() || full_path(basis->part) != full_path(part.path())) continue;
    const Result<State> running = controller.definition().state(tree[state].path);
    if (found.empty() || (running && controller.is_active(*running))) found = tree[state].path;
  }
  return found;
}

}  // namespace

struct Editor::Parts {
  explicit Parts(EditorOptions given)
      : options(std::move(given)), workspace(options.catalog, options.recent_list) {}

  /// With the game's bindings for the file that the game runs.
  [[nodiscard]] Result<AnyDefinition> compile(const OpenFile& file, const Model& model) const {
    if (game != nullptr && &file == workspace.running) return game->definition().revise(model);
    const auto rehearsed = rehearse(model, file.editor.knows_types() ? &file.editor.catalog : nullptr);
    if (!rehearsed) return rehearsed.diagnostics();
    return {*rehearsed, rehearsed.diagnostics()};
  }

  void check(OpenFile& file) {
    DocumentEditor& editor = file.editor;
    Document& document = editor.document;
    if (std::exchange(file.checked_revision, document.revision()) == document.revision()) return;
    editor.refresh_types();
    file.compiles = false;
    editor.problems.clear();
    for (const Diagnostic& error : document.raw() ? document.raw()->errors : document.used_file_errors())
      editor.problems.push_back(problem_of(error));
    if (document.raw() || !editor.problems.empty()) return;

    std::size_t harmless_errors = 0;
    editor.problems = find_problems(document.merged(), [&](const Model& model) {
      const Result<AnyDefinition> definition = compile(file, model);
      Diagnostics all = definition.diagnostics();
      if (!definition) return all;
      for (Diagnostic& warning : analyse(*definition)) all.push_back(std::move(warning));
      for (Diagnostic& finding : options.check ? options.check(*definition) : Diagnostics{}) {
        harmless_errors += finding.severity == Severity::error ? 1 : 0;
        all.push_back(std::move(finding));
      }
      return all;
    });
    file.compiles = std::ranges::count(editor.problems, Severity::error, &Problem::severity) ==
                    static_cast<std::ptrdiff_t>(harmless_errors);
  }

  void do_chores() {
    if (ImGui::GetTime() < chores_done_at + seconds_between_chores) return;
    chores_done_at = ImGui::GetTime();
    workspace.back_up();
    if (ImGui::IsAnyItemActive() || window.files.is_asking()) return;
    workspace.follow_disk();
    // What the game found missing may have been added since.
    OpenFile& shown = workspace.current();
    if (options.check && shown.compiles && !shown.editor.problems.empty()) shown.checked_revision = 0;
  }

  /// Playing alone, it plays the file on show, unless that is a part or a base of the one that it has been
  /// playing.
  void choose_running() {
    OpenFile& shown = workspace.current();
    const std::array key{std::uint64_t{shown.id}, shown.editor.document.revision(),
                         std::uint64_t{workspace.running->id}, workspace.running->editor.document.revision()};
    if (std::exchange(chosen_for, key) == key) return;
    shows_running = workspace.running->uses(shown);
    includer.reset();
    if (shows_running || game != nullptr) return;
    workspace.running = &shown;
    shows_running = true;
  }

  void deliver_to_player() {
    OpenFile& file = *workspace.running;
    if (std::exchange(played, file.id) != file.id) {
      player.unload();
      delivered.clear();
    }
    if (!file.settled || delivered == file.meaning) return;
    delivered = file.meaning;
    Model model = *file.settled;
    if (player.controller() != nullptr) add_running_names(model, player.controller()->definition().model());
    const auto definition = rehearse(model, file.editor.knows_types() ? &file.editor.catalog : nullptr);
    if (definition) file.editor.report(player.load(*definition));
  }

  void deliver_to_game(bool has_news) {
    if (options.on_edit) {
      if (has_news) options.on_edit();
      return;
    }
    OpenFile& file = *workspace.running;
    // A controller is left as the game made it until there is something new to give it.
    const bool is_other = std::exchange(game_definition, game->definition()) != game->definition();
    is_owed = is_owed || has_news || (is_other && workspace.has_unsaved_changes());
    if (!is_owed || !file.settled) return;
    is_owed = meaning_of(game->definition().model()) != file.meaning;
    if (!is_owed) return;
    Model model = *file.settled;
    add_running_names(model, game->definition().model());
    const Result<AnyDefinition> definition = game->definition().revise(model);
    // A reload fails while a change waits on a coroutine, and is tried again.
    is_owed = file.editor.report(definition.diagnostics()) && !file.editor.report(reload(*game, *definition));
    game_definition = game->definition();
    if (definition && !is_owed && file.editor.notice.empty()) file.editor.notice = "Reloaded.";
  }

  /// Half-typed text may compile and mean something else, so nothing new runs while `typing`.
  void catch_up(bool typing) {
    const bool has_news = !typing && workspace.settle([this](OpenFile& file) { check(file); });
    if (!typing) workspace.close_files();
    choose_running();
    check(workspace.current());
    game != nullptr ? deliver_to_game(has_news) : deliver_to_player();
  }

  void update_live_view(const RunRecorder* history) {
    PanelContext& context = window.panels().context;
    context.player = game == nullptr ? &player : nullptr;
    if (game == nullptr) {
      const Status fault = player.advance(ImGui::GetIO().DeltaTime);
      if (fault != Status::ok) context.editor->notice = to_string(fault);
    }
    if (game != nullptr && history == nullptr) own_history.attach(*game);
    if (game == nullptr || history != nullptr) own_history.detach();
    AnyController* controller = game != nullptr ? game : player.controller();
    if (controller == nullptr || !shows_running) return context.live.detach();
    if (!includer) {
      includer = workspace.running != &workspace.current()
                     ? includer_of(*workspace.running, workspace.current(), *controller)
                     : "";
    }
    const RunRecorder& run = game == nullptr ? player.run() : history != nullptr ? *history : own_history;
    context.live.update(*controller, run, *context.model, context.tree, context.revision, *includer);
  }

  bool begin_window() {
    if (options.fill_viewport) {
      ImGui::SetNextWindowPos(ImGui::GetMainViewport()->WorkPos);
      ImGui::SetNextWindowSize(ImGui::GetMainViewport()->WorkSize);
      ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
      const bool visible =
          ImGui::Begin(options.title.c_str(), nullptr,
                       ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                           ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoScrollWithMouse);
      ImGui::PopStyleVar();
      return visible;
    }
    if (window.needs_attention()) ImGui::SetNextWindowCollapsed(false);
    bool open = true;
    const bool visible = begin_panel(options.title, {em(76), em(44)}, &open);
    if (!open) window.request_quit();
    return visible;
  }

  bool show(AnyController* controller, const RunRecorder* history) {
    if ((std::exchange(game, controller) == nullptr) != (controller == nullptr))
      workspace.running->checked_revision = 0;
    workspace.keeps_running = game != nullptr;
    do_chores();
    catch_up(ImGui::GetIO().WantTextInput && workspace.running->settled_revision != 0);
    update_live_view(history);
    if (begin_window()) window.show();
    ImGui::End();
    if (!window.files.take_quit()) return true;
    // Discarded edits leave the game too.
    catch_up(false);
    own_history.detach();
    return false;
  }

  EditorOptions options;
  Workspace workspace;
  EditorWindow window{workspace, options};
  double chores_done_at = 0;

  /// For the frame under way.
  AnyController* game = nullptr;
  RunRecorder own_history;
  /// What the game's controller ran when it was last seen, and whether it has an edit to come.
  std::optional<AnyDefinition> game_definition;
  bool is_owed = false;

  Player player;
  /// The id of the file that the player has, and that file's `meaning`.
  std::size_t played = 0;
  std::string delivered;

  /// Whether the file on show is the running one or is used by it, and if it is included there, where.
  bool shows_running = true;
  std::optional<std::string> includer;
  std::array<std::uint64_t, 4> chosen_for{};
};

Editor::Editor(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Editor::Editor(Editor&&) noexcept = default;
Editor& Editor::operator=(Editor&&) noexcept = default;
Editor::~Editor() = default;

Result<Editor> Editor::open(const std::string& path, EditorOptions options) {
  auto parts = std::make_unique<Parts>(std::move(options));
  if (const Result<void> opened = parts->workspace.open(path); !opened) return opened.diagnostics();
  return Editor{std::move(parts)};
}

bool Editor::show() { return parts_->show(nullptr, nullptr); }
bool Editor::show(AnyController& controller) { return parts_->show(&controller, nullptr); }

bool Editor::show(AnyController& controller, History& history) {
  history.attach(controller);
  return parts_->show(&controller, history.recorder_.get());
}

Result<void> Editor::switch_to(const std::string& path) {
  Workspace& workspace = parts_->workspace;
  if (Result<void> opened = workspace.open(path); !opened) return opened;
  workspace.running = &workspace.current();
  workspace.running->checked_revision = 0;
  return {};
}

const std::string& Editor::path() const { return parts_->workspace.current().path(); }
Result<std::string> Editor::read(const std::string& path) const { return parts_->workspace.read(path); }

void Editor::detach() {
  parts_->window.panels().context.live.detach();
  parts_->own_history.detach();
  parts_->workspace.back_up();
}

void Editor::request_close() { parts_->window.request_quit(); }

bool Editor::has_unsaved_changes() const {
  return parts_->workspace.has_unsaved_changes() || parts_->window.has_pending_text();
}

bool Editor::is_playing() const {
  return parts_->workspace.keeps_running || parts_->player.playing || parts_->window.is_animating();
}

}  // namespace flinch::ui
