#pragma once

#include "base/field_tree.hpp"
#include "base/math.hpp"
#include "scene/attachment.hpp"

#include <optional>
#include <vector>

namespace unprefab {

enum class Wrap { repeat, clamp, mirror };
enum class Filter { point, bilinear, trilinear };

/// How a material samples an image. V runs downwards.
struct TextureUse {
    std::shared_ptr<const Attachment> image; ///< a PNG or JPEG; null when the slot is empty
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Filter filter = Filter::bilinear;
    int uv_set = 0;
    Vec2 scale{1};
    Vec2 offset{0};
    bool has_mipmaps = true;

    explicit operator bool() const { return image != nullptr; }
};

enum class AlphaMode { opaque, mask, blend };

/// `additive` and `subtractive` weigh the colour by its alpha; `multiply` fades it to white.
enum class BlendMode { opaque, alpha, premultiplied, additive, multiply, subtractive };
/// In the order of Unity's numbers.
enum class CullMode { off, front, back };
/// Which fragments pass: those in front of what is drawn, those behind it, or all.
enum class DepthTest { nearer, farther, always };

/// How Unity draws a material.
struct RenderState {
    static constexpr int geometry_queue = 2000;
    static constexpr int cutout_queue = 2450;
    static constexpr int transparent_queue = 3000;

    BlendMode blend = BlendMode::opaque;
    CullMode cull = CullMode::back;
    DepthTest depth_test = DepthTest::nearer;
    bool writes_depth = true;
    /// It discards what lies under Material::alpha_cutoff, whether or not it also blends.
    bool clips = false;
    /// False for a mask, which only writes depth or stencil.
    bool draws_color = true;
    /// Lower queues are drawn first.
    int queue = geometry_queue;
};

enum class OutlineMode { none, world, screen };

/// Cel shading, in the terms of VRMC_materials_mtoon.
struct Toon {
    Vec3 shade_color{0};
    TextureUse shade_map;
    float shading_shift = 0; ///< from -1 to 1
    float shading_toony = 0.9F;
    float gi_equalization = 0.9F;
    Vec3 matcap_color{0};
    TextureUse matcap_map;
    Vec3 rim_color{0};
    TextureUse rim_map;
    float rim_power = 5; ///< may pass 1
    float rim_lift = 0;
    float rim_lighting_mix = 1;
    OutlineMode outline_mode = OutlineMode::none;
    float outline_width = 0;      ///< in metres, or as a share of the screen's height
    TextureUse outline_width_map; ///< in green
    Vec3 outline_color{0};
    float outline_lighting_mix = 1;
    bool blends_with_depth_write = false;
    /// Its place among the blended materials of an avatar, from -9 to 9.
    int render_queue_offset = 0;
};

/// All values of a material whose shader the user will write anew.
struct CustomMaterial {
    /// The same in every run, and different for any two materials.
    std::string id;
    /// The names and GUIDs of `--custom-shader` that chose it.
    std::vector<std::string> chosen_by;
    /// As schemas/materials.schema.json describes them.
    FieldTree values;
};

struct MaterialOrigin;
struct Shading;

/// A metallic-roughness material. Colours are linear, and all factors lie between 0 and 1.
struct Material {
    std::string name;
    Vec4 base_color{1};
    TextureUse base_color_map;
    float metallic = 0;
    float roughness = 1;
    TextureUse metallic_roughness_map; ///< roughness in green, metallic in blue
    /// Of a non-metal: the strength of its highlights, and their colour as a multiple of 4%, which may pass 1.
    float specular = 1;
    Vec3 specular_color{1};
    TextureUse normal_map;
    float normal_scale = 1;
    TextureUse occlusion_map; ///< in red
    float occlusion_strength = 1;
    Vec3 emission{0};
    float emission_strength = 1;
    TextureUse emission_map;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool is_double_sided = false;
    bool is_unlit = false;
    std::optional<Toon> toon;

    /// The name of the shader that it had.
    std::string shader;
    /// Whether its meshes keep their vertex colours. They tint the base colour, unless it is `custom`.
    bool uses_vertex_colors = false;
    /// Whether its meshes keep all UV sets, not only those that its maps read and the first two.
    bool uses_all_uv_sets = false;
    SourceAsset source;
    /// For a shader of `--custom-shader`.
    std::shared_ptr<const CustomMaterial> custom;
    // What the shader table keeps beyond the slots above, by the table's names.
    std::vector<std::pair<std::string, Vec4>> extra_factors;
    std::vector<std::pair<std::string, TextureUse>> extra_maps;

    /// Empty for a material that a converter made up. Read it through render_state().
    std::optional<RenderState> state;
    /// The vertex colours that tint it are sRGB, as in a project in the gamma colour space.
    bool has_srgb_vertex_colors = false;
    /// With ConvertSettings::native_shading, for a shader whose code says more than the members above can. Their maps
    /// are then not made until `with_maps` is asked for them.
    std::shared_ptr<const Shading> shading;
    /// What convert/material/ needs to make it again, for one mesh or with other values. It may be null.
    std::shared_ptr<const MaterialOrigin> origin;

    /// `state`, or what alpha_mode and is_double_sided imply. The base colour and its map imitate this state by alpha
    /// blending, unless ConvertSettings::native_shading is set: then they are as Unity has them.
    RenderState render_state() const;

    /// Every slot that holds a map.
    std::vector<const TextureUse*> maps() const;
};

} // namespace unprefab
