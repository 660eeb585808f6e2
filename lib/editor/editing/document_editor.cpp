#include "editor/editing/document_editor.hpp"

#include <utility>

#include "editor/editing/clipboard.hpp"
#include "editor/editing/comments.hpp"
#include "editor/editing/names.hpp"
#include "editor/editing/used_types.hpp"

namespace flinch::ui {
namespace {

Selection last_of(const Selections& elements) { return elements.empty() ? Selection{} : elements.back(); }

}  // namespace

DocumentEditor::DocumentEditor(Document opened, const std::optional<Catalog>& types)
    : document(std::move(opened)), catalog(types.value_or(Catalog{})), knows_types_(types.has_value()) {}

Result<void> DocumentEditor::commit(const GroupEdit& edit, Selections& selected) {
  const Result<Selections> result = edit(document.model());
  if (!result) return result.diagnostics();
  // Merging may put what is new elsewhere in its list.
  const Model edited = document.model();
  if (auto committed = document.commit(last_of(selected), last_of(*result)); !committed) return committed;
  selected = find_again(edited, *result, document.model());
  return {};
}

Result<void> DocumentEditor::rewrite(const Rewrite& change, Selections& selected) {
  Result<Model> written = change(document.written());
  if (!written) return written.diagnostics();
  const Model before = document.model();
  document.replace(*std::move(written), last_of(selected));
  selected = find_again(before, selected, document.model());
  return {};
}

void DocumentEditor::queue(Edit edit, Focus then) {
  queue_group(
      [edit = std::move(edit)](Model& model) -> Result<Selections> {
        const Result<Selection> result = edit(model);
        if (!result) return result.diagnostics();
        return Selections{*result};
      },
      then);
}

void DocumentEditor::queue_group(GroupEdit edit, Focus then) {
  steps_.emplace_back([this, edit = std::move(edit), then](Selections& selected) {
    Result<void> result = commit(edit, selected);
    if (result) focus = then;
    return result;
  });
}

void DocumentEditor::queue_paste(GroupEdit paste) {
  steps_.emplace_back([this, paste = std::move(paste)](Selections& selected) -> Result<void> {
    std::map<Selection, std::string> comments;
    Model edited;
    const auto paste_plainly = [&](Model& model) {
      Result<Selections> pasted = paste(model);
      comments = take_stowed_comments(model);
      edited = model;
      return pasted;
    };
    if (auto committed = commit(paste_plainly, selected); !committed || comments.empty()) return committed;
    Model written = document.written();
    for (const auto& [element, text] : comments) {
      Result<Model> next =
          with_comment(written, last_of(find_again(edited, {element}, document.model())), 0, text);
      if (!next) return next.diagnostics();
      written = *std::move(next);
    }
    document.replace(std::move(written), last_of(selected), true);
    return {};
  });
}

void DocumentEditor::queue_rewrite(Rewrite change) {
  steps_.emplace_back(
      [this, change = std::move(change)](Selections& selected) { return rewrite(change, selected); });
}

void DocumentEditor::queue_removal(Selections elements) {
  queue([elements = std::move(elements)](Model& model) -> Result<Selection> {
    if (const auto removed = remove(model, elements); !removed) return removed.diagnostics();
    const Selection last = last_of(elements);
    if (last.kind == Selection::Kind::event) return Selection{Selection::Kind::clip, last.index};
    return last.kind == Selection::Kind::transition ? Selection{Selection::Kind::state, last.index}
                                                    : Selection{};
  });
}

Result<void> DocumentEditor::queue_rename(const std::function<Result<void>(Model&)>& rename) {
  Model trial = document.model();
  if (auto renamed = rename(trial); !renamed) return renamed;
  steps_.insert(steps_.begin(), [this, rename](Selections& selected) {
    return commit(
        [&](Model& model) -> Result<Selections> {
          if (const auto renamed = rename(model); !renamed) return renamed.diagnostics();
          return selected;
        },
        selected);
  });
  return {};
}

Result<void> DocumentEditor::queue_comment(Selection element, std::size_t rank, const std::string& text) {
  const Rewrite change = [=](const Model& written) { return with_comment(written, element, rank, text); };
  if (const Result<Model> trial = change(document.written()); !trial) return trial.diagnostics();
  steps_.insert(steps_.begin(), [this, change](Selections& selected) { return rewrite(change, selected); });
  return {};
}

Selections DocumentEditor::apply(Selections selected) {
  if (changed_ != nullptr) {
    report(document.commit(last_of(selected), last_of(selected),
                           changed_ == gesture_ ? Document::Change::same_field : Document::Change::field));
    gesture_ = std::exchange(changed_, nullptr);
  }
  for (const Step& step : std::exchange(steps_, {})) {
    report(step(selected));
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
  if (!result) notice = problem_of(result.diagnostics().front()).message;
  return static_cast<bool>(result);
}

}  // namespace flinch::ui
