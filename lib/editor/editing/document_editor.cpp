#include "editor/editing/document_editor.hpp"

#include "editor/editing/names.hpp"
#include "editor/editing/used_types.hpp"

namespace flinch::ui {

DocumentEditor::DocumentEditor(Document opened, const std::optional<Catalog>& types)
    : document(std::move(opened)), catalog(types.value_or(Catalog{})), knows_types_(types.has_value()) {}

void DocumentEditor::changed(const void* field) { changed_ = field; }

void DocumentEditor::queue(Edit edit, Focus then) { edits_.emplace_back(std::move(edit), then); }

void DocumentEditor::queue_rename(Selection element, const std::string& name) {
  // First, since it renumbers nothing, and the click that ends the typing may queue an edit that does.
  const Edit edit = [this, element, name](Model& model) -> Result<Selection> {
    if (const auto renamed = rename(model, element, name, catalog); !renamed) return renamed.diagnostics();
    return element;
  };
  edits_.insert(edits_.begin(), {edit, Focus::none});
}

void DocumentEditor::queue_removal(Selection element) {
  queue([element](Model& model) {
    remove(model, element);
    return element.kind == Selection::Kind::transition ? Selection{Selection::Kind::state, element.index}
                                                       : Selection{};
  });
}

Selection DocumentEditor::apply(Selection selected) {
  if (changed_ != nullptr) {
    document.commit(selected, selected, changed_ == gesture_);
    gesture_ = std::exchange(changed_, nullptr);
    notice.clear();
  }
  for (const auto& [edit, then] : std::exchange(edits_, {})) {
    const Result<Selection> result = edit(document.model());
    if (!report(result.diagnostics())) continue;
    document.commit(selected, *result);
    selected = *result;
    focus = then;
    end_gesture();
  }
  return selected;
}

void DocumentEditor::refresh_types() {
  if (!knows_types_) catalog = used_types(document.model());
}

const Problem* DocumentEditor::problem_at(const void* field) const {
  const auto found =
      std::find_if(problems.begin(), problems.end(), [&](const Problem& p) { return p.field == field; });
  return found == problems.end() ? nullptr : &*found;
}

const Problem* DocumentEditor::problem_in(Selection element) const {
  const auto found =
      std::find_if(problems.begin(), problems.end(), [&](const Problem& p) { return p.element == element; });
  return found == problems.end() ? nullptr : &*found;
}

bool DocumentEditor::report(const Result<void>& result) {
  notice = result ? std::string{} : result.diagnostics().front().message;
  return static_cast<bool>(result);
}

}  // namespace flinch::ui
