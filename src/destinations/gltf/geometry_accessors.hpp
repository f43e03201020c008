#pragma once

#include "base/geometry.hpp"
#include "destinations/gltf/document.hpp"

namespace unprefab {

/// The accessors of one Geometry, each written when it is first asked for.
class GeometryAccessors {
public:
    GeometryAccessors(GltfDocument& document, const Geometry& geometry) : document_(document), geometry_(geometry) {}

    uint32_t positions();
    uint32_t normals() { return floats(geometry_.normals, "VEC3"); }
    uint32_t tangents() { return floats(geometry_.tangents, "VEC4"); }
    uint32_t colors();
    /// For a set that is absent, the one before it, as in Unity's shaders.
    uint32_t uvs(size_t set);
    uint32_t uvs_zw(size_t set) { return floats(geometry_.uvs_zw[set], "VEC2"); }
    uint32_t joints();
    uint32_t weights();
    uint32_t indices(size_t submesh);
    /// A primitive's `targets`, as JSON.
    const std::string& morph_targets();

    /// Writes every array that the geometry has, in a fixed order. A shared buffer is then the same for all outputs,
    /// whichever arrays their materials need.
    void write_all();

    /// Any array with an item for each vertex.
    template <class T>
    uint32_t floats(const std::vector<T>& values, std::string_view type) {
        return once(&values, [&] { return attribute(borrowed(values), ComponentType::f32, type); });
    }

private:
    /// `what` is any address that stands for the accessor.
    template <class Write>
    uint32_t once(const void* what, Write write) {
        const auto [entry, is_new] = written_.try_emplace(what);
        return is_new ? entry->second = write() : entry->second;
    }

    uint32_t attribute(Bytes data, ComponentType component, std::string_view type);
    uint32_t morph_deltas(const std::vector<uint32_t>& vertices, const std::vector<Vec3>& deltas);

    GltfDocument& document_;
    const Geometry& geometry_;
    std::map<const void*, uint32_t> written_;
    std::string morph_targets_;
};

} // namespace unprefab
