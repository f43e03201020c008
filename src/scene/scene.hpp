#pragma once

#include "base/geometry.hpp"
#include "base/json_writer.hpp"

#include <memory>
#include <optional>

/// The scene model: right-handed, Y up, in metres, V downwards, counter-clockwise fronts, linear colours.
namespace unprefab {

struct Animation;
struct Avatar;
struct Heights;
struct Instances;
struct LodGroup;
struct Material;
struct Physics;

using NodeIndex = uint32_t;
constexpr NodeIndex no_node = UINT32_MAX;

struct Primitive {
    uint32_t submesh = 0;
    std::shared_ptr<const Material> material; ///< may be null
    /// If there are any, they take the place of the geometry's colours. Each has one colour for each vertex.
    std::vector<std::shared_ptr<const std::vector<Vec4>>> color_sets;
};

/// Geometry with its materials. Meshes that share a Geometry store it once.
struct Mesh {
    std::string name;
    /// Finite, with unit normals and tangents and with weights that add up to one.
    std::shared_ptr<const Geometry> geometry;
    std::vector<Primitive> primitives;
    /// Whether the nodes that draw it have a skin.
    bool is_skinned = false;
    /// It is a collider's, so only its positions matter.
    bool is_shape_only = false;
};

/// A mesh that belongs to a node, whether or not it hangs there.
struct PlacedMesh {
    NodeIndex node = no_node;
    uint32_t mesh = 0;
    std::optional<uint32_t> skin;
    bool is_shadow_only = false;
};

struct Skin {
    std::vector<NodeIndex> joints; ///< all different
    std::vector<Mat4> inverse_bind_matrices;
    /// An ancestor of all joints, or no_node.
    NodeIndex skeleton = no_node;
};

/// It shines along its node's -Z.
struct Light {
    enum class Kind { directional, point, spot };

    Kind kind = Kind::point;
    Vec3 color{1};
    float intensity = 1; ///< lux or candela
    float range = 0;     ///< 0 for no limit
    float inner_cone_angle = 0;
    float outer_cone_angle = 0; ///< from the axis, in radians
};

/// It looks along its node's -Z.
struct Camera {
    bool is_orthographic = false;
    float vertical_fov = 1; ///< in radians
    float half_height = 1;  ///< when orthographic
    float near = 0.3F;
    float far = 1000;
};

struct Node {
    std::string name;
    /// Siblings keep the order of their indices. A parent's index is lower than its children's.
    NodeIndex parent = no_node;
    Transform local;
    /// Otherwise writers leave it out. The parent of a written node is written.
    bool is_written = true;
    /// Hides the descendants too.
    bool is_hidden = false;
    /// It stands for no GameObject.
    bool is_helper = false;
    // Places in the Scene's lists.
    std::optional<uint32_t> mesh;
    std::optional<uint32_t> skin;
    std::optional<uint32_t> light;
    std::optional<uint32_t> camera;
    /// Empty, or one for each morph target of the mesh.
    std::vector<float> morph_weights;
    /// Set when the mesh is drawn many times, and not at the node itself.
    std::shared_ptr<const Instances> instances;
    /// Set for a terrain, whose mesh only approximates them.
    std::shared_ptr<const Heights> heights;
    /// The material of the particles that `extras` describes.
    std::shared_ptr<const Material> effect_material;
    /// The permanent id; all zero for a node that has none.
    std::array<uint8_t, 16> id{};
    /// Members of `extras.unity`.
    JsonWriter extras;
};

struct Scene {
    std::string name;
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Skin> skins;
    std::vector<Light> lights;
    std::vector<Camera> cameras;
    /// Meshes that cast shadows and are not drawn, at most one for a node.
    std::vector<PlacedMesh> shadow_casters;
    // Each of these has a header of its own. The single ones may be null.
    std::vector<std::shared_ptr<const Animation>> animations;
    std::vector<std::shared_ptr<const LodGroup>> lod_groups;
    std::shared_ptr<const Physics> physics;
    std::shared_ptr<const Avatar> avatar;
    /// Members of the scene's `extras.unity`.
    JsonWriter extras;
};

} // namespace unprefab
