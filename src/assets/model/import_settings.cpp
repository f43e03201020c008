#include "assets/model/import_settings.hpp"

#include "assets/fields.hpp"

#include <algorithm>
#include <cmath>

namespace unprefab {
namespace {

constexpr float standard_smoothness = 0.5F;

void read_scene(Value importer, ImportSettings& settings) {
    const Value meshes = importer["meshes"];
    const double scale = meshes["globalScale"].number(1);
    settings.global_scale = std::isnormal(scale) ? scale : 1;
    // Before Unity 5 the scale factor alone converted the units.
    settings.use_file_scale = meshes["useFileScale"].flag(!meshes["globalScale"]);
    settings.bake_axis_conversion = meshes["bakeAxisConversion"].flag();
    settings.preserve_hierarchy = meshes["preserveHierarchy"].flag();
    settings.sort_by_name = meshes["sortHierarchyByName"].flag(true);
    settings.renames_only_siblings = meshes["nodeNameCollisionStrategy"].flag();
    settings.hashes_paths = meshes["fileIdsGeneration"].or_else(importer["fileIdsGeneration"]).integer() == 2;
    settings.import_visibility = meshes["importVisibility"].flag();
    settings.import_cameras = meshes["importCameras"].flag();
    settings.import_lights = meshes["importLights"].flag();
    settings.add_colliders = meshes["addColliders"].flag();
    for (const Value height : meshes["lODScreenPercentages"]) settings.lod_screen_heights.push_back(height.real());
}

void read_geometry(Value meshes, Value tangent_space, ImportSettings& settings) {
    settings.has_16_bit_indices = meshes["indexFormat"].integer(1) == 1;
    settings.weld_vertices = meshes["weldVertices"].flag(true);
    settings.swap_uvs = meshes["swapUVChannels"].flag();
    settings.generate_lightmap_uvs = meshes["generateSecondaryUV"].flag();
    settings.import_tangents = tangent_space["tangentImportMode"].integer(1) == 0;
    settings.normals = enum_of(tangent_space["normalImportMode"], NormalMode::none, NormalMode::import);
    settings.normal_weighting =
        enum_of(tangent_space["normalCalculationMode"], NormalWeighting::area_and_angle, NormalWeighting::legacy);
    settings.smoothing_source =
        enum_of(tangent_space["normalSmoothingSource"], SmoothingSource::none, SmoothingSource::prefer_groups);
    settings.has_legacy_normals =
        tangent_space["legacyComputeAllNormalsFromSmoothingGroupsWhenMeshHasBlendShapes"].flag(true);
    settings.smoothing_degrees = tangent_space["normalSmoothAngle"].real(settings.smoothing_degrees);

    settings.import_blend_shapes = meshes["importBlendShapes"].flag(true);
    settings.blend_shape_normals = settings.has_legacy_normals ? NormalMode::calculate
                                                               : enum_of(tangent_space["blendShapeNormalImportMode"],
                                                                         NormalMode::none, NormalMode::calculate);

    if (meshes["skinWeightsMode"].flag()) {
        settings.bones_per_vertex = std::clamp<int64_t>(meshes["maxBonesPerVertex"].integer(4), 1, 4);
        settings.least_bone_weight = std::max(settings.least_bone_weight, meshes["minBoneWeight"].real());
    }
}

void read_materials(Value importer, ImportSettings& settings) {
    const Value materials = importer["materials"];
    settings.materials = enum_of(materials["materialImportMode"].or_else(materials["importMaterials"]),
                                 MaterialMode::description, MaterialMode::legacy);
    settings.searches_materials = !materials["materialLocation"].flag();
    settings.remaps_without_materials = importer["remapMaterialsIfMaterialImportModeIsNone"].flag(true);
    settings.colors_are_srgb =
        settings.materials != MaterialMode::description && importer["meshes"]["useSRGBMaterialColor"].flag(true);
    // Until materials could be kept inside a model, they kept the shader's default.
    if (!materials["materialLocation"]) settings.smoothness = standard_smoothness;
    settings.material_naming =
        enum_of(materials["materialName"], MaterialNaming::texture_or_model_and_material, MaterialNaming::texture);
    settings.material_search =
        enum_of(materials["materialSearch"], MaterialSearch::everywhere, MaterialSearch::upwards);
}

void read_rig(Value importer, ImportSettings& settings) {
    settings.animation_type = enum_of(importer["animationType"], AnimationType::humanoid, AnimationType::generic);
    settings.avatar = enum_of(importer["avatarSetup"], AvatarSetup::copy,
                              importer["copyAvatar"].flag() ? AvatarSetup::copy : AvatarSetup::create);
    if (settings.animation_type < AnimationType::generic) settings.avatar = AvatarSetup::none;
    settings.optimizes_game_objects =
        settings.avatar == AvatarSetup::create && importer["animations"]["optimizeGameObjects"].flag();
    settings.import_animation =
        importer["importAnimation"].flag(true) && settings.animation_type != AnimationType::none;
    settings.import_blend_shape_weights = importer["importBlendShapeDeformPercent"].flag();
    if (settings.animation_type == AnimationType::humanoid && importer["humanDescription"]["hasExtraRoot"].flag())
        settings.preserve_hierarchy = true;
}

} // namespace

ImportSettings ImportSettings::of(Value importer) {
    ImportSettings settings;
    settings.importer = importer;
    // A .meta that a tool wrote may hold a GUID and no more.
    if (!importer["meshes"] && !importer["serializedVersion"]) return settings;
    read_scene(importer, settings);
    read_geometry(importer["meshes"], importer["tangentSpace"], settings);
    read_materials(importer, settings);
    read_rig(importer, settings);
    return settings;
}

} // namespace unprefab
