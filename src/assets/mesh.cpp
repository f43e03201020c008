#include "assets/mesh.hpp"

#include "assets/library.hpp"
#include "assets/mesh/mesh_object.hpp"
#include "assets/mesh/primitives.hpp"
#include "assets/model/model.hpp"

namespace unprefab {
namespace {

MeshData load_object(const Library& library, ObjectKey key, Report& report) {
    const Object object = library.read(key);
    object.require_class(ClassId::mesh, "a Mesh");
    const MeshOrigin origin{.asset = key.asset->source,
                            .streamed = library.read_stream(*key.asset, object.fields["m_StreamData"]),
                            .order = library.objects(*key.asset).byte_order()};
    return read_mesh_object(object.fields, origin, report);
}

MeshData load_built_in(const Library& library, ObjectKey key, Report& report) {
    // Generated even where a player brings Unity's own, so that a scene is the same from its source and its build.
    if (auto primitive = generate_primitive(key.id)) return std::move(*primitive);
    if (!key.asset->data) fail(Code::unresolved_object, "the built-in mesh {} is not one of the primitives", key.id);
    return load_object(library, key, report);
}

} // namespace

std::shared_ptr<const MeshData> load_mesh(const Library& library, ObjectKey key, Report& report) {
    return in_file(key.asset->source, [&]() -> std::shared_ptr<const MeshData> {
        if (key.asset->built_in == BuiltIn::default_resources)
            return std::make_shared<MeshData>(load_built_in(library, key, report));
        if (const Model* model = library.model(*key.asset)) return model->mesh(key.id);
        return std::make_shared<MeshData>(load_object(library, key, report));
    });
}

} // namespace unprefab
