#include "editor/editing/own_part.hpp"

#include <type_traits>
#include <utility>

#include "base/suggest.hpp"
#include "editor/editing/elements.hpp"
#include "editor/editing/keys.hpp"
#include "editor/editing/same.hpp"
#include "offline/expand/relocate.hpp"

namespace flinch::ui {
namespace {

/// Leaves overrides where the file had them, and its other elements in their new order.
template <class Element>
void keep_file_order(std::vector<Element>& elements, const std::vector<Element>& before) {
  const auto is_own = [](const Element& element) { return !is_inherited(element.name); };
  if (std::ranges::all_of(elements, is_own)) return;
  std::vector<Element> sorted = elements;
  std::ranges::stable_sort(sorted, {}, [&](const Element& element) {
    const Element* found = find_named(before, element.name.text);
    return found != nullptr ? static_cast<std::size_t>(found - before.data()) : before.size();
  });
  auto next = elements.begin();
  for (Element& slot : sorted) {
    if (!is_own(slot)) continue;
    next = std::find_if(next, elements.end(), is_own);
    slot = *next++;
  }
  elements = std::move(sorted);
}

/// Adds a stub with `remove` for each inherited element that has just been deleted. To delete such a stub
/// brings the element back.
template <class Element>
void add_removals(std::vector<Element>& own, const std::vector<std::string>& shown,
                  const std::vector<Element>& inherited, const std::vector<Element>& before) {
  for (const Element& element : inherited) {
    const Element* said = find_named(before, element.name.text);
    if (std::ranges::find(shown, element.name.text) != shown.end() || (said != nullptr && said->remove))
      continue;
    own.push_back({.name = element.name.text, .remove = true});
    set_origin(own.back().name, Origin::base);
  }
}

template <class Element>
std::vector<std::string> names_in(const std::vector<Element>& elements) {
  std::vector<std::string> names;
  for (const Element& element : elements) names.push_back(element.name.text);
  return names;
}

template <class Element>
bool differ(const Element& a, const Element& b) {
  return std::ranges::any_of(keys_of<Element>(), [&](const Key<Element>& key) { return !key.same(a, b); });
}

/// Each of its functions turns a part of a merged model into what the file must say of it.
class Subtraction {
 public:
  /// With `parts_only`, what a base says stays too.
  Subtraction(const Inheritance& inheritance, bool parts_only)
      : from_(inheritance), parts_only_(parts_only) {}

  void file(Model& model) {
    take_exits(model);
    keys(model, from_.inherited, from_.own);
    for_each_list([&](Selection::Kind, auto list) {
      declarations(model.*list, from_.inherited.*list, from_.own.*list);
    });
    states(model.layers, from_.inherited.layers, from_.own.layers);
  }

  /// False if it has nothing to say of an inherited state.
  bool state(model::State& it) {
    if (origin_of(it.name) == Origin::exit)
      refuse("An exit cannot be inside a state, nor in a second layer.");
    const StateBasis* basis = from_.basis_of(it);
    if (basis == nullptr) {
      states(it.states, {}, {});
      return true;
    }
    const model::State& inherited = parts_only_ ? basis->included : basis->inherited;
    const model::State nothing;
    const model::State& before = parts_only_ ? nothing : basis->own;
    if (it.initial.empty() && !inherited.initial.empty() && !it.states.empty() && !it.parallel)
      it.initial = it.states.front().name.text;
    bool says = keys(it, inherited, before);
    std::erase_if(it.with, [&](const model::Constant& given) {
      const auto lists = [&](const model::State& other) {
        const model::Constant* found = find_named(other.with, given.name.text);
        return found != nullptr && same(*found, given);
      };
      return lists(inherited) && !lists(before);
    });
    transitions(it, inherited, before);
    states(it.states, inherited.states, before.states);
    says |= !it.with.empty() || !it.transitions.empty() || it.replaces_transitions || !it.states.empty();
    return says || !is_inherited(it.name);
  }

  Diagnostics errors;

 private:
  void refuse(std::string message) {
    if (errors.empty()) errors.push_back({.message = std::move(message)});
  }

  void refuse_included(const std::string& key) {
    refuse("An included file gives its " + detail::cite(key) + ". Open that file to change it.");
  }

