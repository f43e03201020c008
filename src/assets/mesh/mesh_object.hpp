#pragma once

#include "assets/mesh.hpp"
#include "base/report.hpp"

#include <bit>

namespace unprefab {

/// What a Mesh object needs besides its fields.
struct MeshOrigin {
    /// The `source` of its asset, for the report.
    std::string_view asset;
    /// What its m_StreamData names.
    Bytes streamed;
    /// The byte order of the mesh's file, which the vertex and index bytes follow.
    std::endian order = std::endian::little;
};

/// A Mesh object of any Unity from 5.0 on, text or binary. Its fields tell the era. Throws Error.
MeshData read_mesh_object(Value fields, const MeshOrigin& origin, Report& report);

} // namespace unprefab
