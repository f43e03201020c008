#include "convert/avatar/wardrobe/material_changes.hpp"

#include "assets/saved_material.hpp"
#include "scene/material.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// The converted colour may hold other factors too, so it changes in proportion where it can.
Vec4 changed_color(const Material& material, MaterialColor color, Vec4 saved, Vec4 wanted) {
    const Vec4 from = from_saved_color(color, saved);
    Vec4 result = from_saved_color(color, glm::max(wanted, 0.F));
    for (int i = 0; i < 4; ++i)
        if (from[i] > 0) result[i] *= color_of(material, color)[i] / from[i];
    return result;
}

} // namespace

MaterialChanges material_changes(const Stage& stage, const Look& look, Spot renderer, const Material& material) {
    constexpr float rounding = 1e-3F;
    const auto first = look.dials.lower_bound({renderer, Dial::Kind::material, 0, INT32_MIN});
    SavedMaterial saved;
    // What is wrong with it was reported when it was converted.
    if (first != look.dials.end() && first->first.spot == renderer && material.source.asset)
        Report().attempt(Level::info, {}, [&] {
            saved = load_material(stage.context.library, {material.source.asset, material.source.file_id});
        });
    const auto vector_now = [&](std::string_view name, Vec4 value) {
        for (int i = 0; i < 4; ++i) value[i] = look.value(Dial::of_material(renderer, name_hash(name), i), value[i]);
        return value;
    };

    MaterialChanges changes;
    for (const auto& [name, value] : saved.colors) {
        const Vec4 now = vector_now(name, value);
        if (!(glm::distance(now, value) > rounding)) continue;
        const auto* known = std::ranges::find(color_properties, name == "_BaseColor" ? "_Color" : name);
        const auto color = static_cast<MaterialColor>(known - color_properties);
        if (known == std::end(color_properties)) {
            changes.others.emplace(name, now);
            continue;
        }
        changes.colors.push_back({material.name, color, changed_color(material, color, value, now)});
        // Other toon shaders tint their shade with the base colour.
        if (color == MaterialColor::base && material.toon && !saved.colors.contains("_ShadeColor"))
            changes.colors.push_back(
                {material.name, MaterialColor::shade, changed_color(material, MaterialColor::shade, value, now)});
    }
    for (const auto& [name, slot] : saved.textures) {
        const Vec4 tiling(slot.scale, slot.offset);
        const std::string property = fmt::format("{}_ST", name);
        const Vec4 now = vector_now(property, tiling);
        if (!(glm::distance(now, tiling) > rounding)) continue;
        if (name == "_MainTex" || name == "_BaseMap")
            changes.uv = from_tiling(material.name, now);
        else
            changes.others.emplace(property, now);
    }
    for (const auto& [name, value] : saved.numbers) {
        const float now = look.value(Dial::of_material(renderer, name_hash(name), PropertyCurve::whole), value);
        if (std::abs(now - value) > rounding) changes.others.emplace(name, Vec4(now));
    }
    return changes;
}

std::shared_ptr<const Material> changed_material(const Material& material, const MaterialChanges& changes) {
    const auto copy = std::make_shared<Material>(material);
    // Made again from its origin, it would have its saved values.
    copy->origin.reset();
    for (const Expression::ColorBind& bind : changes.colors) set_color(*copy, bind.color, bind.value);
    if (!changes.uv) return copy;
    for (TextureUse* map : mesh_maps(*copy)) {
        if (map->scale != material.base_color_map.scale || map->offset != material.base_color_map.offset) continue;
        map->scale = changes.uv->scale;
        map->offset = changes.uv->offset;
    }
    return copy;
}

} // namespace unprefab
