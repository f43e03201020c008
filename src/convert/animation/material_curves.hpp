#pragma once

#include "assets/animation/clip.hpp"
#include "scene/material.hpp"

#include <functional>

namespace unprefab {

/// What a clip's curves do to the factors of one material. Each value of a property goes through the material's shader.
class MaterialCurves {
public:
    /// Of `curves`, which are on the material's renderer, it follows those that change a factor and no map.
    MaterialCurves(const Material& material, std::span<const PropertyCurve* const> curves);

    struct Factors {
        Vec4 base_color{1};
        /// It may pass 1.
        Vec3 emission{0};
    };
    Factors at(float time) const;

    std::vector<const PropertyCurve*> of_base_color;
    std::vector<const PropertyCurve*> of_emission;
    /// With each of those curves at its highest key.
    float brightest_emission() const;

private:
    struct Driver {
        const PropertyCurve* curve;
        std::string_view property;
    };
    struct Outcome;

    Outcome outcome(std::span<const Driver> drivers, const std::function<float(const Driver&)>& value_of) const;
    void consider(const Driver& driver, const Outcome& rest);

    const Material& material_;
    std::vector<Driver> drivers_;
    /// What the base colour's map holds of its factor.
    Vec4 baked_gain_{1};
};

/// A curve on a parameter of a material that has `shading`.
struct ParameterCurve {
    const PropertyCurve* curve;
    /// As in Track.
    uint32_t parameter;
    /// The shader gets its values decoded from sRGB.
    bool is_srgb;
};
std::vector<ParameterCurve> parameter_curves(const Material& material, std::span<const PropertyCurve* const> curves);

} // namespace unprefab
