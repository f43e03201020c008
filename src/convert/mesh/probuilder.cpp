#include "convert/mesh/probuilder.hpp"

#include "assets/mesh/probuilder.hpp"

namespace unprefab {

const Component* probuilder_script(const GameObject& object) {
    for (const Component& script : object.components)
        if (script.class_id == ClassId::mono_behaviour && is_probuilder_mesh(script.fields)) return &script;
    return nullptr;
}

ConvertedMesh convert_probuilder_mesh(const SceneBuilder& builder, const Component& script) {
    MeshData mesh = *build_probuilder_mesh(script.fields);
    mesh.name = builder.hierarchy[script.owner].name;
    return convert_mesh(builder.context, std::move(mesh), {builder.root.source, builder.hierarchy.path(script.owner)},
                        builder.context.report);
}

} // namespace unprefab
