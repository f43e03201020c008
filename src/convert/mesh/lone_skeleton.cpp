#include "convert/mesh/lone_skeleton.hpp"

#include "base/limits.hpp"
#include "base/once.hpp"
#include "base/text.hpp"

#include <glm/gtc/matrix_inverse.hpp>

#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace unprefab {
namespace {

struct NamedBone {
    std::string name;
    /// Among the mesh's bones: the nearest above this one.
    std::optional<size_t> parent;
    /// In the space of its model or prefab, and in Unity's axes.
    std::optional<Quat> rotation;
};

/// What some files tell of their meshes' bones.
struct BoneSources {
    /// By mesh, the transforms that its first renderer binds.
    std::map<ObjectKey, std::vector<std::optional<ObjectKey>>> transforms;
    /// By their hashes.
    std::map<int64_t, std::string> paths;
    /// By the same hashes, in the model's space.
    std::map<int64_t, Quat> rotations;

    void add_default_pose(Value avatar) {
        const Value skeleton = avatar["m_AvatarSkeleton"]["data"];
        std::vector<Quat> in_model;
        for (const uint32_t hash : skeleton["m_ID"].numbers<uint32_t>()) {
            const auto parent = static_cast<size_t>(skeleton["m_Node"].at(in_model.size())["m_ParentId"].integer(-1));
            const Value local = avatar["m_DefaultPose"]["data"]["m_X"].at(in_model.size())["q"];
            if (!local) return;
            in_model.push_back(parent < in_model.size() ? in_model[parent] * quat_of(local) : quat_of(local));
            rotations.emplace(hash, in_model.back());
        }
    }

    void add_object(const Library& library, const Object& object) {
        if (object.class_id == ClassId::avatar) {
            for (const auto& [hash, path] : object.fields["m_TOS"].entries())
                paths.emplace(parse_integer(hash.text()).value_or(hash.integer()), path.text());
            add_default_pose(object.fields["m_Avatar"]);
            return;
        }
        std::vector<std::optional<ObjectKey>> bones;
        for (const Value bone : object.fields["m_Bones"]) bones.push_back(library.resolve(*object.key.asset, bone));
        const std::optional<ObjectKey> mesh = library.resolve(*object.key.asset, object.fields["m_Mesh"]);
        if (mesh && !bones.empty()) transforms.emplace(*mesh, std::move(bones));
    }

    /// What cannot be read only costs names, and is reported when a root that uses it is converted.
    void add_file(const Library& library, const Asset& file) {
        Report unheard;
        unheard.attempt(Level::info, {}, [&] {
            for (const ObjectInfo& info : library.objects(file).objects())
                if (info.class_id == ClassId::skinned_mesh_renderer || info.class_id == ClassId::avatar)
                    unheard.attempt(Level::info, {}, [&] { add_object(library, library.read({&file, info.id})); });
        });
    }
};

class BoneSourceCache {
public:
    const BoneSources& around(const Library& library, const Asset& file) {
        const std::vector<const Asset*> alone{&file};
        const bool has_company = file.is_built && built_files(library).contains(file.volume);
        const std::vector<const Asset*>& files = has_company ? built_files(library).at(file.volume) : alone;
        return sources_.get(files.front(), [&] {
            BoneSources sources;
            for (const Asset* each : files) sources.add_file(library, *each);
            return sources;
        });
    }

private:
    using FilesByVolume = std::map<const Volume*, std::vector<const Asset*>>;

    const FilesByVolume& built_files(const Library& library) {
        return built_files_.get([&] {
            FilesByVolume files;
            for (const Asset* asset : library.assets())
                if (asset->is_built) files[asset->volume].push_back(asset);
            return files;
        });
    }

