#include "assets/mesh/primitives.hpp"

#include "assets/mesh/surface_builder.hpp"

#include <cmath>
#include <numbers>

namespace unprefab {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
/// The number of sides of the cylinder, and of the older round primitives.
constexpr int sides = 20;
/// Along an edge of the cube that the sphere and the capsule are blown up from.
constexpr int ball_cells = 8;
constexpr int plane_cells = 10;

/// Where a face lies in a UV set: its centre, and the way from there to its edges along its two axes.
struct Chart {
    Vec2 centre;
    Vec2 first;
    Vec2 second;

    Vec2 at(Vec2 on_face) const { return centre + first * on_face.x + second * on_face.y; }
};

/// A face of a cube. Its two axes are those that its normal is not on, in the order x, y, z.
struct Face {
    int axis;
    float side;
    Chart cube_uv;
    // Unity's second UV sets, which baked lightmaps assume.
    Chart cube_lightmap;
    Chart sphere_lightmap;
    Chart capsule_lightmap;

    Vec3 point(Vec2 on_face) const {
        return axis == 0 ? Vec3(side, on_face) : axis == 1 ? Vec3(on_face.x, side, on_face.y) : Vec3(on_face, side);
    }
};

// clang-format off
const Face faces[] = {
    {0, +1, {{.5, .5}, {0, .5}, {.5, 0}},    {{.157, .157}, {-.153, 0}, {0, .153}},
            {{.154, .154}, {.149, 0}, {0, -.149}}, {{.888, .262}, {0, -.259}, {-.108, 0}}},
    {0, -1, {{.5, .5}, {0, .5}, {-.5, 0}},   {{.843, .157}, {.153, 0}, {0, .153}},
            {{.154, .500}, {.149, 0}, {0, .149}},  {{.630, .262}, {0, -.259}, {.108, 0}}},
    {1, +1, {{.5, .5}, {-.5, 0}, {0, -.5}},  {{.157, .500}, {.153, 0}, {0, .153}},
            {{.846, .154}, {-.149, 0}, {0, -.149}}, {{.111, .678}, {-.108, 0}, {0, -.109}}},
    {1, -1, {{.5, .5}, {-.5, 0}, {0, .5}},   {{.500, .157}, {-.153, 0}, {0, .153}},
            {{.500, .500}, {-.149, 0}, {0, .149}}, {{.367, .679}, {-.108, 0}, {0, .109}}},
    {2, +1, {{.5, .5}, {-.5, 0}, {0, .5}},   {{.844, .500}, {-.153, 0}, {0, .153}},
            {{.500, .154}, {0, .149}, {.149, 0}},  {{.111, .260}, {.108, 0}, {0, -.259}}},
    {2, -1, {{.5, .5}, {-.5, 0}, {0, -.5}},  {{.500, .500}, {-.153, 0}, {0, -.153}},
            {{.846, .500}, {0, -.149}, {.149, 0}}, {{.369, .262}, {-.108, 0}, {0, -.259}}},
};
// clang-format on

/// From -1 to 1.
Vec2 grid_position(int column, int row, int cells) {
    return Vec2(2 * column - cells, 2 * row - cells) / static_cast<float>(cells);
}

/// The direction that many sides round the Y axis, from +X towards +Z.
Vec3 outwards(int side) {
    const double angle = full_turn * (side % sides) / sides;
    // What is left of zero at a right angle differs between the platforms.
    const auto exact = [](double value) { return std::abs(value) < 1e-9 ? 0 : value; };
    return {exact(std::cos(angle)), 0, exact(std::sin(angle))};
}

/// The turn of a position round the Y axis, on the same side of the seam at `seam` as its triangle's centre.
float turn_from(float seam, Vec3 position, Vec3 centre) {
    const auto turn_of = [&](Vec3 point) {
        return static_cast<float>(std::atan2(double{point.z}, double{point.x}) / full_turn) - seam;
    };
    const float near = glm::fract(turn_of(centre));
    if (position.x == 0 && position.z == 0) return near;
    return turn_of(position) + std::round(near - turn_of(position));
}

void cube(SurfaceBuilder& surface) {
    for (const Face& face : faces) {
        surface.add_grid(1, 1, [&](int column, int row) {
            const Vec2 on_face = grid_position(column, row, 1);
            return SurfacePoint{face.point(on_face) / 2.0F, face.point({0, 0}), face.cube_uv.at(on_face),
                                face.cube_lightmap.at(on_face)};
        });
    }
}

/// The cells of a ball span equal angles.
Vec3 ball_direction(const Face& face, Vec2 on_face) {
    const auto spread = [](float along) { return static_cast<float>(std::tan(along * full_turn / 8)); };
    return glm::normalize(face.point({spread(on_face.x), spread(on_face.y)}));
}

void sphere(SurfaceBuilder& surface) {
    for (const Face& face : faces) {
        surface.add_grid(ball_cells, ball_cells, [&](int column, int row) {
            const Vec2 on_face = grid_position(column, row, ball_cells);
            const Vec3 normal = ball_direction(face, on_face);
            const Vec2 uv(0, 0.5 + 2 * std::asin(double{normal.y}) / full_turn);
            return SurfacePoint{normal / 2.0F, normal, uv, face.sphere_lightmap.at(on_face)};
        });
    }
    surface.project_u([](Vec3 position, Vec3 centre) { return turn_from(0.5F, position, centre); });
}

void capsule(SurfaceBuilder& surface) {
    // Of a side face's lightmap chart, the share that the straight part takes.
    constexpr float waist_share = 0.556F;
    for (const Face& face : faces) {
        // A side face has one more row of cells, for the straight part. It is along whichever of its axes is y.
        const int tall_axis = face.axis == 1 ? -1 : face.axis / 2;
        surface.add_grid(ball_cells + (tall_axis == 0), ball_cells + (tall_axis == 1), [&](int column, int row) {
            std::array cell{column, row};
            const bool is_upper = tall_axis < 0 ? face.side > 0 : cell[tall_axis] > ball_cells / 2;
            if (tall_axis >= 0 && is_upper) --cell[tall_axis];
            const float half = is_upper ? 1 : -1;
            Vec2 on_face = grid_position(cell[0], cell[1], ball_cells);
            const Vec3 normal = ball_direction(face, on_face);
            const Vec3 position = (normal + Vec3(0, half, 0)) / 2.0F;
            if (tall_axis >= 0) on_face[tall_axis] = glm::mix(on_face[tall_axis], half, waist_share);
            return SurfacePoint{position, normal, {0, (position.y + 1) / 2}, face.capsule_lightmap.at(on_face)};
        });
    }
    surface.project_u([](Vec3 position, Vec3 centre) { return turn_from(0, position, centre); });
}

void cylinder(SurfaceBuilder& surface) {
    constexpr int lightmap_seam = 11;
    const Chart wall{{.008, .319}, {.989, 0}, {0, .316}};
    const Chart top{{.175, .827}, {-.17, 0}, {0, -.17}};
    const Chart bottom{{.554, .827}, {.17, 0}, {0, -.17}};
    for (int side = 0; side < sides; ++side) {
        surface.add_grid(1, 1, [&](int step, int row) {
            const Vec3 normal = outwards(side + step);
            const float y = row == 0 ? -1 : 1;
            // The picture goes round twice.
            const Vec2 uv(static_cast<float>(side % (sides / 2) + step) * 2 / sides, row);
            const float round = static_cast<float>((side + sides - lightmap_seam) % sides + step) / sides;
            return SurfacePoint{normal / 2.0F + Vec3(0, y, 0), normal, uv, wall.at({round, y})};
        });
        for (const float y : {-1.0F, 1.0F}) {
            const auto on_cap = [&](Vec3 out) {
                return SurfacePoint{out / 2.0F + Vec3(0, y, 0),
                                    {0, y, 0},
                                    Vec2(1 - y * out.x, 1 - out.z) / 2.0F,
                                    (y > 0 ? top : bottom).at({out.x, out.z})};
            };
            surface.add_triangle(on_cap(Vec3(0)), on_cap(outwards(side)), on_cap(outwards(side + 1)));
        }
    }
}

template <int size>
void plane(SurfaceBuilder& surface) {
    surface.add_grid(plane_cells, plane_cells, [](int column, int row) {
        const Vec2 on_face = grid_position(column, row, plane_cells) / 2.0F;
        return SurfacePoint{Vec3(on_face.x, 0, on_face.y) * float{size}, {0, 1, 0}, 0.5F - on_face};
    });
}

void quad(SurfaceBuilder& surface) {
    surface.add_grid(1, 1, [](int column, int row) {
        const Vec2 uv(column, row);
        return SurfacePoint{{uv - 0.5F, 0}, {0, 0, -1}, uv};
    });
}

/// A point of the outline that an older primitive is turned from: x is the distance from the axis.
struct Ring {
    Vec2 position;
    Vec2 normal;
    float v;
};

void turn(SurfaceBuilder& surface, const std::vector<Ring>& outline) {
    constexpr int seam = 11;
    surface.add_grid(sides, static_cast<int>(outline.size()) - 1, [&](int side, int row) {
        const auto turned = [&](Vec2 flat) { return outwards(side + seam) * flat.x + Vec3(0, flat.y, 0); };
        const Ring& ring = outline[row];
        return SurfacePoint{turned(ring.position), turned(ring.normal), {static_cast<float>(side) / sides, ring.v}};
    });
}

/// On a ball of radius 1, that many of `sides` steps from its equator towards a pole.
Ring latitude(int step, float centre_y = 0) {
    const double angle = full_turn * step / (2 * sides);
    const Vec2 normal(std::abs(step) == sides / 2 ? 0 : std::cos(angle), std::sin(angle));
    return {normal + Vec2(0, centre_y), normal, 0.5F + static_cast<float>(step) / sides};
}

void old_sphere(SurfaceBuilder& surface) {
    std::vector<Ring> outline;
    for (int step = -sides / 2; step <= sides / 2; ++step) outline.push_back(latitude(step));
    turn(surface, outline);
}

void old_capsule(SurfaceBuilder& surface) {
    constexpr float lower_half_v = 0.477F;
    std::vector<Ring> outline;
    for (const int step : {-10, -7, -6, -5, -4, -3, -2, -1, 0}) outline.push_back(latitude(step, -1));
    for (Ring& ring : outline) ring.v *= 2 * lower_half_v;
    for (const int step : {0, 1, 2, 3, 4, 5, 6, 7, 10}) outline.push_back(latitude(step, 1));
    turn(surface, outline);
}

void old_cylinder(SurfaceBuilder& surface) {
    turn(surface, {{{0, -1}, {0, -1}, 0},
                   {{1, -1}, {0, -1}, 0.159F},
                   {{1, -1}, {1, 0}, 0.159F},
                   {{1, 1}, {1, 0}, 0.477F},
                   {{1, 1}, {0, 1}, 0.477F},
                   {{0, 1}, {0, 1}, 0.637F}});
}

struct Primitive {
    int64_t id;
    std::string_view name;
    void (*build)(SurfaceBuilder&);
};

constexpr Primitive primitives[] = {
    {10200, "pSphere1", old_sphere},
    {10202, "Cube", cube},
    {10203, "pCylinder1", old_cylinder},
    {10204, "pPlane1", plane<1>},
    {10205, "polySurface2", old_capsule},
    {10206, "Cylinder", cylinder},
    {10207, "Sphere", sphere},
    {10208, "Capsule", capsule},
    {10209, "Plane", plane<10>},
    {10210, "Quad", quad},
};

} // namespace

std::optional<MeshData> generate_primitive(int64_t id) {
    for (const Primitive& primitive : primitives) {
        if (primitive.id != id) continue;
        SurfaceBuilder surface;
        primitive.build(surface);
        return MeshData{.name = std::string(primitive.name), .geometry = surface.finish()};
    }
    return std::nullopt;
}

} // namespace unprefab
