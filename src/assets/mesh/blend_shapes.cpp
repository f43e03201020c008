#include "assets/mesh/blend_shapes.hpp"

#include "formats/value_math.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr float usual_full_weight = 100;

MorphTarget read_frame(Value frame, std::span<const Value> deltas, size_t vertex_count) {
    // Pairs of a vertex and its index among the deltas.
    std::vector<std::pair<uint32_t, uint32_t>> order;
    order.reserve(deltas.size());
    for (const Value& delta : deltas) {
        const auto vertex = static_cast<uint32_t>(delta["index"].integer());
        if (vertex >= vertex_count)
            fail(Code::damaged, "a blend shape moves vertex {}, but there are {} vertices", vertex, vertex_count);
        order.emplace_back(vertex, static_cast<uint32_t>(order.size()));
    }
    if (!std::ranges::is_sorted(order)) std::ranges::sort(order);

    MorphTarget target;
    const bool has_normals = frame["hasNormals"].flag();
    target.vertices.reserve(order.size());
    target.positions.reserve(order.size());
    target.normals.reserve(has_normals ? order.size() : 0);
    for (const auto& [vertex, index] : order) {
        if (!target.vertices.empty() && target.vertices.back() == vertex) continue;
        target.vertices.push_back(vertex);
        target.positions.push_back(vec3_of(deltas[index]["vertex"]));
        if (has_normals) target.normals.push_back(vec3_of(deltas[index]["normal"]));
    }
    return target;
}

} // namespace

void read_blend_shapes(Value shapes, MeshData& mesh) {
    const std::span<const Value> deltas = shapes["vertices"].children();
    const Value frames = shapes["shapes"];
    const std::vector<float> full_weights = shapes["fullWeights"].numbers<float>();
    // Each delta belongs to one frame, which bounds the memory that the targets take.
    size_t unclaimed = deltas.size();
    size_t unclaimed_frames = frames.size();
    for (const Value channel : shapes["channels"]) {
        const std::string_view name = channel["name"].text();
        const uint64_t first_frame = static_cast<uint32_t>(channel["frameIndex"].integer());
        const uint64_t end_frame = first_frame + static_cast<uint32_t>(channel["frameCount"].integer());
        std::vector<MorphTarget> read;
        for (uint64_t index = first_frame; index < end_frame; ++index) {
            const Value frame = frames.at(std::min<uint64_t>(index, frames.size()));
            const uint64_t first = static_cast<uint32_t>(frame["firstVertex"].integer());
            const uint64_t count = static_cast<uint32_t>(frame["vertexCount"].integer());
            if (!frame || first + count > deltas.size() || count > unclaimed || unclaimed_frames-- == 0)
                fail(Code::damaged, "the blend shape {} lies outside the mesh's blend-shape data", name);
            unclaimed -= count;
            const bool has_weight = index < full_weights.size() && std::isnormal(full_weights[index]);
            read.push_back(read_frame(frame, deltas.subspan(first, count), mesh.geometry.positions.size()));
            read.back().weight = has_weight ? full_weights[index] : usual_full_weight;
        }
        // A channel without frames keeps its index, since renderers give their weights by index.
        if (read.empty()) read.push_back({.weight = usual_full_weight});
        const float full_weight = mesh.morph_full_weights.emplace_back(read.back().weight);
        for (MorphTarget& frame : read) frame.weight /= full_weight;
        MorphTarget& target = mesh.geometry.morph_targets.emplace_back(std::move(read.back()));
        read.pop_back();
        target.name = name;
        target.in_betweens = std::move(read);
    }
}

} // namespace unprefab
