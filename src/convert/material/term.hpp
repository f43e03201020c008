#pragma once

#include "assets/texture.hpp"
#include "base/math.hpp"

#include "base/shading/operation.hpp"

#include <algorithm>
#include <functional>
#include <span>

namespace unprefab {

/// A texture that materials use; there is one for each key in a run.
struct SourceTexture {
    ObjectKey key;
    Texture texture;
};

/// Where a texture lies on a mesh, in Unity's UV space.
struct UvPlacement {
    Vec2 scale{1};
    Vec2 offset{0};
    int uv_set = 0;

    friend bool operator==(const UvPlacement&, const UvPlacement&) = default;
};

/// One channel of a texture.
struct Sample {
    const SourceTexture* source = nullptr;
    int channel = 0;
    /// It is decoded from sRGB. Data is taken as stored.
    bool is_color = false;
    UvPlacement placement;
};

/// One number that the mesh or its place gives a pixel, in Unity's space.
struct MeshAttribute {
    enum class Kind : uint8_t { uv, position, normal, tangent, color, object_to_world, world_to_object };

    Kind kind = Kind::uv;
    /// For UVs, twice the set plus the axis. For a matrix, four times the column plus the row.
    int channel = 0;

    static constexpr uint8_t bit(Kind kind) { return static_cast<uint8_t>(1 << static_cast<int>(kind)); }
    /// The bits of those that vary over a mesh but are no UVs, and of the matrices.
    static constexpr uint8_t of_surface = 0b11110;
    static constexpr uint8_t of_placement = 0b1100000;
};

/// One of those with one or two arguments. The second of one is ignored.
using PixelOperation = shading::Op;

struct PixelFunction;

/// One number of a surface, in the shape that glTF can hold: a factor, times a function of the textures, times
/// the vertex colour.
struct Term {
    float factor = 1;
    /// Null for a constant.
    std::shared_ptr<const PixelFunction> function;
    bool by_vertex_color = false;
    /// Something was left out of it.
    bool is_inexact = false;
    /// It follows the time, the view or something else that no image can hold. Arithmetic skips such an operand.
    bool is_unknown = false;

    Term() = default;
    Term(float constant) : factor(constant) {}
    explicit Term(const Sample& sample);
    explicit Term(MeshAttribute attribute);
    /// The sample at these coordinates, in place of its placement. One of them at least is no constant.
    Term(const Sample& sample, const Term& u, const Term& v);
    static Term unknown();

    bool is_constant() const { return function == nullptr; }
    /// Its function alone.
    Term pattern() const;
    /// The sample, if its function is nothing more than one.
    const Sample* as_sample() const;
    /// The same for equal values. It ignores the placement of textures that are all placed alike.
    uint64_t hash() const;
    /// Whether it is the same number everywhere as the other.
    bool is_same_as(const Term& other) const;
    /// It is known to lie within this.
    Vec2 range() const;
    /// The same, for a caller who knows that its function lies between 0 and 1.
    Term with_unit_pattern() const;
    /// Whether it reads one of the attributes that have these bits.
    bool reads(uint8_t attributes) const;
};

struct PixelFunction {
    static constexpr float unbounded = 1e15F;
    /// A lookup is a sample at the coordinates `left` and `right`.
    enum class Kind : uint8_t { sample, lookup, attribute, operation };

    Kind kind = Kind::sample;
    PixelOperation operation = PixelOperation::add;
    Term left;
    Term right;
    /// For an operation, the first that it reads. Its source is null if there is none.
    Sample sample;
    MeshAttribute attribute;
    /// It reads only samples that are placed alike, so it is a function of their texels.
    bool is_aligned = false;
    bool reads_one_sample = false;
    /// It is known to lie within this.
    Vec2 range{-unbounded, unbounded};
    /// A bit for each UV set, and for each kind of attribute, that it reads.
    uint8_t uv_sets = 0;
    uint8_t attributes = 0;
    uint64_t hash = 0;
    /// With the placements.
    uint64_t placed_hash = 0;
};

/// A term as a multiple of its `base`, plus a constant. The base is 1 for a constant.
struct AffineTerm {
    Term base;
    float scale = 1;
    float offset = 0;
};
AffineTerm affine_form(const Term& term);

/// Calls `visit` once with each function in the terms, after those that it is made of.
void for_each_function(std::span<const Term> terms, const std::function<void(const PixelFunction&)>& visit);

/// Constants are folded.
Term combine(PixelOperation operation, const Term& left, const Term& right);

Term operator+(const Term& left, const Term& right);
Term operator-(const Term& left, const Term& right);
Term operator*(const Term& left, const Term& right);
/// Division by zero gives zero.
Term operator/(const Term& left, const Term& right);
Term minimum(const Term& left, const Term& right);
Term maximum(const Term& left, const Term& right);
Term mix(const Term& from, const Term& to, const Term& share);

/// Between 0 and 1.
Term saturated(const Term& term);
/// As a map and its factor can hold it: a function from 0 to 1, times a factor from 0 to `most`. More is cut off.
Term fitted(const Term& term, float most = 1);

constexpr int alpha = 3;

/// Red, green, blue and alpha. A single number fills all four.
using Terms = std::array<Term, 4>;

/// Of red, green and blue.
Term brightest(const Terms& color);

} // namespace unprefab
