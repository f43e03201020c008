#include "destinations/side_products.hpp"

#include "base/json_writer.hpp"
#include "scene/material.hpp"

namespace unprefab {
namespace {

/// Each is the material's id, a zero byte and its JSON.
const std::string material_rows = "custom materials";
const std::string matched_shaders = "matched shaders";

const std::set<std::string>& rows_of(const SideProducts& products, const std::string& kind) {
    static const std::set<std::string> none;
    return products.contains(kind) ? products.at(kind) : none;
}

} // namespace

void merge(SideProducts& all, SideProducts more) {
    for (auto& [kind, rows] : more) all[kind].merge(rows);
}

void add_custom_materials(const Scene& scene, SideProducts& products) {
    std::set<const CustomMaterial*> seen{nullptr};
    const auto add = [&](const std::shared_ptr<const Material>& material) {
        if (!material || !seen.insert(material->custom.get()).second) return;
        JsonWriter json;
        write_json(json, material->custom->values.root());
        products[material_rows].insert(material->custom->id + '\0' + json.text());
        products[matched_shaders].insert(material->custom->chosen_by.begin(), material->custom->chosen_by.end());
    };
    for (const Mesh& mesh : scene.meshes)
        for (const Primitive& primitive : mesh.primitives) add(primitive.material);
    for (const ParticleSystem& system : scene.particle_systems)
        if (system.renderer) add(system.renderer->material);
}

std::string custom_materials_json(const SideProducts& products, std::span<const std::string> shaders, Report& report) {
    for (const std::string& name : shaders)
        if (!rows_of(products, matched_shaders).contains(name))
            report.warn(
                Code::no_match, {},
                fmt::format("no converted material has the shader \"{}\"; `shaders` in report.json lists those in use",
                            name));
    // Two inputs may hold the same path, and then the last row of that id stays.
    std::map<std::string_view, std::string_view> by_id;
    for (const std::string_view row : rows_of(products, material_rows))
        by_id[row.substr(0, row.rfind('\0'))] = row.substr(row.rfind('\0') + 1);
    JsonWriter json;
    json.begin_object().member("format", 1).key("materials").begin_array();
    for (const auto& [id, row] : by_id) json.raw(row);
    return json.end_array().end_object().take();
}

} // namespace unprefab
