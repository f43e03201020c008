#pragma once

#include "base/math.hpp"
#include "scene/node_index.hpp"

#include <string>
#include <vector>

namespace unprefab {

struct Material;
struct TextureUse;

/// The colours that an expression can change, in VRM's order.
enum class MaterialColor { base, emission, shade, matcap, rim, outline };

/// What MToon calls each of them in Unity.
inline constexpr std::string_view color_properties[] = {"_Color",       "_EmissionColor", "_ShadeColor",
                                                        "_MatcapColor", "_RimColor",      "_OutlineColor"};

/// A face that morph targets and changes of materials make.
struct Expression {
    struct Bind {
        NodeIndex node = no_node;
        uint32_t target = 0;
        /// On top of the node's own weight, so it may be negative.
        float weight = 1;
    };
    /// As in UniVRM, this and UvBind concern every material of that name.
    struct ColorBind {
        std::string material;
        MaterialColor color = MaterialColor::base;
        Vec4 value{1};

        bool operator==(const ColorBind&) const = default;
    };
    struct UvBind {
        std::string material;
        Vec2 scale{1};
        Vec2 offset{0};

        bool operator==(const UvBind&) const = default;
    };
    /// What it does to the motions that a program adds by itself, in VRM's order.
    enum class Override { none, block, blend };

    std::string name;
    std::vector<Bind> binds;
    std::vector<ColorBind> colors;
    std::vector<UvBind> uvs;
    /// It is either off or full.
    bool is_binary = false;
    /// It is one of ARKit's, which face trackers drive.
    bool is_tracked = false;
    Override blink = Override::none;
    Override look_at = Override::none;
    Override mouth = Override::none;

    bool empty() const { return binds.empty() && colors.empty() && uvs.empty(); }
};

/// An expression that VRM defines, by its names in 1.0 and in 0.x.
struct ExpressionPreset {
    std::string_view name;
    std::string_view old_name;
};

/// In the order of UniVRM 0's numbers, from 1. The last is no preset there.
inline constexpr ExpressionPreset expression_presets[] = {{"neutral", "Neutral"},
                                                          {"aa", "A"},
                                                          {"ih", "I"},
                                                          {"ou", "U"},
                                                          {"ee", "E"},
                                                          {"oh", "O"},
                                                          {"blink", "Blink"},
                                                          {"happy", "Joy"},
                                                          {"angry", "Angry"},
                                                          {"sad", "Sorrow"},
                                                          {"relaxed", "Fun"},
                                                          {"lookUp", "LookUp"},
                                                          {"lookDown", "LookDown"},
                                                          {"lookLeft", "LookLeft"},
                                                          {"lookRight", "LookRight"},
                                                          {"blinkLeft", "Blink_L"},
                                                          {"blinkRight", "Blink_R"},
                                                          {"surprised", "Surprised"}};

/// By either name, in any letter case; null for a custom expression.
const ExpressionPreset* preset_named(std::string_view name);

/// Linear. Black where the material has no such colour.
Vec4 color_of(const Material& material, MaterialColor color);
void set_color(Material& material, MaterialColor color, Vec4 value);

/// The slots that hold a map and read it by the mesh's UVs, so that a UvBind moves it. A matcap is none of them.
std::vector<TextureUse*> mesh_maps(Material& material);

// Unity saves a colour as sRGB, unless the shader marks it as HDR.
Vec4 from_saved_color(MaterialColor color, Vec4 saved);
Vec4 to_saved_color(MaterialColor color, Vec4 linear);

// Unity's tiling is a scale and an offset in one vector, with V upwards.
Expression::UvBind from_tiling(std::string material, Vec4 tiling);
Vec4 to_tiling(Vec2 scale, Vec2 offset);

} // namespace unprefab
