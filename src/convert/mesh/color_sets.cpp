#include "convert/mesh/color_sets.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/material.hpp"

namespace unprefab {
namespace {

std::optional<size_t> uv_set_of(std::string_view channel) {
    const std::optional<int64_t> set = channel.starts_with("uv") ? parse_integer(channel.substr(2)) : std::nullopt;
    return set && static_cast<size_t>(*set) < Geometry::uv_sets ? std::optional<size_t>(*set) : std::nullopt;
}

/// As Unity's shader would get it: with V upwards, and a default where the mesh has none.
Vec4 value_of(const Geometry& geometry, std::optional<size_t> uv_set, size_t vertex) {
    if (!uv_set) return geometry.colors.empty() ? Vec4(1) : geometry.colors[vertex];
    const std::vector<Vec2>& xy = geometry.uvs[*uv_set];
    const std::vector<Vec2>& zw = geometry.uvs_zw[*uv_set];
    return {xy.empty() ? Vec2(0) : Vec2(xy[vertex].x, 1 - xy[vertex].y), zw.empty() ? Vec2(0, 1) : zw[vertex]};
}

} // namespace

std::vector<ColorRule> parse_color_rules(std::span<const std::string> options) {
    std::vector<ColorRule> rules;
    for (const std::string_view option : options) {
        const size_t equals = option.rfind('=');
        ColorRule& rule = rules.emplace_back(ColorRule{std::string(option.substr(0, equals))});
        for (const std::string_view written : split(option.substr(equals + 1), ',')) {
            const std::vector<std::string_view> parts = split(written, '*');
            const std::string channel = lower_case(trim(parts.front()));
            const std::optional<double> scale = parts.size() == 1 ? 1 : parse_real(trim(parts.back()));
            if (equals == std::string_view::npos || rule.sets.size() == 2 || parts.size() > 2 || !scale ||
                !(std::abs(*scale) < 1e12) || (channel != "color" && !uv_set_of(channel)))
                fail(Code::unrecognised,
                     "--vertex-colors {}: write SHADER=CHANNEL[*SCALE] with one or two of color and uv0 to uv7",
                     option);
            rule.sets.push_back({channel, static_cast<float>(*scale)});
        }
    }
    return rules;
}

void fill_color_sets(Mesh& mesh, std::span<const ColorRule> rules) {
    for (const ColorRule& rule : rules) {
        std::vector<std::shared_ptr<const std::vector<Vec4>>> filled;
        for (Primitive& primitive : mesh.primitives) {
            if (!primitive.material || !equal_ignoring_case(primitive.material->shader, rule.shader)) continue;
            for (size_t i = filled.size(); i < rule.sets.size(); ++i) {
                const std::optional<size_t> uv_set = uv_set_of(rule.sets[i].channel);
                std::vector<Vec4> colors(mesh.geometry->positions.size());
                for (size_t vertex = 0; vertex < colors.size(); ++vertex)
                    colors[vertex] =
                        glm::clamp(value_of(*mesh.geometry, uv_set, vertex) * rule.sets[i].scale, 0.0F, 1.0F);
                filled.push_back(std::make_shared<const std::vector<Vec4>>(std::move(colors)));
            }
            primitive.color_sets = filled;
        }
    }
}

} // namespace unprefab
