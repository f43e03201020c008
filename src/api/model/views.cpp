#include "api/model/views.hpp"

#include "destinations/gltf/extras.hpp"
#include "scene/animation.hpp"
#include "scene/material.hpp"
#include "scene/permanent_id.hpp"
#include "scene/terrain.hpp"

namespace unprefab {
namespace {

template <class Vector, size_t size>
void copy_floats(const Vector& vector, float (&target)[size]) {
    for (size_t i = 0; i < size; ++i) target[i] = vector[static_cast<int>(i)];
}

} // namespace

template <class T>
T& Views::keep(T value) {
    return *static_cast<T*>(kept_.emplace_back(std::make_shared<T>(std::move(value))).get());
}

template <class Items, class Make>
auto Views::list(const Items& items, Make make) {
    std::vector<decltype(&make(*items.begin()))> views;
    views.reserve(items.size());
    for (const auto& item : items) views.push_back(&make(item));
    return keep(std::move(views)).data();
}

const unprefab_map& Views::of(const TextureUse& map) {
    const ByteSpan file = map ? map.image->embedded.span() : ByteSpan();
    return keep(
        unprefab_map{file.data(), file.size(), map.uv_set, {map.scale.x, map.scale.y}, {map.offset.x, map.offset.y}});
}

const unprefab_material& Views::of(const Material& material) {
    constexpr const char* alpha_modes[] = {"OPAQUE", "MASK", "BLEND"};
    const unprefab_material*& known = materials_[&material];
    if (known) return *known;
    unprefab_material view{.name = material.name.c_str(),
                           .shader = material.shader.c_str(),
                           .metallic = material.metallic,
                           .roughness = material.roughness,
                           .base_color_map = &of(material.base_color_map),
                           .metallic_roughness_map = &of(material.metallic_roughness_map),
                           .normal_map = &of(material.normal_map),
                           .emission_map = &of(material.emission_map),
                           .alpha_mode = alpha_modes[static_cast<int>(material.alpha_mode)],
                           .alpha_cutoff = material.alpha_cutoff,
                           .is_double_sided = material.is_double_sided};
    copy_floats(material.base_color, view.base_color);
    copy_floats(material.emission * material.emission_strength, view.emission);
    return *(known = &keep(view));
}

const unprefab_mesh& Views::of(const Mesh& mesh) {
    static constexpr const char* topologies[] = {"triangles", "lines", "line_strip", "points"};
    const Geometry& geometry = *mesh.geometry;
    unprefab_mesh view{.name = mesh.name.c_str(),
                       .vertex_count = geometry.positions.size(),
                       .positions = floats_of(geometry.positions),
                       .normals = floats_of(geometry.normals),
                       .tangents = floats_of(geometry.tangents),
                       .colors = floats_of(geometry.colors),
                       .submesh_count = mesh.primitives.size(),
                       .morph_target_count = geometry.morph_targets.size()};
    for (size_t set = 0; set < Geometry::uv_sets; ++set) view.uvs[set] = floats_of(geometry.uvs[set]);
    if (!geometry.skin.empty()) {
        std::vector<uint16_t> joints;
        std::vector<float> weights;
        for (const SkinWeights& vertex : geometry.skin) {
            joints.insert(joints.end(), vertex.joints.begin(), vertex.joints.end());
            weights.insert(weights.end(), vertex.weights.begin(), vertex.weights.end());
        }
        view.joints = keep(std::move(joints)).data();
        view.weights = keep(std::move(weights)).data();
    }
    view.submeshes = list(mesh.primitives, [&](const Primitive& primitive) -> const auto& {
        const Submesh& submesh = geometry.submeshes[primitive.submesh];
        return keep(unprefab_submesh{topologies[static_cast<int>(submesh.topology)], submesh.indices.size(),
                                     submesh.indices.data(), primitive.material ? &of(*primitive.material) : nullptr});
    });
    view.morph_targets = list(geometry.morph_targets, [&](const MorphTarget& target) -> const auto& {
        return keep(unprefab_morph_target{target.name.c_str(), target.vertices.size(), target.vertices.data(),
                                          floats_of(target.positions)});
    });
    return keep(view);
}

const unprefab_skin& Views::of(const Skin& skin) {
    std::vector<uint32_t> joints = skin.joints;
    for (uint32_t& joint : joints) joint = indices_[joint];
    return keep(
        unprefab_skin{skin.joints.size(), keep(std::move(joints)).data(), floats_of(skin.inverse_bind_matrices)});
}

const unprefab_terrain& Views::of(const Heights& heights) {
    unprefab_terrain view{.side = static_cast<size_t>(heights.side),
                          .heights = heights.samples.data(),
                          .height_step = heights.height_step};
    copy_floats(heights.origin, view.origin);
    copy_floats(heights.column_step, view.column_step);
    copy_floats(heights.row_step, view.row_step);
    return keep(view);
}

const unprefab_track& Views::of(const Track& track) {
    constexpr const char* properties[] = {"translation", "rotation",     "scale",       "weights",
                                          "visibility",  "sprite",       "light_color", "light_intensity",
                                          "light_range", "vertical_fov", "base_color",  "emission"};
    static_assert(std::size(properties) == static_cast<size_t>(Track::Property::emission) + 1);
    const Keys& keys = *track.keys;
    return keep(unprefab_track{indices_[track.node], properties[static_cast<int>(track.property)],
                               keys.interpolation == Keys::Interpolation::step, keys.times.size(),
                               keys.values.size() / keys.times.size(), keys.times.data(), keys.values.data()});
}

const unprefab_node& Views::of(const Node& node, const Scene& scene, const unprefab_mesh* const* meshes,
                               const Terrain* terrain, const std::string& extras) {
    const Quat rotation = node.local.rotation;
    unprefab_node view{.name = node.name.c_str(),
                       .parent = node.parent == no_node ? -1 : int64_t{indices_[node.parent]},
                       .rotation = {rotation.x, rotation.y, rotation.z, rotation.w},
                       .is_hidden = node.is_hidden,
                       .mesh = node.mesh ? meshes[*node.mesh] : nullptr,
                       .skin = node.skin ? &of(scene.skins[*node.skin]) : nullptr,
                       .terrain = terrain ? &of(*terrain->heights) : nullptr,
                       .id = node.id == PermanentId{} ? "" : keep(text_of(node.id)).c_str(),
                       .extras = keep('{' + extras + '}').c_str()};
    copy_floats(node.local.position, view.translation);
    copy_floats(node.local.scale, view.scale);
    return keep(view);
}

const unprefab_scene& Views::of(const Scene& scene, const std::string& source) {
    std::vector<NodeIndex> shown;
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node) {
        indices_.push_back(scene.nodes[node].is_written ? static_cast<NodeIndex>(shown.size()) : no_node);
        if (scene.nodes[node].is_written) shown.push_back(node);
    }
    const UnityExtras extras(scene);
    const ByNode terrains(scene.terrains);
    const auto* meshes = list(scene.meshes, [&](const Mesh& mesh) -> const auto& { return of(mesh); });
    const auto* nodes = list(shown, [&](NodeIndex node) -> const auto& {
        return of(scene.nodes[node], scene, meshes, terrains.first(node), extras.members_of(node));
    });
    const auto* clips = list(scene.animations, [&](const Animation& clip) -> const auto& {
        const auto* tracks = list(clip.tracks, [&](const Track& track) -> const auto& { return of(track); });
        return keep(unprefab_clip{clip.name.c_str(), clip.loops, clip.tracks.size(), tracks});
    });
    return keep(unprefab_scene{scene.name.c_str(), source.c_str(), shown.size(), nodes, scene.meshes.size(), meshes,
                               scene.animations.size(), clips});
}

} // namespace unprefab
