#include "api/read_back/gltf_summary.hpp"

#include "api/read_back/written_files.hpp"
#include "base/error.hpp"
#include "base/math.hpp"

#include <limits>

namespace unprefab {
namespace {

using Properties = std::map<std::string, GltfSummary::Property>;

Value item(Value gltf, std::string_view list, Value index) {
    return gltf[list].at(static_cast<size_t>(index.integer(-1)));
}

Vec4 vector_of(Value list, Vec4 fallback) {
    for (int i = 0; i < 4; ++i) fallback[i] = list.at(i).real(fallback[i]);
    return fallback;
}

std::vector<double> numbers_of(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

Mat4 matrix_of(Value node) {
    const Vec4 turn = vector_of(node["rotation"], {0, 0, 0, 1});
    return Transform{vector_of(node["translation"], Vec4(0)), Quat(turn.w, turn.x, turn.y, turn.z),
                     vector_of(node["scale"], Vec4(1))}
        .matrix();
}

void describe_mesh(Value gltf, Value mesh, const Mat4& world, Properties& object) {
    constexpr int corners = 8;
    Vec3 lowest(std::numeric_limits<float>::max());
    Vec3 highest = -lowest;
    double indices = 0;
    std::string& materials = object["materials"].text;
    for (const Value primitive : mesh["primitives"]) {
        const Value positions = item(gltf, "accessors", primitive["attributes"]["POSITION"]);
        const Vec3 low = vector_of(positions["min"], Vec4(0));
        const Vec3 high = vector_of(positions["max"], Vec4(0));
        for (int corner = 0; corner < corners; ++corner) {
            const Vec3 point = world * Vec4(glm::mix(low, high, Vec3(corner & 1, corner >> 1 & 1, corner >> 2)), 1);
            lowest = glm::min(lowest, point);
            highest = glm::max(highest, point);
        }
        indices += item(gltf, "accessors", primitive["indices"]).or_else(positions)["count"].number();
        materials.append(materials.empty() ? "" : ", ")
            .append(item(gltf, "materials", primitive["material"])["name"].text());
    }
    object["bounds"].numbers = {lowest.x, lowest.y, lowest.z, highest.x, highest.y, highest.z};
    object["indices"].text = fmt::format("{}", indices);
}

Properties describe_material(Value material) {
    const Value surface = material["pbrMetallicRoughness"];
    const Vec4 color = vector_of(surface["baseColorFactor"], Vec4(1));
    Properties properties;
    properties["base colour"].numbers = {color.r, color.g, color.b, color.a};
    properties["metallic"].numbers = {surface["metallicFactor"].number(1)};
    properties["roughness"].numbers = {surface["roughnessFactor"].number(1)};
    properties["emission"].numbers = numbers_of(vector_of(material["emissiveFactor"], Vec4(0)));
    properties["alpha mode"].text = material["alphaMode"].or_else(Value::of_string("OPAQUE")).text();
    properties["sides"].text = material["doubleSided"].flag() ? "2" : "1";
    properties["shader"].text = material["extras"]["unity"]["shader"].text();
    for (const Value part : {surface, material})
        for (const Value member : part)
            if (member.key().ends_with("Texture")) properties[std::string(member.key())].text = "a map";
    return properties;
}

} // namespace

GltfSummary read_summary(const ByteSource& file) {
    Arena arena;
    const Value gltf = read_json_of(file, arena);
    if (!gltf["asset"]) fail(Code::unsupported, "only glTF is compared; convert with --format glb");
    GltfSummary summary;
    std::map<std::string, size_t> uses;
    const auto numbered = [&](const std::string& name) {
        const size_t use = ++uses[name];
        return use == 1 ? name : fmt::format("{}#{}", name, use);
    };
    struct Visit {
        Value index;
        std::string lead;
        Mat4 above;
    };
    std::vector<Visit> visits;
    for (const Value top : gltf["scenes"].at(0)["nodes"]) visits.push_back({top, "object ", Mat4(1)});
    for (size_t done = 0; done < visits.size(); ++done) {
        if (visits.size() > gltf["nodes"].size()) fail(Code::damaged, "its nodes do not form a tree");
        const Visit visit = std::move(visits[done]);
        const Value node = item(gltf, "nodes", visit.index);
        const std::string name = numbered(visit.lead + std::string(node["name"].text()));
        const Mat4 world = visit.above * matrix_of(node);
        Properties& object = summary.things[name];
        object["position"].numbers = numbers_of(world[3]);
        if (node["mesh"]) describe_mesh(gltf, item(gltf, "meshes", node["mesh"]), world, object);
        for (const Value child : node["children"]) visits.push_back({child, name + '/', world});
    }
    for (const Value material : gltf["materials"])
        summary.things[numbered(fmt::format("material {}", material["name"].text()))] = describe_material(material);
    return summary;
}

} // namespace unprefab
