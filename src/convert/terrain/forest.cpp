#include "convert/terrain/forest.hpp"

#include "assets/prefab/prefabs.hpp"
#include "convert/terrain/heightfield.hpp"
#include "formats/value_math.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>

namespace unprefab {

std::vector<Transform> Grove::transforms(bool has_lod_group) const {
    std::vector<Transform> result = saved_transforms;
    if (!has_lod_group)
        for (Transform& transform : result) transform.rotation = Transform().rotation;
    return result;
}

Forest read_forest(Value terrain_data) {
    const Value database = terrain_data["m_DetailDatabase"];
    const Vec3 size = terrain_size(terrain_data);
    Forest forest;
    for (const Value prototype : database["m_TreePrototypes"]) forest.groves.push_back({prototype["prefab"]});
    for (const Value tree : database["m_TreeInstances"]) {
        const auto index = static_cast<uint64_t>(tree["index"].integer());
        const float width = tree["widthScale"].real(1);
        const Transform transform{vec3_of(tree["position"]) * size,
                                  glm::angleAxis(tree["rotation"].real(), Vec3(0, 1, 0)),
                                  {width, tree["heightScale"].real(1), width}};
        if (index < forest.groves.size() && is_finite(transform.position) &&
            is_finite(Vec4(transform.scale, transform.rotation.w))) {
            forest.groves[index].saved_transforms.push_back(transform);
            forest.is_tinted |= color_of(tree["color"]) != Vec4(1);
        } else {
            ++forest.damaged;
        }
    }
    std::erase_if(forest.groves, [](const Grove& grove) { return grove.saved_transforms.empty(); });
    return forest;
}

Hierarchy load_plant(const Library& library, Prefabs& prefabs, ObjectKey key) {
    const std::string& source = key.asset->source;
    if (!key.asset->is_built && library.format(*key.asset) == AssetFormat::other)
        fail(Code::unsupported,
             "the terrain's plant {} is neither a prefab nor an FBX or OBJ model, and was left out; "
             "a build of the project holds its meshes",
             source);
    Hierarchy hierarchy = prefabs.load_prefab(key);
    if (hierarchy.objects().empty()) fail(Code::damaged, "the terrain's plant {} holds no object", source);
    return hierarchy;
}

} // namespace unprefab
