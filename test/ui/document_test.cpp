#include <algorithm>
#include <filesystem>
#include "editor/editing/backup.hpp"
#include "editor/editing/clipboard.hpp"
#include "editor/editing/document_editor.hpp"
#include "editor/editing/names.hpp"
#include "editor/editing/search.hpp"
#include "editor/editing/states.hpp"
#include "flinch/analysis.hpp"
#include "flinch/registry.hpp"
#include "flinch/rehearsal.hpp"
#include "helpers.hpp"
#include "io/scratch_folder.hpp"

namespace flinch::ui {
namespace {

const std::string guard = R"({
  "flinch": 1,
  // What the guard knows.
  "parameters": {
    "hp":    {"type": "int", "value": 5},  // of 5
    "alarm": "bool"
  },
  "layers": [{
    "name": "Brain",
    "states": [
      /* At the gate. */
      {"name": "Watch", "transitions": [{"when": "alarm", "to": "Fight"}], "meta": {"sprite": "guard"}},
      {"name": "Fight", "transitions": [{"when": "hp < 2", "to": "Watch"}]}  // to the last
    ]
  }]
}
)";

struct Opened {
  test::ScratchFolder folder;
  std::string path = folder.write("guard.flinch.json", guard);
  DocumentEditor editor{must(Document::open(path)), {}};
  Document& document = editor.document;

  model::Text& condition() { return document.model().layers[0].states[1].transitions[0].when; }

  void type(const char* text) {
    condition().text = text;
    editor.changed(&condition());
    editor.apply({});
  }

  Result<void> rename_to(Selection element, const std::string& name) {
    Result<void> result = editor.queue_rename([=](Model& model) { return rename(model, element, name, {}); });
    editor.apply({});
    return result;
  }

  std::string saved() {
    REQUIRE(document.save(path));
    return must(io::read_file(path));
  }
};

}  // namespace

TEST_CASE_METHOD(Opened, "saving changes only what was edited") {
  CHECK(saved() == guard);
  type("hp < 3");
  CHECK(saved() == test::replace_all(guard, "hp < 2", "hp < 3"));
}

TEST_CASE_METHOD(Opened,
                 "a saved rename keeps comments and meta, and only the former names that a file has had") {
  for (const char* name : {"Stand", "Sentry"}) {
    REQUIRE(rename_to({Kind::state, 1}, name));
  }
  const std::string text = saved();
  for (const char* kept : {"/* At the gate. */", "// of 5", "// to the last", R"("sprite": "guard")"}) {
    CHECK(text.find(kept) != std::string::npos);
  }
  CHECK(joined(state_of(must(io::parse(text)), "Sentry").formerly) == "Watch");

  REQUIRE(rename_to({Kind::state, 1}, "Post"));
  CHECK(joined(state_of(must(io::parse(saved())), "Post").formerly) == "Watch; Sentry");
}

TEST_CASE_METHOD(Opened, "typing in one field is one undo step") {
  type("hp <");
  type("hp < 1");
  editor.end_gesture();
  type("hp < 10");
  document.undo();
  CHECK(condition().text == "hp < 1");
  document.undo();
  CHECK(io::to_text(document.model()) == guard);
  CHECK_FALSE((document.can_undo() || document.has_unsaved_changes()));
  document.redo();
  type("alarm");
  CHECK_FALSE(document.can_redo());
}

TEST_CASE_METHOD(Opened, "undo goes back past a save, and restores the selection") {
  const Selection fight{Kind::state, 2};
  editor.queue_removal({fight});
  CHECK(editor.apply({fight}).empty());
  saved();
  CHECK_FALSE(document.has_unsaved_changes());
  CHECK(document.undo() == fight);
  CHECK(document.has_unsaved_changes());
  CHECK(saved() == guard);
}

TEST_CASE_METHOD(Opened, "a refused edit is no step") {
  CHECK(test::brief(rename_to({Kind::parameter, 0}, "alarm").diagnostics()) ==
        "0:0: The name 'alarm' is taken.");
  CHECK_FALSE(document.can_undo());
}

TEST_CASE_METHOD(Opened, "a change on disk is noticed, and taking it can be undone") {
  type("hp < 3");
  saved();
  CHECK_FALSE(document.changed_on_disk());
  folder.write("guard.flinch.json", "{broken");
  CHECK(document.changed_on_disk());
  REQUIRE(document.reload());
  CHECK(document.raw()->text == "{broken");
  document.undo();
  CHECK(condition().text == "hp < 3");

  folder.write("guard.flinch.json", test::replace_all(guard, "hp < 2", "hp < 4"));
  REQUIRE(document.reload());
  CHECK(condition().text == "hp < 4");
  CHECK_FALSE((document.changed_on_disk() || document.has_unsaved_changes()));
  document.undo();
  CHECK(condition().text == "hp < 3");
}

TEST_CASE_METHOD(Opened, "a failed save loses nothing") {
  type("hp < 3");
  CHECK_FALSE(document.save(folder / "missing/guard.flinch.json"));
  CHECK((document.has_unsaved_changes() && document.path() == path));
}

