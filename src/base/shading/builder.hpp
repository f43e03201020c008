#pragma once

#include "base/shading/graph.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace unprefab::shading {

/// Adds nodes to a graph, each once, and folds what is constant. Arithmetic skips an operand that is unknown, and
/// marks its result as flawed. All may throw Error, for a graph that is past its limits.
class Builder {
public:
    static constexpr size_t most_nodes = 50'000;
    static constexpr int deepest_node = 512;

    /// One channel of a node.
    struct Channel {
        NodeId node;
        int index;
    };

    Graph graph;

    /// A copy, since adding a node moves the others.
    Node operator[](NodeId id) const { return graph[id]; }
    int width(NodeId id) const { return graph[id].width; }
    bool depends_on(NodeId id, uint32_t any_of) const { return (graph[id].dependencies & any_of) != 0; }
    bool is_unknown(NodeId id) const { return graph[id].op == Op::unknown; }
    /// The value of a constant whose channels are all the same.
    std::optional<float> number_of(NodeId id) const;

    NodeId constant(Vec4 value, int width);
    NodeId number(float value) { return constant(Vec4(value), 1); }
    NodeId input(Input input);
    /// An index into Graph::parameters.
    uint32_t declare(const Parameter& parameter);
    NodeId parameter(const Parameter& parameter);
    NodeId unknown(const Note& note);
    NodeId flawed(NodeId value, const Note& note);

    /// A channel that the node lacks is its last.
    NodeId swizzle(NodeId id, std::span<const int> channels);
    NodeId channel(NodeId id, int index) { return swizzle(id, std::span(&index, 1)); }
    /// One channel is repeated. More are cut short, or filled up with zeros.
    NodeId resized(NodeId id, int width);
    /// Up to four channels in all.
    NodeId gather(std::span<const Channel> channels);
    NodeId compose(std::span<const NodeId> parts);
    NodeId compose(std::initializer_list<NodeId> parts) { return compose(std::span(parts.begin(), parts.size())); }

    /// Any operation from Op::dot on. Vectors of different widths are cut to the narrowest.
    NodeId apply(Op op, NodeId a, NodeId b = 0, NodeId c = 0);
    NodeId sample(uint32_t texture, NodeId uv, NodeId level = 0);
    /// Op::scene_color or Op::scene_depth.
    NodeId scene(Op op, NodeId screen_position);
    /// The result has four channels.
    NodeId transform(Space space, NodeId vector);

    /// The node again, with other nodes in place of some that it is made of. Each key has one of `dependencies`.
    NodeId substituted(NodeId id, std::map<NodeId, NodeId> replacements, uint32_t dependencies);
    /// The first name stays.
    void name(NodeId id, std::string_view name);

private:
    NodeId add(Node node, uint32_t own_dependencies = 0);
    uint32_t index_of(const Note& note);
    NodeId with_flaw(NodeId value, uint32_t note);
    Channel origin_of(Channel channel) const;
    std::optional<float> constant_at(Channel channel, int depth) const;
    NodeId run_of(std::span<const Channel> channels);
    NodeId geometric(Op op, NodeId a, NodeId b);
    NodeId per_channel(Op op, std::array<NodeId, 3> arguments);
    NodeId channel_by_channel(Op op, const std::array<NodeId, 3>& arguments, int width);
    NodeId without_unknown(Op op, const std::array<NodeId, 3>& arguments);
    NodeId simplified(Op op, NodeId a, NodeId b, NodeId c);
    NodeId simplified_choice(NodeId condition, NodeId if_true, NodeId if_false);
    NodeId rebuilt(const Node& node);

    std::map<std::array<uint32_t, 10>, NodeId> known_;
    std::map<std::pair<std::string, Parameter::Kind>, uint32_t> parameters_;
    std::map<std::string, uint32_t> notes_;
};

} // namespace unprefab::shading
