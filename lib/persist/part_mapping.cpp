#include <algorithm>
#include <tuple>

#include "persist/hash_index.hpp"
#include "persist/mapping.hpp"

namespace flinch::detail {
namespace {

/// A builder tells the uses of one class apart by a number, as in `Patrol.2`, which another use can shift.
std::string_view unnumbered(const Part& part) {
  const std::size_t last = part.name.find_last_not_of("0123456789");
  const bool numbered =
      part.kind == Part::Kind::action && last != std::string_view::npos && part.name[last] == '.';
  return numbered ? part.name.substr(0, last) : part.name;
}

/// Matches parts in passes, each more lenient than the last.
class PartMatcher {
 public:
  PartMatcher(const SaveSchema& from, const SaveSchema& to, const Mapping& mapping)
      : from_(from),
        to_(to),
        mapping_(mapping),
        successors_(from.parts.size(), no_index),
        taken_(to.parts.size()) {}

  std::vector<std::uint32_t> match() && {
    match_by([](const Part& part) { return hash_text(part.name, hash_word(part.settings, part.code)); });
    match_by([](const Part& part) { return hash_text(part.name, hash_word(part.settings)); });
    match_by(
        [](const Part& part) { return hash_text(unnumbered(part), hash_word(part.settings, part.code)); });
    match_by([](const Part& part) { return hash_text(unnumbered(part), hash_word(part.settings)); });
    match_tuned_actions();
    match_by([](const Part& part) { return hash_text(part.name, part.code); });
    match_by([](const Part& part) { return hash_text(part.name); });
    match_by([](const Part& part) { return hash_text(unnumbered(part)); });
    match_moved_data();
    return std::move(successors_);
  }

 private:
  /// What a part of the new definition shares with any that it could succeed. `old` ones are renumbered.
  [[nodiscard]] std::uint64_t place(const Part& part, bool old) const {
    const OwnerIndex owner = old ? mapping_.owners[part.owner] : part.owner;
    const bool writes = part.parameter != no_index;
    const std::uint32_t parameter = old && writes ? mapping_.parameters[part.parameter] : part.parameter;
    return hash_word(
        std::uint64_t{owner} << 32U | parameter,
        hash_word(static_cast<std::uint64_t>(part.kind) << 8U | static_cast<std::uint64_t>(part.verb)));
  }

  void pair(std::size_t old, std::uint32_t successor) {
    if (successor == no_index || taken_[successor] || successors_[old] != no_index) return;
    successors_[old] = successor;
    taken_[successor] = true;
  }

  template <class Key>
  void match_by(const Key& key) {
    HashIndex free;
    for (std::size_t index = 0; index < to_.parts.size(); ++index) {
      if (!taken_[index]) free.add(hash_word(place(to_.parts[index], false), key(to_.parts[index])), index);
    }
    for (std::size_t old = 0; old < from_.parts.size(); ++old) {
      if (successors_[old] == no_index)
        pair(old, free.take(hash_word(place(from_.parts[old], true), key(from_.parts[old]))));
    }
  }

  /// Among an owner's actions of one type, those with the most fields in common.
  void match_tuned_actions() {
    const auto key = [&](const Part& part, bool old, std::uint64_t field) {
      return hash_word(field, hash_text(unnumbered(part), place(part, old)));
    };
    std::multimap<std::uint64_t, std::uint32_t> holders;
    for (std::uint32_t index = 0; index < to_.parts.size(); ++index) {
      if (taken_[index]) continue;
      for (const std::uint64_t field : to_.parts[index].fields)
        holders.emplace(key(to_.parts[index], false, field), index);
    }
    std::vector<std::tuple<int, std::size_t, std::uint32_t>> best_first;
    for (std::size_t old = 0; old < from_.parts.size(); ++old) {
      if (successors_[old] != no_index) continue;
      std::map<std::uint32_t, int> in_common;
      for (const std::uint64_t field : from_.parts[old].fields) {
        const auto [first, last] = holders.equal_range(key(from_.parts[old], true, field));
        std::for_each(first, last, [&](const auto& holder) { ++in_common[holder.second]; });
      }
      for (const auto& [index, count] : in_common) best_first.emplace_back(-count, old, index);
    }
    std::sort(best_first.begin(), best_first.end());
    for (const auto& [rank, old, index] : best_first) pair(old, index);
  }

  /// An action with data has moved to another owner, if it is the only one left with its type and fields.
  void match_moved_data() {
    const auto key = [](const Part& part) { return hash_text(unnumbered(part), hash_word(part.settings)); };
    HashIndex left;
    HashIndex free;
    for (const SaveSchema::Data& data : from_.data) {
      if (successors_[data.part] == no_index) left.add(key(from_.parts[data.part]), data.part);
    }
    for (const SaveSchema::Data& data : to_.data) {
      if (!taken_[data.part]) free.add(key(to_.parts[data.part]), data.part);
    }
    for (const SaveSchema::Data& data : from_.data) {
      const std::uint64_t hash = key(from_.parts[data.part]);
      if (left.only(hash) == data.part) pair(data.part, free.only(hash));
    }
  }

  const SaveSchema& from_;
  const SaveSchema& to_;
  const Mapping& mapping_;
  std::vector<std::uint32_t> successors_;
  std::vector<bool> taken_;
};

}  // namespace

std::vector<std::uint32_t> map_parts(const SaveSchema& from, const SaveSchema& to, const Mapping& mapping) {
  return PartMatcher{from, to, mapping}.match();
}

}  // namespace flinch::detail