    Once<FilesByVolume> built_files_;
    OnceMap<const Asset*, BoneSources> sources_;
};

Quat world_rotation_of(const Library& library, std::optional<ObjectKey> transform) {
    Quat rotation(1, 0, 0, 0);
    for (int depth = 0; transform && depth < limits::hierarchy_depth; ++depth) {
        const Object object = library.read(*transform);
        rotation = quat_of(object.fields["m_LocalRotation"]) * rotation;
        transform = library.resolve(*transform->asset, object.fields["m_Father"]);
    }
    return rotation;
}

void name_from_transforms(const Library& library, std::span<const std::optional<ObjectKey>> transforms,
                          std::span<NamedBone> bones) {
    std::map<ObjectKey, size_t> indices;
    for (size_t i = 0; i < std::min(transforms.size(), bones.size()); ++i)
        if (transforms[i]) indices.emplace(*transforms[i], i);
    const auto linked = [&](ObjectKey from, std::string_view field) {
        return library.resolve(*from.asset, library.read(from).fields[field]);
    };
    for (const auto& [transform, index] : indices) {
        NamedBone& bone = bones[index];
        if (const auto owner = linked(transform, "m_GameObject")) bone.name = library.read(*owner).name();
        std::optional<ObjectKey> above = linked(transform, "m_Father");
        for (int depth = 0; above && !indices.contains(*above) && depth < limits::hierarchy_depth; ++depth)
            above = linked(*above, "m_Father");
        if (above && indices.contains(*above)) bone.parent = indices.at(*above);
        if (!bone.parent) bone.rotation = world_rotation_of(library, transform);
    }
}

void name_from_paths(const BoneSources& sources, std::span<const uint32_t> hashes, std::span<NamedBone> bones) {
    std::map<std::string_view, size_t> indices;
    for (size_t i = 0; i < std::min(hashes.size(), bones.size()); ++i)
        if (const auto path = sources.paths.find(hashes[i]); path != sources.paths.end() && !path->second.empty())
            indices.emplace(path->second, i);
    for (const auto& [path, index] : indices) {
        bones[index].name = file_name_of(path);
        if (const auto found = sources.rotations.find(hashes[index]); found != sources.rotations.end())
            bones[index].rotation = found->second;
        for (std::string_view above = folder_of(path); !above.empty() && !bones[index].parent; above = folder_of(above))
            if (indices.contains(above)) bones[index].parent = indices.at(above);
    }
}

std::vector<NamedBone> named_bones(Context& context, ObjectKey key, const MeshData& mesh) {
    const BoneSources& sources = context.cache<BoneSourceCache>().around(context.library, *key.asset);
    std::vector<NamedBone> bones(mesh.geometry.bind_poses.size());
    const Subject subject{key.asset->source, mesh.name};
    if (const auto found = sources.transforms.find(key); found != sources.transforms.end())
        context.report.attempt(Level::info, subject,
                               [&] { name_from_transforms(context.library, found->second, bones); });
    else
        name_from_paths(sources, mesh.bone_path_hashes, bones);
    if (std::ranges::all_of(bones, &std::string::empty, &NamedBone::name))
        context.report.inform(Code::approximated, subject,
                              "no renderer or Avatar beside the mesh names its bones, so they are numbered siblings");
    for (size_t i = 0; i < bones.size(); ++i)
        if (bones[i].name.empty()) bones[i].name = fmt::format("bone {}", i);
    return bones;
}

/// Parents come first. Bones in a cycle, which only a damaged file has, lose their parents.
std::vector<size_t> from_the_top(std::span<NamedBone> bones) {
    std::vector<size_t> order;
    std::vector<std::vector<size_t>> children(bones.size());
    for (size_t i = 0; i < bones.size(); ++i) (bones[i].parent ? children[*bones[i].parent] : order).push_back(i);
    std::vector<bool> is_reached(bones.size());
    for (size_t next = 0; next < order.size(); ++next) {
        is_reached[order[next]] = true;
        std::ranges::copy(children[order[next]], std::back_inserter(order));
    }
    for (size_t i = 0; i < bones.size(); ++i) {
        if (is_reached[i]) continue;
        bones[i].parent.reset();
        order.push_back(i);
    }
    return order;
}

/// In the mesh's space, and zero if nothing tells.
Vec3 up_by_bones(const Mirror& mirror, std::span<const NamedBone> bones, const Geometry& geometry) {
    Vec3 up(0);
    for (size_t i = 0; i < bones.size(); ++i) {
        if (!bones[i].rotation) continue;
        const Vec3 in_bone = glm::inverse(mirror(*bones[i].rotation)) * Vec3(0, 1, 0);
        up += finite_or_zero(glm::normalize(glm::inverse(Mat3(geometry.bind_poses[i])) * in_bone));
    }
    return up;
}

/// A character from a program whose Z is up has its soles on z = 0, and its front and back on either side of y = 0.
bool stands_along_z(const Geometry& geometry, float sign_of_z) {
    constexpr float near_ground = 0.1F;
    Vec3 lowest(INFINITY);
    Vec3 highest(-INFINITY);
    for (Vec3 position : geometry.positions) {
        position.z *= sign_of_z;
        lowest = glm::min(lowest, position);
        highest = glm::max(highest, position);
    }
    const Vec3 size = highest - lowest;
    return lowest.z > -near_ground * size.z && std::min(-lowest.y, highest.y) > near_ground * size.y;
}

/// The quarter turns that the mesh's renderer would have given it.
Quat turn_upright(Context& context, Subject subject, std::span<const NamedBone> bones, const Geometry& geometry) {
    Vec3 up = up_by_bones(context.settings.mirror, bones, geometry);
    const Vec3 unitys_z = context.settings.mirror(Vec3(0, 0, 1));
    if (up == Vec3(0) && stands_along_z(geometry, unitys_z.z)) {
        context.report.inform(Code::approximated, subject,
                              "nothing beside the mesh tells which way is up, so it was stood up by its outline");
        up = unitys_z;
    }
    const Vec3 size = glm::abs(up);
    const float quarter = glm::radians(90.F);
    if (size.z > size.y && size.z >= size.x) return glm::angleAxis(up.z > 0 ? -quarter : quarter, Vec3(1, 0, 0));
    if (size.x > size.y) return glm::angleAxis(up.x > 0 ? quarter : -quarter, Vec3(0, 0, 1));
    return up.y < 0 ? Quat(0, 1, 0, 0) : Quat(1, 0, 0, 0);
}

bool is_finite_matrix(const Mat4& matrix) {
    return is_finite(matrix[0]) && is_finite(matrix[1]) && is_finite(matrix[2]) && is_finite(matrix[3]);
}

} // namespace

