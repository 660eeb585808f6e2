#include "io/json/original.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace flinch::io {
namespace {

using ByKey = std::unordered_map<std::string_view, const Node*>;

ByKey members_by_key(const Node& object) {
  ByKey members;
  if (object.kind != Node::Kind::object) return members;
  for (const Node& member : object) members.emplace(member.key(), &member);
  return members;
}

bool is_scalar(const Json& value) {
  return value.kind() != Json::Kind::array && value.kind() != Json::Kind::object;
}

}  // namespace

Original::Original(std::string_view text, const Document& document, const Json& meaning)
    : text_(text), document_(&document), facts_(document.root()->extent()), line_starts_{0} {
  for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    line_starts_.push_back(at + 1);
  }
  for (std::size_t index = 0; index < facts_.size(); ++index) {
    const Node* previous = nullptr;
    for (const Node& child : root()[index]) {
      facts_[static_cast<std::size_t>(&child - root())].previous = std::exchange(previous, &child);
    }
  }
  learn(*root(), meaning);
}

void Original::learn(const Node& node, const Json& meaning) {
  facts_[static_cast<std::size_t>(&node - root())].meaning = &meaning;
  for (const Json& item : meaning.items()) {
    if (const Node* origin = at(item.place())) learn(*origin, item);
  }
  if (meaning.members().empty()) return;
  const ByKey by_key = members_by_key(node);
  for (const Json::Member& member : meaning.members()) {
    if (const auto found = by_key.find(member.key); found != by_key.end())
      learn(*found->second, member.value);
  }
}

bool Original::unchanged(const Entry& entry) const {
  if (entry.value == nullptr) return true;
  if (entry.origin == nullptr || entry.recast) return false;
  const Json* meaning = facts(*entry.origin).meaning;
  return meaning != nullptr && *meaning == *entry.value;
}

std::vector<Entry> Original::children(const Entry& parent) const {
  return parent.value->kind() == Json::Kind::array ? items(parent) : members(parent);
}

std::vector<Entry> Original::items(const Entry& parent) const {
  std::vector<Entry> entries;
  std::unordered_set<const Node*> claimed;
  for (const Json& item : parent.value->items()) {
    Entry& entry = entries.emplace_back(Entry{.value = &item});
    const Node* origin = at(item.place());
    if (origin == nullptr || origin->parent() == nullptr || origin->is_member()) continue;
    entry.origin = origin;
    entry.recast = origin->parent()->key() != parent.key;
    claimed.insert(origin);
  }
  if (parent.origin == nullptr) return entries;

  // What has lost its place, such as a retyped effect, stands for the item that followed the one before it.
  const Node* next = parent.origin + 1;
  const Node* end = parent.origin + parent.origin->extent();
  for (Entry& entry : entries) {
    if (entry.origin == nullptr && next != end && !claimed.contains(next) &&
        (is_scalar(*entry.value) || unchanged({.value = entry.value, .origin = next}))) {
      entry.origin = next;
      claimed.insert(next);
    }
    if (entry.origin != nullptr && entry.origin->parent() == parent.origin)
      next = entry.origin + entry.origin->extent();
  }
  return entries;
}

std::vector<Entry> Original::members(const Entry& parent) const {
  std::vector<Entry> entries;
  for (const Json::Member& member : parent.value->members()) entries.push_back({member.key, &member.value});
  if (parent.origin == nullptr) return entries;

  // By place first, which follows a rename, and then by key.
  ByKey unclaimed = members_by_key(*parent.origin);
  for (Entry& entry : entries) {
    const Node* origin = at(entry.value->place());
    if (origin != nullptr && origin->parent() == parent.origin && unclaimed.erase(origin->key()) != 0)
      entry.origin = origin;
  }
  for (Entry& entry : entries) {
    const auto found = unclaimed.find(entry.key);
    if (found == unclaimed.end()) continue;
    if (entry.origin == nullptr) entry.origin = found->second;
    unclaimed.erase(found);
  }
  const bool understood = !parent.recast && facts(*parent.origin).meaning != nullptr;
  for (const Node& member : *parent.origin) {
    if (understood && facts(member).meaning == nullptr && unclaimed.erase(member.key()) != 0) {
      entries.push_back({.key = member.key(), .origin = &member});
    }
  }
  keep_order(entries);
  return entries;
}

/// Unless the edit itself reordered them, members stay in the file's order, and a new one follows its
/// neighbour.
void Original::keep_order(std::vector<Entry>& entries) const {
  std::vector<std::pair<std::uint32_t, Entry>> ranked;
  const Json* last_meaning = nullptr;
  std::uint32_t rank = 0;
  for (const Entry& entry : entries) {
    if (entry.origin != nullptr) {
      rank = entry.origin->from;
      const Json* meaning = facts(*entry.origin).meaning;
      if (meaning != nullptr && last_meaning != nullptr && meaning < last_meaning) return;
      if (meaning != nullptr) last_meaning = meaning;
    }
    ranked.emplace_back(rank, entry);
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  for (std::size_t index = 0; index < entries.size(); ++index) entries[index] = ranked[index].second;
}

Surroundings Original::around(const Node& child) const {
  const Node* before = previous(child);
  return surroundings(text_, before != nullptr ? before->to : child.parent()->from + 1, child.key_from,
                      child.to);
}

std::uint32_t Original::key_end(const Node& member) const {
  std::uint32_t at = member.key_from + 1;
  while (text_[at] != '"') at += text_[at] == '\\' ? 2U : 1U;
  return at + 1;
}

std::string_view Original::line(std::size_t offset) const {
  const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  const std::size_t begin = *(next - 1);
  return text_.substr(begin, next == line_starts_.end() ? std::string_view::npos : *next - 1 - begin);
}

}  // namespace flinch::io
