#include <functional>

#include "editor/editing/states.hpp"
#include "editor/panels/canvas.hpp"
#include "flinch/controller.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/ui/editor.hpp"
#include "flinch/ui/inspector.hpp"
#include "helpers.hpp"
#include "io/scratch_folder.hpp"
#include "support/random_model.hpp"

namespace flinch::ui {
namespace {

const std::string enemy = R"j({"flinch": 1,
  "parameters": {"hp": {"type": "int", "value": 5}, "100% ##odd": "trigger", "pace": "float"},
  "decisions": {"sees": {"type": "SeesPlayer"}},
  "messages": {"hit": {"fields": {"damage": "int"}}},
  "reactions": [{"name": "Limp", "when": "hp < 3 && !sees", "do": ["pace = 1"]}],
  "layers": [{"name": "Brain", "states": [
    {"name": "Patrol", "actions": [{"type": "Patrol", "waypoints": [1, 2]}], "meta": {"position": [0, 0]},
     "transitions": [{"when": "sees", "to": "Chase"}, {"when": "hp < 2", "to": "Flee"}]},
    {"name": "Chase", "meta": {"position": [300, 0]}},
    {"name": "Flee", "meta": {"position": [300, 200]}}]}]}
)j";

/// Dear ImGui with no renderer, and a simulated mouse and keyboard.
class Screen {
 public:
  Screen() {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {1280, 720};
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if IMGUI_VERSION_NUM < 19200
    io.Fonts->Build();
#else
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    io.ConfigInputTrickleEventQueue = false;
#endif
#if IMGUI_VERSION_NUM < 18700
    for (int key = 0; key < ImGuiKey_COUNT; ++key) io.KeyMap[key] = code(key);
#endif
  }
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen() { ImGui::DestroyContext(context_); }

  std::function<void()> draw;

  void frames(int count = 1, float seconds = 1 / 60.F) {
    for (; count > 0; --count) {
      ImGui::GetIO().DeltaTime = seconds;
      ImGui::NewFrame();
      draw();
      ImGui::Render();
    }
  }

  void drag(Point from, Point to, int button = 0) {
    for (const auto& [at, down] : {std::pair{from, false}, {from, true}, {to, true}, {to, false}}) {
#if IMGUI_VERSION_NUM < 18700
      ImGui::GetIO().MousePos = im(at);
      ImGui::GetIO().MouseDown[button] = down;
#else
      ImGui::GetIO().AddMousePosEvent(at.x, at.y);
      ImGui::GetIO().AddMouseButtonEvent(button, down);
#endif
      frames();
    }
  }

  /// A capital letter, or an `ImGuiKey` that is not a letter.
  void press(int key, bool control = false) {
    for (const bool down : {true, false}) {
#if IMGUI_VERSION_NUM < 18700
      ImGui::GetIO().KeysDown[code(key)] = down;
      ImGui::GetIO().KeyCtrl = control && down;
#else
      ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control && down);
      ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(key <= 'Z' ? ImGuiKey_A + key - 'A' : key), down);
#endif
      frames();
    }
  }

  void type(const char* text) {
    frames(3);
    ImGui::GetIO().AddInputCharactersUTF8(text);
    frames();
  }

 private:
  [[maybe_unused]] static int code(int key) { return key == ImGuiKey_A ? 'A' : key; }

  ImGuiContext* context_ = ImGui::CreateContext();
};

struct Files : Screen {
  test::ScratchFolder folder;
  std::string path = folder.write("enemy.flinch.json", enemy);
  Catalog catalog = must(io::load_catalog("test/ui/enemy.types.json"));

  [[nodiscard]] Editor open() const {
    return must(Editor::open(path, {.catalog = catalog, .fill_viewport = true}));
  }

