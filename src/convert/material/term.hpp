#pragma once

#include "assets/texture.hpp"
#include "base/math.hpp"

#include <algorithm>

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

enum class PixelOperation { sample, add, multiply, divide, minimum, maximum, power, less };

inline float apply(PixelOperation operation, float left, float right) {
    switch (operation) {
    case PixelOperation::sample: return left;
    case PixelOperation::add: return left + right;
    case PixelOperation::multiply: return left * right;
    case PixelOperation::divide: return right == 0 ? 0 : left / right;
    case PixelOperation::minimum: return std::min(left, right);
    case PixelOperation::maximum: return std::max(left, right);
    case PixelOperation::power: return right == 0.5F ? std::sqrt(std::abs(left)) : std::pow(std::abs(left), right);
    case PixelOperation::less: return left < right ? 1 : 0;
    }
    return left;
}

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
    static Term unknown();

    bool is_constant() const { return function == nullptr; }
    /// Its function alone.
    Term pattern() const;
    /// The sample, if its function is nothing more than one.
    const Sample* as_sample() const;
    /// The same for equal values, wherever their textures are placed.
    uint64_t hash() const;
};

struct PixelFunction {
    PixelOperation operation = PixelOperation::sample;
    Term left;
    Term right;
    /// For any other operation, the first sample that it reads.
    Sample sample;
    bool reads_one_sample = true;
    uint64_t hash = 0;
};

/// Constants are folded. Of two functions that are placed differently only the first is kept.
Term combine(PixelOperation operation, const Term& left, const Term& right);

Term operator+(const Term& left, const Term& right);
Term operator-(const Term& left, const Term& right);
Term operator*(const Term& left, const Term& right);
/// Division by zero gives zero.
Term operator/(const Term& left, const Term& right);
Term minimum(const Term& left, const Term& right);
Term maximum(const Term& left, const Term& right);
Term mix(const Term& from, const Term& to, const Term& share);

constexpr int alpha = 3;

/// Red, green, blue and alpha. A single number fills all four.
using Terms = std::array<Term, 4>;

} // namespace unprefab
