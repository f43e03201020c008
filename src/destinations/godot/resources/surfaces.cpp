#include "destinations/godot/resources/surfaces.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace unprefab::godot {
namespace {

/// Mesh.ArrayFormat.
enum ArrayFormat : uint64_t {
    has_positions = 1,
    has_normals = 2,
    has_tangents = 4,
    has_colors = 8,
    has_uv = 16,
    has_uv2 = 32,
    has_bones = 1024 | 2048,
    has_indices = 4096,
    layout_of_godot_4_2 = uint64_t{1} << 35,
};

/// Fills a buffer whose size is known.
class Packer {
public:
    explicit Packer(size_t size) : buffer_(size), at_(buffer_.data()) {}

    template <class Item>
    void put(const Item& item) {
        std::memcpy(at_, &item, sizeof item);
        at_ += sizeof item;
    }
    Variant variant() { return Variant::bytes(buffer_.span()); }

private:
    Buffer buffer_;
    uint8_t* at_;
};

template <class Integer>
Integer normalized(float share) {
    constexpr float top = std::numeric_limits<Integer>::max();
    return static_cast<Integer>(std::clamp(share * top + 0.5F, 0.0F, top));
}

/// A direction as a point of the unit square.
Vec2 octahedral(Vec3 direction) {
    const float size = std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
    if (!std::isnormal(size)) return Vec2(0.5F);
    direction /= size;
    const Vec2 signs(direction.x >= 0 ? 1 : -1, direction.y >= 0 ? 1 : -1);
    return 0.5F +
           0.5F * (direction.z >= 0 ? Vec2(direction) : (1.0F - glm::abs(Vec2(direction.y, direction.x))) * signs);
}

using PackedDirection = std::array<uint16_t, 2>;

PackedDirection packed_normal(Vec3 normal) {
    const Vec2 point = octahedral(normal);
    return {normalized<uint16_t>(point.x), normalized<uint16_t>(point.y)};
}

/// The half of the square that it lies in gives the bitangent's sign.
PackedDirection packed_tangent(Vec4 tangent) {
    const Vec2 point = octahedral(tangent);
    const float upper = 0.5F + 0.5F * std::max(point.y, 1.0F / INT16_MAX);
    const PackedDirection packed{normalized<uint16_t>(point.x),
                                 normalized<uint16_t>(tangent.w >= 0 ? upper : 1 - upper)};
    // Godot keeps this corner to mark compressed vertices. The next one means the same direction.
    return packed == PackedDirection{0, UINT16_MAX} ? PackedDirection{UINT16_MAX, UINT16_MAX} : packed;
}

struct Bounds {
    Vec3 low{std::numeric_limits<float>::max()};
    Vec3 high{std::numeric_limits<float>::lowest()};

    void add(Vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    /// A negative size marks a bone that moves nothing.
    Variant variant() const { return low.x <= high.x ? Variant::box(low, high) : Variant::box(Vec3(0), Vec3(-1)); }
};

class SurfacePacker {
public:
    SurfacePacker(const Geometry& geometry, const SurfaceRequest& request)
        : geometry_(geometry), request_(request), submesh_(geometry.submeshes[request.submesh]),
          new_indices_(geometry.positions.size(), unused) {
        for (const uint32_t index : submesh_.indices) new_indices_[index] = 0;
        for (uint32_t index = 0; index < new_indices_.size(); ++index) {
            if (new_indices_[index] == unused) continue;
            new_indices_[index] = static_cast<uint32_t>(vertices_.size());
            vertices_.push_back(index);
        }
        if (geometry.normals.empty()) return;
        const std::vector<Vec4> derived = geometry.tangents.empty() ? derived_tangents() : std::vector<Vec4>();
        directions_.reserve(vertices_.size());
        for (size_t i = 0; i < vertices_.size(); ++i)
            directions_.push_back({packed_normal(geometry.normals[vertices_[i]]),
                                   packed_tangent(derived.empty() ? geometry.tangents[vertices_[i]] : derived[i])});
    }

