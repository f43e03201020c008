#include "destinations/vrm/materials.hpp"

#include "base/unique_names.hpp"
#include "codecs/image_file.hpp"
#include "destinations/vrm/painting.hpp"

#include <algorithm>

namespace unprefab {
namespace {

template <class Edit>
void edit_pixels(Context& context, TextureUse& map, Edit edit) {
    if (!map) return;
    Image image = decode_image(map.image->embedded, map.image->path);
    for (size_t pixel = 0; pixel < image.pixel_count(); ++pixel) edit(&image.channels[4 * pixel]);
    map.image = attach_painted(context, map.image->name, image);
}

/// MToon 0.x reads the outline's width in red, has no factor for its matcap, and has one tiling for all maps.
void fit_maps_to_old_mtoon(const Lowering& lowering, Material& material) {
    Toon& toon = *material.toon;
    edit_pixels(lowering.context, toon.outline_width_map, [](uint8_t* pixel) { pixel[0] = pixel[2] = pixel[1]; });
    if (toon.matcap_color != Vec3(1))
        edit_pixels(lowering.context, toon.matcap_map, [&](uint8_t* pixel) {
            for (int i = 0; i < 3; ++i)
                pixel[i] = std::lround(255 * linear_to_srgb(srgb_to_linear(pixel[i] / 255.F) * toon.matcap_color[i]));
        });
    const std::vector<TextureUse*> maps = mesh_maps(material);
    if (std::ranges::any_of(maps, [&](const TextureUse* map) {
            return map->uv_set != 0 || map->scale != maps.front()->scale || map->offset != maps.front()->offset;
        }))
        lowering.context.report.warn(Code::approximated, {lowering.source, material.name},
                                     "in VRM 0.x all maps of a material have the first UV set and the same tiling");
}

template <class Bind>
void bind_to_renamed(std::vector<Bind>& binds, const std::multimap<std::string, std::string>& names) {
    for (const Bind& bind : std::exchange(binds, {}))
        for (auto [name, end] = names.equal_range(bind.material); name != end; ++name)
            binds.emplace_back(bind).material = name->second;
}

} // namespace

std::vector<std::shared_ptr<const Material>> materials_of(const Scene& scene) {
    std::vector<std::shared_ptr<const Material>> materials;
    for (const Mesh& mesh : scene.meshes)
        for (const Primitive& primitive : mesh.primitives)
            if (primitive.material && std::ranges::count(materials, primitive.material) == 0)
                materials.push_back(primitive.material);
    return materials;
}

void edit_materials(Scene& scene, const std::function<void(Material&)>& edit) {
    std::map<std::shared_ptr<const Material>, std::shared_ptr<Material>> copies;
    for (Mesh& mesh : scene.meshes) {
        for (Primitive& primitive : mesh.primitives) {
            if (!primitive.material) continue;
            std::shared_ptr<Material>& copy = copies[primitive.material];
            if (!copy) edit(*(copy = std::make_shared<Material>(*primitive.material)));
            primitive.material = copy;
        }
    }
}

void lower_materials_for_vrm(const Lowering& lowering) {
    constexpr ptrdiff_t most_offset = 9;
    // Of those that do not write depth, and of those that do.
    std::array<std::set<int>, 2> queues;
    for (const std::shared_ptr<const Material>& material : materials_of(lowering.scene))
        if (material->toon && material->alpha_mode == AlphaMode::blend)
            queues[material->toon->blends_with_depth_write].insert(material->render_state().queue);
    if (std::max(std::ssize(queues[0]), std::ssize(queues[1])) > most_offset + 1)
        lowering.warn(Code::approximated, no_node, "VRM 1.0 orders at most ten render queues, so some became one");
    edit_materials(lowering.scene, [&](Material& material) {
        if (!material.toon) return;
        // three-vrm shades a material that has any specular term as PBR.
        material.specular = 1;
        material.specular_color = Vec3(1);
        if (material.alpha_mode != AlphaMode::blend) return;
        const std::set<int>& peers = queues[material.toon->blends_with_depth_write];
        const ptrdiff_t rank = std::distance(peers.begin(), peers.find(material.render_state().queue));
        const ptrdiff_t offset = material.toon->blends_with_depth_write ? rank : rank + 1 - std::ssize(peers);
        material.toon->render_queue_offset = std::clamp(offset, -most_offset, most_offset);
    });
}

void lower_materials_for_vrm0(const Lowering& lowering) {
    UniqueNames unique;
    std::multimap<std::string, std::string> names;
    edit_materials(lowering.scene, [&](Material& material) {
        if (material.toon)
            lowering.context.report.attempt(Level::warning, {lowering.source, material.name},
                                            [&] { fit_maps_to_old_mtoon(lowering, material); });
        material.name = names.emplace(material.name, unique.add(material.name))->second;
    });
    for (Expression& expression : lowering.scene.avatar->expressions) {
        if (std::erase_if(expression.colors, [](const auto& bind) { return bind.color == MaterialColor::matcap; }) != 0)
            lowering.context.report.warn(Code::not_converted, {lowering.source, expression.name},
                                         "in VRM 0.x an expression cannot tint a matcap");
        bind_to_renamed(expression.colors, names);
        bind_to_renamed(expression.uvs, names);
    }
}

} // namespace unprefab
