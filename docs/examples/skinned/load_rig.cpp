#include "load_rig.hpp"

#include <algorithm>
#include <fstream>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <utility>

#include "accessor.hpp"

namespace skinned {
namespace {

tinygltf::Model read_gltf(const std::string& path) {
  std::string magic(4, '\0');
  std::ifstream{path, std::ios::binary}.read(magic.data(), 4);
  tinygltf::Model file;
  tinygltf::TinyGLTF loader;
  std::string error;
  std::string warning;
  const bool loaded = magic == "glTF" ? loader.LoadBinaryFromFile(&file, &error, &warning, path)
                                      : loader.LoadASCIIFromFile(&file, &error, &warning, path);
  if (!loaded) throw std::runtime_error(error.substr(0, error.find_last_not_of('\n') + 1));
  return file;
}

Transform rest_of(const tinygltf::Node& node) {
  Transform rest;
  if (node.translation.size() == 3) rest.translation = glm::make_vec3(node.translation.data());
  if (node.scale.size() == 3) rest.scale = glm::make_vec3(node.scale.data());
  if (node.rotation.size() == 4) {
    const glm::vec4 turn = glm::make_vec4(node.rotation.data());
    rest.rotation = {turn.w, turn.x, turn.y, turn.z};
  }
  if (node.matrix.size() == 16) {
    const glm::mat4 matrix = glm::make_mat4(node.matrix.data());
    const glm::mat3 axes{matrix};
    rest.translation = matrix[3];
    rest.scale = glm::vec3{length(axes[0]), length(axes[1]), length(axes[2])} * glm::sign(determinant(axes));
    rest.rotation =
        quat_cast(glm::mat3{axes[0] / rest.scale.x, axes[1] / rest.scale.y, axes[2] / rest.scale.z});
  }
  return rest;
}

/// An index that an accessor holds.
std::size_t index_below(float value, std::size_t count, const std::string& kind) {
  if (value < 0 || value >= static_cast<float>(count))
    throw std::runtime_error("a mesh refers to a " + kind + " that it does not have");
  return static_cast<std::size_t>(value);
}

class RigLoader {
 public:
  explicit RigLoader(const std::string& path) : file_(read_gltf(path)) {}

  Rig load() {
    for (const int root : item(file_.scenes, std::max(file_.defaultScene, 0), "scene").nodes)
      add_joint(root, {});
    for (std::size_t joint = 0; joint < nodes_.size(); ++joint) {
      for (const int child : nodes_[joint]->children) add_joint(child, joint);
    }
    for (std::size_t joint = 0; joint < nodes_.size(); ++joint) {
      if (nodes_[joint]->mesh >= 0) add_mesh(*nodes_[joint], joint);
    }
    if (rig_.triangles.empty()) throw std::runtime_error("its scene has no list of triangles to draw");
    for (const tinygltf::Animation& animation : file_.animations) add_animation(animation);
    return std::move(rig_);
  }

 private:
  void add_joint(int index, std::optional<std::size_t> parent) {
    const tinygltf::Node& node = item(file_.nodes, index, "node");
    if (!joints_.emplace(index, nodes_.size()).second)
      throw std::runtime_error("node " + std::to_string(index) + " is in its scene twice");
    nodes_.push_back(&node);
    rig_.joints.push_back({node.name, parent, rest_of(node)});
  }

  void add_bones(const tinygltf::Skin& skin) {
    std::vector<glm::vec4> columns;
    if (skin.inverseBindMatrices >= 0) columns = read_accessor(file_, skin.inverseBindMatrices);
    std::size_t next = 0;
    for (const int node : skin.joints) {
      if (!joints_.contains(node))
        throw std::runtime_error("a skin's node " + std::to_string(node) + " is not in the scene");
      Bone& bone = rig_.bones.emplace_back(Bone{joints_[node]});
      for (int column = 0; column < 4 && !columns.empty(); ++column)
        bone.inverse_bind[column] = item(columns, next++, "inverse bind column");
    }
  }

  /// A mesh with no skin hangs on its own node.
  void add_mesh(const tinygltf::Node& node, std::size_t joint) {
    const std::size_t first_bone = rig_.bones.size();
    if (node.skin >= 0) add_bones(item(file_.skins, node.skin, "skin"));
    if (rig_.bones.size() == first_bone) rig_.bones.push_back({joint});
    for (const tinygltf::Primitive& primitive : item(file_.meshes, node.mesh, "mesh").primitives) {
      if (primitive.mode != TINYGLTF_MODE_TRIANGLES)
        throw std::runtime_error("it has points, lines, strips or fans, which this example does not draw");
      const std::size_t first_vertex = rig_.vertices.size();
      add_vertices(primitive, first_bone, node.skin >= 0);
      add_triangles(primitive, first_vertex);
    }
  }

