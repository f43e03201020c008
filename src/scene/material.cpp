#include "scene/material.hpp"

namespace unprefab {

RenderState Material::render_state() const {
    if (state) return *state;
    const bool blends = alpha_mode == AlphaMode::blend;
    const bool clips = alpha_mode == AlphaMode::mask;
    return {.blend = blends ? BlendMode::alpha : BlendMode::opaque,
            .cull = is_double_sided ? CullMode::off : CullMode::back,
            .writes_depth = !blends,
            .clips = clips,
            .queue = blends  ? RenderState::transparent_queue
                     : clips ? RenderState::cutout_queue
                             : RenderState::geometry_queue};
}

std::vector<const TextureUse*> Material::maps() const {
    std::vector<const TextureUse*> all{&base_color_map, &metallic_roughness_map, &normal_map, &occlusion_map,
                                       &emission_map};
    if (toon) all.insert(all.end(), {&toon->shade_map, &toon->matcap_map, &toon->rim_map, &toon->outline_width_map});
    for (const auto& [key, map] : extra_maps) all.push_back(&map);
    std::erase_if(all, [](const TextureUse* map) { return !*map; });
    return all;
}

} // namespace unprefab
