#include "assets/model/triangle_mesh.hpp"

#include "base/error.hpp"

#include <algorithm>
#include <functional>

namespace unprefab {
namespace {

using VertexBlock = TriangleMesh::Vertices;

/// The values of all blocks in a row. A block without them gets `filler`, or if there is none, so do the others lose
/// theirs.
template <class Vector, class Select>
CornerAttribute<Vector> joined_attribute(const TriangleMesh& mesh, Select select, std::optional<Vector> filler,
                                         std::span<const uint32_t> corners, ArrayOwner& owner) {
    const auto has = [&](const VertexBlock& block) {
        return std::invoke(select, block).size() == block.positions.size();
    };
    if (filler ? std::ranges::none_of(mesh.blocks, has) : !std::ranges::all_of(mesh.blocks, has)) return {};
    std::vector<Vector> values;
    for (const VertexBlock& block : mesh.blocks) {
        const auto& own = std::invoke(select, block);
        if (has(block))
            values.insert(values.end(), own.begin(), own.end());
        else
            values.insert(values.end(), block.positions.size(), filler.value_or(Vector(0)));
    }
    return {owner.keep(std::move(values)), corners};
}

void add_triangles(const TriangleMesh& mesh, std::span<const uint32_t> firsts, ArrayOwner& owner,
                   ImportedMesh& result) {
    std::vector<uint32_t> corners;
    std::vector<ImportedMesh::Face> faces;
    std::vector<uint32_t> slots;
    for (const TriangleMesh::Triangles& list : mesh.lists) {
        const size_t count = mesh.blocks[list.block].positions.size();
        for (size_t first = 0; first + 3 <= list.indices.size(); first += 3) {
            faces.push_back({static_cast<uint32_t>(corners.size()), 3});
            slots.push_back(result.slot_count);
            for (const uint32_t index : std::span(list.indices).subspan(first, 3)) {
                if (index >= count)
                    fail(Code::damaged, "an index names vertex {}, but there are {} vertices", index, count);
                corners.push_back(firsts[list.block] + index);
            }
        }
        result.materials.push_back(list.material);
        ++result.slot_count;
    }
    result.corners = owner.keep(std::move(corners));
    result.faces = owner.keep(std::move(faces));
    result.face_slots = owner.keep(std::move(slots));
}

void add_attributes(const TriangleMesh& mesh, ArrayOwner& owner, ImportedMesh& result) {
    const auto directions = [&](std::vector<glm::dvec3> VertexBlock::* member) {
        return joined_attribute<glm::dvec3>(mesh, member, std::nullopt, result.corners, owner);
    };
    result.positions = directions(&VertexBlock::positions).values;
    result.normals = directions(&VertexBlock::normals);
    result.tangents = directions(&VertexBlock::tangents);
    result.bitangents = directions(&VertexBlock::bitangents);
    result.colors = joined_attribute<glm::dvec4>(mesh, &VertexBlock::colors, glm::dvec4(1), result.corners, owner);
    for (size_t set = 0;; ++set) {
        const auto select = [set](const VertexBlock& block) {
            return set < block.uv_sets.size() ? std::span(block.uv_sets[set]) : std::span<const glm::dvec2>();
        };
        const auto has_set = [set](const VertexBlock& block) { return set < block.uv_sets.size(); };
        if (std::ranges::none_of(mesh.blocks, has_set)) return;
        if (const auto uvs = joined_attribute<glm::dvec2>(mesh, select, glm::dvec2(0), result.corners, owner))
            result.uv_sets.push_back(uvs);
    }
}

ImportedSkin joined_skin(TriangleMesh& mesh, ArrayOwner& owner) {
    using Influence = ImportedSkin::Influence;
    std::vector<Influence> all;
    std::vector<size_t> counts;
    for (VertexBlock& block : mesh.blocks) {
        block.influences.resize(block.positions.size());
        for (std::vector<Influence>& own : block.influences) {
            std::erase_if(own, [](const Influence& influence) { return !(influence.weight > 0); });
            std::ranges::stable_sort(own, std::greater(), &Influence::weight);
            for (const Influence& influence : own)
                if (influence.bone >= mesh.bones.size())
                    fail(Code::damaged, "a vertex follows bone {}, but there are {} bones", influence.bone,
                         mesh.bones.size());
            all.insert(all.end(), own.begin(), own.end());
            counts.push_back(own.size());
        }
    }
    ImportedSkin skin{.bones = std::move(mesh.bones)};
    std::span<const Influence> rest = owner.keep(std::move(all));
    for (const size_t count : counts) {
        skin.influences.push_back(rest.first(count));
        rest = rest.subspan(count);
    }
    return skin;
}

void fill_frame(const TriangleMesh& mesh, size_t shape, std::span<const uint32_t> firsts, ArrayOwner& owner,
                ImportedBlendShape::Frame& frame) {
    VertexBlock::Moves all;
    for (size_t block = 0; block < mesh.blocks.size(); ++block) {
        if (shape >= mesh.blocks[block].shapes.size()) continue;
        const VertexBlock::Moves& own = mesh.blocks[block].shapes[shape];
        for (size_t i = 0; i < own.vertices.size(); ++i)
            all.add(firsts[block] + own.vertices[i], own.offsets[i], own.normal_offsets[i]);
    }
    frame.positions = owner.keep(std::move(all.vertices));
    frame.offsets = owner.keep(std::move(all.offsets));
    frame.normal_offsets = owner.keep(std::move(all.normal_offsets));
}

} // namespace

void TriangleMesh::Vertices::Moves::add(uint32_t vertex, glm::dvec3 offset, glm::dvec3 normal_offset) {
    if (offset == glm::dvec3(0) && normal_offset == glm::dvec3(0)) return;
    vertices.push_back(vertex);
    offsets.push_back(offset);
    normal_offsets.push_back(normal_offset);
}

ImportedMesh imported_mesh_of(TriangleMesh mesh, ArrayOwner& owner) {
    std::vector<uint32_t> firsts{0};
    for (const VertexBlock& block : mesh.blocks) firsts.push_back(firsts.back() + block.positions.size());
    ImportedMesh result;
    add_triangles(mesh, firsts, owner, result);
    add_attributes(mesh, owner, result);
    if (!mesh.bones.empty()) result.skin = joined_skin(mesh, owner);
    result.blend_shapes = std::move(mesh.blend_shapes);
    for (size_t shape = 0; shape < result.blend_shapes.size(); ++shape)
        fill_frame(mesh, shape, firsts, owner, result.blend_shapes[shape].frames.front());
    return result;
}

ImportedTransform decomposed(const glm::dmat4& matrix) {
    glm::dmat3 axes(matrix);
    glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    for (int axis = 0; axis < 3; ++axis) axes[axis] = scale[axis] != 0 ? axes[axis] / scale[axis] : glm::dmat3(1)[axis];
    return {glm::dvec3(matrix[3]), glm::normalize(glm::quat_cast(axes)), scale};
}

} // namespace unprefab
