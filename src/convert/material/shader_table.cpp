#include "convert/material/shader_table.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/json_reader.hpp"

#include <algorithm>

namespace unprefab {
namespace embedded {
std::string_view shaders_json();
}

namespace {

constexpr std::array<std::string_view, slot_count> slot_names{"tiling",
                                                              "uv_set",
                                                              "base_color",
                                                              "alpha",
                                                              "vertex_colors",
                                                              "metallic",
                                                              "specular",
                                                              "smoothness",
                                                              "highlights",
                                                              "normal",
                                                              "occlusion",
                                                              "occlusion_strength",
                                                              "emission",
                                                              "cutout",
                                                              "cutoff",
                                                              "transparent",
                                                              "additive",
                                                              "multiply",
                                                              "double_sided",
                                                              "unlit",
                                                              "shade_color",
                                                              "shading_shift",
                                                              "shading_toony",
                                                              "gi_equalization",
                                                              "matcap",
                                                              "rim_color",
                                                              "rim_power",
                                                              "rim_lift",
                                                              "rim_lighting_mix",
                                                              "outline_mode",
                                                              "outline_width",
                                                              "outline_color",
                                                              "outline_lighting_mix",
                                                              "depth_write",
                                                              "premultiplied",
                                                              "subtractive",
                                                              "cull",
                                                              "invisible"};

/// Runs `work`, and puts `place` before the message of any Error from it.
template <class Work>
void at_place(std::string_view place, Work&& work) {
    try {
        work();
    } catch (const Error& error) {
        fail(error.code(), "{}: {}", place, error.what());
    }
}

std::string_view text_of_field(Value field) {
    if (field.kind() != Value::Kind::string) fail(Code::damaged, "expected a string");
    return field.text();
}

std::span<const Value> children_of(Value field, Value::Kind kind) {
    if (field.kind() != kind) fail(Code::damaged, "expected {}", kind == Value::Kind::map ? "an object" : "a list");
    return field.children();
}

FormulaPtr formula_of(Value field) {
    return field.kind() == Value::Kind::number ? constant_formula(Vec4(field.real()))
                                               : parse_formula(text_of_field(field));
}

void read_formulas(Value field, ShaderFamily::Formulas& formulas) {
    for (const Value member : children_of(field, Value::Kind::map))
        at_place(member.key(), [&] { formulas[std::string(member.key())] = formula_of(member); });
}

void read_field(Value field, ShaderFamily& family) {
    const std::string_view key = field.key();
    if (const auto slot = std::ranges::find(slot_names, key); slot != slot_names.end()) {
        family.slots[slot - slot_names.begin()] = formula_of(field);
    } else if (key == "name") {
        family.name = text_of_field(field);
    } else if (key == "shaders") {
        for (const Value name : children_of(field, Value::Kind::list))
            family.shaders.push_back(lower_case(text_of_field(name)));
    } else if (key == "hdr_colors" || key == "gamma_numbers") {
        auto& names = key == "hdr_colors" ? family.hdr_colors : family.gamma_numbers;

        for (const Value name : children_of(field, Value::Kind::list)) names.emplace(text_of_field(name));
    } else if (key == "recognised_by") {
        family.recognised_by = formula_of(field);
    } else if (key == "extras" || key == "losses") {
        read_formulas(field, key == "extras" ? family.extras : family.losses);
    } else if (key != "extends") {
        fail(Code::damaged, "a shader family has no such field");
    }
}

bool matches_shader_name(std::string_view pattern, std::string_view name) {
    if (pattern.find('*') == std::string_view::npos) return name == pattern;
    const std::vector<std::string_view> parts = split(pattern, '*');
    if (!name.starts_with(parts.front())) return false;
    for (size_t i = 0; i + 1 < parts.size(); ++i) {
        const size_t at = name.find(parts[i]);
        if (at == std::string_view::npos) return false;
        name.remove_prefix(at + parts[i].size());
    }
    return name.ends_with(parts.back());
}

} // namespace

const ShaderTable& ShaderTable::built_in() {
    // Never freed: that would take a twentieth of the time of a small model.
    static const ShaderTable* const table = [] {
        Arena arena;
        auto rows = std::make_unique<ShaderTable>();
        rows->add(read_json(embedded::shaders_json(), arena));
        for (ShaderFamily& family : rows->families_) family.is_supplied = false;
        return rows.release();
    }();
    return *table;
}

ShaderFamily ShaderTable::family_of(Value row) const {
    ShaderFamily family;
    if (const Value base_name = row["extends"]) {
        const ShaderFamily* base = named(base_name.text());
        if (!base) fail(Code::damaged, "extends: no earlier family is named \"{}\"", base_name.text());
        family = *base;
        family.shaders.clear();
        family.recognised_by = nullptr;
    }
    for (const Value field : children_of(row, Value::Kind::map))
        at_place(field.key(), [&] { read_field(field, family); });
    if (!row["name"]) fail(Code::damaged, "name: the field is missing");
    family.is_supplied = true;
    return family;
}

void ShaderTable::add(Value rows) {
    size_t number = 0;
    for (const Value row : children_of(rows, Value::Kind::list))
        at_place(fmt::format("shader family {}", ++number), [&] { families_.push_front(family_of(row)); });
}

const ShaderFamily* ShaderTable::of_shader(std::string_view shader_name) const {
    const std::string name = lower_case(shader_name);
    for (const ShaderFamily& family : families_)
        for (const std::string& pattern : family.shaders)
            if (matches_shader_name(pattern, name)) return &family;
    return nullptr;
}

const ShaderFamily* ShaderTable::named(std::string_view family_name) const {
    const auto found = std::ranges::find(families_, family_name, &ShaderFamily::name);
    return found == families_.end() ? nullptr : &*found;
}

} // namespace unprefab
