#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <optional>
#include <string>
#include <vector>

/// The engine's side of a character: its joints, animations and mesh. flinch sees none of this.
namespace skinned {

/// Relative to the joint's parent.
struct Transform {
  glm::vec3 translation{0};
  glm::quat rotation{1, 0, 0, 0};
  glm::vec3 scale{1};
};

struct Joint {
  std::string name{};
  std::optional<std::size_t> parent{};
  Transform rest{};
};

/// The keys of one property of one joint.
struct Track {
  enum class Property : std::uint8_t { translation, rotation, scale };
  enum class Curve : std::uint8_t { step, linear, cubic };

  std::size_t joint = 0;
  Property property = Property::translation;
  Curve curve = Curve::linear;
  std::vector<float> times{};
  /// A cubic curve has three for each time: the tangent in, the value and the tangent out.
  std::vector<glm::vec4> values{};
};

using Animation = std::vector<Track>;

/// How vertices hang on a joint.
struct Bone {
  std::size_t joint = 0;
  glm::mat4 inverse_bind{1};
};

struct Vertex {
  glm::vec3 position{0};
  std::array<std::size_t, 4> bones{};
  glm::vec4 weights{1, 0, 0, 0};
};

struct Triangle {
  std::array<std::size_t, 3> vertices{};
  /// Linear.
  glm::vec3 colour{1};
};

struct Rig {
  /// Parents come first.
  std::vector<Joint> joints{};
  /// In the order of the file.
  std::vector<Animation> animations{};
  std::vector<Bone> bones{};
  std::vector<Vertex> vertices{};
  std::vector<Triangle> triangles{};
};

}  // namespace skinned
