#include "editor/editing/keys.hpp"

#include <array>
#include <type_traits>

#include "base/spelling.hpp"
#include "editor/editing/merged_model.hpp"
#include "editor/editing/same.hpp"
#include "editor/editing/summary.hpp"

namespace flinch::ui {
namespace {

template <class Member>
std::string spell_member(const Member& member) {
  if constexpr (std::is_same_v<Member, bool>) {
    return member ? "true" : "";
  } else if constexpr (std::is_arithmetic_v<Member>) {
    return syntax::spell(static_cast<double>(member));
  } else if constexpr (std::is_same_v<Member, std::string>) {
    return member;
  } else if constexpr (std::is_same_v<Member, Value> || std::is_same_v<Member, ParameterType>) {
    return std::string{to_string(member)};
  } else {
    return summary(member);
  }
}

template <class Member>
std::string spell_member(const std::optional<Member>& member) {
  const std::string text = member ? spell_member(*member) : "";
  return member && text.empty() ? "no" : text;
}

bool is_included_item(const model::Text& text) { return origin_of(text) == Origin::part; }
bool is_included_item(const model::Action& action) { return is_included_item(action.type); }
bool is_included_item(const model::Transition& transition) { return is_included_item(transition.when); }
template <class Other>
bool is_included_item(const Other& /*item*/) {
  return false;
}

template <class Other>
bool lists_included_item(const Other& /*member*/) {
  return false;
}
template <class Item>
bool lists_included_item(const std::vector<Item>& items) {
  return std::ranges::any_of(items, [](const Item& item) { return is_included_item(item); });
}

/// Several members make one key where a variant gives them together.
template <class Element, auto... Members>
constexpr Key<Element> key(const char* name,
                           typename Key<Element>::Rule rule = Key<Element>::Rule::replaces) {
  return {name,
          rule,
          [](const Element& a, const Element& b) { return same_in<Members...>(a, b); },
          [](Element& to, const Element& from) { ((to.*Members = from.*Members), ...); },
          [](const Element& element) {
            std::string text;
            for (const std::string& part : {spell_member(element.*Members)...})
              text += (text.empty() || part.empty() ? "" : ", ") + part;
            return text;
          },
          [](const Element& element) { return (lists_included_item(element.*Members) || ...); }};
}

}  // namespace

template <>
std::span<const Key<Model>> keys_of() {
  using It = Model;
  static constexpr std::array keys{
      key<It, &It::queue>("queue"),
      key<It, &It::frame_rate>("frame_rate"),
      key<It, &It::meta>("meta", Key<It>::Rule::merges),
  };
  return keys;
}

template <>
std::span<const Key<model::Constant>> keys_of() {
  using It = model::Constant;
  static constexpr std::array keys{
      key<It, &It::value>("value"),
  };
  return keys;
}

template <>
std::span<const Key<model::Parameter>> keys_of() {
  using It = model::Parameter;
  static constexpr std::array keys{
      key<It, &It::type>("type", Key<It>::Rule::merges),
      key<It, &It::value, &It::value_text>("value"),
      key<It, &It::buffer, &It::buffer_text, &It::latch>("buffer"),
      key<It, &It::values>("values"),
      key<It, &It::formerly>("formerly", Key<It>::Rule::clears),
      key<It, &It::meta>("meta", Key<It>::Rule::merges),
  };
  return keys;
}

template <>
std::span<const Key<model::Decision>> keys_of() {
  using It = model::Decision;
  static constexpr std::array keys{
      key<It, &It::type>("type", Key<It>::Rule::merges),
      key<It, &It::fields>("fields", Key<It>::Rule::merges),
      key<It, &It::meta>("meta", Key<It>::Rule::merges),
  };
  return keys;
}

template <>
std::span<const Key<model::Message>> keys_of() {
  using It = model::Message;
  static constexpr std::array keys{
      key<It, &It::fields>("fields"),
      key<It, &It::meta>("meta", Key<It>::Rule::merges),
  };
  return keys;
}

template <>
std::span<const Key<model::Clip>> keys_of() {
  using It = model::Clip;
  static constexpr std::array keys{
      key<It, &It::length, &It::frames, &It::frame_count, &It::fps>("frames"),
      key<It, &It::loop>("loop"),
      key<It, &It::events>("events", Key<It>::Rule::clears),
      key<It, &It::source>("source"),
      key<It, &It::file>("file"),
      key<It, &It::meta>("meta", Key<It>::Rule::merges),
  };
  return keys;
}

template <>
std::span<const Key<model::Reaction>> keys_of() {
  using It = model::Reaction;
  static constexpr std::array keys{
      key<It, &It::when>("when"),
      key<It, &It::group>("group"),
      key<It, &It::enter>("enter", Key<It>::Rule::clears),
      key<It, &It::run>("do", Key<It>::Rule::clears),
      key<It, &It::exit>("exit", Key<It>::Rule::clears),
      key<It, &It::actions>("actions", Key<It>::Rule::clears),
      key<It, &It::meta>("meta", Key<It>::Rule::merges),
  };
  return keys;
}

template <>
std::span<const Key<model::State>> keys_of() {
  using It = model::State;
  static constexpr std::array keys{
      key<It, &It::include>("include"),
      key<It, &It::with>("with", Key<It>::Rule::merges),
      key<It, &It::initial>("initial"),
      key<It, &It::parallel>("parallel", Key<It>::Rule::clears),
      key<It, &It::instant>("instant", Key<It>::Rule::clears),
      key<It, &It::restart_on_restore>("restart_on_restore", Key<It>::Rule::clears),
      key<It, &It::stack>("stack"),
      key<It, &It::formerly>("formerly", Key<It>::Rule::clears),
      key<It, &It::locked>("locked", Key<It>::Rule::clears),
      key<It, &It::defer>("defer", Key<It>::Rule::clears),
      key<It, &It::play>("play"),
      key<It, &It::speed>("speed"),
      key<It, &It::progress>("progress"),
      key<It, &It::cycle_offset>("cycle_offset"),
      key<It, &It::mirror>("mirror"),
      key<It, &It::fade>("fade"),
      key<It, &It::weight>("weight"),
      key<It, &It::mask>("mask"),
      key<It, &It::outgoing_events>("outgoing_events", Key<It>::Rule::clears),
      key<It, &It::additive>("additive", Key<It>::Rule::clears),
      key<It, &It::sync>("sync"),
      key<It, &It::plays>("plays"),
      key<It, &It::enter>("enter", Key<It>::Rule::clears),
      key<It, &It::run>("do", Key<It>::Rule::clears),
      key<It, &It::exit>("exit", Key<It>::Rule::clears),
      key<It, &It::suspend>("suspend"),
      key<It, &It::resume>("resume"),
      key<It, &It::actions>("actions", Key<It>::Rule::clears),
      key<It, &It::transitions>("transitions", Key<It>::Rule::merges),
      key<It, &It::meta>("meta", Key<It>::Rule::merges),
  };
  return keys;
}

}  // namespace flinch::ui
