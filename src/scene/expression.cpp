#include "scene/expression.hpp"

#include "base/text.hpp"
#include "scene/material.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// By MaterialColor, from `shade` on.
Vec3 Toon::* toon_color(MaterialColor color) {
    constexpr Vec3 Toon::* members[] = {&Toon::shade_color, &Toon::matcap_color, &Toon::rim_color,
                                        &Toon::outline_color};
    return members[static_cast<int>(color) - static_cast<int>(MaterialColor::shade)];
}

bool is_saved_linear(MaterialColor color) {
    return color == MaterialColor::emission || color == MaterialColor::rim;
}

} // namespace

const ExpressionPreset* preset_named(std::string_view name) {
    for (const ExpressionPreset& preset : expression_presets)
        if (equal_ignoring_case(name, preset.name) || equal_ignoring_case(name, preset.old_name)) return &preset;
    return nullptr;
}

Vec4 color_of(const Material& material, MaterialColor color) {
    if (color == MaterialColor::base) return material.base_color;
    if (color == MaterialColor::emission) return {material.emission * material.emission_strength, 1};
    return {material.toon ? *material.toon.*toon_color(color) : Vec3(0), 1};
}

void set_color(Material& material, MaterialColor color, Vec4 value) {
    if (color == MaterialColor::emission) {
        material.emission_strength = std::max({value.r, value.g, value.b, 1.F});
        material.emission = glm::max(Vec3(value), 0.F) / material.emission_strength;
    } else if (color == MaterialColor::base) {
        material.base_color = glm::clamp(value, 0.F, 1.F);
    } else if (material.toon) {
        *material.toon.*toon_color(color) = glm::clamp(value, 0.F, 1.F);
    }
}

std::vector<TextureUse*> mesh_maps(Material& material) {
    std::vector<TextureUse*> maps{&material.base_color_map, &material.metallic_roughness_map, &material.normal_map,
                                  &material.occlusion_map, &material.emission_map};
    if (std::optional<Toon>& toon = material.toon)
        maps.insert(maps.end(), {&toon->shade_map, &toon->rim_map, &toon->outline_width_map});
    std::erase_if(maps, [](const TextureUse* map) { return !*map; });
    return maps;
}

Vec4 from_saved_color(MaterialColor color, Vec4 saved) {
    return is_saved_linear(color) ? saved : Vec4(srgb_to_linear(Vec3(saved)), saved.a);
}

Vec4 to_saved_color(MaterialColor color, Vec4 linear) {
    if (is_saved_linear(color)) return linear;
    return {linear_to_srgb(linear.r), linear_to_srgb(linear.g), linear_to_srgb(linear.b), linear.a};
}

Expression::UvBind from_tiling(std::string material, Vec4 tiling) {
    return {std::move(material), Vec2(tiling), {tiling.z, 1 - tiling.y - tiling.w}};
}

Vec4 to_tiling(Vec2 scale, Vec2 offset) {
    return {scale, offset.x, 1 - scale.y - offset.y};
}

} // namespace unprefab
