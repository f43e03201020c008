#pragma once

#include "formats/value.hpp"

namespace unprefab {

// These have the numbers that a .meta gives them.
enum class NormalMode { import, calculate, none };
enum class NormalWeighting { legacy, unweighted, area, angle, area_and_angle };
enum class SmoothingSource { prefer_groups, groups, angle, none };
enum class MaterialMode { none, legacy, description };
enum class MaterialNaming { texture, material, model_and_material, texture_or_model_and_material };
enum class MaterialSearch { local, upwards, everywhere };
enum class AnimationType { none, legacy, generic, humanoid };
enum class AvatarSetup { none, create, copy };

/// The ModelImporter block of a .meta of any era. The defaults are Unity's for a file that has no .meta.
struct ImportSettings {
    /// A setting that an older .meta lacks gets the value that does what that Unity did.
    static ImportSettings of(Value importer);

    /// The whole block, for its tables.
    Value importer;

    double global_scale = 1;
    bool use_file_scale = true;
    bool bake_axis_conversion = false;
    bool preserve_hierarchy = false;
    bool sort_by_name = true;
    /// If false, names must differ throughout a model.
    bool renames_only_siblings = true;
    bool hashes_paths = true;
    bool import_visibility = true;
    bool import_cameras = true;
    bool import_lights = true;
    bool add_colliders = false;
    std::vector<float> lod_screen_heights;

    bool has_16_bit_indices = false;
    bool weld_vertices = true;
    bool swap_uvs = false;
    bool generate_lightmap_uvs = false;
    bool import_tangents = false;
    NormalMode normals = NormalMode::import;
    NormalWeighting normal_weighting = NormalWeighting::area_and_angle;
    SmoothingSource smoothing_source = SmoothingSource::prefer_groups;
    float smoothing_degrees = 60;
    /// As before 2018.3: smoothing groups count for meshes with blend shapes, and only for those.
    bool has_legacy_normals = false;

    bool import_blend_shapes = true;
    bool import_blend_shape_weights = true;
    NormalMode blend_shape_normals = NormalMode::calculate;

    size_t bones_per_vertex = 4;
    float least_bone_weight = 0.001F;

    MaterialMode materials = MaterialMode::description;
    bool searches_materials = false;
    bool remaps_without_materials = false;
    bool colors_are_srgb = false;
    /// The smoothness of a material that does not take it from the file.
    float smoothness = 0;
    MaterialNaming material_naming = MaterialNaming::texture;
    MaterialSearch material_search = MaterialSearch::upwards;

    AnimationType animation_type = AnimationType::generic;
    AvatarSetup avatar = AvatarSetup::none;
    /// The root gets an Animator even without an Avatar.
    bool adds_animator = false;
    bool import_animation = true;
    bool optimizes_game_objects = false;
};

} // namespace unprefab
