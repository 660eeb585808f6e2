#pragma once

#include <tiny_gltf.h>

#include <glm/glm.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace skinned {

/// The item that one of a file's indices names. Throws if there is none.
template <class T, class Index>
const T& item(const std::vector<T>& items, Index index, const std::string& kind) {
  const auto at = static_cast<std::size_t>(index);
  if (at >= items.size())
    throw std::runtime_error("it refers to " + kind + ' ' + std::to_string(index) +
                             ", which it does not have");
  return items[at];
}

/// An accessor's elements, padded with zeros. A matrix gives its four columns. Throws if they cannot be read.
[[nodiscard]] std::vector<glm::vec4> read_accessor(const tinygltf::Model& file, int index);

}  // namespace skinned