    Variant pack() {
        // In the order of Topology.
        constexpr int primitive_types[] = {3, 1, 2, 0};
        positions_.reserve(vertices_.size());
        for (const uint32_t vertex : vertices_) bounds_.add(positions_.emplace_back(geometry_.positions[vertex]));
        std::vector<std::pair<std::string, Variant>> members;
        members.emplace_back("primitive", primitive_types[static_cast<int>(submesh_.topology)]);
        members.emplace_back("vertex_count", vertices_.size());
        members.emplace_back("vertex_data", stream_of(positions_, directions_));
        members.emplace_back("index_count", submesh_.indices.size());
        members.emplace_back("index_data", indices());
        add_attributes(members);
        if (!geometry_.skin.empty()) add_skin(members);
        if (!geometry_.morph_targets.empty()) members.emplace_back("blend_shapes", blend_shapes());
        if (request_.material) members.emplace_back("material", request_.material);
        members.emplace_back("aabb", bounds_.variant());
        members.emplace_back("format", format_ | (directions_.empty() ? 0 : has_normals | has_tangents));
        return Variant::dictionary(members);
    }

private:
    static constexpr uint32_t unused = UINT32_MAX;
    /// A normal and a tangent.
    using Directions = std::array<PackedDirection, 2>;

    /// Along U, averaged over the triangles at each vertex. Godot derives none itself.
    std::vector<Vec4> derived_tangents() const {
        const std::vector<Vec2>& uvs = geometry_.uvs[0];
        const std::vector<uint32_t>& corners = submesh_.indices;
        std::vector<std::array<Vec3, 2>> sums(vertices_.size(), {Vec3(0), Vec3(0)});
        for (size_t i = 0; !uvs.empty() && submesh_.topology == Topology::triangles && i + 2 < corners.size(); i += 3) {
            const Vec3 a = geometry_.positions[corners[i + 1]] - geometry_.positions[corners[i]];
            const Vec3 b = geometry_.positions[corners[i + 2]] - geometry_.positions[corners[i]];
            const Vec2 s = uvs[corners[i + 1]] - uvs[corners[i]];
            const Vec2 t = uvs[corners[i + 2]] - uvs[corners[i]];
            const float sign = s.x * t.y < t.x * s.y ? -1 : 1;
            for (size_t corner = i; corner < i + 3; ++corner) {
                sums[new_indices_[corners[corner]]][0] += sign * (a * t.y - b * s.y);
                sums[new_indices_[corners[corner]]][1] -= sign * (b * s.x - a * t.x); // upwards in the image
            }
        }
        std::vector<Vec4> tangents;
        tangents.reserve(sums.size());
        for (size_t i = 0; i < sums.size(); ++i) {
            const Vec3 normal = geometry_.normals[vertices_[i]];
            Vec3 tangent = sums[i][0] - normal * glm::dot(normal, sums[i][0]);
            if (!std::isnormal(glm::dot(tangent, tangent)))
                tangent = glm::cross(normal, std::abs(normal.y) < 0.9F ? Vec3(0, 1, 0) : Vec3(1, 0, 0));
            tangents.emplace_back(tangent, glm::dot(glm::cross(normal, tangent), sums[i][1]) < 0 ? -1 : 1);
        }
        return tangents;
    }

    static Variant stream_of(const std::vector<Vec3>& positions, const std::vector<Directions>& directions) {
        Packer stream(positions.size() * sizeof(Vec3) + directions.size() * sizeof(Directions));
        for (const Vec3& position : positions) stream.put(position);
        for (const Directions& pair : directions) stream.put(pair);
        return stream.variant();
    }

    /// Godot's front faces run clockwise.
    Variant indices() const {
        const bool is_short = vertices_.size() <= UINT16_MAX + 1;
        const std::vector<uint32_t>& all = submesh_.indices;
        Packer stream(all.size() * (is_short ? 2 : 4));
        for (size_t i = 0; i < all.size(); ++i) {
            const size_t turned = i - i % 3 + (3 - i % 3) % 3;
            const uint32_t index =
                new_indices_[all[submesh_.topology == Topology::triangles && turned < all.size() ? turned : i]];
            is_short ? stream.put(static_cast<uint16_t>(index)) : stream.put(index);
        }
        return stream.variant();
    }

