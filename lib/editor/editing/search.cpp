#include "editor/editing/search.hpp"

#include "base/utf8.hpp"
#include "editor/editing/elements.hpp"
#include "editor/editing/merged_model.hpp"
#include "editor/editing/references.hpp"
#include "editor/editing/summary.hpp"

namespace flinch::ui {
namespace {

class UseFinder {
 public:
  UseFinder(const Model& model, const std::function<void(const Use&)>& visit) : tree_(model), visit_(visit) {}

  void text(Selection user, Role role, const model::Text& text) {
    using enum Selection::Kind;
    is_included_ = origin_of(text) == Origin::part;
    if (text.empty()) return;
    const Match match{user, role == Role::target ? transition_summary(user) : text.text};
    if (role == Role::target) target(match, text.text, tree_[user.index].layer);
    if (role == Role::clip) add(match, clip, text.text);
    if (role == Role::message) add(match, message, text.text);
    if (role == Role::name && user.kind == event) add(match, event, text.text);
    for (const Mention& mention : mentions_in(role, text.text)) {
      if (mention.kind == Mention::Kind::state) target(match, mention.name, {});
      if (mention.kind == Mention::Kind::event) add(match, event, mention.name);
      if (mention.kind == Mention::Kind::value)
        add(match, mention.field.empty() ? parameter : message, mention.name);
    }
  }

  /// Its type is visited just before, and tells where it was written.
  void fields(Selection user, const std::string& type, const Json& fields) const {
    for (const Json::Member& member : fields.members()) {
      const Match match{user, type + ": " + member.key + ' ' + summary(member.value)};
      add(match, Selection::Kind::parameter, member.value.as_string());
      for (const Json& item : member.value.items()) add(match, Selection::Kind::parameter, item.as_string());
    }
  }

  void constant(Selection user, const model::Constant& constant) const {
    const Match match{user, summary(constant)};
    add(match, Selection::Kind::parameter, constant.value.as_string());
    if (user.is_on_canvas()) target(match, std::string{constant.value.as_string()}, tree_[user.index].layer);
  }

 private:
  [[nodiscard]] std::string transition_summary(Selection user) const {
    return guard_of(tree_[user.index].state->transitions[user.item]);
  }

  void add(const Match& user, Selection::Kind kind, std::string_view name) const {
    if (!name.empty()) visit_({user, kind, std::string{name}, is_included_});
  }

  void target(const Match& user, const std::string& reference, std::optional<StateIndex> layer) const {
    if (const auto state = tree_.resolve(reference, layer))
      add(user, Selection::Kind::state, tree_[*state].path);
  }

  StateTree tree_;
  const std::function<void(const Use&)>& visit_;
  bool is_included_ = false;
};

void add_once(std::vector<Match>& matches, const Match& match) {
  if (matches.empty() || matches.back().element != match.element || matches.back().text != match.text)
    matches.push_back(match);
}

char32_t small_letter(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
  if (within(U'A', U'Z') || (within(0xC0, 0xDE) && code != 0xD7) || within(0x391, 0x3AB) ||
      within(0x410, 0x42F))
    return code + 0x20;
  return within(0x400, 0x40F) ? code + 0x50 : code;
}

}  // namespace

void for_each_use(Model& model, const std::function<void(const Use&)>& visit) {
  UseFinder finder{model, visit};
  walk(model,
       {.text = [&](Selection user, Role role, const model::Text& text) { finder.text(user, role, text); },
        .fields = [&](Selection user, TypeKind, const std::string& type,
                      const Json& fields) { finder.fields(user, type, fields); },
        .constant = [&](Selection user,
                        const model::Constant& constant) { finder.constant(user, constant); }});
}

std::vector<Match> find_uses(Model& model, Selection element) {
  const StateTree tree{model};
  const model::Text* named = name_of(model, tree, element);
  if (named == nullptr) return {};
  const std::string& name = element.kind == Selection::Kind::state ? tree[element.index].path : named->text;
  const bool is_value =
      element.kind == Selection::Kind::constant || element.kind == Selection::Kind::decision;
  std::vector<Match> matches;
  for_each_use(model, [&](const Use& use) {
    if (use.kind == (is_value ? Selection::Kind::parameter : element.kind) && use.name == name &&
        use.user.element != element && !(use.is_included && element.kind == Selection::Kind::constant)) {
      add_once(matches, use.user);
    }
  });
  return matches;
}

std::vector<Match> search(Model& model, const CommentIndex& comments, std::string_view words) {
  const std::string wanted = folded(words);
  std::vector<Match> named;
  std::vector<Match> others;
  const auto offer = [&](std::vector<Match>& matches, Selection element, const std::string& text) {
    if (!wanted.empty() && folded(text).find(wanted) != std::string::npos) add_once(matches, {element, text});
  };
  walk(model, {.text =
                   [&](Selection element, Role role, const model::Text& text) {
                     offer(role == Role::name ? named : others, element, text.text);
                   },
               .fields = [&](Selection element, TypeKind, const std::string&,
                             const Json& fields) { offer(others, element, summary(fields)); },
               .meta = [&](Selection element,
                           const Json& meta) { offer(others, element, summary(without_positions(meta))); },
               .constant =
                   [&](Selection element, const model::Constant& constant) {
                     offer(others, element, summary(constant.value));
                   }});
  for (std::size_t index = 0; index < model.reactions.size(); ++index)
    offer(others, {Selection::Kind::reaction, index}, model.reactions[index].group.value_or(""));
  for (const auto& [element, list] : comments.all()) {
    for (const ShownComment& comment : list) offer(others, element, comment.text);
  }
  for (Match& match : others) {
    const auto is_same = [&](const Match& name) {
      return name.element == match.element && name.text == match.text;
    };
    if (std::ranges::none_of(named, is_same)) named.push_back(std::move(match));
  }
  return named;
}

std::string folded(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const utf8::Character character = utf8::first(text);
    if (character.code != U'\'') utf8::append(result, small_letter(character.code));
    text.remove_prefix(character.bytes);
  }
  return result;
}

}  // namespace flinch::ui
