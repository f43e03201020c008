#include "assets/meta_data.hpp"

#include "assets/model/model_formats.hpp"
#include "base/text.hpp"

#include "storage/volume.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace unprefab {
namespace {

/// The settings that a .meta groups below one key. Spaces part the names.
struct SettingsGroup {
    std::string_view key;
    std::string_view names;
};

constexpr SettingsGroup model_groups[] = {
    {"materials", "importMaterials materialName materialSearch"},
    {"animations", "legacyGenerateAnimations bakeSimulation optimizeGameObjects motionNodeName animationCompression "
                   "animationRotationError animationPositionError animationScaleError animationWrapMode "
                   "extraExposedTransformPaths clipAnimations isReadable"},
    {"meshes", "lODScreenPercentages globalScale meshCompression addColliders importBlendShapes swapUVChannels "
               "generateSecondaryUV useFileUnits optimizeMeshForGPU weldVertices"},
    {"tangentSpace", "normalSmoothAngle splitTangentsAcrossUV normalImportMode tangentImportMode"}};

constexpr SettingsGroup texture_groups[] = {
    {"mipmaps", "mipMapMode enableMipMap linearTexture correctGamma fadeOut borderMipMap"},
    {"bumpmap", "convertToNormalMap externalNormalMap heightScale normalMapFilter"}};

/// `m_GlobalScale` becomes `globalScale`, and Unity 3's `m_MeshSettings.swapUVChannels` becomes `swapUVChannels`.
std::string name_in_meta(std::string_view field) {
    field.remove_prefix(field.rfind('.') + 1);
    if (!field.starts_with("m_")) return std::string(field);
    return lower_case(field.substr(2, 1)).append(field.substr(std::min<size_t>(3, field.size())));
}

/// With the names of a .meta throughout, and references by GUID.
Value as_in_meta(Value value, const ObjectFile& file, Arena& arena) {
    if (value["m_PathID"]) {
        const Reference reference = Reference::of(value);
        const bool is_external = reference.external > 0 && reference.external <= std::ssize(file.externals());
        const Value id = Value::of_integer(reference.id);
        if (!is_external) return arena.map({{"fileID", id}});
        return arena.map(
            {{"fileID", id}, {"guid", arena.string(file.externals()[reference.external - 1].guid.text())}});
    }
    if (value.children().empty()) return value;
    const std::span<Value> children = arena.allocate(value.size());
    std::ranges::transform(value.children(), children.begin(), [&](const Value& child) {
        return as_in_meta(child, file, arena).named(arena.copy(name_in_meta(child.key())));
    });
    return value.kind() == Value::Kind::map ? Value::of_map(children) : Value::of_list(children);
}

Value grouped(Value settings, std::span<const SettingsGroup> groups, Arena& arena) {
    std::vector<Value> top(settings.children().begin(), settings.children().end());
    for (const SettingsGroup& group : groups) {
        const std::vector<std::string_view> names = split(group.names, ' ');
        const auto members = std::ranges::stable_partition(
            top, [&](const Value& setting) { return std::ranges::count(names, setting.key()) == 0; });
        const Value map = Value::of_map(arena.copy(std::span<const Value>(members.begin(), members.end())));
        top.erase(members.begin(), members.end());
        top.push_back(map.named(group.key));
    }
    return Value::of_map(arena.copy(top));
}

} // namespace

bool prefers_meta_data(const Library& library, const Asset& asset, ByteSpan head) {
    if (!asset.meta_data) return false;
    // A project's Library may be older than the model, so it is the last resort.
    if (asset.volume->kind != Volume::Kind::package) return !is_readable_model(library, asset);
    if (needs_other_software(asset.source)) return true;
    if (!is_model(head, file_name_of(asset.source))) return false;
    return !asset.meta || asset.meta->read_all().text().find("ModelImporter:") == std::string_view::npos;
}

Value importer_in_meta_data(const ObjectFile& meta_data, Arena& arena) {
    constexpr ClassId texture_importer{1006};
    constexpr ClassId fbx_importer{1041};
    for (size_t index = 0; index < meta_data.objects().size(); ++index) {
        const ClassId class_id = meta_data.objects()[index].class_id;
        if (class_id != texture_importer && class_id != fbx_importer) continue;
        const Value settings = as_in_meta(meta_data.read(index, arena), meta_data, arena);
        return class_id == texture_importer ? grouped(settings, texture_groups, arena).named("TextureImporter")
                                            : grouped(settings, model_groups, arena).named("ModelImporter");
    }
    return {};
}

} // namespace unprefab
