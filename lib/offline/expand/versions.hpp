#pragma once

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/suggest.hpp"
#include "flinch/limits.hpp"
#include "offline/expand/merge.hpp"
#include "offline/expand/used_files.hpp"

/// Several files may have a say in one element. Each gives a *version* of it, and they are matched by name.
namespace flinch::detail {

template <class Element>
struct Version {
  Element* element;
  const FileCopy* file;
};

/// Earliest first.
template <class Element>
using Versions = std::vector<Version<Element>>;

template <class Element>
void add_versions(Versions<Element>& all, std::vector<Element>& elements, const FileCopy* file) {
  for (Element& element : elements) all.push_back({&element, file});
}

template <class Element>
Versions<Element> versions_in(const FileChain& chain, std::vector<Element> Model::*list) {
  Versions<Element> all;
  for (FileCopy* file : chain) add_versions(all, file->model.*list, file);
  return all;
}

/// The versions of each element that is not removed. A name that one file gives twice stays two elements, for
/// the compiler to report.
template <class Element>
std::vector<Versions<Element>> group_by_name(const Versions<Element>& all, UsedFiles& files) {
  std::vector<Versions<Element>> groups;
  std::unordered_map<std::string_view, std::size_t> places;
  for (const Version<Element>& version : all) {
    const model::Text& name = version.element->name;
    const auto found = places.find(name.text);
    const bool inherits = found != places.end() && groups[found->second].back().file != version.file;
    if constexpr (requires { version.element->remove; }) {
      if (version.element->remove) {
        if (inherits) {
          groups[found->second].clear();
          places.erase(found);
        } else if (files.errors().size() < limits::diagnostics) {
          Suggestion nearest{name.text};
          for (const Versions<Element>& group : groups) {
            if (!group.empty()) nearest.consider(group.front().element->name.text);
          }
          files.error(name.place, "nothing named " + cite(name.text) +
                                      " is inherited here, so it cannot be removed" + nearest.hint());
        }
        continue;
      }
    }
    if (!inherits) places[name.text] = groups.size();
    (inherits ? groups[found->second] : groups.emplace_back()).push_back(version);
  }
  std::erase_if(groups, [](const Versions<Element>& group) { return group.empty(); });
  return groups;
}

/// Takes from the versions.
template <class Element>
Element merged(const Versions<Element>& versions) {
  Element result = std::move(*versions.front().element);
  for (std::size_t index = 1; index < versions.size(); ++index) merge(result, *versions[index].element);
  return result;
}

}  // namespace flinch::detail