TEST_CASE("a missing or blank file starts as one layer") {
  const test::ScratchFolder folder;
  for (const std::string& path : {folder / "new.flinch.json", folder.write("blank.flinch.json", "\n")}) {
    Document document = must(Document::open(path));
    CHECK_FALSE(document.has_unsaved_changes());
    REQUIRE(document.save(path));
    CHECK(must(io::load(path)).layers.size() == 1);
  }
}

TEST_CASE_METHOD(Opened, "a file with a mistake in its JSON opens as text, until it is mended") {
  Document broken = must(Document::open(folder.write("broken.flinch.json", guard + '}')));
  REQUIRE(broken.raw());
  CHECK(broken.text() == guard + '}');
  broken.replace_text(guard);
  CHECK_FALSE(broken.raw());
  CHECK(broken.model().layers.at(0).states.size() == 2);
}

TEST_CASE_METHOD(Opened, "a file of another kind is neither opened nor saved over") {
  for (const std::string& text : {std::string{"My notes"}, must(io::read_file("test/ui/enemy.types.json"))}) {
    const std::string other = folder.write("other.json", text);
    CHECK_FALSE(Document::open(other));
    CHECK_FALSE(document.save(other));
    CHECK(must(io::read_file(other)) == text);
  }
}

TEST_CASE_METHOD(Opened, "unsaved work is offered again after a crash, and not after a save") {
  type("hp < 3");
  REQUIRE(Backup{document}.update(document));

  Document again = must(Document::open(path));
  Backup backup{again};
  REQUIRE(backup.found());
  backup.restore(again);
  CHECK(again.text() == document.text());
  CHECK(again.has_unsaved_changes());
  REQUIRE(again.save(path));
  REQUIRE(backup.update(again));
  CHECK_FALSE(std::filesystem::exists(folder / ".guard.flinch.json.unsaved"));
}

TEST_CASE_METHOD(Opened, "comments are found by element, and are written, changed and removed") {
  const auto comment = [&](Selection element, const char* text) {
    REQUIRE(editor.queue_comment(element, 0, text));
    editor.apply({});
    CommentIndex index;
    index.update(document.merged());
    CHECK(index.text_of(element) == text);
    return index;
  };
  const CommentIndex index = comment({Kind::transition, 1, 0}, "Two lines,\nand // \"marks\"");
  CHECK(index.text_of({Kind::state, 1}) == "At the gate.");
  CHECK(index.text_of({Kind::parameter, 0}) == "of 5");
  CHECK(search(document.model(), index, "GATE").at(0).element == Selection{Kind::state, 1});
  comment({Kind::parameter, 0}, "of 6");
  CHECK(saved().find("5},  // of 6\n") != std::string::npos);
  comment({Kind::state, 1}, "");
  CHECK(saved().find("gate") == std::string::npos);
}

TEST_CASE_METHOD(Opened, "a pasted state has its comment, and is one undo step") {
  CommentIndex index;
  index.update(document.merged());
  MergedModel copied = document.merged();
  stow_comments(copied.model, index);
  const std::string text = must(copy_elements(copied, {{Kind::state, 1}}, path));
  editor.queue_paste([&](Model& model) { return must(paste_elements(model, text, 0, path)).elements; });
  const Selections pasted = editor.apply({});
  CHECK(pasted == Selections{{Kind::state, 3}});
  index.update(document.merged());
  CHECK(index.text_of({Kind::state, 3}) == "At the gate.");
  CHECK(io::to_text(document.model().layers[0].states.at(2).meta) == R"({"sprite": "guard"})");
  document.undo();
  CHECK(document.text() == guard);
}

TEST_CASE_METHOD(Opened, "a state that nothing leads to is a problem with a game's own bindings too") {
  const StateIndex added = must(add_state(document.model(), 0));
  const Problems problems = find_problems(
      document.merged(), [](const Model& copy) { return analyse(must(compile(copy, Registry{}))); });
  REQUIRE(problems.size() == 1);
  CHECK(problems[0].element == Selection{Kind::state, added});
  CHECK(problems[0].message.find("unreachable") != std::string::npos);
}

TEST_CASE_METHOD(Opened, "problems are traced to the fields of elements that were never saved") {
  Model& model = document.model();
  const StateIndex added = must(add_state(model, 0));
  REQUIRE(add_transition(model, added, 1));
  model::State& state = model.layers[0].states[2];
  state.transitions[0].when = "alarm && hq > 1";
  state.enter = {"hp = 1", "hp = true"};
  state.actions.push_back({.type = "Walk", .fields = must(io::parse_json(R"({"speed": 99})"))});
  const Catalog catalog{
      {{.kind = TypeKind::action, .name = "Walk", .fields = {{.name = "speed", .max = 10}}}}};
  editor.problems = find_problems(document.merged(),
                                  [&](const Model& copy) { return rehearse(copy, &catalog).diagnostics(); });

  CHECK(std::ranges::count(editor.problems, Severity::error, &Problem::severity) == 3);
  const Problem* misspelt = editor.problem_at(&state.transitions[0].when);
  REQUIRE(misspelt != nullptr);
  CHECK(misspelt->element == Selection{Kind::transition, added, 0});
  CHECK(misspelt->offset == 9);
  CHECK(misspelt->message.find("'hp'") != std::string::npos);
  CHECK(editor.problem_at(&state.enter[1]) != nullptr);
  CHECK(editor.problem_at(&state.actions[0].fields) != nullptr);
}

}  // namespace flinch::ui
