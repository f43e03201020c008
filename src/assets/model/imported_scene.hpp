#pragma once

#include "base/bytes.hpp"
#include "base/math.hpp"

#include <functional>
#include <glm/gtc/quaternion.hpp>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace unprefab {

// What a model reader makes of a file, whatever its format: in the file's own right-handed axes and units, and with
// none of Unity's import settings applied. A reader guarantees that every index is in range and every name is UTF-8.

/// An index that refers to nothing.
constexpr uint32_t no_index = UINT32_MAX;

/// A value for each corner of a mesh. Empty if the file has none.
template <class Vector>
struct CornerAttribute {
    std::span<const Vector> values;
    /// For each corner, an index in `values`, or no_index for a value of zero.
    std::span<const uint32_t> indices;

    explicit operator bool() const { return !indices.empty(); }
    Vector operator[](size_t corner) const { return indices[corner] == no_index ? Vector(0) : values[indices[corner]]; }
};

struct ImportedSkin {
    struct Bone {
        uint32_t node = 0;
        /// From the space of the mesh's node to that of the bone, in the bind pose.
        glm::dmat4 mesh_to_bone{1};
    };
    struct Influence {
        uint32_t bone = 0;
        double weight = 0;
    };

    /// With those that move no vertex. Empty if the mesh has no skin.
    std::vector<Bone> bones;
    /// For each position of the mesh, the strongest first. The last positions may be missing.
    std::vector<std::span<const Influence>> influences;
};

struct ImportedBlendShape {
    struct Frame {
        /// The shape's weight at which this frame applies in full; 1 is Unity's 100.
        double full_weight = 1;
        /// Indices in the mesh's positions; one that is out of range is ignored.
        std::span<const uint32_t> positions;
        /// For each of `positions`. The normals' may be fewer.
        std::span<const glm::dvec3> offsets;
        std::span<const glm::dvec3> normal_offsets;
    };

    std::string name;
    /// By which ImportedAnimation knows it. Meshes may share a shape.
    uint32_t id = 0;
    double weight = 0;
    /// At least one, by rising weight.
    std::vector<Frame> frames;
};

/// Polygons over shared positions. All arrays are empty if geometry was not asked for.
struct ImportedMesh {
    /// Its corners run counter-clockwise. One with fewer than three is ignored.
    struct Face {
        uint32_t first_corner = 0;
        uint32_t size = 0;
    };

    /// Of a ScriptedImport; see there. Any other mesh is named after its node.
    std::string name;
    std::string identifier;

    std::span<const glm::dvec3> positions;
    /// For each corner, an index in `positions`.
    std::span<const uint32_t> corners;
    std::span<const Face> faces;
    /// For each face, its material slot. Read it through material_slot.
    std::span<const uint32_t> face_slots;
    uint32_t slot_count = 0;
    /// For each slot, an index in the scene's materials or no_index. The last slots may be missing.
    std::vector<uint32_t> materials;

    CornerAttribute<glm::dvec3> normals;
    CornerAttribute<glm::dvec3> tangents;
    CornerAttribute<glm::dvec3> bitangents;
    CornerAttribute<glm::dvec4> colors;
    /// None is empty. V runs upwards.
    std::vector<CornerAttribute<glm::dvec2>> uv_sets;

    ImportedSkin skin;
    std::vector<ImportedBlendShape> blend_shapes;

    // These two are functions since few meshes need them, and then on the thread that builds the mesh.

    /// Replaces `triangles` with three corners for each triangle of a face. Needed only if a face has more than four.
    std::function<void(Face face, std::vector<uint32_t>& triangles)> triangulate;
    /// The pairs of corners that meet across a smooth edge. Null if the file has no smoothing groups.
    std::function<std::vector<std::pair<uint32_t, uint32_t>>()> smooth_corner_pairs;

    uint32_t material_slot(size_t face) const {
        const uint32_t slot = face < face_slots.size() ? face_slots[face] : 0;
        return slot < slot_count ? slot : 0;
    }
};

struct ImportedTexture {
    /// As the file gives it, often with the artist's folders. Empty for no texture.
    std::string path;
    /// The image file's bytes, if the model holds them.
    ByteSpan embedded;
    Vec2 scale{1};
    Vec2 offset{0};

    /// The path without its folders.
    std::string_view file_name() const { return std::string_view(path).substr(path.find_last_of("/\\") + 1); }
};

/// A material whose reader knows the shader, and so gives its properties as Unity saves them.
struct ShaderMaterial {
    struct Texture {
        enum class Use { color, data, normals };

        /// Either `embedded`, or at `path` from the model.
        ImportedTexture image;
        std::string name;
        std::string identifier;
        Use use = Use::color;
        // The numbers of Unity's FilterMode and TextureWrapMode.
        int filter = 1;
        int wrap_u = 0;
        int wrap_v = 0;
    };

    std::string_view shader_guid;
    std::map<std::string, float> numbers;
    std::map<std::string, Vec4> colors;
    std::map<std::string, Texture> textures;
    /// Each is followed by a space.
    std::string keywords;
    int render_queue = -1;
};

struct ImportedMaterial {
    std::string name;
    /// Of a ScriptedImport, whose materials have these two in place of all below.
    std::string identifier;
    std::optional<ShaderMaterial> shaded;

    /// It has metalness and roughness. Otherwise it is a Phong or Lambert material.
    bool is_physical = false;
    Vec3 color{1};
    ImportedTexture color_map;
    float opacity = 1;
    ImportedTexture normal_map;
    Vec3 emission{0};
    float emission_factor = 1;
    ImportedTexture emission_map;
    /// The map after which Unity may name a .mat file. Of a Phong material it is `color_map`.
    ImportedTexture diffuse_map;

