#include "destinations/godot/animation/motions.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace unprefab::godot {
namespace {

using Motion = StateMachines::Motion;

constexpr int64_t one_dimension = 0;
constexpr int64_t direct = 4;
constexpr size_t most_blend_points = 64;
constexpr float slowest = 1e-4F;

ResourcePtr timed_clip(const LibraryClip& clip, const std::string& name, float speed) {
    Properties properties;
    properties.set("animation", Variant::name(clip.name)).set("play_mode", speed < 0 ? 1 : 0, 0);
    if (std::abs(speed) != 1)
        properties.set("use_custom_timeline", true)
            .set("timeline_length", rounded(clip.timing.seconds / std::max(std::abs(speed), slowest)))
            .set("stretch_time_scale", true)
            .set("loop_mode", clip.timing.loops ? 1 : 0);
    return animation_node("AnimationNodeAnimation", name, std::move(properties));
}

bool spans_a_plane(std::span<const Motion> points) {
    for (const Motion& a : points)
        for (const Motion& b : points) {
            const Vec2 u = a.position - points.front().position;
            const Vec2 v = b.position - points.front().position;
            if (std::abs(u.x * v.y - u.y * v.x) > 1e-6F) return true;
        }
    return false;
}

} // namespace

ResourcePtr animation_node(std::string type, std::string_view name, Properties properties) {
    return embedded_resource(std::move(type), properties.set("resource_name", Variant::string(name)));
}

void BlendTree::add(const std::string& name, ResourcePtr node, const std::vector<std::string>& inputs) {
    properties_.set(fmt::format("nodes/{}/node", name), std::move(node))
        .set(fmt::format("nodes/{}/position", name), Vec2(200 * count_, inputs.empty() ? 200 : 0));
    for (size_t port = 0; port < inputs.size(); ++port)
        connections_.insert(connections_.end(), {Variant::name(name), port, Variant::name(inputs[port])});
    last_ = name;
    ++count_;
}

ResourcePtr BlendTree::finish(std::string_view resource_name) {
    connections_.insert(connections_.end(), {Variant::name("output"), 0, Variant::name(last_)});
    properties_.set("nodes/output/position", Vec2(200 * count_, 0))
        .set("node_connections", Variant::array(connections_));
    return animation_node("AnimationNodeBlendTree", resource_name, std::move(properties_));
}

bool Motions::has_parameter(std::string_view name) const {
    return std::ranges::count(controller_.parameters, name, &StateMachines::Parameter::name) != 0;
}

void Motions::bind(const std::string& property, std::span<const std::string> names) {
    if (!std::ranges::all_of(names, [&](const std::string& name) { return has_parameter(name); })) return;
    std::vector<Variant> texts;
    for (const std::string& name : names) texts.push_back(Variant::string(name));
    bindings.emplace_back("parameters/" + property, Variant::array(texts));
}

StateTiming Motions::timing_of(const Motion& motion, float speed) const {
    speed *= motion.speed;
    StateTiming timing = motion.clip ? clips_[*motion.clip].timing : StateTiming{motion.children.empty() ? 1.0F : 0.0F};
    timing.seconds /= std::max(std::abs(speed), slowest);
    for (const Motion& child : motion.children) {
        const StateTiming part = timing_of(child, speed);
        timing = {timing.seconds + part.seconds / static_cast<float>(motion.children.size()),
                  timing.loops || part.loops};
    }
    return timing;
}

ResourcePtr Motions::state_node(const StateMachines::State& state, const std::string& path, bool is_additive) {
    is_additive_ = is_additive;
    if (!has_parameter(state.speed_parameter)) return motion_node(state.motion, path, state.speed);
    BlendTree tree;
    tree.add("Motion", motion_node(state.motion, path + "/Motion", state.speed));
    tree.add("Speed", animation_node("AnimationNodeTimeScale", path), {"Motion"});
    bind(path + "/Speed/scale", {&state.speed_parameter, 1});
    return tree.finish(path);
}

ResourcePtr Motions::motion_node(const Motion& motion, const std::string& path, float speed) {
    speed *= motion.speed;
    if (motion.children.empty()) return clip_node(motion.clip ? clips_[*motion.clip] : LibraryClip(), path, speed);
    return motion.blend_type == direct ? direct_blend(motion, path, speed) : blend_space(motion, path, speed);
}

/// An additive layer adds what a clip differs by from its first frame.
ResourcePtr Motions::clip_node(const LibraryClip& clip, const std::string& path, float speed) {
    if (!is_additive_ || clip.name == empty_clip_name) return timed_clip(clip, path, speed);
    BlendTree tree;
    tree.add("Clip", timed_clip(clip, path, speed));
    tree.add("First frame", timed_clip(clip, path, 0));
    tree.add("Difference", animation_node("AnimationNodeSub2", path), {"Clip", "First frame"});
    parameters.set(fmt::format("parameters/{}/Difference/sub_amount", path), 1.0F);
    return tree.finish(path);
}

ResourcePtr Motions::blend_space(const Motion& motion, const std::string& path, float speed) {
    const bool is_line = motion.blend_type == one_dimension;
    const std::span<const Motion> points =
        std::span(motion.children).first(std::min(motion.children.size(), most_blend_points));
    if (points.size() < motion.children.size())
        losses.insert(fmt::format("a blend tree keeps only its first {} motions", most_blend_points));
    Properties properties;
    Vec2 low(-1);
    Vec2 high(1);
    for (size_t i = 0; i < points.size(); ++i) {
        const Vec2 position = is_line ? Vec2(points[i].threshold) : points[i].position;
        low = glm::min(low, position);
        high = glm::max(high, position);
        properties
            .set(fmt::format("blend_point_{}/node", i), motion_node(points[i], fmt::format("{}/{}", path, i), speed))
            .set(fmt::format("blend_point_{}/pos", i), is_line ? Variant(position.x) : Variant(position));
    }
    properties.set("sync", true);
    bind(path + "/blend_position", std::span(motion.parameters).first(is_line ? 1 : 2));
    if (is_line)
        return animation_node("AnimationNodeBlendSpace1D", path,
                              properties.set("min_space", low.x)
                                  .set("max_space", high.x)
                                  .set("value_label", Variant::string(motion.parameters[0])));
    if (!spans_a_plane(points)) {
        constexpr int nearest_only = 1;
        properties.set("blend_mode", nearest_only);
        losses.insert("a 2D blend tree whose motions lie on a line plays the nearest alone");
    }
    return animation_node("AnimationNodeBlendSpace2D", path,
                          properties.set("min_space", low)
                              .set("max_space", high)
                              .set("x_label", Variant::string(motion.parameters[0]))
                              .set("y_label", Variant::string(motion.parameters[1])));
}

ResourcePtr Motions::direct_blend(const Motion& motion, const std::string& path, float speed) {
    BlendTree tree;
    std::string sum = "Rest";
    tree.add(sum, timed_clip({}, path, 1));
    for (size_t i = 0; i < motion.children.size(); ++i) {
        const std::string child = fmt::format("Motion {}", i);
        const std::string adder = fmt::format("Add {}", i);
        tree.add(child, motion_node(motion.children[i], fmt::format("{}/{}", path, child), speed));
        tree.add(adder, animation_node("AnimationNodeAdd2", fmt::format("{}/{}", path, adder)),
                 {std::exchange(sum, adder), child});
        bind(fmt::format("{}/{}/add_amount", path, adder), {&motion.children[i].weight_parameter, 1});
    }
    return tree.finish(path);
}

} // namespace unprefab::godot
