#include "base/shading/builder.hpp"

#include "base/error.hpp"

#include <algorithm>
#include <bit>

namespace unprefab::shading {
namespace {

struct InputKind {
    int width;
    uint32_t dependencies;
};

/// In the order of Input.
constexpr InputKind input_kinds[] = {
    {2, depends::on_uv},
    {2, depends::on_second_uv},
    {2, depends::on_second_uv},
    {2, depends::on_second_uv},
    {4, depends::on_vertex_color},
    {3, depends::on_position},
    {3, depends::on_normal},
    {4, depends::on_normal},
    {1, depends::on_time},
    {3, depends::on_view | depends::as_view_vector},
    {2, depends::on_view | depends::on_screen},
    {2, depends::on_view},
    {1, depends::on_view},
    {1, depends::on_view},
    {1, depends::on_light},
    // What is made of the direction still follows the light, though no more than a shadow does.
    {3, depends::as_light_vector | depends::on_shadow},
    {1, depends::on_ambient},
    {1, depends::on_shadow},
};

bool are_inverse(Space a, Space b) {
    return a < Space::view_to_clip && (static_cast<int>(a) ^ 1) == static_cast<int>(b);
}

} // namespace

NodeId Builder::add(Node node, uint32_t own_dependencies) {
    std::array<uint32_t, 10> key{static_cast<uint32_t>(node.op) << 8 | node.width, node.index};
    node.dependencies = own_dependencies;
    for (int i = 0; i < 4; ++i) {
        key[2 + i] = node.arguments[i];
        key[6 + i] = std::bit_cast<uint32_t>(node.value[i]);
        node.dependencies |= graph[node.arguments[i]].dependencies;
        node.depth = std::max<uint16_t>(node.depth, graph[node.arguments[i]].depth + 1);
    }
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    if (graph.nodes.size() > most_nodes) fail(Code::limit_exceeded, "it has more than {} operations", most_nodes);
    if (node.depth > deepest_node) fail(Code::limit_exceeded, "it chains more than {} operations", deepest_node);
    if (node.op == Op::dot || node.op == Op::length || (node.op >= Op::sample && node.op <= Op::scene_depth))
        node.dependencies &= ~(depends::as_view_vector | depends::as_light_vector);
    graph.nodes.push_back(node);
    return known_[key] = static_cast<NodeId>(graph.nodes.size() - 1);
}

std::optional<float> Builder::number_of(NodeId id) const {
    const Node& node = graph[id];
    if (id == 0 || node.op != Op::constant) return std::nullopt;
    for (int i = 1; i < node.width; ++i)
        if (node.value[i] != node.value.x) return std::nullopt;
    return node.value.x;
}

NodeId Builder::constant(Vec4 value, int width) {
    constexpr float largest = 3e38F;
    for (int i = 0; i < 4; ++i) {
        const float number = value[std::min(i, width - 1)];
        value[i] = std::isnan(number) || number == 0 ? 0 : std::clamp(number, -largest, largest);
    }
    return add({.width = static_cast<uint8_t>(width), .value = value});
}

NodeId Builder::input(Input input) {
    const InputKind& kind = input_kinds[static_cast<size_t>(input)];
    return add({.op = Op::input, .width = static_cast<uint8_t>(kind.width), .index = static_cast<uint32_t>(input)},
               kind.dependencies);
}

uint32_t Builder::declare(const Parameter& parameter) {
    const auto [entry, is_new] = parameters_.try_emplace({parameter.name, parameter.kind}, graph.parameters.size());
    if (is_new) graph.parameters.push_back(parameter);
    return entry->second;
}

NodeId Builder::parameter(const Parameter& parameter) {
    const uint8_t width = parameter.kind == Parameter::Kind::number ? 1 : 4;
    return add({.op = Op::parameter, .width = width, .index = declare(parameter)});
}

uint32_t Builder::index_of(const Note& note) {
    const auto [entry, is_new] = notes_.try_emplace(note.text(), graph.notes.size());
    if (is_new) graph.notes.push_back(note);
    return entry->second;
}

NodeId Builder::unknown(const Note& note) {
    return add({.op = Op::unknown, .index = index_of(note)}, depends::on_unknown);
}

NodeId Builder::flawed(NodeId value, const Note& note) {
    return with_flaw(value, index_of(note));
}

NodeId Builder::with_flaw(NodeId value, uint32_t note) {
    const Node node = graph[value];
    if (node.op == Op::unknown || (node.op == Op::flawed && node.index == note)) return value;
    return add({.op = Op::flawed, .width = node.width, .index = note, .arguments = {value}});
}

Builder::Channel Builder::origin_of(Channel channel) const {
    while (true) {
        const Node& node = graph[channel.node];
        channel.index = std::min(channel.index, node.width - 1);
        if (node.op == Op::swizzle) {
            channel = {node.arguments[0], node.swizzled(channel.index)};
        } else if (node.op == Op::compose) {
            size_t part = 0;
            while (channel.index >= width(node.arguments[part])) channel.index -= width(node.arguments[part++]);
            channel.node = node.arguments[part];
        } else {
            return channel;
        }
    }
}

/// The channels are all constant, or all of one node.
NodeId Builder::run_of(std::span<const Channel> channels) {
    const NodeId source = channels.front().node;
    const auto count = static_cast<uint8_t>(channels.size());
    Vec4 value(0);
    uint32_t packed = 0;
    bool is_whole = count == width(source);
    for (int i = 0; i < count; ++i) {
        value[i] = graph[channels[i].node].value[channels[i].index];
        packed |= channels[i].index << (2 * i);
        is_whole &= channels[i].index == i;
    }
    if (graph[source].op == Op::constant) return constant(value, count);
    if (is_unknown(source))
        return add({.op = Op::unknown, .width = count, .index = graph[source].index}, depends::on_unknown);
    return is_whole ? source : add({.op = Op::swizzle, .width = count, .index = packed, .arguments = {source}});
}

NodeId Builder::gather(std::span<const Channel> channels) {
    std::array<Channel, 4> origins{};
    const size_t count = std::min(channels.size(), origins.size());
    for (size_t i = 0; i < count; ++i) origins[i] = origin_of(channels[i]);
    const auto are_alike = [&](NodeId a, NodeId b) {
        return a == b || (graph[a].op == graph[b].op && (graph[a].op == Op::constant || is_unknown(a)));
    };
    Node node{.op = Op::compose, .width = static_cast<uint8_t>(count)};
    size_t parts = 0;
    for (size_t first = 0, end = 1; end <= count; ++end) {
        if (end < count && are_alike(origins[end].node, origins[first].node)) continue;
        node.arguments[parts++] = run_of(std::span(origins).subspan(first, end - first));
        first = end;
    }
    return parts == 0 ? number(0) : parts == 1 ? node.arguments[0] : add(node);
}

NodeId Builder::swizzle(NodeId id, std::span<const int> channels) {
    std::array<Channel, 4> chosen{};
    const size_t count = std::min(channels.size(), chosen.size());
    for (size_t i = 0; i < count; ++i) chosen[i] = {id, channels[i]};
    return gather(std::span(chosen).first(count));
}

NodeId Builder::resized(NodeId id, int wanted) {
    if (width(id) == wanted) return id;
    std::array<Channel, 4> channels{};
    for (int i = 0; i < wanted; ++i) channels[i] = {i < width(id) || width(id) == 1 ? id : number(0), i};
    return gather(std::span(channels).first(wanted));
}

NodeId Builder::compose(std::span<const NodeId> parts) {
    std::vector<Channel> channels;
    for (const NodeId part : parts)
        for (int i = 0; i < width(part); ++i) channels.push_back({part, i});
    return gather(channels);
}

NodeId Builder::sample(uint32_t texture, NodeId uv, NodeId level) {
    if (is_unknown(uv)) uv = with_flaw(input(Input::uv0), graph[uv].index);
    if (level != 0) level = is_unknown(level) ? 0 : resized(level, 1);
    return add({.op = Op::sample, .width = 4, .index = texture, .arguments = {resized(uv, 2), level}},
               depends::on_texture);
}

NodeId Builder::scene(Op op, NodeId screen_position) {
    if (is_unknown(screen_position))
        screen_position = with_flaw(input(Input::screen_position), graph[screen_position].index);
    const bool is_color = op == Op::scene_color;
    return add({.op = op, .width = static_cast<uint8_t>(is_color ? 3 : 1), .arguments = {resized(screen_position, 2)}},
               depends::on_view | depends::on_screen | (is_color ? uint32_t{depends::on_scene_color} : 0));
}

/// Looks through a few operations, such as the sum of a point and a direction.
std::optional<float> Builder::constant_at(Channel channel, int depth) const {
    channel = origin_of(channel);
    const Node& node = graph[channel.node];
    if (node.op == Op::constant) return node.value[channel.index];
    if (depth == 0 || node.op < Op::add || node.op > Op::multiply) return std::nullopt;
    const std::optional<float> a = constant_at({node.arguments[0], channel.index}, depth - 1);
    const std::optional<float> b = constant_at({node.arguments[1], channel.index}, depth - 1);
    if (node.op == Op::multiply && (a == 0.0F || b == 0.0F)) return 0;
    return a && b ? std::optional(shading::apply(node.op, *a, *b)) : std::nullopt;
}

NodeId Builder::transform(Space space, NodeId vector) {
    constexpr int deepest_look = 4;
    vector = resized(vector, 4);
    if (is_unknown(vector)) return vector;
    const NodeId xyz = resized(vector, 3);
    const std::optional<float> known_w = constant_at({vector, 3}, deepest_look);
    const NodeId w = known_w ? number(*known_w) : channel(vector, 3);
    const Node inner = graph[xyz];
    if (inner.op == Op::transform && are_inverse(space, static_cast<Space>(inner.index)) &&
        channel(inner.arguments[0], 3) == w)
        return inner.arguments[0];

    const bool is_of_view = space >= Space::world_to_view && space <= Space::view_to_clip;
    const bool projects = space == Space::view_to_clip;
    const NodeId result = add({.op = Op::transform,
                               .width = static_cast<uint8_t>(projects ? 4 : 3),
                               .index = static_cast<uint32_t>(space),
                               .arguments = {known_w ? compose({xyz, w}) : vector}},
                              !is_of_view ? depends::on_placement : depends::on_view);
    return projects ? result : compose({result, w});
}

/// The node's arguments may have been changed.
NodeId Builder::rebuilt(const Node& node) {
    const auto& [a, b, c, d] = node.arguments;
    switch (node.op) {
    case Op::flawed: return with_flaw(a, node.index);
    case Op::swizzle: {
        const std::array channels{node.swizzled(0), node.swizzled(1), node.swizzled(2), node.swizzled(3)};
        return swizzle(a, std::span(channels).first(node.width));
    }
    case Op::compose: return compose(std::span(node.arguments.begin(), std::ranges::find(node.arguments, 0)));
    case Op::sample: return sample(node.index, a, b);
    case Op::scene_color:
    case Op::scene_depth: return scene(node.op, a);
    case Op::transform: return resized(transform(static_cast<Space>(node.index), a), node.width);
    default: return resized(apply(node.op, a, b, c), node.width);
    }
}

NodeId Builder::substituted(NodeId id, std::map<NodeId, NodeId> replacements, uint32_t dependencies) {
    const auto visit = [&](const auto& self, NodeId old) -> NodeId {
        if (const auto found = replacements.find(old); found != replacements.end()) return found->second;
        Node node = graph[old];
        if (node.arguments[0] == 0 || !depends_on(old, dependencies)) return old;
        for (NodeId& argument : node.arguments) argument = self(self, argument);
        const NodeId result = node.arguments == graph[old].arguments ? old : rebuilt(node);
        if (const auto named = graph.names.find(old); named != graph.names.end()) name(result, named->second);
        return replacements[old] = result;
    };
    return visit(visit, id);
}

void Builder::name(NodeId id, std::string_view name) {
    if (graph[id].arguments[0] != 0) graph.names.try_emplace(id, name);
}

} // namespace unprefab::shading