void add_lone_skeleton(Context& context, ObjectKey key, const MeshData& mesh, Scene& scene) {
    std::vector<NamedBone> bones = named_bones(context, key, mesh);
    Skin skin{.joints = std::vector<NodeIndex>(bones.size()), .inverse_bind_matrices = std::vector<Mat4>(bones.size())};
    for (const size_t i : from_the_top(bones)) {
        const std::optional<size_t> parent = bones[i].parent;
        const Mat4 to_parent = parent ? skin.inverse_bind_matrices[*parent] : Mat4(1);
        Transform local = Transform::of(to_parent * glm::inverse(mesh.geometry.bind_poses[i]));
        // From the node, which cannot shear, so that the mesh rests exactly as it is stored.
        Mat4 to_joint = glm::affineInverse(local.matrix()) * to_parent;
        if (!is_finite_matrix(to_joint)) {
            local = {};
            to_joint = to_parent;
        }
        skin.inverse_bind_matrices[i] = to_joint;
        skin.joints[i] = static_cast<NodeIndex>(scene.nodes.size());
        scene.nodes.push_back({.name = bones[i].name, .parent = parent ? skin.joints[*parent] : 0, .local = local});
    }
    scene.skins.push_back(std::move(skin));
    scene.nodes.front().local.rotation = turn_upright(context, {key.asset->source, mesh.name}, bones, mesh.geometry);
    scene.nodes.front().skin = 0;
    scene.meshes.front().is_skinned = true;
}

} // namespace unprefab
