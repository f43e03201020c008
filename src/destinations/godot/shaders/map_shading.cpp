#include "destinations/godot/shaders/map_shading.hpp"

#include "base/shading/builder.hpp"

namespace unprefab::godot {
namespace {

/// Builds one pass, and gives its parameters their values.
class MapPass : shading::Builder {
public:
    MapPass(const Material& material, Shading& shading) : material_(material), shading_(shading) {}

    ShadingPass surface_pass(ToonLight& toon) {
        const RenderState state = material_.render_state();
        read_base_color(state);
        if (!material_.is_unlit) read_lit_parts();
        if (material_.toon) toon = read_toon(*material_.toon);
        return finished(state);
    }

    ShadingPass outline_pass(const Toon& toon) {
        RenderState state = material_.render_state();
        state.cull = CullMode::front;
        read_base_color(state);
        surface_.color = resized(color("outline_color", Vec4(toon.outline_color, 1)), 3);
        surface_.is_lit = toon.outline_lighting_mix >= 0.5F;
        NodeId width = times(scalar("outline_width", toon.outline_width),
                             channel(map("outline_width_texture", toon.outline_width_map, false), 1));
        // A share of the screen's height, at Unity's default field of view.
        constexpr float height_at_one_metre = 1.155F;
        if (toon.outline_mode == OutlineMode::screen)
            width = times(width, times(input(Input::eye_depth), number(height_at_one_metre)));
        const NodeId outwards = compose({times(world_normal(), width), number(0)});
        surface_.position =
            apply(Op::add, input(Input::position), resized(transform(Space::world_to_object, outwards), 3));
        return finished(state);
    }

private:
    using Input = shading::Input;
    using Kind = shading::Parameter::Kind;
    using NodeId = shading::NodeId;
    using Op = shading::Op;
    using Space = shading::Space;

    ShadingPass finished(const RenderState& state) {
        surface_.graph = std::move(graph);
        return {std::make_shared<const shading::Surface>(std::move(surface_)), state};
    }

    NodeId times(NodeId a, NodeId b) { return apply(Op::multiply, a, b); }

    NodeId value(const std::string& name, Kind kind, Vec4 numbers, Vec4 usual) {
        shading_.values[{name, kind}] = {numbers, usual};
        return parameter({name, kind});
    }

    NodeId scalar(const std::string& name, float numbers) { return value(name, Kind::number, Vec4(numbers), Vec4(0)); }
    NodeId color(const std::string& name, Vec4 linear) { return value(name, Kind::color, linear, Vec4(1)); }

    /// Godot's samplers repeat or clamp on both axes, so the shader does the rest.
    NodeId wrapped(NodeId coordinate, Wrap wrap, Wrap other) {
        if (wrap == Wrap::clamp && other != wrap) return apply(Op::clamp, coordinate, number(0.001F), number(0.999F));
        if (wrap != Wrap::mirror) return coordinate;
        return apply(Op::absolute, apply(Op::subtract, coordinate,
                                         times(apply(Op::round, times(coordinate, number(0.5F))), number(2))));
    }

    /// White for an empty slot. `uv` is 0 for the map's own placement.
    NodeId map(const std::string& name, const TextureUse& use, bool is_srgb, NodeId uv = 0) {
        if (!use) return constant(Vec4(1), 4);
        if (uv == 0) {
            const NodeId tiling =
                value(name, Kind::tiling, {use.scale, use.offset.x, 1 - use.scale.y - use.offset.y}, {1, 1, 0, 0});
            uv = apply(Op::add, times(input(use.uv_set == 0 ? Input::uv0 : Input::uv1), resized(tiling, 2)),
                       swizzle(tiling, std::array{2, 3}));
            uv = compose(
                {wrapped(channel(uv, 0), use.wrap_u, use.wrap_v), wrapped(channel(uv, 1), use.wrap_v, use.wrap_u)});
        }
        shading_.values[{name, Kind::texture}] = {
            .usual = Vec4(1), .map = use, .is_srgb = is_srgb, .is_normal_map = &use == &material_.normal_map};
        return sample(declare({name, Kind::texture}), uv);
    }

