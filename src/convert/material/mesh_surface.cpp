#include "convert/material/mesh_surface.hpp"

#include "base/hash.hpp"

#include <algorithm>

namespace unprefab {
namespace {

float signed_area(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

MeshAttribute uv_attribute(int set, int axis) {
    return {MeshAttribute::Kind::uv, 2 * set + axis};
}

} // namespace

MeshSurface::MeshSurface(const Geometry& geometry, uint32_t submesh, const Mat4& world, Mirror mirror)
    : geometry_(geometry), corners_(geometry.submeshes[submesh].indices), mirror_(mirror),
      object_to_world_(mirror(world)) {
    if (!std::isnormal(glm::determinant(object_to_world_))) object_to_world_ = Mat4(1);
    world_to_object_ = glm::inverse(object_to_world_);
}

uint64_t MeshSurface::hash() const {
    Stamp stamp;
    const auto add = [&](const auto& values) {
        stamp.add(hash64({reinterpret_cast<const uint8_t*>(values.data()), values.size() * sizeof(values[0])}));
    };
    add(corners_);
    add(geometry_.positions);
    add(geometry_.normals);
    add(geometry_.tangents);
    add(geometry_.colors);
    for (const std::vector<Vec2>& set : geometry_.uvs) add(set);
    return stamp.value;
}

float MeshSurface::at(MeshAttribute attribute, uint32_t vertex) const {
    const int channel = attribute.channel;
    switch (attribute.kind) {
    case MeshAttribute::Kind::uv: {
        // Unity gives a shader the first set in place of one that the mesh lacks.
        const std::vector<Vec2>& set = geometry_.uvs[has_uvs(channel / 2) ? channel / 2 : 0];
        return set.empty() ? 0 : channel % 2 == 0 ? set[vertex].x : 1 - set[vertex].y;
    }
    case MeshAttribute::Kind::position: return mirror_(geometry_.positions[vertex])[channel];
    case MeshAttribute::Kind::normal:
        return (geometry_.normals.empty() ? Vec3(0, 1, 0) : mirror_(geometry_.normals[vertex]))[channel];
    case MeshAttribute::Kind::tangent: {
        if (geometry_.tangents.empty()) return Vec4(1, 0, 0, 1)[channel];
        const Vec4 tangent = geometry_.tangents[vertex];
        return Vec4(mirror_(Vec3(tangent)), -tangent.w)[channel];
    }
    case MeshAttribute::Kind::color: return geometry_.colors.empty() ? 1 : geometry_.colors[vertex][channel];
    case MeshAttribute::Kind::object_to_world: return object_to_world_[channel / 4][channel % 4];
    case MeshAttribute::Kind::world_to_object: return world_to_object_[channel / 4][channel % 4];
    }
    return 0;
}

float MeshSurface::at(MeshAttribute attribute, const Point& point) const {
    const uint32_t* corner = &corners_[point.first_corner];
    const float first = at(attribute, corner[0]);
    return first + (at(attribute, corner[1]) - first) * point.weights.x +
           (at(attribute, corner[2]) - first) * point.weights.y;
}

Vec2 MeshSurface::range(MeshAttribute attribute) const {
    Vec2 range(at(attribute, corners_.front()));
    if ((MeshAttribute::bit(attribute.kind) & MeshAttribute::of_placement) != 0) return range;
    for (const uint32_t vertex : corners_) {
        const float value = at(attribute, vertex);
        range = {std::min(range.x, value), std::max(range.y, value)};
    }
    return range;
}

float MeshSurface::typical(MeshAttribute attribute) const {
    const auto mean = [&](int channel) {
        double sum = 0;
        for (const uint32_t vertex : corners_) sum += at({attribute.kind, channel}, vertex);
        return static_cast<float>(sum / static_cast<double>(corners_.size()));
    };
    const bool is_normal = attribute.kind == MeshAttribute::Kind::normal;
    if ((!is_normal && attribute.kind != MeshAttribute::Kind::tangent) || attribute.channel == 3)
        return mean(attribute.channel);
    constexpr float shortest = 0.1F;
    const Vec3 direction(mean(0), mean(1), mean(2));
    return (glm::length(direction) > shortest ? glm::normalize(direction)
                                              : Vec3(!is_normal, is_normal, 0))[attribute.channel];
}

template <class Visit>
void MeshSurface::rasterize(int uv_set, int width, int height, Visit visit) const {
    const Vec2 across = range(uv_attribute(uv_set, 0));
    const Vec2 up = range(uv_attribute(uv_set, 1));
    const Vec2 size(width, height);
    const auto pixel_of = [&](uint32_t vertex) {
        return size * Vec2((at(uv_attribute(uv_set, 0), vertex) - across.x) / (across.y - across.x),
                           (up.y - at(uv_attribute(uv_set, 1), vertex)) / (up.y - up.x));
    };
    for (uint32_t first = 0; first + 2 < corners_.size(); first += 3) {
        const Vec2 a = pixel_of(corners_[first]);
        const Vec2 b = pixel_of(corners_[first + 1]) - a;
        const Vec2 c = pixel_of(corners_[first + 2]) - a;
        const float area = signed_area(b, c);
        if (!std::isnormal(area)) continue;
        const glm::ivec2 low(glm::clamp(a + glm::min(glm::min(b, c), 0.0F), Vec2(0), size - 1.0F));
        const glm::ivec2 high(glm::clamp(a + glm::max(glm::max(b, c), 0.0F), Vec2(0), size - 1.0F));
        for (int y = low.y; y <= high.y; ++y)
            for (int x = low.x; x <= high.x; ++x) {
                const Vec2 centre = Vec2(x, y) + 0.5F - a;
                const Vec2 weights = Vec2(signed_area(centre, c), signed_area(b, centre)) / area;
                if (std::min({weights.x, weights.y, 1 - weights.x - weights.y}) < 0) continue;
                if (!visit(static_cast<size_t>(y) * width + x, Point{first, weights})) return;
            }
    }
}

bool MeshSurface::is_unwrapped(int uv_set) const {
    constexpr int side = 128;
    constexpr size_t most_shared = side * side / 100;
    constexpr size_t fewest_covered = side * side / 10;
    constexpr double most_collapsed = 0.02;
    constexpr float edge = 1e-3F;
    if (!has_uvs(uv_set)) return false;
    // A palette's UVs put whole faces on one point.
    double collapsed = 0;
    double whole = 0;
    const std::vector<Vec2>& uvs = geometry_.uvs[uv_set];
    const std::vector<Vec3>& positions = geometry_.positions;
    for (size_t i = 0; i + 2 < corners_.size(); i += 3) {
        const uint32_t a = corners_[i], b = corners_[i + 1], c = corners_[i + 2];
        const float area = glm::length(glm::cross(positions[b] - positions[a], positions[c] - positions[a]));
        whole += area;
        if (signed_area(uvs[b] - uvs[a], uvs[c] - uvs[a]) == 0) collapsed += area;
    }
    std::vector<bool> is_covered(static_cast<size_t>(side) * side);
    size_t shared = 0;
    rasterize(uv_set, side, side, [&](size_t pixel, const Point& point) {
        if (std::min({point.weights.x, point.weights.y, 1 - point.weights.x - point.weights.y}) < edge) return true;
        shared += is_covered[pixel];
        is_covered[pixel] = true;
        return shared <= most_shared;
    });
    return shared <= most_shared && collapsed <= most_collapsed * whole &&
           static_cast<size_t>(std::ranges::count(is_covered, true)) >= fewest_covered;
}

std::optional<int> MeshSurface::unwrapped_set() const {
    for (const int set : {0, 1})
        if (is_unwrapped(set)) return set;
    return std::nullopt;
}

std::vector<MeshSurface::Point> MeshSurface::points(int uv_set, int width, int height) const {
    std::vector<Point> points(static_cast<size_t>(width) * height);
    std::vector<uint32_t> reached;
    rasterize(uv_set, width, height, [&](size_t pixel, const Point& point) {
        if (points[pixel].first_corner == UINT32_MAX) reached.push_back(static_cast<uint32_t>(pixel));
        points[pixel] = point;
        return true;
    });
    if (reached.empty()) std::ranges::fill(points, Point{0});
    // Outwards from the covered pixels, so that filtering and mipmaps show no seams.
    for (size_t next = 0; next < reached.size(); ++next) {
        const int64_t from = reached[next];
        for (const int64_t to :
             {from % width > 0 ? from - 1 : -1, from % width + 1 < width ? from + 1 : -1, from - width, from + width}) {
            if (to < 0 || to >= std::ssize(points) || points[to].first_corner != UINT32_MAX) continue;
            points[to] = points[from];
            reached.push_back(static_cast<uint32_t>(to));
        }
    }
    return points;
}

} // namespace unprefab
