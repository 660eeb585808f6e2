#include "accessor.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <type_traits>

namespace skinned {
namespace {

template <class T>
float component(const unsigned char* bytes, bool normalized) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  if (!normalized || std::is_floating_point_v<T>) return static_cast<float>(value);
  return std::max(static_cast<float>(value) / static_cast<float>(std::numeric_limits<T>::max()), -1.0F);
}

float component(const unsigned char* bytes, const tinygltf::Accessor& accessor) {
  switch (accessor.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return component<std::int8_t>(bytes, accessor.normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return component<std::uint8_t>(bytes, accessor.normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return component<std::int16_t>(bytes, accessor.normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return component<std::uint16_t>(bytes, accessor.normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return component<std::uint32_t>(bytes, accessor.normalized);
    default: return component<float>(bytes, false);
  }
}

}  // namespace

std::vector<glm::vec4> read_accessor(const tinygltf::Model& file, int index) {
  const tinygltf::Accessor& accessor = item(file.accessors, index, "accessor");
  const auto refusal = [&](const std::string& cause) {
    return std::runtime_error("accessor " + std::to_string(index) + ' ' + cause);
  };
  if (accessor.sparse.isSparse || accessor.bufferView < 0)
    throw refusal("is sparse or compressed, which this example does not read");
  const tinygltf::BufferView& view = item(file.bufferViews, accessor.bufferView, "buffer view");
  const std::span<const unsigned char> buffer = item(file.buffers, view.buffer, "buffer").data;
  if (accessor.ByteStride(view) <= 0) throw refusal("has no valid stride");

  const auto stride = static_cast<std::size_t>(accessor.ByteStride(view));
  const auto width =
      static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)));
  const auto size = static_cast<std::size_t>(
      tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(accessor.componentType)));
  const std::size_t start = view.byteOffset + accessor.byteOffset;
  if (accessor.count == 0 ||
      std::max({accessor.count, view.byteOffset, accessor.byteOffset}) > buffer.size() ||
      start + (accessor.count - 1) * stride + width * size > buffer.size()) {
    throw refusal("is empty, or reaches past the end of its buffer");
  }

  std::vector<glm::vec4> values;
  for (std::size_t element = 0; element < accessor.count; ++element) {
    for (std::size_t part = 0; part < width; ++part) {
      const float value = component(&buffer[start + element * stride + part * size], accessor);
      if (!std::isfinite(value)) throw refusal("holds a number that is not finite");
      if (part % 4 == 0) values.emplace_back(0);
      values.back()[static_cast<int>(part % 4)] = value;
    }
  }
  return values;
}

}  // namespace skinned
