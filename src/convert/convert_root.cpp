#include "convert/convert_root.hpp"

#include "assets/prefab/prefabs.hpp"
#include "convert/families.hpp"
#include "convert/id_registry.hpp"
#include "convert/lone_object.hpp"
#include "convert/mesh/mesh.hpp"

namespace unprefab {

Hierarchy load_hierarchy(Context& context, const Root& root) {
    const bool is_in_scene = (root.part ? root.part->holder : root.kind) == RootKind::scene;
    Hierarchy hierarchy =
        is_in_scene ? context.prefabs.load_scene(*root.key.asset) : context.prefabs.load_prefab(root.key);
    if (root.part) isolate_object(hierarchy, root.part->object);
    return hierarchy;
}

Scene convert_hierarchy(Context& context, const Root& root, const Hierarchy& hierarchy) {
    SceneBuilder builder(context, root, hierarchy, SceneBuilder::Ids::assigned);
    convert_families(builder);
    return std::move(builder.scene);
}

Scene convert_root(Context& context, const Root& root) {
    if (root.is_mesh) return convert_lone_mesh(context, root.key);
    const Hierarchy hierarchy = load_hierarchy(context, root);
    SceneBuilder builder(context, root, hierarchy, SceneBuilder::Ids::assigned);
    // Now, since later roots that claim ids wait for it.
    if (root.number) context.ids.close(*root.number);
    convert_families(builder);
    if (root.part) cut_out_object(hierarchy, root.part->object, context.settings.keep_origin, builder.scene);
    return std::move(builder.scene);
}

} // namespace unprefab
