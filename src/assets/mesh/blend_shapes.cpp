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

void read_blend_shapes(Value shapes, MeshData& mesh, Report& report, Subject subject) {
    const std::span<const Value> deltas = shapes["vertices"].children();
    const Value frames = shapes["shapes"];
    const std::vector<float> full_weights = shapes["fullWeights"].numbers<float>();
    // Each delta belongs to one frame, which bounds the memory that the targets take.
    size_t unclaimed = deltas.size();
    for (const Value channel : shapes["channels"]) {
        const std::string_view name = channel["name"].text();
        const uint64_t frame_count = static_cast<uint32_t>(channel["frameCount"].integer());
        const uint64_t last = static_cast<uint32_t>(channel["frameIndex"].integer()) + frame_count - 1;
        // A channel without frames keeps its index, since renderers give their weights by index.
        const Value frame = frame_count == 0 ? Value() : frames.at(std::min<uint64_t>(last, frames.size()));
        const uint64_t first = static_cast<uint32_t>(frame["firstVertex"].integer());
        const uint64_t count = static_cast<uint32_t>(frame["vertexCount"].integer());
        if ((frame_count != 0 && !frame) || first + count > deltas.size() || count > unclaimed)
            fail(Code::damaged, "the blend shape {} lies outside the mesh's blend-shape data", name);
        unclaimed -= count;

        MorphTarget target = read_frame(frame, deltas.subspan(first, count), mesh.geometry.positions.size());
        target.name = name;
        mesh.geometry.morph_targets.push_back(std::move(target));
        const bool has_weight = frame && last < full_weights.size() && std::isnormal(full_weights[last]);
        mesh.morph_full_weights.push_back(has_weight ? full_weights[last] : usual_full_weight);
        if (frame_count > 1) {
            report.warn(Code::approximated, subject,
                        fmt::format("the blend shape {} has {} frames; glTF has no in-betweens, so the last is kept",
                                    name, frame_count));
        }
    }
}

} // namespace unprefab
