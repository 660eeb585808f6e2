#include "editor/editing/problems.hpp"

#include <algorithm>
#include <tuple>

#include "editor/editing/elements.hpp"
#include "editor/editing/own_part.hpp"
#include "editor/editing/paths.hpp"
#include "editor/editing/walk.hpp"

namespace flinch::ui {
namespace {

/// Calls `next(element, field)` for everything that has a place, and with `assign`, gives it the result.
void visit_places(Model& model, bool assign, const std::function<Place(Selection, const void*)>& next) {
  const auto plain = [&](Selection element, Place& place, const void* field) {
    const Place given = next(element, field);
    if (assign) place = given;
  };
  const auto json = [&](Selection element, Json& value) {
    const Place given = next(element, &value);
    if (assign) value = with_place(value, given);
  };
  walk(model,
       {.text = [&](Selection element, Role, model::Text& text) { plain(element, text.place, &text); },
        .fields = [&](Selection element, TypeKind, const std::string&,
                      Json& fields) { json(element, fields); },
        .meta = json,
        .constant = [&](Selection element, model::Constant& constant) { json(element, constant.value); },
        .place = [&](Selection element, Place& place) { plain(element, place, nullptr); }});
}

/// In place of the warning that such a condition can never hold.
void add_drafts(const Model& model, Problems& problems) {
  const auto add = [&](Selection element, const model::Text& when, bool has_else) {
    if (when.text != draft_condition || is_inherited(when)) return;
    std::erase_if(problems, [&](const Problem& problem) {
      return problem.element == element && problem.severity == Severity::warning;
    });
    problems.push_back({has_else ? Severity::error : Severity::warning,
                        has_else ? "it has no condition yet, so it would always take its else"
                                 : "it has no condition yet, so it does not run",
                        element, &when});
  };
  for (std::size_t index = 0; index < model.reactions.size(); ++index)
    add({Selection::Kind::reaction, index}, model.reactions[index].when, false);
  const StateTree tree{model};
  for (StateIndex state = 0; state < tree.size(); ++state) {
    const std::vector<model::Transition>& transitions = tree[state].state->transitions;
    for (std::size_t index = 0; index < transitions.size(); ++index) {
      add({Selection::Kind::transition, state, index}, transitions[index].when,
          !transitions[index].otherwise.empty());
    }
  }
}

}  // namespace

Json with_place(const Json& json, Place place) {
  std::vector<Json> items;
  for (const Json& item : json.items()) items.push_back(with_place(item, place));
  std::vector<Json::Member> members;
  for (const Json::Member& member : json.members())
    members.push_back({member.key, with_place(member.value, place), place});
  Json result = !items.empty()     ? Json::array(std::move(items))
                : !members.empty() ? Json::object(std::move(members))
                                   : json;
  result.set_place(place);
  return result;
}

Problem problem_of(const Diagnostic& diagnostic) {
  const std::string line = diagnostic.line == 0 ? "" : ':' + std::to_string(diagnostic.line);
  return {.severity = diagnostic.severity,
          .message =
              (diagnostic.file.empty() ? "" : file_name(diagnostic.file) + line + ": ") + diagnostic.message,
          .file = diagnostic.file};
}

Problems find_problems(MergedModel& merged, const std::function<Diagnostics(Model)>& compile) {
  // A place in the copy is an index into `sites`.
  std::vector<std::pair<Selection, const void*>> sites;
  visit_places(merged.model, false, [&](Selection element, const void* field) {
    sites.emplace_back(element, field);
    return Place::none;
  });
  Model copy = merged.model;
  visit_places(copy, true, [count = 0U](Selection, const void*) mutable { return Place{count++}; });
  // It must still come from a file: of one that does not, the warnings assume that C++ drives it.
  const std::string path = copy.source ? copy.source->name() : "";
  copy.source = Source{path, ""};

  Result<Model> own = own_part(std::move(copy), merged.inheritance);
  Problems problems;
  for (const Diagnostic& diagnostic : own ? compile(*std::move(own)) : own.diagnostics()) {
    Problem& problem = problems.emplace_back(
        diagnostic.file == path ? Problem{diagnostic.severity, diagnostic.message} : problem_of(diagnostic));
    problem.offset = diagnostic.offset;
    if (const auto site = static_cast<std::size_t>(diagnostic.place); site < sites.size())
      std::tie(problem.element, problem.field) = sites[site];
  }
  add_drafts(merged.model, problems);
  std::stable_partition(problems.begin(), problems.end(),
                        [](const Problem& p) { return p.severity == Severity::error; });
  return problems;
}

}  // namespace flinch::ui