  /// Those that do not merge, and `meta`. False if it has nothing to say of them.
  template <class Element>
  bool keys(Element& it, const Element& inherited, const Element& before) {
    using Rule = typename Key<Element>::Rule;
    const Element nothing;
    bool says = false;
    model::ClearedKeys cleared;
    for (const Key<Element>& key : keys_of<Element>()) {
      if (key.rule == Rule::merges) continue;
      const bool is_given = !key.same(it, nothing);
      if (key.same(it, inherited) && !(is_given && key.same(it, before))) {
        key.copy(it, nothing);
        continue;
      }
      says = true;
      if (key.has_included_item(it)) refuse_included(key.name);
      if (!is_given && key.rule == Rule::clears) cleared.emplace_back(key.name);
      if (!is_given && key.rule != Rule::clears)
        refuse("An inherited " + detail::cite(key.name) + " can be changed, but not left out.");
    }
    if constexpr (requires { it.cleared; }) it.cleared = std::move(cleared);
    if constexpr (requires { it.meta; }) says |= object(it.meta, inherited.meta, before.meta);
    return says;
  }

  bool object(Json& it, const Json& inherited, const Json& before) {
    if (inherited.kind() == Json::Kind::object && (it.is_null() || it.kind() == Json::Kind::object)) {
      for (const Json::Member& member : inherited.members()) {
        Json* value = it.find(member.key);
        if (value == nullptr && !is_position_key(member.key))
          refuse("An inherited " + detail::cite(member.key) + " can be changed, but not left out.");
        if (value != nullptr && !object(*value, member.value, before[member.key])) erase_key(it, member.key);
      }
    } else if (it == inherited && it != before) {
      it = {};
    }
    return !it.is_null();
  }

  void transitions(model::State& it, const model::State& inherited, const model::State& before) {
    std::vector<model::Transition>& all = it.transitions;
    const std::vector<model::Transition>& first = inherited.transitions;
    const bool follows =
        all.size() >= first.size() && std::equal(first.begin(), first.end(), all.begin(),
                                                 [](const auto& a, const auto& b) { return same(a, b); });
    it.replaces_transitions = !follows || (before.replaces_transitions && same(all, before.transitions));
    if (!it.replaces_transitions)
      all.erase(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(first.size()));
    const auto is_included = [](const model::Transition& one) { return origin_of(one.when) == Origin::part; };
    if (std::ranges::any_of(all, is_included)) refuse_included("transitions");
  }

  void states(std::vector<model::State>& list, const std::vector<model::State>& inherited,
              const std::vector<model::State>& before) {
    const std::vector<std::string> shown = inherited.empty() ? std::vector<std::string>{} : names_in(list);
    std::vector<model::State> own;
    for (model::State& child : list) {
      if (child.remove || state(child)) own.push_back(std::move(child));
    }
    add_removals(own, shown, inherited, before);
    keep_file_order(own, before);
    list = std::move(own);
  }

  template <class Element>
  bool declaration(Element& it, const Element& inherited, const Element* said) {
    const Element nothing;
    const Element& before = said != nullptr ? *said : nothing;
    // An includer's declaration stands alone.
    if (origin_of(inherited.name) == Origin::part && !std::is_same_v<Element, model::Reaction>)
      return differ(it, inherited) || (said != nullptr && !differ(it, before));
    if constexpr (std::is_same_v<Element, model::Parameter>) {
      if (it.type != inherited.type) return true;
      it.inherits_type = said == nullptr || said->inherits_type;
    }
    if constexpr (std::is_same_v<Element, model::Decision>) {
      if (!same(it.type, inherited.type)) return true;
      if (before.type.empty()) it.type = {};
      const bool has_fields = object(it.fields, inherited.fields, before.fields);
      return keys(it, inherited, before) || has_fields;
    }
    return keys(it, inherited, before);
  }

  template <class Element>
  void declarations(std::vector<Element>& list, const std::vector<Element>& inherited,
                    const std::vector<Element>& before) {
    if (inherited.empty()) return;
    const std::vector<std::string> shown = names_in(list);
    std::vector<Element> own;
    for (Element& element : list) {
      const Element* known = is_inherited(element.name) ? find_named(inherited, element.name.text) : nullptr;
      if constexpr (requires { element.remove; }) known = element.remove ? nullptr : known;
      if (known == nullptr || declaration(element, *known, find_named(before, element.name.text)))
        own.push_back(std::move(element));
    }
    if constexpr (std::is_same_v<Element, model::Reaction>) add_removals(own, shown, inherited, before);
    keep_file_order(own, before);
    list = std::move(own);
  }

