#include "destinations/godot/animation/targets.hpp"

#include "base/hash.hpp"
#include "destinations/godot/drawings/drawings.hpp"
#include "destinations/godot/nodes/lights.hpp"
#include "destinations/godot/nodes/renderers.hpp"
#include "destinations/godot/resources/meshes.hpp"
#include "destinations/godot/shaders/shader_material.hpp"
#include "scene/material.hpp"
#include "scene/node_tree.hpp"
#include "scene/repair.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

using Animated = Track::Property;

uint64_t hash_of(const Target& target) {
    Stamp stamp = Stamp()
                      .add(target.path)
                      .add(static_cast<uint64_t>(target.type))
                      .add(Variant::array(target.choices).hash())
                      .add(target.is_srgb);
    for (const Variant& part :
         {Variant(target.matrix), Variant(target.before), Variant(target.after), Variant(target.factor)})
        stamp.add(part.text());
    return stamp.value;
}

} // namespace

Vec4 Target::value_of(const float* key) const {
    key += column;
    if (type == Type::angle) return Vec4(factor.x * 2 * std::atan2(key[2], key[3]));
    if (type == Type::position || type == Type::pair) return matrix * Vec4(key[0], key[1], key[2], 1);
    if (type == Type::scale) return {factor * Vec3(key[0], key[1], key[2]), 0};
    if (type == Type::color || type == Type::color_and_alpha)
        return {key[0], key[1], key[2], type == Type::color ? 1 : key[3]};
    if (type != Type::rotation) return Vec4(is_srgb ? linear_to_srgb(key[0]) : factor.x * key[0]);
    const Quat rotation = before * Quat(key[3], key[0], key[1], key[2]) * after;
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

std::shared_ptr<const Keys> rest_keys(const Scene& scene, const Track& track) {
    const Node& node = scene.nodes[track.node];
    const auto list = [](const auto& vector) {
        std::vector<float> numbers;
        numbers.reserve(vector.length());
        for (int i = 0; i < vector.length(); ++i) numbers.push_back(vector[i]);
        return numbers;
    };
    const Light light = node.light ? scene.lights[*node.light] : Light();
    const Quat turn = glm::normalize(node.local.rotation);
    Keys keys{.times = {0}};
    switch (track.property) {
    case Animated::position: keys.values = list(node.local.position); break;
    case Animated::rotation: keys.values = {turn.x, turn.y, turn.z, turn.w}; break;
    case Animated::scale: keys.values = list(node.local.scale); break;
    case Animated::morph_weights: keys.values = node.morph_weights; break;
    case Animated::visibility: keys.values = {node.is_hidden ? 0.0F : 1.0F}; break;
    case Animated::sprite: keys.values = {0}; break;
    case Animated::light_color: keys.values = list(light.color); break;
    case Animated::light_intensity: keys.values = {light.intensity * photometric_factor(light)}; break;
    case Animated::light_range: keys.values = {light.range}; break;
    case Animated::vertical_fov: keys.values = {scene.cameras[node.camera.value_or(0)].vertical_fov}; break;
    case Animated::base_color: keys.values = list(track.material->base_color); break;
    case Animated::emission: keys.values = list(track.material->emission); break;
    case Animated::shader_parameter:
        keys.values = {uniform_channel(*track.material->shading, track.parameter).value};
        break;
    }
    return std::make_shared<const Keys>(std::move(keys));
}

Targets::Targets(Builder& builder, NodeIndex object, std::span<const Animation* const> clips)
    : builder_(builder), origin_(builder.plan[object].node), clips_(clips) {
    for (const Animation* clip : clips) {
        for (const Track& track : clip->tracks) {
            const auto [entry, is_new] =
                targets_.try_emplace({track.node, track.property, track.material.get(), track.parameter});
            if (!is_new) continue;
            entry->second = find(track);
            for (Target& target : entry->second) target.hash = hash_of(target);
            if (track.property > Animated::scale || !builder.plan[track.node].bone)
                rest_tracks_.push_back(
                    {track.node, track.property, rest_keys(builder.scene, track), track.material, track.parameter});
        }
    }
}

const std::vector<Target>& Targets::of(const Track& track) const {
    return targets_.at({track.node, track.property, track.material.get(), track.parameter});
}

std::string Targets::path_to(TreeIndex node, std::string_view property) const {
    return builder_.tree.path(origin_, node).append(property.empty() ? "" : ":").append(property);
}

std::vector<Target> Targets::find(const Track& track) const {
    if (track.property <= Animated::scale) return transform_targets(track);
    if (track.property == Animated::morph_weights) return shape_targets(track);
    if (track.property == Animated::sprite) return sprite_targets(track);
    if (track.material) return material_targets(track);
    if (track.property != Animated::visibility) return viewpoint_targets(track);
    std::vector<Target> targets;
    for (auto [entry, end] = builder_.switches.equal_range(track.node); entry != end; ++entry) {
        const Switch& effect = entry->second;
        targets.push_back({.type = Target::Type::choice,
                           .path = path_to(effect.node, effect.property),
                           .choices = {effect.off, effect.on}});
    }
    return targets;
}

std::vector<Target> Targets::transform_targets(const Track& track) const {
    const ObjectPlan& plan = builder_.plan[track.node];
    // The first three of both enumerations agree.
    Target target{static_cast<Target::Type>(track.property)};
    if (plan.bone) {
        const Skeleton& skeleton = builder_.plan.skeletons.at(plan.host);
        target.path = path_to(skeleton.node, skeleton.names[*plan.bone]);
        return {target};
    }
    // A skinned mesh stands where its skeleton does.
    if (plan.outer == no_tree_node || builder_.frame_of(plan.outer).anchor != track.node) return {};
    target.path = path_to(plan.outer);
    target.matrix =
        builder_.to_space_of(builder_.tree.nodes[plan.outer].parent, builder_.scene.nodes[track.node].parent);
    const Mat4& correction = builder_.frame_of(plan.outer).correction;
    const Transform above = nearest_transform(target.matrix);
    const Transform own = nearest_transform(correction);
    target.before = above.rotation;
    target.after = own.rotation;
    target.factor = above.scale * own.scale;
    if (space_of(builder_.tree.nodes[plan.outer].type) != Space::spatial) return flat_targets(track, target);
    if (track.property != Animated::position && !uniform_scale_of(target.matrix))
        builder_.warn(Code::approximated, track.node,
                      "a clip turns it without the skew that its parent's uneven scale gives it in Unity");
    return {target};
}

/// `target` is what it would be in three dimensions.
std::vector<Target> Targets::flat_targets(const Track& track, const Target& target) const {
    const ObjectPlan& plan = builder_.plan[track.node];
    if (plan.element && (track.property == Animated::position || plan.outer != plan.node)) {
        builder_.warn(Code::not_converted, track.node, "a clip's move of a UI element was left out");
        return {};
    }
    const Vec3 signs = builder_.context.settings.mirror(Vec3(1, -1, 1));
    const Vec3 scale = plan.element ? Vec3(1) : glm::abs(target.factor);
    if (track.property == Animated::rotation)
        return {{.type = Target::Type::angle, .path = target.path + ":rotation", .factor = Vec3(-signs.x)}};
    if (track.property == Animated::scale)
        return {
            {.type = Target::Type::pair, .path = target.path + ":scale", .matrix = Transform{.scale = scale}.matrix()}};
    return {{.type = Target::Type::pair,
             .path = target.path + ":position",
             .matrix = Transform{.scale = signs * pixels_per_metre}.matrix() * target.matrix}};
}

std::vector<Target> Targets::sprite_targets(const Track& track) const {
    const Part& part = builder_.part_at(track.node, Part::Kind::sprite);
    if (part.tree_node == no_tree_node) {
        builder_.warn(Code::not_converted, track.node,
                      "the frames of a sliced sprite, or of one with its own material, do not play in a 3D scene");
        return {};
    }
    const SpriteRenderer& renderer = builder_.scene.sprites[part.index];
    Target texture{.type = Target::Type::choice, .path = path_to(part.tree_node, "texture")};
    Target offset{.type = Target::Type::choice, .path = path_to(part.tree_node, "offset")};
    for (const SpritePtr& frame : renderer.frames) {
        texture.choices.emplace_back(sprite_texture(builder_.project, frame));
        offset.choices.emplace_back(frame ? sprite_offset(renderer, *frame, builder_.scene.is_flat) : Vec2(0));
    }
    if (space_of(part.type) == Space::other ||
        std::ranges::count(offset.choices, offset.choices.front()) == std::ssize(offset.choices))
        return {texture};
    return {texture, offset};
}

std::vector<Target> Targets::shape_targets(const Track& track) const {
    const Node& node = builder_.scene.nodes[track.node];
    const TreeIndex mesh = builder_.part_at(track.node, Part::Kind::mesh).tree_node;
    if (mesh == no_tree_node) return {};
    // The scene keys all shapes of a mesh together, though most never move.
    const std::vector<float>& rest = node.morph_weights;
    std::vector<bool> moves(rest.size());
    for (const Animation* clip : clips_)
        for (const Track& other : clip->tracks)
            for (size_t i = 0;
                 other.node == track.node && other.property == track.property && i < other.keys->values.size(); ++i)
                if (other.keys->values[i] != rest[i % rest.size()]) moves[i % rest.size()] = true;
    const std::vector<std::string> names = blend_shape_names(*builder_.scene.meshes[node.mesh.value_or(0)].geometry);
    std::vector<Target> targets;
    for (size_t shape = 0; shape < rest.size(); ++shape)
        if (moves[shape]) targets.push_back({Target::Type::blend_shape, path_to(mesh, names[shape]), shape});
    return targets;
}

std::vector<Target> Targets::material_targets(const Track& track) const {
    const TreeIndex mesh = builder_.part_at(track.node, Part::Kind::mesh).tree_node;
    const std::vector<Primitive>& primitives =
        builder_.scene.meshes[builder_.scene.nodes[track.node].mesh.value_or(0)].primitives;
    const auto surface =
        static_cast<size_t>(std::ranges::find(primitives, track.material, &Primitive::material) - primitives.begin());
    if (mesh == no_tree_node || surface >= std::min(primitives.size(), most_surfaces)) return {};
    if (track.property == Animated::shader_parameter) {
        const UniformChannel uniform = uniform_channel(*track.material->shading, track.parameter);
        std::vector<Target> targets;
        targets.reserve(uniform.paths.size());
        for (const std::string& path : uniform.paths)
            targets.push_back(
                {.path = path_to(mesh, material_property(surface) + ':' + path), .is_srgb = uniform.is_srgb});
        return targets;
    }
    const bool is_base = track.property == Animated::base_color;
    return {{.type = is_base ? Target::Type::color_and_alpha : Target::Type::color,
             .path = path_to(mesh, material_property(surface) + (is_base ? ":albedo_color" : ":emission"))}};
}

std::vector<Target> Targets::viewpoint_targets(const Track& track) const {
    const bool is_camera = track.property == Animated::vertical_fov;
    const TreeIndex node = builder_.part_at(track.node, is_camera ? Part::Kind::camera : Part::Kind::light).tree_node;
    if (node == no_tree_node || builder_.scene.is_flat) return {};
    if (is_camera) return {{.path = path_to(node, "fov"), .factor = Vec3(glm::degrees(1.0F))}};
    const Light& light = builder_.scene.lights[builder_.scene.nodes[track.node].light.value_or(0)];
    if (track.property == Animated::light_color) return {{Target::Type::color, path_to(node, "light_color")}};
    if (track.property == Animated::light_range) return {{.path = path_to(node, range_property(light))}};
    return {{.path = path_to(node, "light_energy"),
             .factor = Vec3(energy_factor(builder_, light) / photometric_factor(light))}};
}

} // namespace unprefab::godot