    void add_attributes(std::vector<std::pair<std::string, Variant>>& members) {
        const std::span<const Vec4> colors = request_.colors;
        const std::vector<Vec2>& uv = geometry_.uvs[0];
        const std::vector<Vec2>& uv2 = geometry_.uvs[request_.second_uv_set];
        const size_t stride = (colors.empty() ? 0 : 4) + (uv.empty() ? 0 : 8) + (uv2.empty() ? 0 : 8);
        if (stride == 0) return;
        Packer stream(stride * vertices_.size());
        for (const uint32_t vertex : vertices_) {
            for (int channel = 0; !colors.empty() && channel < 4; ++channel)
                stream.put(normalized<uint8_t>(colors[vertex][channel]));
            if (!uv.empty()) stream.put(uv[vertex]);
            if (!uv2.empty()) stream.put(uv2[vertex]);
        }
        if (!colors.empty()) format_ |= has_colors;
        if (!uv.empty()) format_ |= has_uv;
        if (!uv2.empty()) format_ |= has_uv2;
        members.emplace_back("attribute_data", stream.variant());
    }

    void add_skin(std::vector<std::pair<std::string, Variant>>& members) {
        Packer stream(16 * vertices_.size());
        std::vector<Bounds> moved;
        for (const uint32_t vertex : vertices_) {
            const SkinWeights& skin = geometry_.skin[vertex];
            stream.put(skin.joints);
            for (size_t i = 0; i < skin.weights.size(); ++i) {
                stream.put(normalized<uint16_t>(skin.weights[i]));
                if (skin.weights[i] == 0) continue;
                moved.resize(std::max<size_t>(moved.size(), skin.joints[i] + 1));
                moved[skin.joints[i]].add(geometry_.positions[vertex]);
            }
        }
        std::vector<Variant> boxes;
        boxes.reserve(moved.size());
        for (const Bounds& bounds : moved) boxes.push_back(bounds.variant());
        format_ |= has_bones;
        members.emplace_back("skin_data", stream.variant());
        members.emplace_back("bone_aabbs", Variant::array(boxes));
    }

    /// Each is a whole copy of the vertices.
    Variant blend_shapes() {
        Packer stream(geometry_.morph_targets.size() *
                      (positions_.size() * sizeof(Vec3) + directions_.size() * sizeof(Directions)));
        for (const MorphTarget& target : geometry_.morph_targets) {
            std::vector<Vec3> positions = positions_;
            std::vector<Directions> directions = directions_;
            for (size_t i = 0; i < target.vertices.size(); ++i) {
                const uint32_t vertex = new_indices_[target.vertices[i]];
                if (vertex == unused) continue;
                bounds_.add(positions[vertex] += target.positions[i]);
                if (!directions.empty() && !target.normals.empty())
                    directions[vertex][0] = packed_normal(geometry_.normals[target.vertices[i]] + target.normals[i]);
            }
            for (const Vec3& position : positions) stream.put(position);
            for (const Directions& pair : directions) stream.put(pair);
        }
        return stream.variant();
    }

    const Geometry& geometry_;
    const SurfaceRequest& request_;
    const Submesh& submesh_;
    /// For each of the geometry's vertices, its index among `vertices_`: those that the submesh uses.
    std::vector<uint32_t> new_indices_;
    std::vector<uint32_t> vertices_;
    std::vector<Vec3> positions_;
    std::vector<Directions> directions_;
    Bounds bounds_;
    uint64_t format_ = has_positions | has_indices | layout_of_godot_4_2;
};

} // namespace

Variant packed_surface(const Geometry& geometry, const SurfaceRequest& request) {
    return SurfacePacker(geometry, request).pack();
}

} // namespace unprefab::godot