  void take_exits(Model& model) {
    if (model.layers.empty()) return;
    model::State& layer = model.layers.front();
    model.exits.clear();
    Json positions;
    std::erase_if(layer.states, [&](const model::State& card) {
      if (origin_of(card.name) != Origin::exit) return false;
      const model::State bare{.formerly = card.formerly, .meta = card.meta};
      if (differ(card, bare) || !card.states.empty() || !without_positions(card.meta).is_null())
        refuse("An exit has nothing of its own: the file that includes this one says where it leads.");
      model.exits.push_back(card.name);
      if (const Json* position = card.meta.find(position_key)) positions.set(card.name.text, *position);
      return true;
    });
    if (positions.is_null()) erase_key(layer.meta, exit_positions_key);
    if (!positions.is_null()) layer.meta.set(exit_positions_key, std::move(positions));
    if (from_.own.exits.empty() && same(model.exits, from_.inherited.exits)) model.exits.clear();
  }

  const Inheritance& from_;
  bool parts_only_;
};

/// Calls `visit(element, inherited)` if the element inherits anything.
template <class Merged, class Visit>
void with_inherited(Merged& merged, const StateTree& tree, Selection element, const Visit& visit) {
  const Inheritance& from = merged.inheritance;
  if (element.kind == Selection::Kind::none && !merged.model.extends.empty())
    visit(merged.model, from.inherited);
  if (element.kind == Selection::Kind::state) {
    const StateBasis* basis = from.basis_of(*tree[element.index].state);
    if (basis == nullptr || !is_inherited(tree[element.index].state->name)) return;
    if constexpr (std::is_const_v<Merged>) {
      visit(*tree[element.index].state, basis->inherited);
    } else {
      visit(tree.in(merged.model, element.index), basis->inherited);
    }
  }
  if (!element.is_declaration()) return;
  visit_list(element.kind, [&](auto list) {
    auto& it = (merged.model.*list)[element.index];
    const auto* known = is_inherited(it.name) ? find_named(from.inherited.*list, it.name.text) : nullptr;
    if (known != nullptr) visit(it, *known);
  });
}

}  // namespace

Result<Model> own_part(Model merged, const Inheritance& inheritance) {
  Subtraction subtraction{inheritance, false};
  subtraction.file(merged);
  if (!subtraction.errors.empty()) return std::move(subtraction.errors);
  detail::relocate(merged, 0, 0);
  return merged;
}

void drop_included(model::State& state, const Inheritance& inheritance) {
  if (!state.include.empty() && origin_of(state.include) != Origin::part) {
    Subtraction{inheritance, true}.state(state);
    return;
  }
  for (model::State& child : state.states) drop_included(child, inheritance);
}

std::vector<Override> overrides_of(const MergedModel& merged, const StateTree& tree, Selection element) {
  std::vector<Override> found;
  with_inherited(merged, tree, element, [&]<class Element>(const Element& it, const Element& inherited) {
    for (const Key<Element>& key : keys_of<Element>()) {
      if constexpr (requires { it.meta; }) {
        const bool is_meta = key.name == std::string_view{"meta"};
        if (is_meta && without_positions(it.meta) == without_positions(inherited.meta)) continue;
      }
      if (!key.same(it, inherited)) found.push_back({key.name, key.spell(inherited)});
    }
  });
  return found;
}

void revert_key(MergedModel& merged, Selection element, const std::string& name) {
  with_inherited(merged, StateTree{merged.model}, element,
                 [&]<class Element>(Element& it, const Element& inherited) {
                   Json position;
                   if constexpr (requires { it.meta; }) position = it.meta[position_key];
                   for (const Key<Element>& key : keys_of<Element>()) {
                     if (key.name == name) key.copy(it, inherited);
                   }
                   if constexpr (requires { it.meta; }) {
                     if (!position.is_null()) it.meta.set(position_key, std::move(position));
                   }
                 });
}

std::string file_of(const MergedModel& merged, const StateTree& tree, Selection element) {
  Place place = Place::none;
  if (element.kind == Selection::Kind::transition) {
    const model::Transition& transition = tree[element.index].state->transitions[element.item];
    if (is_inherited(transition.when)) place = transition.place;
  }
  with_inherited(merged, tree, element, [&](const auto&, const auto& inherited) {
    if constexpr (std::is_same_v<decltype(inherited), const model::State&>) {
      place = inherited.place;
    } else if constexpr (requires { inherited.name; }) {
      place = inherited.name.place;
    }
  });
  const Inheritance::File* file = merged.inheritance.file_at(place);
  return file != nullptr ? file->source.name() : "";
}

}  // namespace flinch::ui
