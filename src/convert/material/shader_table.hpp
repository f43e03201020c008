#pragma once

#include "convert/material/formula.hpp"
#include "formats/value.hpp"

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <set>

namespace unprefab {

/// What a shader family can say about a material. docs/materials.md gives the meaning of each.
enum class Slot {
    tiling,
    uv_set,
    base_color,
    alpha,
    vertex_colors,
    metallic,
    specular,
    smoothness,
    highlights,
    normal,
    occlusion,
    occlusion_strength,
    emission,
    cutout,
    cutoff,
    transparent,
    additive,
    multiply,
    double_sided,
    unlit,
    shade_color,
    shading_shift,
    shading_toony,
    gi_equalization,
    matcap,
    rim_color,
    rim_power,
    rim_lift,
    rim_lighting_mix,
    outline_mode,
    outline_width,
    outline_color,
    outline_lighting_mix,
    depth_write,
    premultiplied,
    subtractive,
    cull,
    invisible,
};

constexpr size_t slot_count = static_cast<size_t>(Slot::invisible) + 1;

/// Shaders that read their properties alike.
struct ShaderFamily {
    using Formulas = std::map<std::string, FormulaPtr>;

    std::string name;
    /// Names in lower case, in which `*` stands for anything.
    std::vector<std::string> shaders;
    /// It is not one of the built-in rows, and so wins over what a Shader Graph's file says.
    bool is_supplied = false;
    /// Tells its materials when their shader's name does not.
    FormulaPtr recognised_by;
    /// The colours that its shaders declare [HDR].
    std::set<std::string, std::less<>> hdr_colors;
    /// The numbers that its shaders declare [Gamma].
    std::set<std::string, std::less<>> gamma_numbers;
    /// Null where it says nothing.
    std::array<FormulaPtr, slot_count> slots;
    /// By their key in `extras.unity`.
    Formulas extras;
    /// What glTF cannot show, each with the condition under which a material has it.
    Formulas losses;

    const FormulaPtr& operator[](Slot slot) const { return slots[static_cast<size_t>(slot)]; }
    FormulaPtr& operator[](Slot slot) { return slots[static_cast<size_t>(slot)]; }
};

class ShaderTable {
public:
    /// The rows of data/shaders.json.
    static const ShaderTable& built_in();

    /// Adds a list of families, which win over those it has. Throws Error, naming the row and the field.
    void add(Value rows);

    /// Unless it is null, it gives the name of a shader's family, or nothing to leave that to the rows.
    std::function<std::string(std::string_view shader_name)> mapper;

    /// Null when there is none.
    const ShaderFamily* of_shader(std::string_view shader_name) const;
    const ShaderFamily* named(std::string_view family_name) const;
    /// The newest first.
    const std::deque<ShaderFamily>& families() const { return families_; }

private:
    ShaderFamily family_of(Value row) const;

    std::deque<ShaderFamily> families_;
};

} // namespace unprefab