  [[nodiscard]] std::vector<glm::vec4> attribute(const tinygltf::Primitive& primitive,
                                                 const std::string& name) const {
    const auto found = primitive.attributes.find(name);
    return found == primitive.attributes.end() ? std::vector<glm::vec4>{}
                                               : read_accessor(file_, found->second);
  }

  void add_vertices(const tinygltf::Primitive& primitive, std::size_t first_bone, bool has_skin) {
    const std::vector<glm::vec4> positions = attribute(primitive, "POSITION");
    const std::vector<glm::vec4> bones = attribute(primitive, "JOINTS_0");
    const std::vector<glm::vec4> weights = attribute(primitive, "WEIGHTS_0");
    for (std::size_t index = 0; index < positions.size(); ++index) {
      Vertex& vertex = rig_.vertices.emplace_back(Vertex{positions[index]});
      vertex.bones.fill(first_bone);
      if (!has_skin || bones.empty()) continue;
      vertex.weights = item(weights, index, "the weights of vertex");
      const glm::vec4 own = item(bones, index, "the joints of vertex");
      for (std::size_t slot = 0; slot < 4; ++slot)
        vertex.bones[slot] +=
            index_below(own[static_cast<int>(slot)], rig_.bones.size() - first_bone, "joint");
    }
  }

  void add_triangles(const tinygltf::Primitive& primitive, std::size_t first_vertex) {
    const std::size_t count = rig_.vertices.size() - first_vertex;
    const std::vector<glm::vec4> uvs = attribute(primitive, "TEXCOORD_0");
    std::vector<glm::vec4> indices;
    if (primitive.indices >= 0) indices = read_accessor(file_, primitive.indices);
    for (std::size_t first = 0; first + 2 < (indices.empty() ? count : indices.size()); first += 3) {
      Triangle& triangle = rig_.triangles.emplace_back();
      glm::vec2 middle{0};
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::size_t index =
            indices.empty() ? first + corner : index_below(indices[first + corner].x, count, "vertex");
        triangle.vertices[corner] = first_vertex + index;
        if (index < uvs.size()) middle += glm::vec2{uvs[index]} / 3.0F;
      }
      if (primitive.material >= 0)
        triangle.colour = colour_at(item(file_.materials, primitive.material, "material"), middle);
    }
  }

  [[nodiscard]] glm::vec3 colour_at(const tinygltf::Material& material, glm::vec2 uv) const {
    const tinygltf::PbrMetallicRoughness& surface = material.pbrMetallicRoughness;
    const glm::vec3 factor = glm::make_vec3(surface.baseColorFactor.data());
    if (surface.baseColorTexture.index < 0) return factor;
    const int source = item(file_.textures, surface.baseColorTexture.index, "texture").source;
    if (source < 0) return factor;
    const tinygltf::Image& image = item(file_.images, source, "image");
    if (image.image.empty() || image.component != 4 || image.bits != 8) return factor;
    const glm::ivec2 size{image.width, image.height};
    const glm::ivec2 texel = min(glm::ivec2{fract(uv) * glm::vec2{size}}, size - 1);
    const glm::vec3 bytes =
        glm::make_vec3(&image.image[4 * static_cast<std::size_t>(texel.y * size.x + texel.x)]);
    return factor * convertSRGBToLinear(bytes / 255.0F);
  }

  void add_animation(const tinygltf::Animation& source) {
    static const std::map<std::string, Track::Property> properties{
        {"translation", Track::Property::translation},
        {"rotation", Track::Property::rotation},
        {"scale", Track::Property::scale}};
    Animation& animation = rig_.animations.emplace_back();
    for (const tinygltf::AnimationChannel& channel : source.channels) {
      if (!properties.contains(channel.target_path) || !joints_.contains(channel.target_node)) continue;
      const tinygltf::AnimationSampler& sampler = item(source.samplers, channel.sampler, "sampler");
      Track track{.joint = joints_[channel.target_node],
                  .property = properties.at(channel.target_path),
                  .values = read_accessor(file_, sampler.output)};
      if (sampler.interpolation == "STEP") track.curve = Track::Curve::step;
      if (sampler.interpolation == "CUBICSPLINE") track.curve = Track::Curve::cubic;
      for (const glm::vec4& time : read_accessor(file_, sampler.input)) track.times.push_back(time.x);
      if (track.values.size() != track.times.size() * (track.curve == Track::Curve::cubic ? 3 : 1) ||
          !std::ranges::is_sorted(track.times))
        throw std::runtime_error("the animation '" + source.name +
                                 "' needs rising times, and a value for each");
      animation.push_back(std::move(track));
    }
  }

  tinygltf::Model file_;
  Rig rig_;
  /// Each joint's node, and each node's joint.
  std::vector<const tinygltf::Node*> nodes_;
  std::map<int, std::size_t> joints_;
};

}  // namespace

Rig load_rig(const std::string& path) { return RigLoader{path}.load(); }

}  // namespace skinned
