#pragma once

#include "assets/model/imported_scene.hpp"

namespace unprefab {

/// Owns the arrays of an ImportedScene whose reader has to decode them.
class ArrayOwner {
public:
    template <class Item>
    std::span<const Item> keep(std::vector<Item> items) {
        const auto kept = std::make_shared<const std::vector<Item>>(std::move(items));
        arrays_.push_back(kept);
        return *kept;
    }
    ByteSpan keep(const Bytes& bytes) {
        arrays_.push_back(bytes.owner());
        return bytes;
    }

private:
    std::vector<std::shared_ptr<const void>> arrays_;
};

/// A mesh as a GPU takes it: lists of triangles over vertices that each have all their attributes.
struct TriangleMesh {
    /// An attribute that has not one item for each position counts as absent.
    struct Vertices {
        /// What a blend shape moves; the three are as long.
        struct Moves {
            std::vector<uint32_t> vertices;
            std::vector<glm::dvec3> offsets;
            std::vector<glm::dvec3> normal_offsets;

            void add(uint32_t vertex, glm::dvec3 offset, glm::dvec3 normal_offset);
        };

        std::vector<glm::dvec3> positions;
        std::vector<glm::dvec3> normals;
        std::vector<glm::dvec3> tangents;
        std::vector<glm::dvec3> bitangents;
        std::vector<glm::dvec4> colors;
        std::vector<std::vector<glm::dvec2>> uv_sets;
        /// In any order.
        std::vector<std::vector<ImportedSkin::Influence>> influences;
        /// For each of the mesh's blend shapes. The last may be missing.
        std::vector<Moves> shapes;
    };
    struct Triangles {
        /// An index in `blocks`.
        size_t block = 0;
        std::vector<uint32_t> indices;
        uint32_t material = no_index;
    };

    std::vector<Vertices> blocks;
    /// Each becomes a material slot.
    std::vector<Triangles> lists;
    std::vector<ImportedSkin::Bone> bones;
    /// Each has one frame, whose arrays are left empty.
    std::vector<ImportedBlendShape> blend_shapes;
};

/// Throws Error for an index that is out of range.
ImportedMesh imported_mesh_of(TriangleMesh mesh, ArrayOwner& owner);

/// Any shear is lost.
ImportedTransform decomposed(const glm::dmat4& matrix);

} // namespace unprefab