    // Of a Phong material.
    float diffuse_factor = 1;
    float bump_factor = 1;
    float specular_exponent = 0;
    bool has_transparency_map = false;

    // Of a physical material.
    float metalness = 0;
    float roughness = 0.5F;
    bool has_metalness_or_roughness_map = false;
    ImportedTexture occlusion_map;
};

/// Which way a camera or light points in its node's space.
struct ImportedAim {
    glm::dvec3 forward{0, 0, -1};
    glm::dvec3 up{0, 1, 0};
};

struct ImportedCamera {
    ImportedAim aim;
    double near_plane = 0;
    double far_plane = 0;
    double vertical_degrees = 0;
    bool is_orthographic = false;
    double orthographic_height = 0;
    bool is_on = true;
};

struct ImportedLight {
    /// The numbers are Unity's.
    enum class Type { spot, directional, point, area };

    ImportedAim aim;
    Type type = Type::point;
    bool is_on = true;
    Vec3 color{1};
    double intensity = 1;
    /// 0 where the file gives none.
    double range = 0;
    double spot_degrees = 0;
    bool casts_shadows = false;
};

struct ImportedTransform {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
};

struct ImportedNode {
    std::string name;
    /// no_index for the root, and for a node that hangs nowhere.
    uint32_t parent = no_index;
    /// In the file's order.
    std::vector<uint32_t> children;
    ImportedTransform local;
    /// The point of its own space that it turns about, where Unity puts its GameObject.
    glm::dvec3 pivot{0};
    bool ignores_parent_scale = false;
    bool is_visible = true;
    bool inherits_visibility = true;
    /// Its children are levels of detail, the finest first.
    bool is_lod_group = false;

    uint32_t mesh = no_index;
    /// The faces of that mesh which it draws; empty for all.
    std::vector<uint32_t> faces;
    /// Moves the mesh and not the children.
    glm::dmat4 geometry_to_node{1};
    /// Unless it is empty, it replaces the mesh's own materials for this node.
    std::vector<uint32_t> materials;

    std::optional<ImportedCamera> camera;
    std::optional<ImportedLight> light;
};

/// An animation of the whole file. It has at least one key.
struct ImportedTake {
    std::string name;
    /// In seconds.
    double begin = 0;
    double end = 0;
    // Of a ScriptedImport.
    std::string identifier;
    bool loops = false;
};

/// When a take changes one node or blend shape.
struct ImportedKeys {
    struct Key {
        double time = 0;
        /// The value stays as it is until the next key.
        bool is_held = false;
    };

    // Which properties of a node have curves, even constant ones.
    bool has_translation = false;
    bool has_rotation = false;
    bool has_scale = false;
    bool has_visibility = false;
    /// Some value jumps from one key to the next.
    bool has_steps = false;
    /// The keys of each curve that is not constant.
    std::vector<std::vector<Key>> curves;
};

/// Plays the takes of a scene, by their index, since each format interpolates and layers its curves in its own way.
class ImportedAnimation {
public:
    struct Keys {
        /// By the node's index, and by the blend shape's id. What the take leaves alone is absent.
        std::map<uint32_t, ImportedKeys> nodes;
        std::map<uint32_t, ImportedKeys> blend_shapes;
        bool animates_cameras_or_lights = false;
    };

    virtual ~ImportedAnimation() = default;
    virtual Keys keys(uint32_t take) const = 0;
    virtual ImportedTransform transform(uint32_t take, uint32_t node, double seconds) const = 0;
    virtual bool is_visible(uint32_t take, uint32_t node, double seconds) const = 0;
    virtual double blend_weight(uint32_t take, uint32_t blend_shape_id, double seconds) const = 0;
};

/// For a format that Unity imports through a package's ScriptedImporter, and not through its ModelImporter. The reader
/// names and arranges the nodes as that package does, and gives each asset the `identifier` of which its fileID is a
/// hash.
struct ScriptedImport {
    /// Of the root GameObject, and the name that this had before Unity named it after the file.
    std::string identifier;
    std::string root_name;
    /// If false, the lone top-level node becomes the root.
    bool adds_root = true;
    /// Unity's space is reached by negating Z, and not X.
    bool negates_z = false;
    /// The nodes of a humanoid, by the names of Unity's bones.
    std::map<std::string, uint32_t> human_bones;
};

/// Any thread may read it. An element has the same index in every reading of a file.
struct ImportedScene {
    /// From the file's axes to X right, Y up and Z towards the viewer. It only swaps and negates them.
    glm::dmat3 to_y_up{1};
    double metres_per_unit = 1;
    /// 0 where the file gives none.
    double frames_per_second = 0;
    /// The file has no hierarchy, only groups of faces, as OBJ has. Unity then keeps a root above a lone group, and
    /// names a missing material after its group.
    bool has_only_groups = false;
    std::optional<ScriptedImport> scripted;

    std::vector<ImportedNode> nodes;
    /// The node above the file's top-level ones. Its own name and transform do not count.
    uint32_t root = 0;
    std::vector<ImportedMesh> meshes;
    std::vector<ImportedMaterial> materials;
    /// Empty if animation was not asked for.
    std::vector<ImportedTake> takes;
    /// May be null if there are no takes.
    std::shared_ptr<const ImportedAnimation> animation;

    /// Holds what the spans point into, so that a reader need not copy the arrays of its library.
    std::shared_ptr<const void> owner;
};

} // namespace unprefab
