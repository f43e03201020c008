#pragma once

#include "convert/material/lookups.hpp"
#include "convert/material/mesh_surface.hpp"

namespace unprefab {

/// What a material's maps have taken for granted about the mesh.
struct MeshNeeds {
    /// They vary with its positions, normals or colours, or with several of its UV sets.
    bool surface = false;
    /// They vary with its place in the world.
    bool placement = false;
    /// A bit for each UV set that is taken to lie between 0 and 1.
    uint8_t unit_uv_sets = 0;
};

/// Changes terms that read a mesh's attributes into ones that an image can hold.
class MeshFit {
public:
    /// Without a mesh, plain values stand in for its attributes.
    MeshFit(Context& context, const MeshSurface* mesh);

    const MeshSurface* mesh() const { return mesh_; }

    /// For terms that share an image. Afterwards they read one UV set, unless `unwrapped_set_for` gives a set.
    void settle(std::span<Term> terms);
    /// The same for the base colour, whose variation can go into `vertex_colors`.
    void settle_color(Terms& color);
    /// The set to bake settled terms into, if they still read the surface.
    std::optional<int> unwrapped_set_for(std::span<const Term> terms);

    MeshNeeds needs;
    /// One for each vertex, or none. They multiply the base colour.
    std::vector<Vec4> vertex_colors;
    /// Typical values have taken the place of some that vary.
    bool is_rough = false;

private:
    /// Whether the terms still need more than one UV set can give.
    bool fold_constants(std::span<Term> terms);
    void put_pictures_on_uvs(std::span<Term> terms);
    void flatten(std::span<Term> terms);
    float typical(MeshAttribute attribute) const;
    void rewrite(std::span<Term> terms, TermRewriter::Rule rule);

    Context& context_;
    const MeshSurface* mesh_;
    /// Looked for on first use.
    std::optional<std::optional<int>> unwrapped_set_;
};

} // namespace unprefab