  /// Adds a state where the editor's canvas is empty.
  void add_state(const char* name, bool confirm = true) {
    frames(3);
    drag({400, 440}, {400, 440});
    drag({400, 440}, {400, 440});
    type(name);
    if (confirm) press(ImGuiKey_Enter);
    frames(2);
  }
};

/// A canvas that fills the screen.
struct Board : Files {
  Board() {
    context.editor = &editor;
    context.options = &options;
    context.present(editor.document.merged());
    draw = [this] {
      ImGui::SetNextWindowPos({});
      ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
      ImGui::Begin("board", nullptr, ImGuiWindowFlags_NoDecoration);
      canvas.show(context);
      camera = canvas.camera();
      scene = canvas.scene(context);
      ImGui::End();
      const Selections selection = editor.apply(context.selection);
      context.present(editor.document.merged());
      context.set_selection(selection);
      context.end_frame();
    };
    frames(2);
  }

  Point title(StateIndex state) const { return camera.to_screen(scene.card(state).title_box().centre()); }
  Point row(std::size_t index) const { return camera.to_screen(scene.card(1).row_box(index).centre()); }
  const model::State& state(const char* name) { return state_of(editor.document.model(), name); }

  DocumentEditor editor{must(Document::open(path)), catalog};
  EditorOptions options;
  PanelContext context;
  Canvas canvas;
  Scene scene;
  Camera camera;
};

}  // namespace

TEST_CASE_METHOD(Board, "gestures on the canvas") {
  SECTION("a click selects") {
    drag(row(2), row(2));
    CHECK(context.selected == Selection{Kind::transition, 1, 1});
    CHECK_FALSE(editor.document.can_undo());
  }
  SECTION("from too far out to see rows, a click selects their state") {
    const Point at = row(2);
    drag(at, at, 2);
    ImGui::GetIO().MouseWheel = -7;
    drag(at, at);
    CHECK(context.selected == Selection{Kind::state, 1});
  }
  SECTION("a title moves its state") {
    drag(title(3), title(3) + Point{50, 30});
    CHECK(io::to_text(state("Flee").meta) == R"({"position": [350, 230]})");
  }
  SECTION("a box selects several, which move together") {
    const Point beyond = camera.to_screen(scene.card(3).box.max + Point{10, 10});
    drag(beyond, title(2));
    CHECK(context.selection.size() == 2);
    drag(title(3), title(3) + Point{50, 30});
    CHECK(io::to_text(state("Chase").meta) == R"({"position": [350, 30]})");
  }
  SECTION("a title let go on a state nests") {
    drag(title(3), title(2));
    CHECK(state("Chase").states.at(0).name.text == "Flee");
  }
  SECTION("the knob makes a transition") {
    drag(title(2) + Point{scene.card(2).box.size().x / 2, 0}, title(3));
    CHECK(state("Chase").transitions.at(0).target.text == "Flee");
  }
  SECTION("a row let go on another reorders") {
    drag(row(2), row(1));
    CHECK(state("Patrol").transitions.at(0).when.text == "hp < 2");
  }
  SECTION("a row let go on a state goes there") {
    drag(row(1), title(3));
    CHECK(state("Patrol").transitions.at(0).target.text == "Flee");
  }
}

TEST_CASE_METHOD(Files, "the editor reloads a game's controller on each edit and undo") {
  Rehearsal rehearsal;
  ReactionController controller{must(rehearse(must(io::load(path))))};
  controller.set("hp", 1);
  controller.tick(rehearsal, 0.01);
  Editor editor = open();
  draw = [&] { editor.show(controller); };
  add_state("Hide");
  CHECK(controller.definition().state("Hide"));
  CHECK(controller.is_active("Flee"));
  press('Z', true);
  press('Z', true);
  CHECK(controller.definition().states().size() == 4);
  CHECK(controller.get<std::int32_t>("hp") == 1);
}

