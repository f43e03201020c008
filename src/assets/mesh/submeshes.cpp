#include "assets/mesh/submeshes.hpp"

#include "assets/mesh/compressed_mesh.hpp"
#include "base/byte_reader.hpp"
#include "base/error.hpp"

#include <algorithm>

namespace unprefab {
namespace {

enum class MeshTopology : int64_t { triangles, triangle_strip, quads, lines, line_strip, points };

/// Submeshes may share indices, as for a second pass with another material, but not without end.
constexpr uint64_t most_uses_of_an_index = 64;

class IndexBuffer {
public:
    IndexBuffer(Value fields, std::endian order)
        : width_(fields["m_IndexFormat"].flag() || !fields["m_Use16BitIndices"].flag(true) ? 4 : 2), order_(order) {
        if (fields["m_CompressedMesh"]["m_Triangles"]["m_NumItems"].integer() != 0)
            unpacked_ = read_compressed_indices(fields["m_CompressedMesh"]);
        else
            bytes_ = fields["m_IndexBuffer"].bytes();
    }

    size_t width() const { return width_; }
    size_t size() const { return unpacked_.size() + bytes_.size() / width_; }

    std::vector<uint32_t> read(uint64_t first, uint64_t count) const {
        if (count == 0) return {};
        if (first + count > size())
            fail(Code::damaged, "a submesh needs {} indices from index {}, but there are {}", count, first, size());
        if (!unpacked_.empty()) return {unpacked_.data() + first, unpacked_.data() + first + count};
        return width_ == 2 ? widen<uint16_t>(first, count) : widen<uint32_t>(first, count);
    }

private:
    template <class T>
    std::vector<uint32_t> widen(size_t first, size_t count) const {
        std::vector<uint32_t> indices(count);
        const uint8_t* from = bytes_.data() + first * sizeof(T);
        if (order_ == std::endian::little) {
            for (size_t i = 0; i < count; ++i) indices[i] = load<T>(from + i * sizeof(T));
        } else {
            for (size_t i = 0; i < count; ++i) indices[i] = load_big_endian<T>(from + i * sizeof(T));
        }
        return indices;
    }

    Bytes bytes_;
    std::vector<uint32_t> unpacked_;
    size_t width_;
    std::endian order_;
};

uint32_t unsigned_of(Value field) {
    return static_cast<uint32_t>(field.integer());
}

void rebase(std::vector<uint32_t>& indices, uint32_t base_vertex, size_t vertex_count) {
    uint32_t highest = 0;
    for (uint32_t& index : indices) {
        highest = std::max(highest, index);
        index += base_vertex;
    }
    if (const uint64_t named = uint64_t{highest} + base_vertex; !indices.empty() && named >= vertex_count)
        fail(Code::damaged, "an index names vertex {}, but there are {} vertices", named, vertex_count);
}

std::vector<uint32_t> triangles_of_strip(const std::vector<uint32_t>& strip) {
    std::vector<uint32_t> triangles;
    for (size_t i = 0; i + 2 < strip.size(); ++i) {
        const uint32_t a = strip[i + i % 2];
        const uint32_t b = strip[i + 1 - i % 2];
        const uint32_t c = strip[i + 2];
        // Triangles without area only join one strip to the next.
        if (a != b && b != c && a != c) triangles.insert(triangles.end(), {a, b, c});
    }
    return triangles;
}

std::vector<uint32_t> triangles_of_quads(const std::vector<uint32_t>& quads) {
    std::vector<uint32_t> triangles;
    triangles.reserve(quads.size() / 4 * 6);
    for (size_t i = 0; i + 3 < quads.size(); i += 4)
        triangles.insert(triangles.end(), {quads[i], quads[i + 1], quads[i + 2], quads[i], quads[i + 2], quads[i + 3]});
    return triangles;
}

Submesh submesh_of(int64_t topology, std::vector<uint32_t> indices) {
    const auto whole = [&](size_t group) {
        indices.resize(indices.size() / group * group);
        return std::move(indices);
    };
    switch (static_cast<MeshTopology>(topology)) {
    case MeshTopology::triangles: return {Topology::triangles, whole(3)};
    case MeshTopology::triangle_strip: return {Topology::triangles, triangles_of_strip(indices)};
    case MeshTopology::quads: return {Topology::triangles, triangles_of_quads(indices)};
    case MeshTopology::lines: return {Topology::lines, whole(2)};
    case MeshTopology::line_strip: return {Topology::line_strip, whole(indices.size() == 1 ? 2 : 1)};
    case MeshTopology::points: return {Topology::points, whole(1)};
    }
    fail(Code::damaged, "a submesh has the unknown topology {}", topology);
}

} // namespace

std::vector<Submesh> read_submeshes(Value fields, size_t vertex_count, std::endian order) {
    const IndexBuffer buffer(fields, order);
    const Value lods = fields["m_MeshLodInfo"];
    const bool has_lods = lods["m_NumLevels"].integer() > 1;
    std::vector<Submesh> submeshes;
    uint64_t used = 0;
    for (const Value entry : fields["m_SubMeshes"]) {
        uint64_t first = unsigned_of(entry["firstByte"]) / buffer.width();
        uint64_t count = unsigned_of(entry["indexCount"]);
        if (const Value finest = lods["m_SubMeshes"].at(submeshes.size())["m_Levels"].at(0); has_lods && finest) {
            first += unsigned_of(finest["m_IndexStart"]);
            count = unsigned_of(finest["m_IndexCount"]);
        }
        std::vector<uint32_t> indices = buffer.read(first, count);
        used += count;
        if (used > most_uses_of_an_index * buffer.size())
            fail(Code::limit_exceeded, "its submeshes repeat its indices more than {} times", most_uses_of_an_index);
        rebase(indices, unsigned_of(entry["baseVertex"]), vertex_count);
        const auto old_topology = entry["isTriStrip"].flag() ? MeshTopology::triangle_strip : MeshTopology::triangles;
        submeshes.push_back(
            submesh_of(entry["topology"].integer(static_cast<int64_t>(old_topology)), std::move(indices)));
    }
    return submeshes;
}

} // namespace unprefab
