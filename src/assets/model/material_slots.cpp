#include "assets/model/material_slots.hpp"

#include "assets/library.hpp"
#include "assets/model/standard_material.hpp"
#include "base/text.hpp"

namespace unprefab {
namespace {

constexpr int64_t default_material_id = 10303;
constexpr int64_t material_file_id = 2'100'000;

/// Unity puts an underscore for each character that a file name cannot hold.
std::string as_file_name(std::string name) {
    for (char& letter : name)
        if (std::string_view("/\\?<>:*|\"").find(letter) != std::string_view::npos) letter = '_';
    return name;
}

} // namespace

Value MaterialSlots::of(const ModelNode& node) {
    const ImportedScene& scene = context_.scene;
    const ImportedNode& source = scene.nodes[node.source];
    const std::vector<uint32_t>& materials =
        source.materials.empty() ? scene.meshes[source.mesh].materials : source.materials;
    std::vector<Value> slots;
    for (const uint32_t slot : context_.hierarchy.meshes[node.mesh].material_slots) {
        const ImportedMaterial* material =
            slot < materials.size() && materials[slot] != no_index ? &scene.materials[materials[slot]] : nullptr;
        // Only the legacy importer makes up a material for the faces of an FBX that have none.
        if (!material && !scene.has_only_groups && context_.settings.materials == MaterialMode::description) {
            slots.push_back(context_.objects.built_in(default_material_id));
            continue;
        }
        std::string name = material ? material->name : "";
        if (name.empty()) name = scene.has_only_groups ? node.name + "Mat" : "No Name";
        const auto [chosen, is_new] = chosen_.try_emplace(material && material->shaded ? material->identifier : name);
        if (is_new) chosen->second = choose(name, material);
        slots.push_back(chosen->second);
    }
    return context_.objects.arena.list(slots);
}

Value MaterialSlots::choose(const std::string& name, const ImportedMaterial* material) {
    const ImportSettings& settings = context_.settings;
    ObjectList& objects = context_.objects;
    const bool imports = settings.materials != MaterialMode::none;
    if (imports || settings.remaps_without_materials)
        if (const Value remapped = find_remap(context_, "UnityEngine:Material", name)) return remapped;
    if (!imports) return objects.built_in(default_material_id);
    if (material && material->shaded) {
        const int64_t id = context_.ids.of_asset(ClassId::material, material->identifier);
        objects.add(id, ClassId::material, shaded_.fields(name, *material->shaded));
        return objects.reference(id);
    }

    const std::string stem = settings.searches_materials ? file_stem(name, material) : name;
    if (settings.searches_materials)
        if (const Asset* found = search(stem)) return objects.reference(material_file_id, found->guid);
    const int64_t id = context_.ids.of_asset(ClassId::material, name);
    objects.add(id, ClassId::material, standard_material(context_, textures_, stem, material));
    return objects.reference(id);
}

std::string MaterialSlots::file_stem(const std::string& name, const ImportedMaterial* material) const {
    const MaterialNaming naming = context_.settings.material_naming;
    if (material && (naming == MaterialNaming::texture || naming == MaterialNaming::texture_or_model_and_material)) {
        const std::string_view texture = material->diffuse_map.file_name();
        if (!texture.empty()) return std::string(stem_of(texture));
    }
    if (naming < MaterialNaming::model_and_material) return as_file_name(name);
    const std::string_view model = stem_of(context_.asset.source);
    return as_file_name(std::string(model.substr(0, model.find('@'))) + "-" + name);
}

const Asset* MaterialSlots::search(std::string_view stem) const {
    const MaterialSearch scope = context_.settings.material_search;
    const Asset* best = nullptr;
    size_t best_steps = SIZE_MAX;
    for (const Asset* candidate : context_.library.find_by_stem(stem)) {
        if (extension_of(candidate->source) != ".mat") continue;
        const size_t steps = steps_up_to(context_.asset, *candidate, "Materials");
        if (scope == MaterialSearch::local && steps != 0) continue;
        if (scope == MaterialSearch::upwards && steps == SIZE_MAX) continue;
        if (!best || steps < best_steps) {
            best = candidate;
            best_steps = steps;
        }
    }
    return best;
}

} // namespace unprefab