TEST_CASE_METHOD(Files, "the editor asks before it loses work") {
  Editor editor = open();
  bool open = true;
  draw = [&] { open = open && editor.show(); };
  add_state("Hide");
  REQUIRE(editor.has_unsaved_changes());

  SECTION("on closing") {
    editor.request_close();
    frames(3);
    CHECK(open);
    press(ImGuiKey_Enter);
    CHECK_FALSE(open);
    CHECK(StateTree{must(io::load(path))}.resolve("Hide"));
  }
  SECTION("on saving over another program's change") {
    folder.write("enemy.flinch.json", enemy + "// theirs");
    frames(2, 1);
    press('S', true);
    press(ImGuiKey_Escape);
    CHECK(must(io::read_file(path)) == enemy + "// theirs");
    CHECK(editor.has_unsaved_changes());
  }
}

TEST_CASE_METHOD(Files, "whatever is clicked, dragged and typed can be undone") {
  test::Random random{GENERATE(1U, 7U)};
  Editor editor = open();
  draw = [&] { editor.show(); };
  add_state("Hide");
  const auto somewhere = [&] {
    return Point{static_cast<float>(random.below(1280)), static_cast<float>(random.between(40, 560))};
  };
  const std::vector<int> keys{ImGuiKey_Enter,  ImGuiKey_Tab,   ImGuiKey_Delete,
                              ImGuiKey_Escape, ImGuiKey_Space, 'T'};
  for (int gesture = 0; gesture < 250; ++gesture) {
    const Point at = somewhere();
    const Point to = random.chance(70) ? at : somewhere();
    drag(at, to, random.chance(10) ? 1 : 0);
    if (ImGui::GetIO().WantTextInput) type(random.chance(50) ? "h" : "%s'");
    if (random.chance(25)) press(random.pick(keys));
  }
  REQUIRE(editor.has_unsaved_changes());
  // A dialog, a menu or a field may still have the keyboard.
  press(ImGuiKey_Escape);
  drag({1200, 10}, {1200, 10});
  drag({1200, 10}, {1200, 10});
  for (int step = 0; step < 250 && editor.has_unsaved_changes(); ++step) press('Z', true);
  press('S', true);
  CHECK_FALSE(editor.has_unsaved_changes());
  CHECK(must(io::read_file(path)) == enemy);
}

TEST_CASE_METHOD(Files, "text that is still in a field is saved on closing") {
  Editor editor = open();
  bool open = true;
  draw = [&] { open = open && editor.show(); };
  add_state("Hide", false);
  editor.request_close();
  frames(5);
  press(ImGuiKey_Enter);
  CHECK_FALSE(open);
  CHECK(StateTree{must(io::load(path))}.resolve("Hide"));
}

TEST_CASE_METHOD(Files, "a copy is pasted into another file") {
  Editor editor = open();
  draw = [&] { editor.show(); };
  add_state("Hide");
  press('C', true);
  const std::string other = folder / "other.flinch.json";
  REQUIRE(editor.switch_to(other));
  frames(3);
  press('V', true);
  press('D', true);
  press('S', true);
  const Model pasted = must(io::load(other));
  CHECK(pasted.layers.at(0).states.size() == 2);
  CHECK(StateTree{pasted}.resolve("Hide"));
}

TEST_CASE_METHOD(Screen, "the inspector outlives the controllers that it shows, and changes none") {
  Inspector inspector;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const auto definition = must(rehearse(test::random_model(seed, {})));
    Rehearsal rehearsal;
    ReactionController shown{definition};
    ReactionController unseen{definition};
    draw = [&] { inspector.show(shown); };
    for (int tick = 0; tick < 8; ++tick) {
      frames();
      shown.tick(rehearsal, 0.05);
      unseen.tick(rehearsal, 0.05);
    }
    CHECK(ImGui::GetDrawData()->TotalVtxCount > 1000);
    for (const State& state : definition.states()) CHECK(shown.is_active(state) == unseen.is_active(state));
  }
}

}  // namespace flinch::ui
