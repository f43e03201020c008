#include "convert/material/graph_values.hpp"

namespace unprefab {
namespace {

/// The camera looks down on the surface from this far, and what lies behind the surface is this much farther.
constexpr float camera_distance = 5;
constexpr float depth_behind = 1.5F;
constexpr std::array<float, 3> camera_place{0, 3.5F, 3.5F};

bool is_view_vector(const shading::Node& node) {
    return (node.dependencies & shading::depends::as_view_vector) != 0;
}

bool is_known_constant(const Term& term) {
    return term.is_constant() && !term.is_unknown;
}

/// A graphics card's quotient by zero is as good as infinite.
Term quotient(const Term& dividend, const Term& divisor) {
    constexpr float huge = 1e9F;
    return is_known_constant(divisor) && divisor.factor == 0 ? dividend * huge : dividend / divisor;
}

} // namespace

Vec4 as_shader_gets(const Properties& properties, const ShaderProperty& declared, Vec4 saved) {
    const bool is_grey_texture = declared.kind == ShaderProperty::Kind::texture && saved.r == saved.b;
    const bool is_srgb =
        declared.kind == ShaderProperty::Kind::color ? !declared.is_hdr : declared.is_gamma || is_grey_texture;
    return is_srgb && !properties.is_gamma_space() ? Vec4(srgb_to_linear(Vec3(saved)), saved.a) : saved;
}

Vec4 parameter_value(Properties& properties, const shading::Parameter& parameter) {
    if (parameter.kind == shading::Parameter::Kind::tiling) {
        const SavedMaterial::TextureSlot* slot = properties.slot(parameter.name);
        return slot ? Vec4(slot->scale, slot->offset) : Vec4(1, 1, 0, 0);
    }
    if (parameter.kind == shading::Parameter::Kind::texel_size) {
        const SourceTexture* source = properties.texture(parameter.name).value_or(nullptr);
        const Vec2 size = source ? Vec2(source->texture.width, source->texture.height) : Vec2(4);
        return {1.0F / size, size};
    }
    const ShaderProperty* declared = properties.declared(parameter.name);
    const Vec4 saved = properties.value(parameter.name).value_or(Vec4(0));
    const Vec4 value = declared ? as_shader_gets(properties, *declared, saved) : saved;
    return is_finite(value) ? value : Vec4(0);
}

Term GraphValues::at(shading::NodeId id, int channel) {
    const shading::Node& node = graph_[id];
    channel = std::min(channel, node.width - 1);
    if (node.op == shading::Op::constant) return node.value[channel];
    if (const auto found = known_.find({id, channel}); found != known_.end()) return found->second;
    Term term = compute(node, channel);
    if (!std::isfinite(term.factor)) term.factor = std::isnan(term.factor) ? 0 : std::copysign(1e30F, term.factor);
    return known_[{id, channel}] = term;
}

Terms GraphValues::all(shading::NodeId id) {
    return {at(id, 0), at(id, 1), at(id, 2), at(id, 3)};
}

Term GraphValues::of_view(float value) {
    losses.insert("how it changes with the view");
    return value;
}

Term GraphValues::input(shading::Input input, int channel) {
    using shading::Input;
    using Kind = MeshAttribute::Kind;
    constexpr float screen_side = 512;
    switch (input) {
    case Input::vertex_color: return Term(MeshAttribute{Kind::color, channel});
    case Input::position: return Term(MeshAttribute{Kind::position, channel});
    case Input::normal: return Term(MeshAttribute{Kind::normal, channel});
    case Input::tangent: return Term(MeshAttribute{Kind::tangent, channel});
    case Input::time: losses.insert("how it changes over time"); return 0;
    case Input::camera_position: return of_view(camera_place[channel]);
    case Input::screen_position: return of_view(1) * Term(MeshAttribute{Kind::uv, channel});
    case Input::screen_size: return of_view(screen_side);
    case Input::eye_depth: return of_view(camera_distance);
    case Input::is_front_face: return of_view(1);
    default: return input <= Input::uv3 ? Term(MeshAttribute{Kind::uv, 2 * static_cast<int>(input) + channel}) : 1;
    }
}

Term GraphValues::sample(const shading::Node& node, int channel) {
    const std::string& name = graph_.parameters[node.index].name;
    const std::optional<const SourceTexture*> source = properties_.texture(name);
    if (!source || !*source || (*source)->texture.shape != TextureShape::flat) {
        lacks_texture |= source.has_value();
        const ShaderProperty* declared = properties_.declared(name);
        return declared ? as_shader_gets(properties_, *declared, declared->value)[channel] : 1;
    }
    const Texture& texture = (*source)->texture;
    // Unity keeps a normal map's X in alpha too.
    if (channel == alpha && texture.is_normal_map) channel = 0;
    if (channel == alpha && !texture.has_alpha) return 1;
    const bool is_encoded =
        (texture.is_srgb || texture.is_hdr) && !texture.is_normal_map && !properties_.is_gamma_space();
    const Term u = at(node.arguments[0], 0);
    return looked_up(context_, {*source, channel, is_encoded && channel != alpha}, u, at(node.arguments[0], 1));
}

Term GraphValues::transform(const shading::Node& node, int channel) {
    using shading::Space;
    const auto space = static_cast<Space>(node.index);
    const shading::NodeId vector = node.arguments[0];
    const Term w = at(vector, 3);
    const bool is_direction = w.is_constant() && w.factor == 0;
    if (space == Space::view_to_clip) return of_view(Vec4(0, 0, 1, camera_distance)[channel]);
    if (space == Space::world_to_view)
        return of_view((is_direction ? Vec3(0.3F, 0.3F, 0.9F) : Vec3(0, 0, -camera_distance))[channel]);
    if (space == Space::view_to_world)
        return is_direction ? of_view(1) * at(vector, channel) : of_view(camera_place[channel]);
    const auto matrix =
        space == Space::object_to_world ? MeshAttribute::Kind::object_to_world : MeshAttribute::Kind::world_to_object;
    Term sum = 0;
    for (int i = 0; i < (space == Space::normal_to_world ? 3 : 4); ++i)
        sum = sum + at(vector, i) * Term(MeshAttribute{matrix, space == Space::normal_to_world ? 4 * channel + i
                                                                                               : 4 * i + channel});
    return sum;
}

Term GraphValues::dot(shading::NodeId a, shading::NodeId b) {
    if (is_view_vector(graph_[b])) std::swap(a, b);
    if (is_view_vector(graph_[a]) && !is_view_vector(graph_[b])) {
        // The vector may point from the camera, or to it.
        const Term height = at(a, 1);
        const bool is_turned = (height.is_constant() && height.factor < 0) != (graph_[b].op == shading::Op::negate);
        return of_view(is_turned ? -stand_.facing : stand_.facing);
    }
    Term sum = 0;
    for (int i = 0; i < graph_[a].width; ++i) {
        const Term first = at(a, i);
        sum = sum + first * at(b, i);
    }
    return sum;
}

Term GraphValues::geometric(const shading::Node& node, int channel) {
    using shading::Op;
    const shading::NodeId a = node.arguments[0];
    const shading::NodeId b = node.arguments[1];
    const auto root = [](const Term& square) { return combine(Op::square_root, square, 0); };
    switch (node.op) {
    case Op::dot: return dot(a, b);
    case Op::cross:
        return at(a, (channel + 1) % 3) * at(b, (channel + 2) % 3) -
               at(a, (channel + 2) % 3) * at(b, (channel + 1) % 3);
    case Op::length: return root(dot(a, a));
    case Op::normalize: return at(a, channel) / root(dot(a, a));
    default: {
        const auto axis = [&](int index) { return at(a, index) * 2 - 1; };
        return channel < 2 ? axis(channel) : root(1 - (axis(0) * axis(0) + axis(1) * axis(1)));
    }
    }
}

Term GraphValues::of_two(const shading::Node& node, int channel) {
    using shading::Op;
    shading::NodeId a = node.arguments[0];
    shading::NodeId b = node.arguments[1];
    if (node.op == Op::multiply || node.op == Op::both) {
        // A feature is often switched off by a factor of zero.
        if (graph_[b].dependencies == 0) std::swap(a, b);
        if (const Term first = at(a, channel); is_known_constant(first) && first.factor == 0) return 0;
    }
    if (node.op == Op::subtract && is_view_vector(graph_[a]) != is_view_vector(graph_[b])) {
        // The camera moves along with the point that it looks at.
        const shading::NodeId point = is_view_vector(graph_[a]) ? b : a;
        if ((graph_[point].dependencies & shading::depends::on_position) != 0 && graph_[point].width >= 2)
            return point == b ? at(a, channel) : at(b, channel) * -1.0F;
    }
    const Term left = at(a, channel);
    const Term right = at(b, channel);
    if (node.op == Op::subtract) return left - right;
    return node.op == Op::divide ? quotient(left, right) : combine(node.op, left, right);
}

Term GraphValues::of_three(const shading::Node& node, int channel) {
    using shading::Op;
    const auto argument = [&](size_t index) { return at(node.arguments[index], channel); };
    if (node.op == Op::clamp) return minimum(maximum(argument(0), argument(1)), argument(2));
    if (node.op == Op::smoothstep) {
        const Term share = saturated(quotient(argument(2) - argument(0), argument(1) - argument(0)));
        return share.is_unknown ? share : saturated(share * share * (3 - 2 * share));
    }
    const bool is_choice = node.op == Op::select;
    const size_t from = is_choice ? 2 : 0;
    const Term share = argument(is_choice ? 0 : 2);
    if (share.is_unknown || (share.is_constant() && share.factor == 0)) return argument(from);
    if (share.is_constant() && (share.factor == 1 || is_choice)) return argument(1);
    const Term start = argument(from);
    return mix(start, argument(1), share);
}

Term GraphValues::compute(const shading::Node& node, int channel) {
    using shading::Op;
    const shading::NodeId first = node.arguments[0];
    switch (node.op) {
    case Op::parameter: {
        const shading::Parameter& parameter = graph_.parameters[node.index];
        if (!parameter.is_global) return parameter_value(properties_, parameter)[channel];
        notes.insert(parameter.name + " is set by a script");
        return Term::unknown();
    }
    case Op::input: return input(static_cast<shading::Input>(node.index), channel);
    case Op::unknown:
    case Op::flawed:
        notes.insert(graph_.notes[node.index].text());
        return node.op == Op::unknown ? Term::unknown() : at(first, channel);
    case Op::swizzle: return at(first, node.swizzled(channel));
    case Op::compose: {
        size_t part = 0;
        while (channel >= graph_[node.arguments[part]].width) channel -= graph_[node.arguments[part++]].width;
        return at(node.arguments[part], channel);
    }
    case Op::sample: return sample(node, channel);
    case Op::scene_color: losses.insert("what it does to the scene behind it"); return stand_.scene_color;
    case Op::scene_depth:
        losses.insert("how it changes with the depth behind it");
        return camera_distance + depth_behind;
    case Op::transform: return transform(node, channel);
    case Op::negate: return at(first, channel).is_unknown ? Term::unknown() : at(first, channel) * -1.0F;
    case Op::derivative_x:
    case Op::derivative_y: {
        constexpr float per_pixel = 0.002F;
        return at(first, channel).is_constant() ? 0 : of_view(per_pixel);
    }
    default:
        if (!is_per_channel(node.op)) return geometric(node, channel);
        if (node.op < Op::add) return combine(node.op, at(first, channel), 0);
        return node.op < Op::mix ? of_two(node, channel) : of_three(node, channel);
    }
}

} // namespace unprefab
