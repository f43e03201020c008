#include "assets/shader/code/neutral_light.hpp"

#include <set>
#include <tuple>
#include <utility>

namespace unprefab {
namespace {

using shading::NodeId;
using shading::Op;

/// Splits a colour into two that add up to it.
class GlowSplitter {
public:
    struct Parts {
        NodeId lit;
        NodeId glow;
    };

    explicit GlowSplitter(shading::Builder& builder) : builder_(builder) {}

    Parts split(NodeId id) {
        const NodeId zero = builder_.constant(Vec4(0), builder_.width(id));
        if (!is_lit(id)) return {zero, id};
        if (const auto found = known_.find(id); found != known_.end()) return found->second;
        const Parts parts = split_lit(id, zero);
        return known_[id] = builder_.number_of(parts.glow) == 0.0F ? Parts{id, zero} : parts;
    }

private:
    bool is_lit(NodeId id) const { return builder_.depends_on(id, shading::depends::on_lighting); }

    Parts split_lit(NodeId id, NodeId zero) {
        const shading::Node node = builder_[id];
        const NodeId a = node.arguments[0];
        const NodeId b = node.arguments[1];
        const NodeId c = node.arguments[2];
        // The node again with the lit parts of some of its arguments, and then with their glowing parts.
        const auto on_both = [&](std::initializer_list<NodeId> arguments) {
            std::map<NodeId, NodeId> lit;
            std::map<NodeId, NodeId> glow;
            for (const NodeId argument : node.arguments) lit[argument] = glow[argument] = argument;
            for (const NodeId argument : arguments)
                if (argument != 0) std::tie(lit[argument], glow[argument]) = as_pair(split(argument));
            const NodeId first = builder_.substituted(id, lit, UINT32_MAX);
            return Parts{first, builder_.substituted(id, glow, UINT32_MAX)};
        };
        switch (node.op) {
        case Op::add:
        case Op::swizzle:
        case Op::compose: return on_both({a, b, c, node.arguments[3]});
        case Op::saturate: return on_both({a});
        case Op::flawed: {
            const Parts parts = split(a);
            return {builder_.flawed(parts.lit, shading::Note(builder_.graph.notes[node.index])), parts.glow};
        }
        case Op::mix: return is_lit(c) || c == a || c == b ? Parts{id, zero} : on_both({a, b});
        case Op::select: return is_lit(a) || a == b || a == c ? Parts{id, zero} : on_both({b, c});
        default: return {id, zero};
        }
    }

    static std::pair<NodeId, NodeId> as_pair(Parts parts) { return {parts.lit, parts.glow}; }

    shading::Builder& builder_;
    std::map<NodeId, Parts> known_;
};

} // namespace

void take_out_light(shading::Builder& builder, shading::Surface& surface) {
    using shading::Input;
    const bool has_direct_light = builder.depends_on(surface.color, shading::depends::on_light);
    if (builder.depends_on(surface.color, shading::depends::on_lighting)) {
        const GlowSplitter::Parts parts = GlowSplitter(builder).split(surface.color);
        surface.color = parts.lit;
        if (builder.number_of(parts.glow) != 0.0F) surface.emission = parts.glow;
    } else if (surface.is_lit && builder.number_of(surface.color) != 0.0F) {
        surface.emission = std::exchange(surface.color, builder.constant(Vec4(0), 3));
    }
    std::map<NodeId, NodeId> neutral;
    neutral[builder.input(Input::light)] = builder.number(1);
    neutral[builder.input(Input::shadow)] = builder.number(1);
    neutral[builder.input(Input::ambient)] = builder.number(has_direct_light ? 0 : 1);
    neutral[builder.input(Input::light_direction)] = builder.constant({0, 1, 0, 0}, 3);
    for (NodeId* output : {&surface.color, &surface.alpha, &surface.clip, &surface.emission, &surface.metallic,
                           &surface.specular, &surface.smoothness, &surface.occlusion, &surface.normal,
                           &surface.position, &surface.vertex_normal, &surface.clip_position})
        *output = builder.substituted(*output, neutral, shading::depends::on_lighting);
}

NodeId tangent_normal_in(const shading::Graph& graph, NodeId normal) {
    using namespace shading::depends;
    // A node comes after its arguments, so the last that fits is the one that holds most.
    for (std::set<NodeId> open{normal}; !open.empty();) {
        const NodeId id = open.extract(std::prev(open.end())).value();
        const shading::Node& node = graph[id];
        if ((node.dependencies & on_normal_map) == 0) continue;
        const bool is_spread = node.op == Op::swizzle && node.swizzled(0) == node.swizzled(1);
        if (node.width == 3 && (node.dependencies & on_normal) == 0 && node.op != Op::transform && !is_spread)
            return id;
        open.insert(node.arguments.begin(), node.arguments.end());
    }
    return 0;
}

} // namespace unprefab