    NodeId tinted_map(const std::string& name, Vec3 tint, const TextureUse& use, NodeId uv = 0) {
        const NodeId factor = color(name + "_color", Vec4(tint, 1));
        return resized(times(factor, map(name + "_texture", use, true, uv)), 3);
    }

    NodeId world_normal() {
        return apply(Op::normalize, resized(transform(Space::normal_to_world, input(Input::normal)), 3));
    }

    void read_base_color(const RenderState& state) {
        NodeId base = color("albedo_color", material_.base_color);
        base = times(base, map("albedo_texture", material_.base_color_map, true));
        if (material_.uses_vertex_colors && !material_.custom) {
            const NodeId tint = input(Input::vertex_color);
            base = times(base, material_.has_srgb_vertex_colors
                                   ? compose({apply(Op::srgb_to_linear, resized(tint, 3)), channel(tint, 3)})
                                   : tint);
        }
        name(base, "albedo");
        surface_.color = resized(base, 3);
        surface_.alpha = channel(base, 3);
        if (state.clips)
            surface_.clip = apply(Op::subtract, surface_.alpha, scalar("alpha_cutoff", material_.alpha_cutoff));
    }

    void read_lit_parts() {
        surface_.is_lit = true;
        surface_.has_highlights = material_.specular > 0 || material_.metallic > 0;
        const NodeId packed = map("metallic_roughness_texture", material_.metallic_roughness_map, false);
        surface_.metallic = times(scalar("metallic", material_.metallic), channel(packed, 2));
        surface_.smoothness =
            apply(Op::subtract, number(1), times(scalar("roughness", material_.roughness), channel(packed, 1)));
        if (material_.normal_map) {
            const NodeId normal = apply(Op::unpack_normal, map("normal_texture", material_.normal_map, false));
            surface_.normal =
                times(normal, compose({resized(scalar("normal_scale", material_.normal_scale), 2), number(1)}));
        }
        if (material_.occlusion_map) {
            const NodeId occlusion = channel(map("occlusion_texture", material_.occlusion_map, false), 0);
            surface_.occlusion =
                apply(Op::mix, number(1), occlusion, scalar("occlusion_strength", material_.occlusion_strength));
        }
        const NodeId emission = tinted_map("emission", material_.emission, material_.emission_map);
        surface_.emission = times(emission, scalar("emission_energy", material_.emission_strength));
    }

    ToonLight read_toon(const Toon& toon) {
        const NodeId normal = resized(transform(Space::world_to_view, world_normal()), 3);
        name(normal, "view_normal");
        if (toon.matcap_map) {
            const NodeId uv = apply(Op::add, times(resized(normal, 2), number(0.495F)), number(0.5F));
            surface_.emission =
                apply(Op::add, surface_.emission, tinted_map("matcap", toon.matcap_color, toon.matcap_map, uv));
        }
        if (toon.rim_color != Vec3(0)) {
            const NodeId edge = apply(Op::subtract, number(1), apply(Op::absolute, channel(normal, 2)));
            const NodeId lifted = apply(Op::saturate, apply(Op::add, edge, scalar("rim_lift", toon.rim_lift)));
            const NodeId rim = apply(Op::power, lifted, scalar("rim_power", toon.rim_power));
            surface_.emission =
                apply(Op::add, surface_.emission, times(rim, tinted_map("rim", toon.rim_color, toon.rim_map)));
        }
        return {tinted_map("shade", toon.shade_color, toon.shade_map), scalar("shading_shift", toon.shading_shift),
                scalar("shading_toony", toon.shading_toony)};
    }

    const Material& material_;
    Shading& shading_;
    shading::Surface surface_;
};

} // namespace

MapShading::MapShading(const Material& material) {
    shading.is_plain_variant = false;
    shading.passes.push_back(MapPass(material, shading).surface_pass(toon));
    if (material.toon && material.toon->outline_mode != OutlineMode::none)
        shading.passes.push_back(MapPass(material, shading).outline_pass(*material.toon));
}

} // namespace unprefab::godot
